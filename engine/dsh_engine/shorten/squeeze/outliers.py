"""The figures of a column that lie far from the rest: numbers, durations and dates."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import reduce
from itertools import compress, count, islice
from operator import le, ne

# A long tail has no edge, so only its farthest few stand out.
_MOST_OF_A_TAIL = 3


def outliers(values: Sequence[str], most: int) -> list[int]:
    """The places of figures far outside the middle eight tenths, and of up to `most` that a gap sets apart."""
    is_clock = (":" in values[0] or "-" in values[0]) and all(map(le, values, values[1:]))
    if is_clock or not (numbers := as_numbers(values)):
        return []
    places = sorted(range(len(numbers)), key=numbers.__getitem__)
    tenth = len(places) // 10
    low, high = numbers[places[tenth]], numbers[places[-1 - tenth]]
    reach = max(3 * (high - low), high / 2)
    ceiling = high + reach
    # `low - reach` is often below zero, so a hundredth of an ordinary figure also counts as far.
    floor = max(low - reach, numbers[places[len(places) // 3]] / 100)
    far = [place for place in places[-_MOST_OF_A_TAIL:] if numbers[place] > ceiling]
    far += [place for place in places[: max(most, _MOST_OF_A_TAIL)] if numbers[place] < floor]
    # A group of more than a tenth would itself stretch the middle, so it is looked for against the middle third.
    for size, smallest in ((tenth, 0), (len(places) // 3, tenth)):
        far += _set_apart(numbers, places, range(size, smallest, -1), most)
    # A point among whole numbers may group thousands, as in `98.123,50`, which no comparison would show.
    if 0 < "".join(values).count(".") <= min(_MOST_OF_A_TAIL, tenth // 3):
        far += (place for place, value in enumerate(values) if "." in value)
    return far


def _set_apart(numbers: list[float], places: list[int], sizes: range, most: int) -> Iterator[int]:
    """Find the highest and lowest numbers that a gap parts from the rest.

    Such a group must have one of these `sizes`, and up to `most` are taken from each end.
    """
    low, high = numbers[places[sizes.start]], numbers[places[-1 - sizes.start]]
    gap = max(high - low, high / 4)
    for end in (places, places[::-1]):
        if abs(numbers[end[0]] - numbers[end[sizes.start]]) > gap:
            apart = (size for size in sizes if abs(numbers[end[size]] - numbers[end[size - 1]]) > gap)
            yield from end[: min(next(apart, 0), most)]


def mismatches(left: Sequence[str], right: Sequence[str], most: int) -> list[int]:
    """Find where two columns that mostly agree do not, as in `2/3` among `1/1` and `3/3`."""
    third = len(left) // 3
    differing = list(islice(compress(count(), map(ne, left, right)), third + 1))
    return differing[:most] if len(differing) <= third else []


def as_numbers(values: Sequence[str]) -> list[float]:
    """Parse a column, with times and dates as seconds. Empty if any value is no figure, such as a hash or a version."""
    try:
        return _parse(values)
    except ValueError:
        return []


def _parse(values: Sequence[str]) -> list[float]:
    first = values[0]
    if ":" not in first and "-" not in first:
        return list(map(float, values))
    if "-" not in first:
        return [reduce(lambda total, part: total * 60 + float(part), value.split(":"), 0.0) for value in values]
    dates = [datetime.fromisoformat(value).replace(tzinfo=None) for value in values]
    earliest = min(dates)
    return [(date - earliest).total_seconds() for date in dates]
