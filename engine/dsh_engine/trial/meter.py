"""What a trial is expected to use, what it has used, and the cap between them."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from dsh_engine.logs.model import Route, Usage
from dsh_engine.messages import Message, say
from dsh_engine.prices.caches import RequestEnd, update_request_ends
from dsh_engine.prices.prices import Prices
from dsh_engine.text.tokens import estimate_tokens
from dsh_engine.trial.side import Request

# Enough for a short answer after some reasoning.
_USUAL_REPLY = 400
_LEAST_CAP_USD = 0.25
# A model that works alone makes more requests than the plain way has.
_COST_ALLOWANCE, _TOKEN_ALLOWANCE = 1.5, 3
# The tools and the system prompt.
_OPENING_TEXTS = 2

_tokens_of = lru_cache(maxsize=1024)(estimate_tokens)


class Amount(NamedTuple):
    """What some requests use.

    `fresh` counts the prompt tokens that are not cached. `cost` is None unless the model has a price to pay.
    """

    requests: int = 0
    prompt: int = 0
    fresh: int = 0
    cost: float | None = None

    def plus(self, other: "Amount") -> "Amount":
        cost = other.cost if self.cost is None else self.cost + (other.cost or 0)
        return Amount(self.requests + other.requests, self.prompt + other.prompt, self.fresh + other.fresh, cost)


class Cap(NamedTuple):
    """The most that a trial may use. The money holds only for a model with a price."""

    cost: float
    prompt: int

    @classmethod
    def around(cls, expected: Amount, cost: float | None, prompt: int | None) -> "Cap":
        """Take the limits that the user gave, and otherwise leave some room above what is expected."""
        usual_cost = max(_LEAST_CAP_USD, _COST_ALLOWANCE * (expected.cost or 0))
        return cls(usual_cost if cost is None else cost, prompt or _TOKEN_ALLOWANCE * expected.prompt)

    def allows(self, amount: Amount) -> bool:
        return amount.prompt <= self.prompt and (amount.cost or 0) <= self.cost


class Meter:
    """Prices requests to one model."""

    def __init__(self, prices: Prices, route: Route) -> None:
        self.prices, self.route = prices, route

    def priced(self, usage: Usage) -> Amount:
        cost = self.prices.cost(self.route, usage, int(time.time() * 1000))
        return Amount(1, usage.prompt, usage.prompt - usage.cached, cost)

    def at_worst(self, request: Request) -> Amount:
        """Price a request as if none of it were cached."""
        return self.priced(Usage(prompt_tokens(request.texts), output=_USUAL_REPLY))

    def expected(self, requests: Iterable[Request]) -> Amount:
        """Price requests that are sent one after another, under the provider's cache rule."""
        rule, total = self.prices.cache_rule(self.route), Amount()
        earlier: list[RequestEnd] = []
        before: Sequence[str] = ()
        for request in requests:
            shared = takewhile(lambda both: both[0] == both[1], zip(before, request.texts, strict=False))
            unchanged = prompt_tokens(text for text, _ in shared)
            end = RequestEnd(prompt_tokens(request.texts), len(request.texts), time=0)
            cached = rule.hit_tokens(unchanged, prompt_tokens(request.texts[:_OPENING_TEXTS]), earlier, end)
            total = total.plus(self.priced(Usage(end.tokens, cached, _USUAL_REPLY, written=end.tokens - cached)))
            update_request_ends(earlier, unchanged, end)
            before = request.texts
        return total

    def describe(self, amount: Amount) -> Message:
        figures = {"requests": amount.requests, "prompt": amount.prompt, "fresh": amount.fresh}
        tokens = say("{requests:,} requests with {prompt:,} prompt tokens, {fresh:,} of them not cached", **figures)
        if amount.cost is None:
            return tokens
        return say("{tokens}, for {money}", tokens=tokens, money=self.prices.money(amount.cost))


def prompt_tokens(texts: Iterable[str]) -> int:
    return sum(map(_tokens_of, texts))
