"""Replaying sessions. The model's actions, dsh's prunes and its summaries stay as they were recorded.

A session's `Baseline` depends on no setting. The plan says how large each message is, and a `Replay` is then array
arithmetic. To try many settings on many sessions, finish one session before the next: the caches are bounded.
"""

from dsh_engine.cache import SharedCache
from dsh_engine.history.arrays import ints
from dsh_engine.index.session import Session
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.account import Account, Accountant
from dsh_engine.replay.replay import Baseline, Replay
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.measuring import MeasuredHistory
from dsh_engine.shorten.plan import Check, Plan, Version, never_stop
from dsh_engine.shorten.planner import CACHED_EVENTS
from dsh_engine.shorten.preview import Previewer

SIMULATED = (Version.ORIGINAL, Version.BUDGETED, Version.COMPRESSED, Version.BOTH)
_CACHED_FIXED_TEXTS = 2048
_CACHED_ACCOUNTANTS = 2


class Replayer:
    """Makes the replays and accounts of sessions, and keeps their baselines.

    Any thread may call it. `check` is called between messages, and may raise to stop the work.
    """

    def __init__(self, previewer: Previewer) -> None:
        self.previewer = previewer
        self._baselines = SharedCache[tuple[Baseline, int]](CACHED_EVENTS, lambda pair: pair[1])
        self._fixed_texts = SharedCache[int](_CACHED_FIXED_TEXTS)
        self._accountants = SharedCache[Accountant](_CACHED_ACCOUNTANTS)

    def replay(self, session: Session, version: Version, settings: Settings, check: Check = never_stop) -> Replay:
        return self.replay_of(self.previewer.planner.plan(session, version, settings, check))

    def replay_of(self, plan: Plan) -> Replay:
        settings = None if plan.version is Version.RECORDED else plan.settings
        return Replay(self._baseline_of(plan.measured), plan.sizes, settings, plan.overhead, plan.folds)

    def baseline(self, session: Session, check: Check = never_stop) -> Baseline:
        return self._baseline_of(self.previewer.planner.measured(session, check))

    def account(self, replay: Replay, prices: Prices) -> Account:
        return Account(replay, self._accountant(replay.baseline, prices))

    def recorded(self, session: Session, prices: Prices, check: Check = never_stop) -> Account:
        """The account of the session as it ran."""
        return self._accountant(self.baseline(session, check), prices).recorded()

    def _accountant(self, baseline: Baseline, prices: Prices) -> Accountant:
        return self._accountants.get((baseline, prices), lambda: Accountant(baseline, prices))

    def _baseline_of(self, measured: MeasuredHistory) -> Baseline:
        def compute() -> tuple[Baseline, int]:
            calls = zip(measured.history.call_texts(), measured.counters, strict=True)
            call_tokens = ints(counter.count(text) if text else 0 for text, counter in calls)
            return Baseline(measured.history, measured.sizes, call_tokens, self._count_fixed), measured.weight

        return self._baselines.get(measured, compute)[0]

    def _count_fixed(self, model: str, text: str) -> int:
        counter = self.previewer.counters.for_model(model)
        return self._fixed_texts.get((counter.key, text), lambda: counter.count(text))
