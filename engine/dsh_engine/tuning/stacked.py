"""The replay's own arithmetic, run on a row of sizes for each of many settings at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Floats, Ints
from dsh_engine.index.session import Session
from dsh_engine.replay.replay import Replay, Sizes
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.preview import Version


class SizeRows(NamedTuple):
    """The size of each message (columns) under each setting (rows)."""

    tokens: Ints
    units: Ints


class StackedReplays:
    """One session, ready for stacked replays."""

    def __init__(self, replayer: Replayer, session: Session, check: Callable[[], None]) -> None:
        self._replayer = replayer
        self.baseline = replayer.baseline(session, check)
        self.history = self.baseline.history
        self.budgeted_places = set(self.history.budgeted.tolist())

    def as_pruned(self, rows: SizeRows) -> SizeRows:
        recorded, still = self.baseline.sizes, self.baseline.stays_pruned(rows.units)
        return SizeRows(np.where(still, recorded.tokens, rows.tokens), np.where(still, recorded.units, rows.units))

    def replay(self, uncut: Sizes, rows: SizeRows, settings: Settings) -> Replay:
        """Its `prompt`, `output_limit` and `failure` have a row for each of `rows`."""
        sizes = uncut._replace(tokens=rows.tokens, units=rows.units)
        return Replay(self.baseline, sizes, settings, self._replayer.overhead(self.history, Version.BOTH, settings))

    def times_sent(self) -> Floats:
        """What one counted token of each message adds to all prompts together."""
        sums = np.concatenate(([0], self.baseline.request_factors.cumsum()))
        return np.asarray((sums[self.history.last] - sums[self.history.first]) * self.baseline.message_factors)
