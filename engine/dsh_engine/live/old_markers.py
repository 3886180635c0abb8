"""Chats that need our tool after live mode has gone.

Those that dsh-inspector 0.1.0 or 0.2.0 shortened hold markers, which only our tool can expand. A chat with bound
thinking is refused once a tool that it had is missing. For these a small row stays, which does nothing else.
"""

from collections.abc import Sequence
from pathlib import Path

from dsh_engine.dsh.tools import LIVE_TOOL
from dsh_engine.history.folds import has_bound_thinking
from dsh_engine.history.surface import walk_surface
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.index.store import Index
from dsh_engine.logs.model import Author, Event, Kind, Position, Seq
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, say
from dsh_engine.profiles.patching.patch_file import PatchFile
from dsh_engine.profiles.plugins import EXPAND_ROW
from dsh_resources import LIVE_PLUGIN

ABOUT_EXPAND_ROW = say(
    "Some older chats still need live mode's tool, so one row stays in the profile: the model can still expand their"
    " markers. It shortens nothing, and other chats do not get it. To take it out too, use live remove --completely."
)
_LOGS_WITH_A_MARKER = """
    SELECT DISTINCT log FROM events
    WHERE kind IN ('record', 'tool_result', 'summary') AND instr(facts, CAST('"marked":true' AS BLOB))
"""


def has_chats_that_need_our_tool(home: Path) -> bool:
    """Whether any chat of the home needs our tool. All are looked at, since a log does not name its profile."""
    source = LogSource.named(home)
    if not source.log_root.exists():
        return False
    try:
        with Index(source) as index:
            index.sync()
            logs = set(index.query(_LOGS_WITH_A_MARKER, (), int))
            return any(
                (entry.log in logs and _holds_marker(index.load(entry))) or _is_bound_to_our_tool(index, entry)
                for entry in index.sessions()
            )
    except InspectorError:
        # A broken index must not stand in the way of a removal, and the row does no harm.
        return True


def _is_bound_to_our_tool(index: Index, entry: SessionEntry) -> bool:
    tools = index.tool_schemas(entry.summary.route.toolset)
    has_our_tool = any(tool.get("name") == LIVE_TOOL for tool in tools)
    return has_our_tool and any(map(has_bound_thinking, index.load(entry).events))


def _holds_marker(session: Session) -> bool:
    """Whether the next request would carry a marker of ours. One that dsh has summarised away does not count."""
    next_request = Event(Position(len(session.events)), Seq(-1), Kind.FAILED_CALL)
    messages, requests = walk_surface([*session.events, next_request], inherited=0)
    to_be_sent = (message.event for message in messages if message.last == len(requests))
    # A summary may repeat a marker that the model saw.
    ours = (event for event in to_be_sent if _is_ours(event) or event.kind is Kind.SUMMARY)
    return any(map(_is_ours, session.events)) and any(block.marked for event in ours for block in event.blocks)


def _is_ours(event: Event) -> bool:
    return event.kind is Kind.RECORD or event.author is Author.LIVE


def with_expand_row(patch: PatchFile, command: Sequence[str]) -> PatchFile:
    plugin = patch.path.with_name(LIVE_PLUGIN.name)
    return patch.put_row(EXPAND_ROW, plugin.as_uri(), {"engine": {"command": list(command), "expandOnly": True}})
