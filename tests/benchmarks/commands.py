"""Each command as a whole process on a warm index: on a session and a home, and on ten times as much."""

import sys

from tests.benchmarks.homes import SCRATCH, benchmark_home, one_log_home, tenfold_home
from tests.benchmarks.timing import Row, run_inspector, run_process

ON_A_SESSION = (["items"], ["show", "2"], ["replay"], ["diagnose"], ["losses"], ["tune"], ["report"])
ON_A_HOME = (["sessions"], ["search", "error"], ["doctor"])


def timed(words, home, repeats):
    return min(run_inspector(*words, "--home", home).seconds for _ in range(repeats))


def measure():
    floor = min(run_process([sys.executable, "-c", "import numpy"]).seconds for _ in range(5))
    small, large = (one_log_home(results, 2000)[0] for results in (200, 2000))
    for home in (small, large, benchmark_home(), tenfold_home()):
        run_inspector("index", "--home", home)
    for name, *rest in ON_A_SESSION:
        words = [name, "session-1", *rest]
        # These two keep their figures, so only a first run does the work.
        less, more = timed(words, small, 1 if name in ("tune", "report") else 3), timed(words, large, 1)
        yield Row(
            f"`{name}`, 200 results of 2 KB", less, "importing numpy", floor, f"{more / less:.1f}× on ten times that"
        )
    for words in ON_A_HOME:
        less, more = timed(words, benchmark_home(), 3), timed(words, tenfold_home(), 1)
        yield Row(
            f"`{words[0]}`, benchmark home", less, "importing numpy", floor, f"{more / less:.1f}× on ten times that"
        )
    export = ["patch", "--set", "budget.ratio=0.2", "--output"]
    seconds = min(timed([*export, SCRATCH / f"{number}.yml"], small, 1) for number in range(3))
    yield Row("`patch --output`", seconds, "importing numpy", floor)
