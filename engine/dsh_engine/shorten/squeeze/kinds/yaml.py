"""YAML, and the `Name : value` blocks of PowerShell. Flat records become a table; nested ones fold by rarity."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Fold, Lines, Span, indentation, without_overlaps
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.records import (
    FEWEST_RECORDS,
    FOLD_REASON,
    MOST_ROWS_SHOWN,
    Record,
    as_table,
    routine_runs,
)
from dsh_engine.text.rewrite import Edit

_COMMENT = Fold("{} lines of comment", say("A long comment"))

_KEY = r"[^\W\d][\w./-]*+"
_LINE = re.compile(rf"\n *+(?:- |(?:- )?{_KEY} *+:(?: |(?=\n))|#)")
_NESTING = re.compile(rf"\n(?: ++{_KEY}:| *+- {_KEY}:|{_KEY} ++: |{_KEY}:\n)")
_FIELD = re.compile(rf"( *+(?:- )?)({_KEY}) *+:(?: ([^\t]*))?")
_DEEPEST_LIST = 6


def _fits(sample: Sample) -> bool:
    return sample.share(_LINE) >= 0.8 and sample.share(_NESTING) >= 0.2


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    edits = list(_lists(lines, 0, len(lines), job.level, 0)) or _table(lines, list(_paragraphs(lines)), job.level)
    if job.level == 2:
        comments = [_COMMENT if line.lstrip().startswith("#") else None for line in lines.texts]
        edits = without_overlaps([*edits, *lines.fold(comments, job.level)])
    return Compressed(edits)


def _lists(lines: Lines, row: int, stop: int, level: int, depth: int) -> Iterator[Edit]:
    while row < stop:
        items = list(_items(lines, row, stop))
        if not items:
            row += 1
            continue
        row = items[-1][1]
        if table := _table(lines, items, level):
            yield from table
            continue
        hidden: set[int] = set()
        edits: list[Edit] = []
        if len(items) > (MOST_ROWS_SHOWN if level == 1 else FEWEST_RECORDS):
            units = [" ".join(lines.texts[first:end]) for first, end in items]
            for (first, end), note in routine_runs(units, level, "items", fold_names=level == 2):
                edits.append(lines.hide(items[first][0], items[end - 1][1], note, FOLD_REASON))
                hidden.update(range(first, end))
        for place, (first, end) in enumerate(items):
            if place not in hidden and end - first > FEWEST_RECORDS and depth < _DEEPEST_LIST:
                edits += _lists(lines, first + 1, end, level, depth + 1)
        yield from without_overlaps(edits)


def _items(lines: Lines, row: int, stop: int) -> Iterator[Span]:
    """The items of the list that starts at a row, if one does."""
    depth = indentation(lines.texts[row])
    dash = " " * depth + "- "
    while row < stop and lines.texts[row].startswith(dash):
        end = row + 1
        while end < stop and indentation(lines.texts[end]) > depth:
            end += 1
        yield row, end
        row = end


def _paragraphs(lines: Lines) -> Iterator[Span]:
    """Each block of fields, with the empty line after it, up to the first block that holds anything else."""
    first = None
    for row, line in enumerate([*lines.texts, ""]):
        if _FIELD.fullmatch(line):
            first = row if first is None else first
        elif first is not None:
            yield first, min(row + (not line), len(lines))
            first = None


def _table(lines: Lines, items: list[Span], level: int) -> list[Edit]:
    records: list[Record] = []
    for first, stop in items:
        texts = [line for line in lines.texts[first:stop] if line]
        fields = [found for line in texts if (found := _FIELD.fullmatch(line))]
        cells = {found[2]: found[3] or "" for found in fields}
        is_next = not records or records[-1].end == lines.starts[first]
        if len(cells) < len(texts) or len({len(found[1]) for found in fields}) != 1 or not is_next:
            return []
        records.append(Record(lines.starts[first], lines.starts[stop], cells))
    return as_table(records, level, "records")


YAML = Kind("yaml", _compress, fits=_fits, is_structured=True)
