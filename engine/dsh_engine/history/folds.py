"""The folds of one version of a session."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Floats, ints
from dsh_engine.history.requests import History


class SentRecord(NamedTuple):
    """Stands for the messages from `order` to `last_order`, in requests `first` up to but not including `last`.

    `tokens` is by the model's counter.
    """

    text: str
    order: int
    last_order: int
    first: int
    last: int
    tokens: int = 0


class Folds(NamedTuple):
    """In `history`, a folded message ends where its record begins. `records` are those that are not in the log."""

    history: History
    records: Sequence[SentRecord] = ()

    def per_request(self, values: Sequence[float] | Floats) -> Floats:
        """For each request, the sum of the values of its records."""
        length = len(self.history.requests) + 1
        first, last = ints(one.first for one in self.records), ints(one.last for one in self.records)
        return np.asarray((np.bincount(first, values, length) - np.bincount(last, values, length)).cumsum()[:-1], float)
