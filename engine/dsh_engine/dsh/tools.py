"""The rows that dsh runs without, and the tools that leave with each."""

OPTIONAL_TOOL_ROWS: dict[str, tuple[str, ...]] = {
    "tool-working-directory": ("working_directory",),
    "tool-jobs": ("job_kill", "job_list", "job_output"),
    "tool-fs-search": ("glob", "grep"),
    "tool-skill": ("skill",),
    "tool-goal": ("create_goal", "get_goal", "update_goal"),
    "tool-todo": ("todo_write",),
    "tool-workflow": ("workflow",),
    "plan-mode": ("exit_plan_mode",),
    "tool-subagent": ("subagent",),
    "tool-subagent-fork": ("subagent_fork",),
    "tool-subagent-control": ("interrupt_agent", "send_message"),
    "tool-subagent-list-agents": ("list_agents",),
    "tool-web": ("web_fetch", "web_search"),
}
