"""Records as a table: the keys once, then one row a record. JSON, YAML and PowerShell's lists share it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Span, hide, reformat, runs, worth_a_marker
from dsh_engine.shorten.squeeze.rarity import Survey, tally
from dsh_engine.text.rewrite import Edit

_ROW_REASON = say("A record shown as a row of a table")
FOLD_REASON = say("Records that differ from those shown only in ordinary numbers or names")
PADDING_REASON = say("A table row without its padding")

FEWEST_RECORDS = 3
FEWEST_PADDED_ROWS = 15
_MOST_COLUMNS = 24
# Up to here, level 1 shows every row of data.
MOST_ROWS_SHOWN = 200


class Record(NamedTuple):
    """The span reaches to the next record. No key or value holds a tab or a line feed."""

    start: int
    end: int
    cells: dict[str, str]


def as_table(records: Sequence[Record], level: int, noun: str, *, are_events: bool = False) -> list[Edit]:
    """No edits if the records share too few keys. Events fold as the lines of a log do."""
    uses = Counter(key for record in records for key in record.cells)
    columns = [key for key, count in uses.items() if count >= max(2, len(records) / 4)]
    if len(records) < FEWEST_RECORDS or sum(uses[key] for key in columns) < 0.7 * uses.total():
        return []
    first = records[0].cells
    shared = [key for key in columns if key in first and all(each.cells.get(key) == first[key] for each in records)]
    if len(shared) == len(columns):
        shared = []
    known = set(columns)
    columns = [key for key in columns if key not in set(shared)] if len(columns) <= 4 * _MOST_COLUMNS else []
    if not 0 < len(columns) <= _MOST_COLUMNS:
        return []
    rows = [_row(record.cells, columns, known) for record in records]
    constants = ", each with " + "\t".join(f"{key}={first[key]}" for key in shared) if shared else ""
    heading = f"{len(records)} {noun}{constants}:\n" + "\t".join(columns) + "\n"
    shown = [reformat(start, end, row + "\n", _ROW_REASON) for (start, end, _), row in zip(records, rows, strict=True)]
    shown[0] = shown[0]._replace(replacement=heading + shown[0].replacement)
    if level == 1 and not are_events and len(records) <= MOST_ROWS_SHOWN:
        return shown
    edits: list[Edit] = []
    done = 0
    for (start, stop), note in routine_runs(rows, level, "rows", fold_names=level == 2 or are_events):
        edits += (*shown[done:start], hide(records[start].start, records[stop - 1].end, f" {note}\n", FOLD_REASON))
        done = stop
    return edits + shown[done:]


def _row(cells: dict[str, str], columns: list[str], known: set[str]) -> str:
    values = [cells.get(key, "") for key in columns]
    if not cells.keys() <= known:
        values += (f"{key}={value}" for key, value in cells.items() if key not in known)
    return "\t".join(values)


def routine_runs(units: Sequence[str], level: int, noun: str, *, fold_names: bool) -> Iterator[tuple[Span, str]]:
    """The runs of units that are worth hiding, each with its note. The first and the last unit stay."""
    survey = Survey(units, level)
    routine = survey.routine(fold_names=fold_names)
    for row in (0, len(units) - 1, *(survey.alarms() if routine else ())):
        routine.pop(row, None)
    for first, stop in runs(row in routine for row in range(len(units))):
        if first in routine and stop - first > 1 and worth_a_marker(" ".join(units[first:stop]), level):
            yield (first, stop), f"{stop - first} similar {noun}{tally([routine[row] for row in range(first, stop)])}"
