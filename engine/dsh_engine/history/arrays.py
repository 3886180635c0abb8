"""The arrays that a replay is made of."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Key = TypeVar("Key", bound=Hashable)


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def flags(values: Iterable[object]) -> Flags:
    return np.fromiter(map(bool, values), np.bool_)


def numbered(keys: Iterable[Key]) -> tuple[list[Key], Ints]:
    """The distinct keys, and the place of each key among them."""
    places: dict[Key, int] = {}
    numbers = ints(places.setdefault(key, len(places)) for key in keys)
    return list(places), numbers
