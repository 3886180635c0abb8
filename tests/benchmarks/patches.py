"""Reading a profile and planning an apply, beside a plain YAML load of the same patch file."""

import tempfile
from functools import partial
from pathlib import Path

import yaml

from dsh_engine.profiles.apply_plan import plan_apply
from dsh_engine.profiles.profiles import read_profile
from tests.benchmarks.timing import Row, best_of
from tests.support.profiles import make_profile

CHANGES = {"budget.ratio": 0.3, "squeeze.level": 2}


def _plan(home):
    return plan_apply(read_profile(home, "headless"), CHANGES).diff()


def measure():
    for entries in (100, 1000):
        text = "".join(
            f"- id: row{number}\n  config:\n    size: {number}\n    tools: [a, b]\n" for number in range(entries)
        )
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            make_profile(home, patch=text)
            beside = "yaml.safe_load", best_of(3, partial(yaml.safe_load, text))
            yield Row(
                f"Read a profile, {entries} entries", best_of(5, partial(read_profile, home, "headless")), *beside
            )
            yield Row(f"Read, splice, verify and diff, {entries} entries", best_of(5, partial(_plan, home)), *beside)
