import pytest

from dsh_engine.dsh.tools import ToolKind, tool_kind


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("subagent", ToolKind.AGENT),
        ("SubAgent", ToolKind.AGENT),
        ("SubAgentFork", ToolKind.AGENT),
        ("mcp__fs__readFile", ToolKind.READ),
        ("mcp__fs__read-file", ToolKind.READ),
        ("READFILE", ToolKind.READ),
        ("search_files", ToolKind.LIST),
        ("mcp__docs__search_pages", ToolKind.LOOKUP),
        ("thread", ToolKind.OTHER),
    ],
)
def test_a_tool_is_known_however_its_name_is_written(name, kind):
    assert tool_kind(name) is kind
