"""`tune` and `report` as commands: the first time, again, and after one session has grown."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.homes import benchmark_home, real_use_home
from tests.benchmarks.timing import Row

_AS_IF_GROWN = "DELETE FROM figures WHERE log = (SELECT log FROM sessions ORDER BY events LIMIT 1 OFFSET ?)"


def measure_home(home, name):
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder) / "index.sqlite"

        def timed(command):
            start = time.perf_counter()
            words = [sys.executable, "-m", "dsh_inspector", command, "--home", home, "--index", index]
            subprocess.run(words, check=True, capture_output=True)
            return time.perf_counter() - start

        timed("index")
        first = timed("tune")
        yield Row(f"tune again, {name}", timed("tune"), "the first time", first)
        with closing(sqlite3.connect(index)) as database, database:
            database.execute(_AS_IF_GROWN, [database.execute("SELECT count(*) / 2 FROM sessions").fetchone()[0]])
        yield Row(f"tune with the median session to do again, {name}", timed("tune"), "the first time", first)
        report = timed("report")
        yield Row(f"report again, {name}", timed("report"), "the first, after tune", report)


def measure():
    yield from measure_home(benchmark_home(), "benchmark home")
    yield from measure_home(real_use_home(), "real-use home")
