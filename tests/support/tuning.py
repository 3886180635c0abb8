"""A sweep as a new process would make it."""

from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.analyst import Analyst
from dsh_engine.tuning.tuner import sweep_sessions


def swept(index, settings=None, pins=(), *, entries=None, cores=1, **options):
    analyst = Analyst.afresh(index, Prices.of_user(), cores)
    return sweep_sessions(analyst, entries or index.sessions(), settings or Settings(), pins, **options)
