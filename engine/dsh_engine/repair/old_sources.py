"""Before v4 an injected message's source was `kind: "plugin"` and a name. Plugins that still write it break resume."""

from dsh_engine.repair.findings import Json
from dsh_engine.repair.shapes import messages_in

_SYSTEM_PROMPT = "@deepseek-ai/dsh-system-prompt"
# The kinds that dsh itself gives these producers when it upgrades a v3 log.
_UNCHANGED = """
    agent-instructions agent-message coordinator cordis-host-runner dsh-session-title-llm goal hooks-claude-code
    hooks-codex model-selection plan-mode repeat-tool-reminder schedule session-reference skill-catalog
    skill-invocation subagent-report subagent-settled team-message time-context tmux-context tool-cordis tool-goal
    tool-jobs user-approval webhook
"""
_KINDS = {name: name for name in _UNCHANGED.split()} | {
    _SYSTEM_PROMPT: "runtime-context",
    "compact": "compact-checkpoint",
    "dsh-compaction-basic": "compact-basic",
    "tools-code-mode": "ptc-mode",
    "tools-ptc": "ptc-mode",
}


def upgrade_sources(event: Json) -> list[str]:
    """Give the event's old sources their v4 form, in place. Returns their new kinds."""
    kinds = []
    for message in messages_in(event):
        match message:
            case {"source": {"kind": "plugin"} as source}:
                name = str(source.pop("plugin", "unnamed"))
                is_prompt = name == _SYSTEM_PROMPT and message.get("role") == "system"
                kinds.append("system-prompt" if is_prompt else _KINDS.get(name, f"plugin:{name}"))
                message["source"]["kind"] = kinds[-1]
    return kinds
