"""How a passage reads on one line."""

from typing import NamedTuple

from dsh_engine.conversation.passages import Passage, PassageKind
from dsh_engine.dsh.tools import ToolKind
from dsh_engine.logs.gist import call_gist
from dsh_engine.logs.model import Event, Kind, Outcome
from dsh_engine.text.controls import visible
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours

_MESSAGE_LENGTH = 300
_TOOL_ICONS = {
    ToolKind.READ: "file",
    ToolKind.WRITE: "pencil",
    ToolKind.EDIT: "pencil",
    ToolKind.PATCH: "pencil",
    ToolKind.DIFF: "file",
    ToolKind.SHELL: "terminal",
    ToolKind.PROGRAM: "terminal",
    ToolKind.SEARCH: "search",
    ToolKind.LOOKUP: "search",
    ToolKind.LIST: "folder",
    ToolKind.AGENT: "branch",
    ToolKind.TODO: "check",
    ToolKind.LIVE: "live",
}


class RowLabel(NamedTuple):
    """`lead` is set off from `text`, and has the icon's `colour`. Of a path, the end says most."""

    icon: str
    lead: str
    text: str
    colour: str
    is_path: bool

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()


def label_of(passage: Passage, cwd: str) -> RowLabel:
    icon, lead, text, colour = _label(passage, cwd)
    is_path = passage.kind is PassageKind.CALL and passage.calls[0].path is not None
    return RowLabel(icon, visible(lead[:_MESSAGE_LENGTH]), visible(text), colour, is_path)


def _label(passage: Passage, cwd: str) -> tuple[str, str, str, str]:
    theme, event, excerpt = colours(), passage.event, passage.excerpt
    match passage.kind:
        case PassageKind.TURN:
            return "", "", excerpt or tr("(no prompt)"), theme.text
        case PassageKind.PROMPT:
            return "person", tr("You"), excerpt, theme.accent
        case PassageKind.CALL:
            call = passage.calls[0]
            colour = theme.error if passage.failed else theme.muted
            return _TOOL_ICONS.get(call.kind, "tool"), call.name, call_gist(call, cwd), colour
        case PassageKind.REPLY:
            return _reply_label(passage, cwd)
        case PassageKind.CONTEXT:
            return (
                "info",
                tr("Added by dsh") if event.kind is Kind.INJECTED else tr("System prompt"),
                excerpt,
                theme.muted,
            )
        case PassageKind.SUMMARY:
            return "differences", tr("dsh summarised the conversation so far"), "", theme.recorded
        case PassageKind.PRUNE:
            lead = tr("dsh pruned old results: {count:,}", count=len(passage.messages))
            return "differences", lead, "", theme.recorded
        case PassageKind.FOLD:
            lead = tr("Old steps folded before request {request}", request=passage.folded_from)
            return "differences", lead, f"({excerpt})" if excerpt else "", theme.both
        case PassageKind.FAILURE:
            outcome = event.outcome or Outcome()
            return "warning", _failure_name(event), " ".join(outcome.message[:_MESSAGE_LENGTH].split()), theme.error


def _reply_label(passage: Passage, cwd: str) -> tuple[str, str, str, str]:
    muted = colours().muted
    if passage.excerpt:
        has_answer = any(block.type == "text" and block.length for block in passage.event.blocks)
        return (
            ("speech", "", passage.excerpt, colours().accent)
            if has_answer
            else ("speech", tr("Reasoning"), passage.excerpt, muted)
        )
    if passage.calls:
        call = passage.calls[0]
        return _TOOL_ICONS.get(call.kind, "tool"), call.name, call_gist(call, cwd), muted
    return "speech", tr("Empty reply"), "", muted


def _failure_name(event: Event) -> str:
    if event.kind is Kind.FAILED_CALL:
        return tr("The request failed")
    kind = event.outcome.kind if event.outcome else ""
    return {
        "max-tokens": tr("The reply ran out of room"),
        "interrupted": tr("The turn was interrupted"),
        "aborted": tr("The turn was stopped"),
        "error": tr("The turn ended in an error"),
    }.get(kind, tr("The turn ended early: {reason}", reason=kind))


def outcome_note(passage: Passage) -> str:
    """What came of a call, if it did not simply succeed."""
    if passage.kind is PassageKind.REPLY:
        return tr("no result") if passage.calls else ""
    if passage.event.exit_code:
        return tr("exit {code}", code=passage.event.exit_code)
    return tr("failed") if passage.event.is_error else ""
