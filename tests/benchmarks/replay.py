"""Replaying and diagnosing long sessions, and the Context view under a slider and a zoom."""

import os
import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from dsh_engine.diagnosis.causes import session_causes
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.replay.replayer import Replayer
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.counter_choices import CounterChoices
from tests.benchmarks.timing import Row, best_of, percentile
from tests.support.logs import LogBuilder, server_log, text_blocks
from tests.support.replaying import settings_of, tool_schema

RATIOS = [step / 100 for step in range(2, 15)]


def usual_size(chance):
    """Real results have about 460 characters at the median and 6,700 at the 90th percentile."""
    return min(int(chance.lognormvariate(6.13, 2.09)), 50_000)


def long_session(home, requests, size=usual_size):
    """Files and logs in turn, with a new turn every 25 requests and a summary every 100."""
    chance, text = random.Random(5), server_log(1100)
    log = LogBuilder(home, window=131_072, reserved=8192, tools=[tool_schema("bash", 18_000)]).system("Rules. " * 300)
    first = len(log.rows)
    log.user("Go.")
    for number in range(1, requests + 1):
        output = f"{number}\n{text[: size(chance)]}"
        if number % 2:
            log.tool("bash", output, command=f"tail app.{number}.log")
        else:
            numbered = "".join(f"{n}: {line}\n" for n, line in enumerate(output.split("\n"), 1))
            log.tool("read", numbered, file_path=f"app.{number}.log")
        if number % 100 == 0:
            summary = {"content": text_blocks("So far, logs."), "source": {"kind": "compact-checkpoint"}}
            log.add("user/message", summary, surfaceOp={"op": "replace", "startSeq": first, "endSeq": log.last_result})
            first = len(log.rows) - 1
        if number % 25 == 0:
            log.end_turn().next_turn("Go on.")
    return log.flush()


def measure_engine(home, name):
    with Index(LogSource.named(home), home / "index.sqlite") as index:
        index.sync()
        (entry,) = index.sessions()
        session, replayer = index.load(entry), Replayer(Previewer(CounterChoices()))
        loading = best_of(3, lambda: index.load(entry))
        # The history of the last snapshot is kept, so each repeat needs its own.
        snapshots = [index.load(entry) for _ in range(3)]
        finding = best_of(3, lambda: session_causes(snapshots.pop()))
        yield Row(f"Find the causes, {name}", finding, "load the events", loading)
        yield Row(
            f"First replay in five versions, {name}",
            best_of(1, lambda: [replayer.replay(session, one, settings_of()) for one in Version]),
        )


@contextmanager
def context_view(home):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from dsh_inspector.gui.shell.application import Inspector, Launch
    from dsh_inspector.gui.work.background import all_lanes_idle, favour_gui_thread

    def wait(condition):
        while not condition():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def settle():
        wait(lambda: window.workspace.has_synced and all_lanes_idle())

    application = QApplication.instance() or QApplication([])
    with mock.patch("platformdirs.user_config_path", return_value=home / "config"):
        window = Inspector(application, Launch(LogSource.named(home), home / "index.sqlite")).window
        favour_gui_thread(window)
        QTimer(window, interval=5, timeout=lambda: None).start()
        window.resize(1280, 720)
        window.show_view("context")
        settle()
        try:
            yield window.view("context"), wait, settle
        finally:
            window.close()


def measure_view(home, name):
    with context_view(home) as (view, wait, settle):
        state, viewport = view.state, view.chart.plot.viewport()
        steps, zooms = [], []
        for ratio in RATIOS:
            start = time.perf_counter()
            state.workspace.change_settings({"budget.ratio": ratio})
            wait(lambda: state.curves.settings == state.workspace.settings)
            viewport.repaint()
            steps.append(time.perf_counter() - start)
            settle()
        folding = []
        state.workspace.change_settings({"fold.enabled": True})
        settle()
        for values in [
            *({"budget.ratio": ratio} for ratio in RATIOS[::3]),
            *({"fold.keepFiles": n} for n in range(8, 13)),
        ]:
            start = time.perf_counter()
            state.workspace.change_settings(values)
            wait(lambda: state.curves.settings == state.workspace.settings)
            viewport.repaint()
            folding.append(time.perf_counter() - start)
            settle()
        for factor in [1.2] * 30 + [1 / 1.2] * 30:
            zooms.append(best_of(1, lambda factor=factor: (view.chart.zoom(factor), viewport.repaint())))
        for what, times in (
            ("Slider step to painted curves", steps),
            ("The same with folding", folding),
            ("Zoom step, painted", zooms),
        ):
            yield Row(f"{what}, {name}", percentile(times, 0.5), note=f"90%: {percentile(times, 0.9) * 1000:.0f} ms")


def measure():
    for name, requests, size in (
        ("500 requests", 500, usual_size),
        ("5,000 requests", 5000, usual_size),
        ("500 requests of 50 KB each", 500, lambda _: 50_000),
    ):
        with tempfile.TemporaryDirectory() as folder:
            long_session(Path(folder), requests, size)
            yield from measure_engine(Path(folder), name)
            yield from measure_view(Path(folder), name)
