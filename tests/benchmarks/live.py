"""What live mode adds to a step of the real dsh, beside the engine's own time plus a bare round trip."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from dsh_engine.live.outline import outline
from dsh_inspector.launcher import engine_command
from tests.benchmarks.timing import Row, best_of, percentile
from tests.support.harness import Harness
from tests.support.live import live_row
from tests.support.logs import server_log
from tests.support.scripted_model import bash, read

_STEPS = 40
_PROBE = Path(__file__).with_name("live_probe.mjs")
_ECHO = [sys.executable, "-c", "import sys\nfor line in sys.stdin.buffer: print(len(line), flush=True)"]
# The engine is timed where it runs: between steps its caches go cold, which a loop in this process would hide.
_TIMED_ENGINE = """
import sys, time
from dsh_engine.live import server

answer_line, times = server.LiveEngine.answer_line, []
def timed(engine, line):
    start = time.perf_counter()
    answer = answer_line(engine, line)
    if line.startswith(b'{"op":"result"'):
        times.append(time.perf_counter() - start)
    return answer
server.LiveEngine.answer_line = timed
server.serve(sys.stdin.buffer, sys.stdout.buffer)
with open(sys.argv[1], "w") as file:
    print(*times, file=file)
"""
# Each stays just under the size at which dsh would cut the result before logging it.
_CASES = {
    "a 50 KB log from the shell": (49_500, lambda name: bash(f"cat {name}")),
    "a 50 KB file read": (45_000, read),
    "a 2 KB log from the shell": (2_000, lambda name: bash(f"cat {name}")),
}


def _steps(size, ask_for):
    """The time that each step gained, its round trip, and the engine's time on the same result; in seconds."""
    with tempfile.TemporaryDirectory() as folder, Harness(folder, window=10**6) as harness:
        output, own_times = harness.root / "times.jsonl", harness.root / "engine.txt"
        probe = {"id": "probe", "name": _PROBE.as_uri(), "config": {"echo": _ECHO, "output": str(output)}}
        engine = {"command": [sys.executable, "-c", _TIMED_ENGINE, str(own_times)]}
        harness.rows = [{"insert": [probe]}, live_row(harness, engine=engine, budget={"maxTokens": 2000})]
        for step in range(_STEPS):
            harness.write(f"{step}.log", server_log(1000, f"order{step}")[:size])
        harness.run("Look.", [ask_for(f"{step}.log") for step in range(_STEPS)])
        times = [json.loads(line) for line in output.read_text().splitlines()]
        own = [float(line) for line in own_times.read_text().split()]
    return [one["added"] / 1000 for one in times], [one["roundTrip"] / 1000 for one in times], own


def _start_time(command):
    return best_of(5, lambda: subprocess.run(command, stdin=subprocess.DEVNULL, check=True))


def measure():
    for name, case in _CASES.items():
        added, trips, own = _steps(*case)
        note = f"medians of {len(added)} steps; 95% within {percentile(added, 0.95) * 1000:.1f} ms"
        yield Row(
            f"Live: added to a step, {name}", median(added), "engine plus round trip", median(own) + median(trips), note
        )
    bare = _start_time([sys.executable, "-c", "import numpy, msgspec, click"])
    yield Row("Live: starting the engine", _start_time(engine_command()), "importing its libraries", bare)
    libraries = Path(sys.prefix)
    yield Row("Outline of the Python environment", best_of(5, lambda: outline(libraries, 1200, 6)))
