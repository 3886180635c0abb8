"""How much of each prompt the provider's cache would hold, in any version of a session."""

from collections.abc import Iterator

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, ints, numbered
from dsh_engine.replay.replay import Baseline, Replay

# Caches work in blocks, and some lag behind. Up to this many tokens, what one lacked does not grow with the prompt.
_LAG = 1024


class PrefixCache:
    """A cache holds the last prompt up to the first message that has changed since. It also fails where it really did.

    A request without usage was not billed, and leaves the cache as it is.
    """

    def __init__(self, baseline: Baseline) -> None:
        history = baseline.history
        billed = np.flatnonzero(history.reported)
        _, header_of_route = numbered((route.provider, route.model, route.toolset) for route in history.routes)
        follows = np.diff(header_of_route[history.route_of[billed]]) == 0
        self._before, self._after = billed[:-1][follows], billed[1:][follows]
        self._order = ints(message.order for message in history.messages)
        self._reusable, self._was_rewritten = self._unchanged_start(Replay(baseline, baseline.sizes))
        self._cached = history.cached

    def cached(self, replay: Replay) -> Ints:
        """For each request, and for each row if the replay has several. The recorded version gets the log's figures."""
        reusable, is_rewritten = self._unchanged_start(replay)
        lacked = self._reusable - self._cached
        # Some servers also keep the reply that they wrote, which is of no use behind a rewrite.
        lacked = np.where(is_rewritten & ~self._was_rewritten, np.maximum(lacked, 0), lacked)
        was_lost = (self._cached == 0) | ((lacked > _LAG) & ~self._was_rewritten)
        cached = np.where(was_lost, reusable * self._cached // np.maximum(self._reusable, 1), reusable - lacked)
        return np.asarray(np.clip(cached, 0, replay.prompt))

    def _unchanged_start(self, replay: Replay) -> tuple[Ints, Flags]:
        """The tokens at the start of each prompt that the one before had too, and whether a rewrite ends them."""
        reusable, is_rewritten = np.zeros_like(replay.prompt), np.zeros(replay.prompt.shape, np.bool_)
        reusable[..., self._after] = replay.prompt[..., self._before]
        for before, request, changed_order in self._rewrites(replay):
            is_rewritten[..., request] = changed_order < len(replay.history.session.events)
            reusable[..., request] -= self._tokens_from(replay, before, changed_order)
        return np.clip(reusable, 0, replay.prompt), is_rewritten

    def _rewrites(self, replay: Replay) -> Iterator[tuple[int, int, Ints]]:
        """Pairs of requests between which a message left the prompt, and the order of the first that changed."""
        history, lengths = replay.history, replay.sizes.units + replay.history.image_units
        # The records of a simulation are not among the messages. One that folds again leaves no message behind.
        records = replay.folds.records
        ends = np.unique([*history.last[history.first < history.last], *(record.last for record in records)])
        pairs = np.unique(self._after.searchsorted(ends))
        for pair in pairs[pairs < len(self._after)].tolist():
            before, request = int(self._before[pair]), int(self._after[pair])
            gone = (record.order for record in records if record.first <= before < record.last <= request)
            changed = np.full(lengths.shape[:-1], min(gone, default=len(history.session.events)))
            left = (history.first <= before) & (before < history.last) & (history.last <= request)
            for place in np.flatnonzero(left).tolist():
                # What replaced a result in the log may be the same text in this version.
                later = history.place_at(history.messages[place].origin, request)
                differs = True if later is None else lengths[..., later] != lengths[..., place]
                changed = np.where(differs, np.minimum(changed, self._order[place]), changed)
            yield before, request, changed

    def _tokens_from(self, replay: Replay, request: int, order: Ints) -> Ints:
        """The tokens of a prompt from the message with this order on."""
        baseline, history = replay.baseline, replay.history
        places = np.flatnonzero((history.first <= request) & (request < history.last) & (self._order >= order.min()))
        reasoning = replay.sizes.reasoning * (history.author_model == history.model_of[request])
        sizes = baseline.body_tokens(replay.sizes) + baseline.call_tokens + reasoning
        is_behind = self._order[places] >= order[..., None]
        tokens = (sizes[..., places] * baseline.message_factors[places] * is_behind).sum(axis=-1)
        for record, size in zip(replay.folds.records, replay.record_tokens, strict=True):
            if record.first <= request < record.last:
                tokens = tokens + size * (record.order >= order)
        return np.asarray(np.rint(tokens * baseline.request_factors[request]), np.int64)
