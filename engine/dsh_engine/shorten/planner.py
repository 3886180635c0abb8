"""Making the plan of a whole session, behind bounded caches."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.history.arrays import numbered
from dsh_engine.history.folds import Folds
from dsh_engine.history.requests import History
from dsh_engine.index.session import Session
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import BudgetSettings, Settings
from dsh_engine.shorten.form_cache import FormCache
from dsh_engine.shorten.live_prompt import Overhead, live_overhead
from dsh_engine.shorten.measuring import MeasuredHistory, Sizes
from dsh_engine.shorten.plan import Check, Plan, Version, first_form, logged_arrival, never_stop, stays_pruned
from dsh_engine.text.counter_choices import CounterChoices

if TYPE_CHECKING:
    from dsh_engine.shorten.simulated_folds import FoldSimulator

# About four ordinary sessions, or one huge one. Each append to a running session makes a new entry.
CACHED_EVENTS = 40_000
_CACHED_PLANS = 16


class _PlannedSession:
    def __init__(self, session: Session, forms: FormCache, counters: CounterChoices, check: Check) -> None:
        history = History(session)
        self.arrivals, group_of = numbered(logged_arrival(session, message.origin) for message in history.messages)
        self.measured = MeasuredHistory(history, group_of, forms, counters, check)
        self.unfolded = Folds(history.ending_at(history.unfolded_last))
        self.plans = SharedCache[Plan](_CACHED_PLANS)
        self.folds = SharedCache[Folds](_CACHED_PLANS)


class Planner:
    """Makes and caches plans.

    Any thread may call it. `check` is called between messages, and may raise to stop the work.
    """

    def __init__(self, forms: FormCache, counters: CounterChoices, prices: Prices) -> None:
        self._forms, self._counters = forms, counters
        self._sessions = SharedCache[_PlannedSession](CACHED_EVENTS, lambda planned: planned.measured.weight)
        # They say when a fold pays. The window sets them again when the user changes one.
        self.prices = prices

    @cached_property
    def _folding(self) -> "FoldSimulator":
        from dsh_engine.shorten.simulated_folds import FoldSimulator

        return FoldSimulator(self._forms, self._counters)

    def measured(self, session: Session, check: Check = never_stop) -> MeasuredHistory:
        return self._planned(session, check).measured

    def plan(self, session: Session, version: Version, settings: Settings, check: Check = never_stop) -> Plan:
        planned, settings = self._planned(session, check), _in_force(version, settings)
        return planned.plans.get(
            (version, settings, self.prices), lambda: self._plan(planned, version, settings, check)
        )

    def _planned(self, session: Session, check: Check) -> _PlannedSession:
        key = (session.entry.log, len(session.events), self._counters.revision)
        return self._sessions.get(key, lambda: _PlannedSession(session, self._forms, self._counters, check))

    def _plan(self, planned: _PlannedSession, version: Version, settings: Settings, check: Check) -> Plan:
        measured, history = planned.measured, planned.measured.history
        forms = [first_form(arrival, version, settings) for arrival in planned.arrivals]
        if version is Version.RECORDED:
            as_logged = np.ones(len(history.messages), np.bool_)
            return Plan(measured, version, settings, Overhead(), forms, as_logged, measured.sizes, Folds(history))
        sizes = measured.sizes_in(forms, check)
        as_logged = stays_pruned(history, sizes.units)
        sizes = Sizes(*np.where(as_logged, measured.sizes, sizes))
        overhead = live_overhead(history, settings) if settings.is_live and version.compresses else Overhead()
        plan = Plan(measured, version, settings, overhead, forms, as_logged, sizes, planned.unfolded)
        if version is not Version.BOTH or not settings.fold.enabled:
            return plan
        # Many budgets come to the same sizes, and so to the same folds.
        any_ratio = replace(settings, budget=BudgetSettings(head_share=settings.budget.head_share))
        key = any_ratio, sizes.units.tobytes(), self.prices
        return replace(plan, folds=planned.folds.get(key, lambda: self._folding.folds(plan, self.prices, check)))


def _in_force(version: Version, settings: Settings) -> Settings:
    """The settings that hold in a version.

    The original is what the other versions are measured against, so it has no cap and keeps its tools.
    """
    if version is Version.RECORDED:
        return Settings()
    if version is Version.ORIGINAL:
        return Settings(model=settings.model, host=replace(settings.host, disable=()))
    return settings
