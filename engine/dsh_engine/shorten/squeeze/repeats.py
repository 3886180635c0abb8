"""Layer 1: lines and blocks that repeat exactly."""

from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.alarms import is_alarm
from dsh_engine.shorten.squeeze.edits import Lines, without_overlaps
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
    # Both hold only lines that stay in sight, and `last_seen` only those since the last marker.
    first_seen: dict[str, int] = {}
    last_seen: dict[str, int] = {}
    folded: set[int] = set()
    index = 0
    while index < len(texts):
        line = texts[index]
        found = _adjacent(lines, index, index - last_seen[line]) if line in last_seen else None
        if not found and line in first_seen:
            found = _distant(lines, index, first_seen[line], folded)
        if found:
            folded.add(index)
            last_seen.clear()
            index, edit = found
            yield edit
        else:
            first_seen.setdefault(line, index)
            last_seen[line] = index
            index += 1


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


def _distant(lines: Lines, first: int, earlier: int, folded: set[int]) -> tuple[int, Edit] | None:
    """The copy's first line stays, to say which block it is. A failure ends it, since each belongs to its place."""
    texts, fewest = lines.texts, _FEWEST_DISTANT_LINES
    if not texts[first] or texts[first : first + fewest] != texts[earlier : earlier + fewest]:
        return None
    stop, distance = first + 1, first - earlier
    limit = min(len(texts), first + distance)
    while stop < limit and texts[stop] == texts[stop - distance]:
        if stop - distance in folded or is_alarm(texts[stop]):
            break
        stop += 1
    if stop - first < fewest or lines.starts[stop] - lines.starts[first + 1] < _FEWEST_DISTANT_CHARACTERS:
        return None
    note = f"the same {stop - first - 1} lines that followed this one before"
    return stop, lines.hide(first + 1, stop, note, _BLOCK_REASON, Stage.LOSSLESS)


def with_repeats(edits: list[Edit], repeats: list[Edit]) -> list[Edit]:
    """Add repeats to the edits of layer 3. One that follows a marker has no line above it to point at."""
    merged = without_overlaps([*repeats, *edits])
    ends = {edit.end for edit in merged if edit.removes}
    return [edit for edit in merged if edit.stage is not Stage.LOSSLESS or edit.start not in ends]
