"""The window: launch, selecting, dragging a slider, stalls and idling. Each probe runs in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication
import pyqtgraph
application = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.plot([1, 2, 3])
plot.resize(1440, 900)
plot.show()
application.processEvents()
os._exit(0)
"""
# The real entry point, ended as soon as the first screen of a session has been painted.
OUR_WINDOW = """
import os
from dsh_inspector.gui.views.inspect.transcript.canvas import TranscriptCanvas
paint = TranscriptCanvas.paintEvent
TranscriptCanvas.paintEvent = lambda view, event: paint(view, event) or (view.is_complete and os._exit(0))
from dsh_inspector.__main__ import main
main()
"""


class Probe:
    """The app as `run` starts it, with a clock that notes how long the GUI thread is ever away."""

    def __init__(self, home, index_file):
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from dsh_engine.logs.sources import LogSource
        from dsh_inspector.gui.shell.application import Inspector, Launch
        from dsh_inspector.gui.work.background import favour_gui_thread

        self.application = QApplication([])
        self.started = time.perf_counter()
        self.inspector = Inspector(self.application, Launch(LogSource.named(home), Path(index_file)))
        favour_gui_thread(self.application)
        self.window, self.workspace = self.inspector.window, self.inspector.window.workspace
        self.view = self.window.view("inspect")
        self.application.processEvents()
        self.stall, self.peak, self._tick = 0.0, 0, time.perf_counter()
        self.clock = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        self.clock.timeout.connect(self._note_tick)
        self.clock.start()

    def _note_tick(self):
        now = time.perf_counter()
        self.stall, self._tick = max(self.stall, now - self._tick), now

    def until(self, condition):
        from PySide6.QtCore import QEventLoop

        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        return time.perf_counter()

    def settle(self):
        from dsh_inspector.gui.work.background import all_lanes_idle

        return self.until(lambda: self.workspace.has_synced and all_lanes_idle() and not self.window.views.is_preparing)

    def longest_stall(self, action):
        self.settle()
        self.stall, self._tick = 0.0, time.perf_counter()
        action()
        self.settle()
        return self.stall

    def until_painted(self, action):
        """From an action to the end of the first paint of the panes that shows its outcome."""
        panes, workspace, painted = self.view.panes, self.workspace, {}

        def is_current():
            request = panes.content and panes.content.request
            return request and (request.item, request.settings) == (workspace.item, workspace.settings)

        def note(pane):
            return lambda: is_current() and painted.setdefault(pane, time.perf_counter())

        links = [(pane.view.painted, note(pane)) for pane in panes.all]
        for signal, slot in links:
            signal.connect(slot)
        start = time.perf_counter()
        action()
        self.until(lambda: len(painted) == len(panes.all))
        for signal, slot in links:
            signal.disconnect(slot)
        return max(painted.values()) - start


def probe_open(probe):
    shown = probe.until(lambda: probe.view.transcript.is_complete) - probe.started
    settled = probe.settle() - probe.started
    # getrusage would give the peak of the process that started this one, if that is higher.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
    return {"shown": shown, "settled": settled, "stall": probe.stall, "peak_mb": peak}


def probe_count_all(probe):
    probe.until(lambda: probe.view.transcript.is_complete)
    probe.started, probe.stall = probe.settle(), 0.0
    probe.workspace.count_whole_session()
    return probe_open(probe)


def probe_panes(probe):
    from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QSlider, QWidget

    from dsh_inspector.gui.kit.theme import code_font
    from tests.benchmarks.timing import best_of, percentile

    probe.view.set_mode(is_table=True)
    probe.settle()
    probe.view.reading.all_panes.trigger()
    probe.settle()
    assert not any(pane.is_slim for pane in probe.view.panes.all)
    bare, editors = QWidget(), [QPlainTextEdit(lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap) for _ in range(3)]
    layout = QHBoxLayout(bare)
    for editor in editors:
        editor.setFont(code_font())
        layout.addWidget(editor)
    bare.resize(probe.view.panes.size())
    bare.show()
    slider = next(one for one in probe.window.settings_pane.findChildren(QSlider) if "ratio" in one.accessibleName())
    steps, picks, floors = [], [], []
    results = [row for row, passage in enumerate(probe.view.state.passages) if passage.event.call]

    def load_bare():
        for editor, pane in zip(editors, probe.view.panes.all, strict=True):
            editor.setPlainText(pane.view.sheet.text)
        bare.repaint()

    for number in range(60):
        probe.settle()
        picks.append(probe.until_painted(lambda n=number: probe.view.table.selectRow(results[(n + 1) % len(results)])))
        probe.settle()
        steps.append(probe.until_painted(lambda: slider.setValue(slider.value() + 1)))
        probe.settle()
        floors.append(best_of(1, load_bare))
    return {name: percentile(times, 0.95) for name, times in {"step": steps, "pick": picks, "floor": floors}.items()}


