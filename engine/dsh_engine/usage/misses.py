"""Requests that paid in full for tokens which had been sent before, and why."""

from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dsh_engine.history.requests import History, Source
from dsh_engine.logs.model import Event, Usage
from dsh_engine.messages import Message, say
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replay import Baseline

# Caches work in blocks, and some lag a request or two behind. So a small loss is no miss, least of all without a cause.
_FEWEST_TOKENS = 1024
_FEWEST_UNEXPLAINED = 4096
_UNEXPLAINED_SHARE = 0.25
# Most caches promise five minutes. DeepSeek's lasts for hours.
_IDLE_MS = 5 * 60_000
_DEEPSEEK_IDLE_MS = 60 * 60_000


class MissCause(StrEnum):
    MODEL = "model_switched"
    HEADER = "header_changed"
    REWRITE = "history_rewritten"
    IDLE = "idle"
    UNKNOWN = "none_in_log"


CAUSE_NAMES: dict[MissCause, Message] = {
    MissCause.MODEL: say("model switched"),
    MissCause.HEADER: say("system prompt or tools changed"),
    MissCause.REWRITE: say("history rewritten"),
    MissCause.IDLE: say("after a pause"),
    MissCause.UNKNOWN: say("no cause in the log"),
}


class CacheMiss(NamedTuple):
    """`request` counts from 0. `cost` is what its `tokens` cost beyond their cached price, if there is a price."""

    request: int
    cause: MissCause
    tokens: int
    cost: float | None
    pause_ms: int

    def describe(self, prices: Prices) -> Message:
        cause = CAUSE_NAMES[self.cause]
        if self.cost is None:
            return say("Cache miss, {cause}: {count:,} tokens read again", cause=cause, count=self.tokens)
        extra = prices.money(self.cost)
        return say("Cache miss, {cause}: {count:,} tokens, {cost} extra", cause=cause, count=self.tokens, cost=extra)


def find_misses(baseline: Baseline, prices: Prices) -> list[CacheMiss]:
    """A model that reports no use of a cache in the whole session has none to miss, or does not tell."""
    history, misses = baseline.history, []
    usages, has_cache = history.usages, history.has_cache
    for before, request in pairwise(np.flatnonzero(history.reported).tolist()):
        usage, event = usages[request], history.requests[request]
        at_most = min(usages[before].prompt, usage.prompt)
        if at_most - usage.cached < _FEWEST_TOKENS or not has_cache[request]:
            continue
        cause = _cause(history, before, request)
        if cause in (MissCause.IDLE, MissCause.UNKNOWN):
            sent_before, fewest = at_most, max(_FEWEST_UNEXPLAINED, round(at_most * _UNEXPLAINED_SHARE))
        else:
            sent_before, fewest = min(at_most, usage.prompt - _added_tokens(baseline, before, request)), _FEWEST_TOKENS
        if (tokens := sent_before - usage.cached) >= fewest:
            pause = event.time - history.requests[before].time
            misses.append(CacheMiss(request, cause, tokens, _extra_cost(prices, event, usage, tokens), pause))
    return misses


def _cause(history: History, before: int, request: int) -> MissCause:
    earlier, event = history.requests[before], history.requests[request]
    if history.model_of[before] != history.model_of[request]:
        return MissCause.MODEL
    left = (history.first <= before) & (before < history.last) & (history.last <= request)
    if earlier.route.toolset != event.route.toolset or (left & (history.source == Source.SYSTEM)).any():
        return MissCause.HEADER
    if left.any():
        return MissCause.REWRITE
    patience = _DEEPSEEK_IDLE_MS if event.route.provider.startswith("deepseek") else _IDLE_MS
    return MissCause.IDLE if event.time - earlier.time > patience else MissCause.UNKNOWN


def _added_tokens(baseline: Baseline, before: int, request: int) -> int:
    """What no cache could have held, a summary or a shortened result included."""
    history = baseline.history
    is_new = (before < history.first) & (history.first <= request) & (request < history.last)
    tokens = (baseline.sizes.tokens + baseline.call_tokens) * baseline.message_factors
    return round(float(tokens[is_new & (history.source != Source.SYSTEM)].sum() * baseline.request_factors[request]))


def _extra_cost(prices: Prices, event: Event, usage: Usage, tokens: int) -> float | None:
    if (rates := prices.rates(event.route, event.time, usage.prompt)) is None:
        return None
    return tokens * (rates.uncached_cost(usage) / (usage.prompt - usage.cached) - rates.hit)
