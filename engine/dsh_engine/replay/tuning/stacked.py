"""The replay's own arithmetic, run on a row of sizes for each of many settings at once."""

import copy
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dsh_engine.config.settings import Settings
from dsh_engine.index.session import Session
from dsh_engine.replay.preview import Version
from dsh_engine.replay.requests.replay import Replay, Sizes
from dsh_engine.replay.requests.replayer import Replayer
from dsh_engine.replay.requests.skeleton import Floats, Ints, Skeleton


class _StackedSkeleton(Skeleton):
    def __init__(self, skeleton: Skeleton) -> None:
        vars(self).update(vars(skeleton))

    def per_request(self, values: Floats | Ints) -> Floats:
        if values.ndim == 1:
            return super().per_request(values)
        # The rows are laid end to end, so each adds up in the same order as alone, and rounds alike.
        rows, length = len(values), len(self.requests) + 1
        offsets = np.arange(0, rows * length, length)[:, None]
        came, went = (
            np.bincount((places + offsets).ravel(), values.ravel(), rows * length) for places in (self.first, self.last)
        )
        return np.asarray((came - went).reshape(rows, length).cumsum(axis=1)[:, :-1], np.float64)


class Rows(NamedTuple):
    """The size of each message (columns) under each setting (rows)."""

    tokens: Ints
    units: Ints


class Stack:
    """One session, ready for stacked replays."""

    def __init__(self, replayer: Replayer, session: Session, check: Callable[[], None]) -> None:
        self._replayer = replayer
        prepared = replayer._prepared(session, check)
        self.budgeted_places, self._pruned = set(prepared.results.tolist()), prepared.pruned
        self.baseline = copy.copy(prepared.baseline)
        self.skeleton = self.baseline.skeleton = _StackedSkeleton(prepared.baseline.skeleton)

    def as_pruned(self, rows: Rows) -> Rows:
        """A result that dsh pruned is sent as the log has it, unless it is shorter already."""
        recorded = self.baseline.sizes
        still = self._pruned & (rows.units >= recorded.units)
        return Rows(np.where(still, recorded.tokens, rows.tokens), np.where(still, recorded.units, rows.units))

    def replay(self, uncut: Sizes, rows: Rows, settings: Settings) -> Replay:
        """Its `prompt`, `output_limit` and `failure` have a row for each of `rows`."""
        sizes = uncut._replace(tokens=rows.tokens, units=rows.units)
        return Replay(self.baseline, sizes, settings, self._replayer.overhead(self.skeleton, Version.BOTH, settings))

    def times_sent(self) -> Floats:
        """What one counted token of each message adds to all prompts together."""
        sums = np.concatenate(([0], self.baseline.request_factors.cumsum()))
        return np.asarray((sums[self.skeleton.last] - sums[self.skeleton.first]) * self.baseline.message_factors)
