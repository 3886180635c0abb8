"""Bringing counted sizes into line with the usage that the provider reported."""

import numpy as np

from dsh_engine.history.arrays import Flags, Floats, numbered
from dsh_engine.history.requests import History

# A step that says a counter is further off than this shows something else, such as reasoning that the server dropped.
CREDIBLE_FACTOR = 3


def request_factors(history: History, counted: Floats) -> Floats:
    """The provider's tokens per counted token, for each request.

    A request without usage takes the last factor on its model, else the next.
    """
    factors = np.ones(len(counted))
    known = (history.server.counts > 0) & (counted > 0)
    for model in range(len(history.models)):
        own = np.flatnonzero(history.model_of == model)
        if len(anchors := own[known[own]]):
            nearest = anchors[np.maximum(anchors.searchsorted(own, "right") - 1, 0)]
            factors[own] = history.server.counts[nearest] / counted[nearest]
    return factors


def usual_factor(history: History, counted: Floats) -> float:
    """The provider's tokens per counted token, for a text that it has never seen."""
    factors = _growth_factors(history, counted)
    credible = factors[_is_credible(factors)]
    return float(np.median(credible)) if len(credible) else 1.0


def unlogged_tokens(history: History, counted: Floats) -> int:
    """How many tokens of tools and instructions each request held that the log lacks, by our count.

    A log without tool schemas shows that by its calls, or by a first prompt far larger than its text. The amount is
    what that prompt's text does not explain.
    """
    reported = np.flatnonzero(history.server.counts)
    if any(history.schemas) or not len(reported):
        return 0
    by_provider, by_us = history.server.counts[reported[0]], counted[reported[0]]
    if not history.call_units.any() and by_provider < CREDIBLE_FACTOR * by_us:
        return 0
    return max(round(by_provider / usual_factor(history, counted) - by_us), 0)


def schema_factor(history: History, counted: Floats) -> float:
    """The provider's tokens per counted token, for the tool schemas.

    They were there from the start, so they share the first request's factor, if that is credible.
    """
    first = float(next(iter(request_factors(history, counted)), 1))
    return first if first < CREDIBLE_FACTOR else usual_factor(history, counted)


def message_factors(history: History, counted: Floats) -> Floats:
    """The provider's tokens per counted token, for each message.

    Counters err differently on prose, logs and Chinese, so one factor a request would misjudge what a cut saves.
    Where a request only added messages, the growth of the usage says what exactly those cost.
    """
    factors = _growth_factors(history, counted)
    _, family = numbered(message.origin.position for message in history.messages)
    first_forms = np.unique(family, return_index=True)[1]
    return factors[history.first[first_forms[family]]]


def _growth_factors(history: History, counted: Floats) -> Floats:
    """Each request's factor for the messages that it added, or its overall factor where the log cannot tell."""
    factors = request_factors(history, counted)
    reported, count = history.server.counts, len(counted)
    growth = np.diff(reported) / np.maximum(np.diff(counted), 1)
    only_added = (
        (reported[1:] > 0)
        & (reported[:-1] > 0)
        & (np.diff(history.route_of) == 0)
        & (np.bincount(history.last, minlength=count + 1)[1:count] == 0)
        & (_is_credible(growth) | _is_credible(growth / factors[1:]))
    )
    factors[1:] = np.where(only_added, growth, factors[1:])
    return factors


def _is_credible(factors: Floats) -> Flags:
    return (factors < CREDIBLE_FACTOR) & (factors > 1 / CREDIBLE_FACTOR)
