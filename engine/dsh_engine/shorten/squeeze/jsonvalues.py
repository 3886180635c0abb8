"""Reading JSON with the place of each value, and with every number and key as it was written."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_GAP = re.compile(r"[ \t\r\n]*+,?[ \t\r\n]*+")
_COLON = re.compile(r"[ \t\r\n]*+:[ \t\r\n]*+")
_STRING_OR_BLANKS = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*+")|[ \t\r\n]++')
_NEEDS_QUOTES = re.compile(r'[\s"\[{]|(?:-?\d++(?:\.\d++)?(?:[eE][+-]?\d++)?|true|false|null|NaN|-?Infinity|)\Z')
_DEEPEST_COLUMN = 3
_DEEPEST_CELL = 40
_CONSTANTS = {True: "true", False: "false", None: "null"}


class _Pairs(list[tuple[str, Any]]):
    """An object, in which a key may repeat."""


class _Number(str):
    __slots__ = ()


class Member(NamedTuple):
    """It starts at its key, if it has one. `next` is where the next member or the closing bracket starts."""

    start: int
    value_start: int
    end: int
    next: int
    key: str | None


_DECODER = json.JSONDecoder(object_pairs_hook=_Pairs, parse_int=_Number, parse_float=_Number, parse_constant=_Number)
# It drops each object as soon as it is read. Keeping a large document's would make the collector's work grow.
_SKIMMER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)


def read_value(text: str, start: int) -> Member | None:
    try:
        _, end = _SKIMMER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return Member(start, start, end, _after(_GAP, text, end), None)


def members_of(text: str, position: int, *, keyed: bool) -> Iterator[Member]:
    """The members from a position to the end of their container. Without keys, as far as values follow each other."""
    position = _after(_GAP, text, position)
    while position < len(text) and text[position] not in "]}" and (member := read_value(text, position)):
        if keyed:
            value = read_value(text, _after(_COLON, text, member.end))
            if value is None:
                return
            member = value._replace(start=position, key=json.loads(text[position : member.end]))
        yield member
        position = member.next


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def compact(written: str) -> str:
    return "".join(filter(None, _STRING_OR_BLANKS.split(written)))


def cells_of(text: str, member: Member) -> dict[str, str] | None:
    """An object as the cells of a row, with nested keys joined by dots. None for what a row cannot hold."""
    if text[member.value_start] != "{":
        return None
    cells = [] if member.key is None else [("(key)", _cell(member.key))]
    try:
        _flatten(_DECODER.raw_decode(text, member.value_start)[0], "", 1, cells)
    except RecursionError:
        return None
    by_key = dict(cells)
    return by_key if len(by_key) == len(cells) else None


def _flatten(pairs: _Pairs, prefix: str, depth: int, cells: list[tuple[str, str]]) -> None:
    for key, value in pairs:
        name = prefix + (key if key.isidentifier() or (key.isprintable() and "." not in key) else _dump(key, 0))
        if type(value) is _Number:
            cells.append((name, value))
        elif type(value) is _Pairs and value and depth < _DEEPEST_COLUMN:
            _flatten(value, name + ".", depth + 1, cells)
        else:
            cells.append((name, _cell(value)))


def _cell(value: Any) -> str:
    """A string goes without quotes unless it could then be taken for something else."""
    if type(value) is str and value.isprintable() and not _NEEDS_QUOTES.match(value) and value[-1] != " ":
        return value
    return _dump(value, 0)


def _dump(value: Any, depth: int) -> str:
    if depth > _DEEPEST_CELL:
        raise RecursionError
    match value:
        case _Number():
            return value
        case str():
            # Half of a surrogate pair must stay an escape, or the text could not be sent.
            return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()
        case _Pairs():
            return "{" + ",".join(f"{_dump(key, 0)}:{_dump(entry, depth + 1)}" for key, entry in value) + "}"
        case list():
            return "[" + ",".join(_dump(entry, depth + 1) for entry in value) + "]"
    return _CONSTANTS[value]
