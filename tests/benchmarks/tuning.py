"""A whole sweep beside the three compression passes that it cannot do without."""

import tempfile
import time
from pathlib import Path

from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.losses.audit import Auditor
from dsh_engine.replay.replayer import Replayer
from dsh_engine.report.job import ReportJob
from dsh_engine.report.render import Format, render
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.tuning.grid import LEVELS, Candidate
from dsh_engine.tuning.tuner import Tuner
from tests.benchmarks.homes import benchmark_home, real_use_home
from tests.benchmarks.timing import Row


def _cpu_time(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def _compress_at_each_level(index):
    previewer, levels = Previewer(), [Candidate(None, level).applied_to(Settings()) for level in LEVELS]
    for entry in index.sessions():
        session = index.load(entry)
        for settings in levels:
            for item in session.items:
                previewer.blocks(session, item.event, Version.COMPRESSED, settings)


def _new_tuner(index):
    previewer = Previewer()
    return Tuner(index, Replayer(previewer), Auditor(previewer))


def measure_home(home, name):
    with tempfile.TemporaryDirectory() as folder, Index(LogSource.named(home), Path(folder) / "index.sqlite") as index:
        index.sync()
        entries, passes, sweeps = index.sessions(), [], []
        for _ in range(2):
            tuner = _new_tuner(index)
            passes.append(_cpu_time(lambda: _compress_at_each_level(index)))
            sweeps.append(_cpu_time(lambda tuner=tuner: tuner.sweep(entries, Settings())))
        count = len(tuner.sweep(entries, Settings()).points)
        yield Row(
            f"Sweep of {count} settings, {name}", min(sweeps), "three compression passes", min(passes), "CPU time"
        )
        again = _cpu_time(lambda: tuner.sweep(entries, Settings()))
        yield Row(f"The same sweep again, {name}", again, "the first", min(sweeps), "CPU time")
        auditor = Auditor(Previewer())
        audit = _cpu_time(lambda: [auditor.losses(index.load(entry), Settings()) for entry in entries])
        yield Row(f"Losses of every session, {name}", audit, "one compression pass", min(passes) / 3, "CPU time")
        page = _cpu_time(lambda: render(ReportJob(_new_tuner(index), entries, Settings()), Format.HTML))
        yield Row(f"HTML report, {name}", page, "its sweep", min(sweeps), "CPU time")


def measure():
    yield from measure_home(benchmark_home(), "benchmark home")
    yield from measure_home(real_use_home(), "real-use home")
