"""Indexing and searching whole homes. With AGENTSVIEW set to that program, it runs beside us."""

import os
import subprocess
import tempfile
from pathlib import Path

from dsh_engine.index.search import Query, search
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from tests.benchmarks.homes import SCRATCH, benchmark_home, one_log_home, private_user, real_use_home, tenfold_home
from tests.benchmarks.timing import Row, best_of, run_inspector, run_process


def cold_and_warm(sync, repeats):
    """`sync` takes a folder for its state."""
    folders = [Path(tempfile.mkdtemp(dir=SCRATCH)) for _ in range(repeats)]
    return min(map(sync, folders)), min(sync(folders[0]) for _ in range(5))


def agentsview(home, folder, words=("sync",)):
    (folder / ".agentsview").mkdir(exist_ok=True)
    if not (config := folder / ".agentsview" / "config.toml").exists():
        config.write_text("result_content_blocked_categories = []\n")
    quiet = {"AGENTSVIEW_NO_DAEMON": "1", "AGENTSVIEW_TELEMETRY_ENABLED": "0", "AGENTSVIEW_DISABLE_UPDATE_CHECK": "1"}
    environment = os.environ | private_user(folder) | quiet | {"DSH_HOME": str(home)}
    return run_process([os.environ["AGENTSVIEW"], *words], env=environment, stderr=subprocess.DEVNULL)


def measure_home(name, home, repeats):
    cold, warm = cold_and_warm(
        lambda folder: run_inspector("index", "--home", home, "--index", folder / "index"), repeats
    )
    peer, theirs = "", (None, None)
    if os.environ.get("AGENTSVIEW"):
        peer, theirs = (
            "agentsview",
            [run.seconds for run in cold_and_warm(lambda folder: agentsview(home, folder), repeats)],
        )
    yield Row(f"Cold `index`, {name}", cold.seconds, peer, theirs[0], f"{cold.peak_mb:.0f} MB")
    yield Row(f"Warm `index`, {name}", warm.seconds, peer, theirs[1])


def measure_search(name, home):
    with Index(LogSource(home)) as index:
        index.sync()
        scan = best_of(3, lambda: index.query("SELECT count(*) FROM events WHERE instr(text, 'no such text')"))
        yield Row(
            f"Search, first hit, {name}", best_of(3, lambda: next(search(index, Query("error")))), "bare scan", scan
        )
        yield Row(
            f"Search, no hit, {name}", best_of(3, lambda: list(search(index, Query("no such text")))), "bare scan", scan
        )


def append_time(results):
    home, log = one_log_home(results, 20_000)
    with Index(LogSource(home)) as index:
        index.sync()
        session = index.load(index.find(""))

        def take_up():
            index.sync({str(log.path)})
            return index.load(index.find(""), session).items

        return min(log.tool("bash", "more").flush() and best_of(1, take_up) for _ in range(15))


def measure():
    homes = {"benchmark home": benchmark_home(), "ten times that": tenfold_home(), "real-use home": real_use_home()}
    for name, home in homes.items():
        yield from measure_home(name, home, 2 if home is tenfold_home() else 3)
    for name, home in homes.items():
        yield from measure_search(name, home)
    yield Row("Take up an append to a 100 MB log", append_time(5000), "to a 1 MB log", append_time(50))
