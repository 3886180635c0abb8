"""`usage` beside agentsview, and how soon the Overview has its figures."""

import os
import subprocess
import sys
import time

from tests.benchmarks.homes import SCRATCH, tenfold_home
from tests.benchmarks.indexing import agentsview
from tests.benchmarks.timing import Row, run_inspector
from tests.benchmarks.window import Probe


def probe_overview(home, index_file):
    """Prints the seconds from the first click on Overview to its painted figures, and to its findings."""
    from dsh_inspector.gui.work.background import all_lanes_idle

    probe = Probe(home, index_file)
    probe.until(lambda: probe.workspace.has_synced and all_lanes_idle())
    start = time.perf_counter()
    probe.window.show_view("overview")
    view = probe.window.view("overview")
    probe.until(lambda: view.state.sums)
    view.repaint()
    painted = time.perf_counter()
    probe.until(lambda: view.state.review and view.state.review.is_complete)
    print(painted - start, time.perf_counter() - start, flush=True)
    os._exit(0)


def measure():
    home, folder = tenfold_home(), SCRATCH / "usage"
    folder.mkdir()
    ours = min(run_inspector("usage", "--home", home, "--index", folder / "index").seconds for _ in range(6))
    peer, theirs = "", None
    if os.environ.get("AGENTSVIEW"):
        agentsview(home, folder)
        peer = "`agentsview usage daily`"
        theirs = min(agentsview(home, folder, ("usage", "daily", "--all", "--offline")).seconds for _ in range(6))
    yield Row("Warm `usage`, ten times the benchmark home", ours, peer, theirs)
    command = [sys.executable, "-m", __name__, home, folder / "index"]
    (_, first), (painted, again) = (map(float, subprocess.check_output(command).split()) for _ in range(2))
    yield Row("From the click on Overview to its first figures, there", painted)
    yield Row("The same, to its last finding", again, "the first time, which runs Tune", first)


if __name__ == "__main__":
    probe_overview(*sys.argv[1:])
