"""Folding: the live engine's work before a step, early and late in a session.

As a program, this gives what folding saves on a dsh home, beside masking.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from dsh_engine.live.server import LiveEngine
from dsh_engine.settings.sections import FoldSettings, Settings
from tests.benchmarks.timing import Row
from tests.support.logs import LogBuilder
from tests.support.whole_sessions import whole_session_savings


def _step_times(count):
    """The CPU time of each step that folded nothing. Folds are logged as the plugin would."""
    engine, log, sent, times = LiveEngine(), LogBuilder("unwritten", window=1_000_000).user("Go."), 0, {}

    def ask(op, **fields):
        return json.loads(engine.answer_line(json.dumps({"id": 1, "op": op, "session": "one", **fields}).encode()))

    ask("start", config={"fold": {"enabled": True}}, plugin="")
    for step in range(count):
        if step % 6 == 5:
            log.reply("That part is done.").end_turn().next_turn("Go on.")
        elif step % 3:
            log.tool(
                "read", "".join(f"{n}: total_{step}_{n} = price(item)\n" for n in range(80)), file_path=f"f{step}.py"
            )
        else:
            log.tool("bash", "ok", command=f"check {step}")
        started = time.process_time()
        ask("log", start=sent, stop=len(log.rows), events=log.rows[sent:])
        sent, folds = len(log.rows), ask("fold", time=log.rows[-1]["time"])["answer"]["folds"]
        if not folds:
            times[step] = time.process_time() - started
        for fold in folds:
            log.fold(fold["seqs"], fold["text"])
    return times


def measure():
    times = _step_times(1020)
    early, late = (statistics.median(times[step] for step in range(n - 6, n + 12) if step in times) for n in (10, 1000))
    yield Row("A step that folds nothing, at request 1,000", late, "at request 10", early)


if __name__ == "__main__":
    for name, savings in whole_session_savings(Path(sys.argv[1]), Settings(fold=FoldSettings(enabled=True))).items():
        print(name, *(f"{what} {share:.2%}" for what, share in savings._asdict().items()), sep="; ")
