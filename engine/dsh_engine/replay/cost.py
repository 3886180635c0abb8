"""What a version of a session would cost. Output and summaries stay as they were billed, and are part of the bill."""

from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Flags, Floats, flags
from dsh_engine.logs.model import Kind, Usage
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.prefix_cache import PrefixCache
from dsh_engine.replay.replay import Baseline, Replay

_ABOVE_ANY_PROMPT = 2.0**62


class MoneySaved(NamedTuple):
    """Two whole bills, in US dollars. A saving is negative where the change costs more."""

    before: float
    after: float

    @property
    def saved(self) -> float:
        return self.before - self.after

    @property
    def share(self) -> float:
        return self.saved / self.before if self.before else 0.0


class Tariff:
    """Prices the replays of one session. `priced` marks the requests that have usage and a price."""

    def __init__(self, baseline: Baseline, prices: Prices) -> None:
        history = baseline.history
        self.cache = PrefixCache(baseline)
        tiers = [prices.tiers(request.route, request.time) for request in history.requests]
        self.priced: Flags = flags(tiers) & (history.reported > 0)
        # For each tier and request: the prompt above which it holds, and its four rates.
        self._tiers = np.zeros((max(map(len, tiers), default=0), 5, len(tiers)))
        self._tiers[1:, 0] = _ABOVE_ANY_PROMPT
        for request in np.flatnonzero(self.priced).tolist():
            for place, (above, rates) in enumerate(tiers[request]):
                self._tiers[place, :, request] = above, *rates
        usages = np.array([_split(request.usage or Usage()) for request in history.requests]).reshape(-1, 2)
        self._written_share, self._output = usages.T
        others = [event for event in history.session.own_events if event.kind is Kind.SUMMARY]
        self._summaries = sum(prices.cost(one.route, one.usage, one.time) or 0 for one in others if one.usage)

    def request_costs(self, replay: Replay) -> Floats:
        """In the shape of the replay's `prompt`; 0 for a request that has no price or no usage."""
        prompt, costs = replay.prompt, np.zeros(replay.prompt.shape)
        if not self.priced.any():
            return costs
        cached = self.cache.cached(replay)
        for above, hit, miss, write, output in self._tiers:
            uncached = miss + (write - miss) * self._written_share
            costs = np.where(prompt > above, cached * hit + (prompt - cached) * uncached + self._output * output, costs)
        return costs

    def bills(self, replay: Replay) -> Floats:
        """The whole bill for each row of a replay that has several."""
        return np.asarray(self.request_costs(replay).sum(axis=-1) + self._summaries)

    def saved(self, original: Replay, shortened: Replay) -> MoneySaved | None:
        """None if no request has a price."""
        return MoneySaved(float(self.bills(original)), float(self.bills(shortened))) if self.priced.any() else None


def _split(usage: Usage) -> tuple[float, int]:
    """The share of the uncached tokens that were paid for as a write to the cache, and the output."""
    return min(usage.written / max(usage.prompt - usage.cached, 1), 1), usage.output
