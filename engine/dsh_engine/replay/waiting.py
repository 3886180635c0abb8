"""How long a self-hosted model takes to read each prompt, from the times in the log."""

import numpy as np

from dsh_engine.history.arrays import Flags, Floats, Ints, flags
from dsh_engine.history.requests import History
from dsh_engine.prices.prices import Prices


class ReadingSpeed:
    """How fast a session's self-hosted models read a prompt.

    `timed` marks the requests to a self-hosted model whose wait for the first token is in the log.
    `recorded_hits` is what the cache's rule gives for the prompts as they were sent.
    """

    def __init__(self, history: History, prices: Prices, prompt: Ints, recorded_hits: Ints) -> None:
        self._seconds = np.array([request.wait_ms / 1000 for request in history.requests], float)
        is_own = flags(map(prices.is_self_hosted, history.routes))[history.route_of]
        self.timed: Flags = is_own & (self._seconds > 0) & (history.reported > 0)
        self._has_silent_cache = np.zeros(len(prompt), np.bool_)
        self._per_token = np.zeros(len(prompt))
        for model in np.unique(history.model_of[self.timed]).tolist():
            own = self.timed & (history.model_of == model)
            # Some servers cache without saying so, and some read everything again. The waits show which this one does.
            reported, by_rule = (prompt - history.cached)[own], (prompt - recorded_hits)[own]
            seconds = self._seconds[own]
            is_silent = not history.has_cache[own].any() and _misfit(seconds, by_rule) < _misfit(seconds, reported)
            self._has_silent_cache[own] = is_silent
            self._per_token[own] = _seconds_per_token(seconds, by_rule if is_silent else reported)
        self._recorded_fresh = self._fresh(prompt, history.cached, recorded_hits)

    def waits(self, prompt: Ints, cached: Ints, hits: Ints) -> Floats:
        """Each recorded wait in seconds, changed by the tokens that are read afresh. 0 where it is not `timed`."""
        more_tokens = self._fresh(prompt, cached, hits) - self._recorded_fresh
        return np.where(self.timed, np.maximum(self._seconds + more_tokens * self._per_token, 0), 0)

    def _fresh(self, prompt: Ints, cached: Ints, hits: Ints) -> Ints:
        return prompt - np.where(self._has_silent_cache, hits, cached)


def _seconds_per_token(seconds: Floats, tokens: Ints) -> float:
    """The speed at which the middle one of all tokens was read. One wait for the model to load does not move it."""
    rates = seconds / np.maximum(tokens, 1)
    fastest_first = rates.argsort()
    read = np.maximum(tokens, 1)[fastest_first].cumsum()
    return float(rates[fastest_first][read.searchsorted(read[-1] / 2)])


def _misfit(seconds: Floats, tokens: Ints) -> float:
    """How far the waits are from what one steady speed over these tokens would give, in seconds."""
    return float(np.abs(seconds - tokens * _seconds_per_token(seconds, tokens)).sum())
