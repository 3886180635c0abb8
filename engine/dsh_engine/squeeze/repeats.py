"""Layer 1: lines and blocks that repeat exactly."""

from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.squeeze.alarms import is_alarm
from dsh_engine.squeeze.edits import Lines
from dsh_engine.text.rewrite import Edit, Stage

_LINE_REASON = say("The same line again")
_BLOCK_REASON = say("The same block again")

_LONGEST_PERIOD = 64
_FEWEST_CHARACTERS = 60
# A copy far from its first place is harder to follow than one right below it.
_FEWEST_DISTANT_LINES = 5
_FEWEST_DISTANT_CHARACTERS = 240


def fold_repeats(lines: Lines) -> Iterator[Edit]:
    texts = lines.texts
    if len(set(texts)) == len(texts):
        return
    first_seen: dict[str, int] = {}
    last_seen: dict[str, int] = {}
    index = 0
    while index < len(texts):
        line = texts[index]
        found = None
        if line in last_seen:
            found = _adjacent(lines, index, index - last_seen[line]) or _distant(lines, index, first_seen[line])
        if found:
            index, edit = found
            yield edit
            # What repeats "the lines above" must not point into what a marker hides.
            last_seen.clear()
        else:
            first_seen.setdefault(line, index)
            last_seen[line] = index
            index += 1
        if index < len(texts) and texts[index] in first_seen:
            last_seen.setdefault(texts[index], -_LONGEST_PERIOD - 1)


def _adjacent(lines: Lines, first: int, period: int) -> tuple[int, Edit] | None:
    if period > _LONGEST_PERIOD:
        return None
    block = lines.texts[first - period : first]
    stop = first
    while lines.texts[stop : stop + period] == block:
        stop += period
    if lines.starts[stop] - lines.starts[first] < _FEWEST_CHARACTERS:
        return None
    copies = (stop - first) // period
    times = "once more" if copies == 1 else f"{copies} more times"
    if period == 1:
        return stop, lines.hide(first, stop, f"the line above, {times}", _LINE_REASON, Stage.LOSSLESS)
    return stop, lines.hide(first, stop, f"the {period} lines above, {times}", _BLOCK_REASON, Stage.LOSSLESS)


def _distant(lines: Lines, first: int, earlier: int) -> tuple[int, Edit] | None:
    """The copy's first line stays, to say which block it is. It ends before any failure, which belongs to its place."""
    texts = lines.texts
    if (
        not texts[first]
        or texts[first : first + _FEWEST_DISTANT_LINES] != texts[earlier : earlier + _FEWEST_DISTANT_LINES]
    ):
        return None
    stop, distance = first + 1, first - earlier
    limit = min(len(texts), first + distance)
    while stop < limit and texts[stop] == texts[stop - distance] and not is_alarm(texts[stop]):
        stop += 1
    if (
        stop - first < _FEWEST_DISTANT_LINES
        or lines.starts[stop] - lines.starts[first + 1] < _FEWEST_DISTANT_CHARACTERS
    ):
        return None
    note = f"{stop - first - 1} lines, the same as after this line before"
    return stop, lines.hide(first + 1, stop, note, _BLOCK_REASON, Stage.LOSSLESS)
