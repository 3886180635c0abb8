"""A tool call made readable: one line for a list, and its arguments in full, an edit as a diff."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, NamedTuple

from dsh_engine.dsh.tools import ToolKind
from dsh_engine.logs.content import compact_json
from dsh_engine.logs.gist import call_gist
from dsh_engine.logs.model import Call
from dsh_engine.text.sheet import Span

# A title has room for an argument of this length, so the call need not be shown as well.
_TITLE_LENGTH = 80
_PATH_NAMES = ("file_path", "path")
_CONTENT_NAMES = ("content", "file_text")
_CHANGE_NAMES = (("old_string", "new_string"), ("old_str", "new_str"), ("oldText", "newText"))
# Matching lines takes time by the product of their numbers. Past this, all are shown as replaced.
_MOST_LINE_PAIRS = 4_000_000


class CallText(NamedTuple):
    """A call's arguments as text to read.

    `added` and `removed` are whole lines of a diff, and `gained` and `dropped` the parts that changed.
    """

    text: str
    is_file: bool = False
    added: tuple[Span, ...] = ()
    removed: tuple[Span, ...] = ()
    gained: tuple[Span, ...] = ()
    dropped: tuple[Span, ...] = ()


def readable_call(call: Call) -> CallText:
    """Lay out a call's arguments for reading. The text is empty where the gist says all."""
    arguments = call.parsed_arguments()
    if not arguments:
        return CallText("" if call.arguments.strip() == "{}" else call.arguments)
    arguments = {name: value for name, value in arguments.items() if value is not None}
    if call.path and call.kind in (ToolKind.READ, ToolKind.WRITE, ToolKind.EDIT):
        arguments = {name: value for name, value in arguments.items() if name not in _PATH_NAMES}
    elif len(arguments) == 1 and len(gist := call.gist()) <= _TITLE_LENGTH and gist in arguments.values():
        return CallText("")
    if call.kind is ToolKind.WRITE and (name := next(filter(arguments.get, _CONTENT_NAMES), None)):
        return CallText(_as_text(arguments[name]), is_file=True)
    if call.kind is ToolKind.EDIT and (changes := _take_changes(arguments)):
        return _diff(_listed(arguments), changes)
    command = [f"$ {arguments.pop('command')}"] if call.command else []
    return CallText("\n".join(command + _listed(arguments)))


def readable_calls(calls: Sequence[Call], cwd: str) -> CallText:
    """Several calls, one below the other, each under its gist."""
    text = ""
    spans: list[list[Span]] = [[], [], [], []]
    for call in calls:
        shown = readable_call(call)
        text += f"{call.name} {call_gist(call, cwd)}\n"
        for all_spans, own in zip(spans, (shown.added, shown.removed, shown.gained, shown.dropped), strict=True):
            all_spans += ((start + len(text), end + len(text)) for start, end in own)
        text += f"{shown.text}\n\n" if shown.text else "\n"
    return CallText(text.removesuffix("\n\n"), False, *map(tuple, spans))


@lru_cache(maxsize=4096)
def count_changed_lines(call: Call) -> tuple[int, int]:
    """How many lines an edit or a write adds, and how many it removes."""
    shown = readable_call(call)
    return len(shown.text.splitlines()) if shown.is_file else len(shown.added), len(shown.removed)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else compact_json(value)


def _listed(arguments: dict[str, Any]) -> list[str]:
    lines = []
    for name, value in arguments.items():
        if isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
            lines += [f"{name}:", *(f"  {compact_json(entry)}" for entry in value)]
        else:
            lines.append(f"{name}: {_as_text(value)}")
    return lines


def _take_changes(arguments: dict[str, Any]) -> list[tuple[str, str]]:
    """Take each old text with its new one out of `arguments`."""
    edits = arguments.get("edits")
    if isinstance(edits, list) and all(isinstance(edit, dict) for edit in edits):
        changes = [change for edit in edits for change in _take_changes(dict(edit))]
        if len(changes) == len(edits):
            del arguments["edits"]
            return changes
    for old, new in _CHANGE_NAMES:
        if isinstance(arguments.get(new), str):
            return [(_as_text(arguments.pop(old, "")), arguments.pop(new))]
    return []


def _diff(heading: list[str], changes: list[tuple[str, str]]) -> CallText:
    lines = list(heading)
    start = sum(len(line) + 1 for line in lines)
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    parts: defaultdict[str, list[Span]] = defaultdict(list)
    for number, (old, new) in enumerate(changes):
        gap = [(" ", "⋯", None)] if number else []
        for sign, line, part in (*gap, *_signed_lines(_lines(old), _lines(new))):
            lines.append(f"{sign} {line}")
            if part:
                parts[sign].append((start + len("+ ") + part[0], start + len("+ ") + part[1]))
            end = start + len(lines[-1]) + 1
            spans[sign].append((start, end))
            start = end
    return CallText("\n".join(lines), False, tuple(spans["+"]), tuple(spans["-"]), tuple(parts["+"]), tuple(parts["-"]))


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _signed_lines(old: list[str], new: list[str]) -> Iterator[tuple[str, str, Span | None]]:
    """Each line of a diff: its sign, its text, and the part that changed if it pairs with one other line."""
    # A line break at the end of both texts makes no further line.
    if old[-1:] == [""] and new[-1:] == [""]:
        old, new = old[:-1], new[:-1]
    is_small = len(old) * len(new) <= _MOST_LINE_PAIRS
    steps = SequenceMatcher(None, old, new).get_opcodes() if is_small else [("replace", 0, len(old), 0, len(new))]
    for step, old_start, old_end, new_start, new_end in steps:
        before, after = old[old_start:old_end], new[new_start:new_end]
        if step == "equal":
            yield from ((" ", line, None) for line in before)
            continue
        for sign, own, others in (("-", before, after), ("+", after, before)):
            for place, line in enumerate(own):
                yield sign, line, _differing_part(line, others[place]) if len(own) == len(others) else None


def _differing_part(line: str, other: str) -> Span | None:
    """The part of `line` that differs from `other`. None if they have too little in common for it to help."""
    head = _shared_start(line, other)
    tail = _shared_start(line[head:][::-1], other[head:][::-1])
    shared = len((line[:head] + line[len(line) - tail :]).strip())
    shares_a_quarter = 4 * shared >= len(line.strip())
    return (head, len(line) - tail) if head + tail < len(line) and shares_a_quarter else None


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (own, theirs) in pairs if own != theirs), min(len(one), len(other)))
