"""Which values of a column are unusual, and how strict each level is about that."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dsh_engine.shorten.squeeze.outliers import outliers

MINORITY_SHARE = 0.12
MOST_RARE_SHARE = 0.2


class Limits(NamedTuple):
    smallest_family: int
    largest_kept_minority: int
    most_categories: int
    longest_list: float


LIMITS = {1: Limits(8, 40, 12, math.inf), 2: Limits(4, 5, 5, 100)}


class Column(NamedTuple):
    """`rare` values stay wherever they are. `minor` ones are too many for that, and are counted in the note."""

    rare: set[str]
    minor: set[str]
    holds_names: bool


def judge_column(counts: Counter[str], size: int, limits: Limits) -> Column:
    usual = max(counts, key=counts.__getitem__)
    commonest = counts[usual]
    if commonest >= 0.5 * size and (len(counts) <= 3 or commonest >= 0.6 * size):
        most = max(2, min(limits.largest_kept_minority, int(size * MINORITY_SHARE)))
        rare = {value for value, count in counts.items() if count <= most and count < commonest}
        minor = {value for value, count in counts.items() if count > most} - {usual}
        return Column(rare, minor, holds_names=False)
    most = min(1 + size // 50, limits.largest_kept_minority)
    rare = {value for value, count in counts.items() if count <= most}
    if sum(map(counts.__getitem__, rare)) > MOST_RARE_SHARE * size:
        return Column(set(), set(), holds_names=True)
    return Column(rare, set(), holds_names=len(counts) - len(rare) > limits.most_categories)


def odd_figures(values: Sequence[str], limits: Limits) -> list[int]:
    """The places of rare codes among a few usual ones, and of figures far from the rest."""
    distinct, size = len(set(values)), len(values)
    if distinct == 1:
        return []
    odd: list[int] = []
    is_time = values[0].count(":") > 1
    if distinct <= size // 3 and not is_time:
        counts = Counter(values)
        usual = sorted(counts.values())[-3:]
        if usual[-1] >= 0.8 * size or (size >= 30 and sum(usual) >= 0.9 * size):
            rare = judge_column(counts, size, limits).rare
            odd = [place for place, value in enumerate(values) if value in rare]
    return odd + outliers(values, limits.largest_kept_minority)
