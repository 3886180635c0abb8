"""Any other output. Progress folds; a table or a list that was asked for keeps its rows at level 1."""

import re
from collections import Counter
from collections.abc import Iterator

from dsh_engine.shorten.squeeze.edits import Fold, Lines, reformat, without_overlaps
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.kinds.stacktrace import judge_frames, trace_kinds
from dsh_engine.shorten.squeeze.output import fold_output
from dsh_engine.shorten.squeeze.records import FEWEST_PADDED_ROWS, MOST_ROWS_SHOWN, PADDING_REASON
from dsh_engine.text.rewrite import Edit

_TABLE_ROW = re.compile(r"\n *+(?:[^\n|]++\|[^\n|]++\||\S++\t|[^\s,]*+,[^\s,]*+,|(?:\S++(?: \S++)*+  ++){2}\S)")
_PADDING = re.compile(r"(?<=\S)  +")


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    frames = judge_frames(lines)
    decided: dict[int, Fold | None] = {}
    is_table = len(lines) > 3 and Sample(text).share(_TABLE_ROW) >= 0.7
    is_data = job.level == 1 and (is_table or job.wants_listing)
    if is_data and len(lines) <= MOST_ROWS_SHOWN:
        decided = dict.fromkeys(range(len(lines)))
    edits = fold_output(lines, job, {**decided, **frames}, fold_names=not is_data)
    if is_table:
        edits = without_overlaps([*edits, *without_padding(lines)])
    return Compressed(edits, trace_kinds(frames))


def without_padding(lines: Lines) -> Iterator[Edit]:
    """A row with fewer gaps than most may have an empty cell, which only its padding shows."""
    rows = [_PADDING.subn(" " if "|" in line else "\t", line) for line in lines.texts]
    [(usual, count)] = Counter(gaps for _, gaps in rows).most_common(1)
    if usual and count >= FEWEST_PADDED_ROWS:
        for start, line, (tight, gaps) in zip(lines.starts, lines.texts, rows, strict=False):
            if gaps >= usual:
                yield reformat(start, start + len(line), tight, PADDING_REASON)


TERMINAL = Kind("terminal", _compress)
