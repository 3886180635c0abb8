"""Trees of dependencies. Level 1 hides entries that are listed elsewhere, level 2 all but the direct ones."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.alarms import is_alarm
from dsh_engine.shorten.squeeze.edits import Fold, Lines, Span, without_overlaps
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind
from dsh_engine.shorten.squeeze.trees import as_indentation, depths, find_trees, stems

_REPEATED = Fold("{} packages that are listed elsewhere", say("Dependencies that the tree lists more than once"))
_INDIRECT = Fold("{} indirect dependencies", say("Dependencies of dependencies"))

_VERSION = re.compile(r"(?:@[\^~]?| v|==|:|installed: )\d+\.\d")
_LISTED_ELSEWHERE = (" deduped", " (*)")
_TROUBLE = re.compile(r"extraneous|overridden|deprecated|omitted for| -> ")


def _find(text: str, job: Job) -> Iterator[Span]:
    for start, end in find_trees(text):
        if 2 * len(_VERSION.findall(text, start, end)) > text.count("\n", start, end):
            yield start, end


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    widths = stems(lines)
    verdicts: list[Fold | None] = []
    # Walking up, a line with a smaller depth than this is an ancestor of one in trouble.
    needed_below = 0
    for line, depth in zip(reversed(lines.texts), reversed(depths(widths)), strict=True):
        if depth < needed_below or is_alarm(line) or _TROUBLE.search(line):
            needed_below = depth
            verdicts.append(None)
        elif job.level == 2:
            verdicts.append(_INDIRECT if depth > 1 else None)
        else:
            verdicts.append(_REPEATED if depth > 1 and line.endswith(_LISTED_ELSEWHERE) else None)
    return Compressed(without_overlaps([*lines.fold(verdicts[::-1], job.level), *as_indentation(lines, widths)]))


DEPTREE = Kind("deptree", _compress, _find, is_structured=True)
