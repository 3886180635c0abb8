"""Where a column's course changes: its best and worst figures, a reset, a gap, and a value that gives way to another.

Each function gives places in the column.
"""

import re
from collections.abc import Iterator
from itertools import compress, count, pairwise
from operator import ne

from dsh_engine.shorten.squeeze.layouts import CLOCK, ValueColumn
from dsh_engine.shorten.squeeze.outliers import as_numbers

_MOST_TURNS = 20
# A step is a jump if it is this many times further from the usual step than nine in ten are.
_JUMP = 5
_SHORTEST_PAUSE_SECONDS = 2
# So many jumps at even distances are the column's usual course, and the first shows it.
_JUMPS_OF_A_CYCLE = 6
# A value came late if it would usually have come this many times by then.
_LATE = 8
# Such figures name things, so none is the best.
_LABEL = re.compile(r"(?:(?<![a-zA-Z])(?i:id|pid|tid|port)|[a-z]I[dD])\W*$")


def extremes_and_jumps(column: ValueColumn) -> Iterator[int]:
    """The lowest and the highest figure, and both sides of the largest jumps."""
    if not (numbers := as_numbers(column.values)):
        return
    if not _LABEL.search(column.name):
        yield from (numbers.index(min(numbers)), numbers.index(max(numbers)))
    steps = [round(later - earlier, 6) for earlier, later in pairwise(numbers)]
    if is_clock := CLOCK.search(column.usual):
        # Time also passes on the lines of other layouts.
        steps = [step / (later - earlier) for step, (earlier, later) in zip(steps, pairwise(column.rows), strict=True)]
    usual = sorted(steps)[len(steps) // 2]
    distances = [abs(step - usual) for step in steps]
    # Among equal steps this is 0, so that one missing id is a jump.
    jump_threshold = _JUMP * sorted(distances)[len(steps) * 9 // 10]
    if is_clock:
        jump_threshold = max(jump_threshold, _JUMP * usual, _SHORTEST_PAUSE_SECONDS)
    jumps = [place for place, distance in enumerate(distances) if distance > jump_threshold]
    spacings = [later - earlier for earlier, later in pairwise(jumps)]
    if len(jumps) >= _JUMPS_OF_A_CYCLE and max(spacings) - min(spacings) <= 1:
        jumps = jumps[:1]
    for place in sorted(jumps, key=distances.__getitem__, reverse=True)[:_MOST_TURNS]:
        yield from (place, place + 1)


def changes(column: ValueColumn) -> Iterator[int]:
    """Find the rows on both sides of each change of value.

    If there are many, find only where a value first comes late or last comes early.
    """
    values, backwards = column.values, column.values[::-1]
    places = list(compress(count(), map(ne, values, values[1:])))
    if len(places) <= min(_MOST_TURNS, len(values) // 10):
        yield from (side for place in places for side in (place, place + 1))
        return
    for value, times in column.counts.items():
        first, from_end = values.index(value), backwards.index(value)
        usual_wait = (len(values) - first - from_end) / times
        if times > 1 and first > _LATE * usual_wait:
            yield first
        if times > 1 and from_end > _LATE * usual_wait:
            yield len(values) - 1 - from_end
