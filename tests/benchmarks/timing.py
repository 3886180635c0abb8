"""What every benchmark shares: how to time, and how to state a result."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    """One measurement beside its peer or floor, taken in the same run. Times are in seconds."""

    what: str
    ours: float
    beside: str = ""
    theirs: float | None = None
    note: str = ""


def best_of(repeats, action):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def percentile(times, share):
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]
