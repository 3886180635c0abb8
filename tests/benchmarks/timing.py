"""What every benchmark shares: how to time, and how to state a result."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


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


class Run(NamedTuple):
    seconds: float
    peak_mb: float


def run_process(command, **options):
    """The wall time and the peak memory of a whole process."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, **options) as process:
        finished = threading.Event()

        def sample():
            nonlocal peak
            with suppress(psutil.Error):
                while not finished.wait(0.02):
                    peak = max(peak, psutil.Process(process.pid).memory_info().rss)

        threading.Thread(target=sample).start()
        code = process.wait()
        seconds = time.perf_counter() - start
        finished.set()
    assert code == 0, command
    return Run(seconds, peak / 1e6)


def run_inspector(*arguments):
    return run_process([sys.executable, "-m", "dsh_inspector", *arguments])
