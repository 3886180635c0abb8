"""**Count all** on a log of 1 GB, beside a twentieth of it."""

import shutil

from tests.benchmarks.homes import one_log_home
from tests.benchmarks.timing import Row
from tests.benchmarks.window import run_probe


def count_all(results):
    home = one_log_home(results, 50_000)[0]
    counted = run_probe("count_all", home, home / "index")
    shutil.rmtree(home)
    return counted


def measure():
    small, large = count_all(1000), count_all(20_000)
    note = f"{large['peak_mb']:.0f} MB; longest stall {large['stall'] * 1e3:.0f} ms"
    yield Row("Count all on a log of 1 GB unpacked", large["settled"], "a twentieth of it", small["settled"], note)