def probe_transcript(probe):
    """From choosing a session to its painted first screen; then the longest stall in paging and in dragging."""
    from PySide6.QtWidgets import QTextBrowser

    from tests.benchmarks.timing import best_of

    view, workspace, painted = probe.view.transcript, probe.workspace, []
    probe.window.showNormal()
    probe.window.resize(1366, 768)
    probe.settle()
    short = len(view.places)
    view.painted.connect(lambda: view.is_complete and len(view.places) > short and painted.append(time.perf_counter()))
    start = time.perf_counter()
    workspace.select_session(next(key for key, entry in workspace.entries.items() if entry.summary.id == "chat"))
    probe.until(lambda: painted)
    first, bar, stalls = painted[0] - start, view.verticalScrollBar(), []
    while not view.shows_end:
        stalls.append(probe.longest_stall(partial(view.scroll_by, view.page)))
    stalls += (probe.longest_stall(partial(bar.setValue, value)) for value in range(0, bar.maximum(), 2500))
    bare, session = QTextBrowser(), workspace.session
    bare.resize(view.size())
    bare.show()
    text = "\n\n".join(passage.text(session) for passage in probe.view.state.passages if not passage.calls)
    return {"first": first, "stall": max(stalls), "floor": best_of(1, lambda: bare.setMarkdown(text) or bare.repaint())}


def probe_stalls(probe):
    from PySide6.QtCore import QTimer

    probe.settle()
    stalls = {
        "indexing": probe.stall,
        "search": probe.longest_stall(lambda: probe.window.sidebar.field.setText("error")),
    }
    probe.window.sidebar.field.clear()
    for name in ("overview", "context", "tune"):
        opening = partial(probe.workspace.view_requested.emit, name)
        stalls[f"the first opening of {name.title()}"] = probe.longest_stall(opening)
    scope = probe.window.view("tune").scope
    stalls["a sweep"] = probe.longest_stall(lambda: scope.setCurrentIndex(scope.count() - 1))
    probe.clock.stop()
    # The collector first clears up after the work above.
    QTimer.singleShot(5000, probe.application.exit)
    probe.application.exec()
    start = time.process_time()
    QTimer.singleShot(10_000, probe.application.exit)
    probe.application.exec()
    return {"stalls": stalls, "idle": time.process_time() - start}


def probe_watch(probe):
    from tests.support.logs import LogBuilder, frame

    workspace, tree, delays = probe.workspace, probe.window.sidebar.tree, []

    def until_shown(change, is_shown):
        probe.settle()
        start = time.perf_counter()
        change()
        delays.append(probe.until(is_shown) - start)

    log = LogBuilder(workspace.source.path, "watched").tool("bash", "one")
    newer = log.path.with_name("session.v5.jsonl.zstd")
    until_shown(log.flush, lambda: tree.row_of(str(log.path)))
    workspace.select_session(str(log.path))
    until_shown(log.tool("bash", "two").flush, lambda: probe.view.table.rows.rowCount() == 3)
    until_shown(lambda: newer.write_bytes(frame([log.header])), lambda: tree.row_of(str(newer)))
    until_shown(lambda: shutil.rmtree(newer.parent), lambda: not tree.row_of(str(newer)))
    return max(delays)


def run_probe(name, home, index_file):
    command = [sys.executable, "-m", __name__, name, home, index_file]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def measure():
    from tests.benchmarks.homes import SCRATCH, benchmark_home, chat_home, multiplied, one_log_home
    from tests.benchmarks.timing import Row, run_inspector, run_process

    home = benchmark_home()
    run_inspector("index", "--home", home)
    commands = [[sys.executable, "-c", script, home] for script in (OUR_WINDOW, BARE_WINDOW)]
    runs = [[run_process(command, stderr=subprocess.DEVNULL).seconds for command in commands] for _ in range(7)]
    ours, bare = map(min, zip(*runs, strict=True))
    yield Row("Launch to a painted transcript, indexed benchmark home", ours, "bare PySide6 and pyqtgraph window", bare)
    chat = run_probe("transcript", chat_home(1000), SCRATCH / "chat-index")
    floor = "Qt loading its prompts and answers as one document", chat["floor"]
    yield Row("First screen of a session of 1,000 steps", chat["first"], *floor)
    yield Row("Longest stall in scrolling through it", chat["stall"], *floor)
    panes = run_probe("panes", one_log_home(40, 50_000)[0], SCRATCH / "panes-index")
    floor = "Qt loading and painting the three texts", panes["floor"]
    yield Row("Selecting a 50 KB result, 95th percentile", panes["pick"], *floor)
    yield Row("A slider step on it, 95th percentile", panes["step"], *floor)
    delay = run_probe("watch", multiplied(home, 1), SCRATCH / "watch-index")
    yield Row(
        "From a change on disk to the window", delay, note="slowest of: new session, append, generation, deletion"
    )
    busy = run_probe("stalls", home, SCRATCH / "stalls-index")
    for work, stall in busy["stalls"].items():
        yield Row(f"Longest stall of the GUI thread during {work}", stall)
    yield Row("CPU time of ten idle seconds, watching", busy["idle"])


if __name__ == "__main__":
    print(json.dumps(globals()[f"probe_{sys.argv[1]}"](Probe(*sys.argv[2:]))), flush=True)
    os._exit(0)
