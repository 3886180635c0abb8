"""Replaying sessions. The model's actions, dsh's prunes and its summaries stay as they were recorded.

    replayer = Replayer(previewer)
    replay = replayer.replay(session, Version.BOTH, settings)
    replay.prompt, replay.output_limit, replay.failure    # numpy arrays, an entry for each request
    replay.resent, replay.first_failure
    replayer.resent(session, settings)                    # {Version: tokens}

The work has three stages, each cached under what it depends on:

1. `replayer.baseline(session)` depends on no setting. Its `.history` says which requests carry which message.
2. `replayer.sizes(session, version, settings)` measures each message. Compression runs once for each set of
   squeeze settings; a new budget only cuts the results that are over it.
3. `Replay(baseline, sizes, settings)` is array arithmetic. A caller with sizes of its own may call it directly.

To try many settings on many sessions, finish one session before the next: the caches are bounded.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.history.arrays import Ints, ints, numbered
from dsh_engine.history.requests import History, Source
from dsh_engine.index.session import Session
from dsh_engine.replay.replay import Baseline, Replay, Sizes
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.live_prompt import Overhead, overhead_of
from dsh_engine.shorten.preview import Previewer, Size, Version, compression_key
from dsh_engine.shorten.stages import budget_for
from dsh_engine.text.counters import TokenCounter

SIMULATED = (Version.ORIGINAL, Version.BUDGETED, Version.COMPRESSED, Version.BOTH)
# About four ordinary sessions, or one huge one. Each append to a running session makes a new entry.
_CACHED_EVENTS = 40_000
_LEAST_WEIGHT = 10_000
_CACHED_COMPRESSIONS = 16
_CACHED_FIXED_TEXTS = 2048


def _carry_on() -> None:
    pass


class _Prepared:
    """A baseline, and what finds the messages that settings can change."""

    def __init__(self, baseline: Baseline, counters: list[TokenCounter]) -> None:
        history = baseline.history
        self.baseline, self.counters = baseline, counters
        self.uncut = SharedCache[Ints](_CACHED_COMPRESSIONS)
        origins = (history.messages[place].origin for place in history.budgeted)
        self.budget_groups, self.budget_group_of = numbered((one.call.name, one.route) for one in origins if one.call)

    def over_budget(self, sizes: Sizes, settings: Settings) -> tuple[Ints, Ints]:
        """The places of the results that the budget cuts, and their budgets."""
        by_group = ints(budget_for(tool, route, settings) or 0 for tool, route in self.budget_groups)
        places, budgets = self.baseline.history.budgeted, by_group[self.budget_group_of]
        is_over = (budgets > 0) & (sizes.estimate[places] > budgets)
        return places[is_over], budgets[is_over]


class Replayer:
    """Any thread may call it. `check` is called between messages, and may raise to stop the work.

    `overhead` says what a plugin would add to each request of a simulated version; by default, live mode.
    """

    def __init__(
        self, previewer: Previewer, overhead: Callable[[History, Version, Settings], Overhead] = overhead_of
    ) -> None:
        self.previewer = previewer
        self.overhead = overhead
        self._sessions = SharedCache[_Prepared](
            _CACHED_EVENTS, lambda prepared: max(len(prepared.baseline.history.session.events), _LEAST_WEIGHT)
        )
        self._fixed_texts = SharedCache[int](_CACHED_FIXED_TEXTS)

    def replay(
        self,
        session: Session,
        version: Version,
        settings: Settings,
        check: Callable[[], None] = _carry_on,
        *,
        draft: bool = False,
    ) -> Replay:
        """A `draft` scales each long result down to its budget instead of cutting it: close, and quick at any size."""
        baseline = self.baseline(session, check)
        if version is Version.RECORDED:
            return Replay(baseline, baseline.sizes)
        sizes = self.sizes(session, version, settings, check, draft=draft)
        if version is Version.ORIGINAL and settings.squeeze.output_token_cap:
            settings = replace(settings, squeeze=replace(settings.squeeze, output_token_cap=None))
        return Replay(baseline, sizes, settings, self.overhead(baseline.history, version, settings))

    def resent(self, session: Session, settings: Settings, check: Callable[[], None] = _carry_on) -> dict[Version, int]:
        """The tokens of all the session's prompts together, in each version."""
        return {version: self.replay(session, version, settings, check).resent for version in Version}

    def baseline(self, session: Session, check: Callable[[], None] = _carry_on) -> Baseline:
        return self._prepared(session, check).baseline

    def sizes(
        self,
        session: Session,
        version: Version,
        settings: Settings,
        check: Callable[[], None] = _carry_on,
        *,
        draft: bool = False,
    ) -> Sizes:
        prepared = self._prepared(session, check)
        if version is Version.RECORDED:
            return prepared.baseline.sizes
        compressed = version in (Version.COMPRESSED, Version.BOTH)
        key = compression_key(settings.squeeze) if compressed else ""
        uncut = Version.COMPRESSED if compressed else Version.ORIGINAL
        table = prepared.uncut.get(key, lambda: self._measure(prepared, uncut, settings, check)).copy()
        if settings.keeps_replies_whole:
            replies = prepared.baseline.history.source == Source.ANSWERS
            table[:, replies] = [column[replies] for column in prepared.baseline.sizes]
        if version is not uncut:
            places, budgets = prepared.over_budget(Sizes(*table), settings)
            if draft:
                table[:, places] = table[:, places] * budgets // Sizes(*table).estimate[places]
            else:
                self._measure_into(table, places, prepared, version, settings, check)
        if (pruned := prepared.baseline.stays_pruned(Sizes(*table).units)).any():
            table = np.where(pruned, prepared.baseline.sizes, table)
        return Sizes(*table)

    def _measure(self, prepared: _Prepared, version: Version, settings: Settings, check: Callable[[], None]) -> Ints:
        table = np.array(prepared.baseline.sizes)
        items = np.flatnonzero(np.isin(prepared.baseline.history.source, (Source.ANSWERS, Source.RESULTS)))
        self._measure_into(table, items, prepared, version, settings, check)
        return table

    def _measure_into(
        self,
        table: Ints,
        places: Ints,
        prepared: _Prepared,
        version: Version,
        settings: Settings,
        check: Callable[[], None],
    ) -> None:
        history = prepared.baseline.history
        for place in places.tolist():
            check()
            origin = history.messages[place].origin
            table[:, place] = self.previewer.size(history.session, origin, version, settings, prepared.counters[place])

    def _prepared(self, session: Session, check: Callable[[], None]) -> _Prepared:
        key = (session.entry.log, len(session.events), self.previewer.counters.revision)
        return self._sessions.get(key, lambda: self._prepare(session, check))

    def _prepare(self, session: Session, check: Callable[[], None]) -> _Prepared:
        history, settings = History(session), Settings()
        counters = [self.previewer.counters.for_model(history.message_model(one)) for one in history.messages]
        rows = []
        for message, counter in zip(history.messages, counters, strict=True):
            check()
            rows.append(self.previewer.size(session, message.event, Version.RECORDED, settings, counter))
        sizes = Sizes(*np.array(rows, np.int64).reshape(-1, len(Size._fields)).T)
        calls = ints(counter.count(text) if text else 0 for text, counter in zip(history.calls, counters, strict=True))
        return _Prepared(Baseline(history, sizes, calls, self._count_fixed), counters)

    def _count_fixed(self, model: str, text: str) -> int:
        counter = self.previewer.counters.for_model(model)
        return self._fixed_texts.get((counter.key, text), lambda: counter.count(text))
