"""Recorded cuts after which the model went back for the same thing."""

import re
import sys
from collections.abc import Iterator

from dsh_engine.dsh.tools import CHANGING_KINDS, ToolKind
from dsh_engine.history.recorded import recorded_markers
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import Call, Position
from dsh_engine.logs.notices import cuts_before_logging
from dsh_engine.losses.model import Loss, Reason, Use
from dsh_engine.shorten.plan import Version
from dsh_engine.text.rewrite import Rewrite

# Much later, a second look has other causes than the cut.
_REPLIES_WATCHED = 12
_CHANGING_COMMAND = re.compile(
    r"\bsed -i|\bgit (?:apply|checkout|pull|stash|restore|switch)\b|\binstall\b(?!/|\.(?:md|rst|txt)\b)"
    r"|(?:^|[;&|\n] *)(?:tee|mv|cp|rm|patch) |(?i:\b(?:(?:set|add)-content|out-file|(?:new|copy|move|remove)-item)\b)"
    r"|(?<![\d&=>-])>>?+ ?+(?!/dev|&|\$null|nul\b)\S"
)
# What is quoted is only an argument, unless another shell is to run it.
_QUOTED = re.compile(r"""(sh -\w*c (?:'[^']*'|"[^"]*"))|'[^'\n]*'|"[^"\n]*\"""")
_VIEWER = re.compile(r"\b(?:cat|head|tail|sed|awk|grep|rg|less|nl|type|get-content|select-string)\b", re.IGNORECASE)
_NARROWING = re.compile(r"\s{0,8}(?:2>&1|\|(?!\|)).*", re.DOTALL)
_LINE_LABEL = re.compile(r"^(\d{1,9}): ", re.MULTILINE)
_SED_RANGE = re.compile(r"\b(\d{1,9}),(\d{1,9})p\b")
_UNTELLING_ARGUMENTS = ("description", "timeout", "timeoutMs", "limit")


def refetches(session: Session, item: Item, recorded: Rewrite) -> Iterator[Loss]:
    """The loss, if the model went back for what was cut from this item.

    The model may repeat the call, open the file to which dsh moved the text, or expand a marker.
    """
    if (first := item.event.call) is None:
        return
    text = recorded.original
    replaced = item.replacements[0].position if item.replacements else item.event.position
    notices = cuts_before_logging(text)
    handles = {spill: (start, end) for start, end, spill in notices if spill}
    for marker, hidden in recorded_markers(session, item).items():
        start = text.find(hidden)
        handles[marker] = (start, start + len(hidden))
    cuts = [*((edit.start, edit.end) for edit in recorded.removals), *(cut[:2] for cut in notices)]
    if not cuts:
        return
    labels = [int(label) for label in _LINE_LABEL.findall(text, *cuts[0])]
    lost_lines = range(min(labels), max(labels) + 1) if labels else _asked_lines(first)
    for number, call in _calls_after(session, item, replaced, _viewed(first)):
        asked_for = next((span for handle, span in handles.items() if _names(call, handle)), None)
        if span := asked_for or (cuts[0] if _repeats(call, first, lost_lines) else None):
            yield Loss(item.number, Version.RECORDED, Reason.REFETCHED, *span, "", Use(number, call.name, call.gist()))
            return


def _calls_after(session: Session, item: Item, position: Position, file: str | None) -> Iterator[tuple[int, Call]]:
    """The next calls after the event at `position`, until one changes what the item showed."""
    watched = 0
    for number in range(item.number + 1, len(session.items) + 1):
        event = session.item(number).event
        for call in (block.call for block in event.blocks if block.call):
            if _changes(call, file):
                return
            if event.position > position:
                yield number, call
        if event.position > position and event.call is None:
            watched += 1
        if watched >= _REPLIES_WATCHED:
            return


def _is_same_file(one: str, other: str) -> bool:
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")


def _changes(call: Call, path: str | None) -> bool:
    """Whether a call changes `path`, or any file if that is None.

    After a change, running or reading again is a check of the change.
    """
    if call.kind in CHANGING_KINDS:
        return path is None or _is_same_file(path, call.path or path)
    writes = _CHANGING_COMMAND.search(_QUOTED.sub(lambda found: found[1] or "_", call.command))
    return writes is not None and (path is None or _names(call, path))


def _names(call: Call, path: str | None) -> bool:
    """Whether a call's arguments hold the last part of `path`."""
    name = re.split(r"[/\\]", path)[-1] if path else ""
    return (
        bool(name)
        and name in call.arguments
        and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w.])", call.arguments) is not None
    )


def _viewed(call: Call) -> str | None:
    """The file that a call shows."""
    if path := call.path:
        return path
    command = _NARROWING.sub("", call.command)
    file = command.split()[-1].strip("'\"") if _VIEWER.match(command) else ""
    return file.replace("\\", "/").removeprefix("./") if "." in file.strip(".") else None


def _asked_lines(call: Call) -> range:
    command, arguments = call.command, call.parsed_arguments()
    if found := _SED_RANGE.search(command):
        return range(int(found[1]), int(found[2]) + 1)
    offset, limit = arguments.get("offset"), arguments.get("limit")
    first = offset if isinstance(offset, int) else 1
    return range(first, first + limit if isinstance(limit, int) else sys.maxsize)


def _repeats(call: Call, first: Call, lost_lines: range) -> bool:
    """Whether `call` asks again for what `first` asked.

    Reading on in a file, past what the cut result held, is no repeat.
    """
    if (file := _viewed(first)) and not first.command.startswith(("grep", "rg")):
        asked = _asked_lines(call)
        shows_it = _is_same_file(file, other) if (other := _viewed(call)) else _searches(call, file)
        return shows_it and asked.start < lost_lines.stop and lost_lines.start < asked.stop
    if command := first.command:
        return _NARROWING.sub("", call.command) == _NARROWING.sub("", command)
    return call.name == first.name and _telling_arguments(call) == _telling_arguments(first)


def _searches(call: Call, file: str) -> bool:
    return _names(call, file) and (call.kind is ToolKind.SEARCH or _VIEWER.search(call.command) is not None)


def _telling_arguments(call: Call) -> dict[str, object]:
    return {name: value for name, value in call.parsed_arguments().items() if name not in _UNTELLING_ARGUMENTS}
