"""JSON and JSON Lines: without indentation, and with lists of records as tables."""

import re
from collections.abc import Iterator
from itertools import islice

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Span, hide, reformat
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.jsonvalues import Member, cells_of, compact, members_of, read_value
from dsh_engine.shorten.squeeze.output import hide_blobs
from dsh_engine.shorten.squeeze.records import FEWEST_RECORDS, MOST_ROWS_SHOWN, Record, as_table, routine_runs
from dsh_engine.text.rewrite import Edit

_COMPACT_REASON = say("JSON without its indentation")
_VALUES_REASON = say("Values that differ from those shown only in ordinary numbers or names")

_START = re.compile(r'\n\ufeff?(?=\{\s*+"|\[\s*+["{\[]|\[\s*+-?[\d.]++,)')
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|\Z)")
_FIELD_LINE = re.compile(r'\n\s*+(?:"[^"\n]*+": |[\]}],?(?=\n)|\{(?=\n))')
_RECORD_START = re.compile(r'\{\s*+"')
_EVENT_KEY = re.compile(r'"(?:@?timestamp|time|ts|level|levelname|severity)"\s?:', re.IGNORECASE)
_SMALL_VALUE = 240
_DEEPEST_WALK = 6
# Comparing members takes thirty times their size in memory, so a huge list is folded a piece at a time.
_MOST_AT_ONCE = 20_000
# A failed parse costs time in proportion to the whole text.
_MOST_FAILED_PARSES = 24


def _find(text: str, job: Job) -> Iterator[Span]:
    """A small value inside other output is just one of its lines."""
    return ((start, end) for start, end in _values(text) if end - start >= min(_SMALL_VALUE, len(text) / 4))


def _values(text: str) -> Iterator[Span]:
    """Values that start a line. Those on neighbouring lines count as one."""
    start = end = failures = 0
    for found in _START.finditer("\n" + text):
        position = found.end() - 1
        if position < end:
            continue
        if (value := read_value(text, position)) is None:
            failures += 1
            if failures > _MOST_FAILED_PARSES:
                break
            continue
        if position > end:
            if end:
                yield start, end
            start = position
        end = line_end.end() if (line_end := _LINE_END.match(text, value.end)) else value.end
    if end:
        yield start, end


def _fits(sample: Sample) -> bool:
    """JSON whose start, middle or end was cut off."""
    return sample.share(_FIELD_LINE) >= 0.6 or (len(sample.lines) < 8 and sample.text.count('},{"') > 2)


def _compress(text: str, job: Job) -> Compressed:
    edits: list[Edit] = []
    position = failures = 0
    while position < len(text) and failures <= _MOST_FAILED_PARSES:
        if values := list(islice(members_of(text, position, keyed=False), _MOST_AT_ONCE)):
            are_events = len(values) > 1 and bool(_EVENT_KEY.search(text, values[0].start, values[0].end))
            table = _table(text, values, job.level, are_events=are_events)
            edits += table or _one_by_one(text, values[0].start, values, job.level, 0, are_events=are_events)
            position = values[-1].next
        else:
            failures += 1
        if len(values) < _MOST_AT_ONCE:
            found = _RECORD_START.search(text, position + (not values))
            position = found.start() if found else len(text)
    return Compressed(edits)


def _value(text: str, start: int, member: Member, level: int, depth: int) -> Iterator[Edit]:
    """Shorten `text[start : member.end]`, which ends in the member's value."""
    if member.end - member.value_start < _SMALL_VALUE or depth == _DEEPEST_WALK:
        yield from _compacted(text, start, member.end)
    elif text[member.value_start] not in "[{":
        yield from _compacted(text, start, member.value_start)
        yield from hide_blobs(text, member.value_start, member.end)
    else:
        done = member.value_start + 1
        yield from _compacted(text, start, done)
        remaining = members_of(text, done, keyed=text[member.value_start] == "{")
        while members := list(islice(remaining, _MOST_AT_ONCE)):
            if table := _table(text, members, level):
                yield from _compacted(text, done, members[0].start, keep_break=False)
                yield from table
                done = members[-1].next
            else:
                yield from _one_by_one(text, done, members, level, depth + 1)
                done = members[-1].end
        yield from _compacted(text, done, member.end, keep_break=False)


def _one_by_one(
    text: str, done: int, members: list[Member], level: int, depth: int, *, are_events: bool = False
) -> Iterator[Edit]:
    """Members that make no table. Those of a list fold by rarity; those of an object are names, and stay."""
    hidden: dict[int, tuple[int, str]] = {}
    if len(members) > (3 if level == 2 or are_events else MOST_ROWS_SHOWN) and members[0].key is None:
        units = [compact(text[member.start : member.end]) for member in members]
        runs = routine_runs(units, level, "values", fold_names=level == 2 or are_events)
        hidden = {first: (stop, note) for (first, stop), note in runs}
    place = 0
    while place < len(members):
        member = members[place]
        if place in hidden:
            place, note = hidden[place]
            yield from _compacted(text, done, member.start)
            yield hide(member.start, members[place - 1].end, f" {note}", _VALUES_REASON)
        else:
            place += 1
            yield from _value(text, done, member, level, depth)
        done = members[place - 1].end


def _compacted(text: str, start: int, end: int, *, keep_break: bool = True) -> Iterator[Edit]:
    """A member of a large container keeps a line of its own."""
    written = text[start:end]
    lead = written[: len(written) - len(written.lstrip(", \t\r\n"))]
    gap = "\n" if "\n" in lead else " " if lead.isspace() else ""
    shorter = lead.strip() + (gap if keep_break else "") + compact(written[len(lead) :])
    if len(shorter) < len(written):
        yield reformat(start, end, shorter, _COMPACT_REASON)


def _table(text: str, members: list[Member], level: int, *, are_events: bool = False) -> list[Edit]:
    if len(members) < FEWEST_RECORDS:
        return []
    records = []
    for member in members:
        if (cells := cells_of(text, member)) is None:
            return []
        records.append(Record(member.start, member.next, cells))
    return as_table(records, level, "JSON objects", are_events=are_events)


JSON = Kind("json", _compress, _find, _fits, is_structured=True)
