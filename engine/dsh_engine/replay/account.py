"""The one account: what each request of a version of a session costs, in tokens, money and waiting time.

Output and summaries stay as they were billed, and are part of the bill.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dsh_engine.history.arrays import Flags, Floats, Ints, ints
from dsh_engine.index.session import Session
from dsh_engine.prices.caches import CacheRule
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.cost import MoneySaved, RequestPrices, RequestRates
from dsh_engine.replay.prefix_cache import PrefixCache
from dsh_engine.replay.prefixes import Prefixes
from dsh_engine.replay.replay import Baseline, Replay, metered_baseline
from dsh_engine.replay.waiting import ReadingSpeed


class Accountant:
    """What all the accounts of one session share: its prices, its cache and its model's speed."""

    def __init__(self, baseline: Baseline, prices: Prices) -> None:
        self.baseline, self.prices = baseline, prices
        self.tariff = RequestPrices(baseline.history, prices)
        self.output = ints(usage.output for usage in baseline.history.usages)
        rule_of_route = [prices.cache_rule(route) for route in baseline.history.routes]
        self.cache_rules = [rule_of_route[route] for route in baseline.history.route_of.tolist()]

    def recorded(self) -> "Account":
        """Make the account of the session as it ran. Kept here, it would make a cycle around the whole history."""
        return Account(Replay(self.baseline, self.baseline.sizes), self)

    @cached_property
    def cache(self) -> PrefixCache:
        return PrefixCache(self.baseline, self.cache_rules)

    @cached_property
    def speed(self) -> ReadingSpeed:
        return ReadingSpeed(self.baseline.history, self.prices, self.baseline.prompt, self.recorded().cached_by_rule)


class Account:
    """The tokens, money and waiting time of one version of a session.

    Arrays have an entry for each request. Money is in US dollars, and time in seconds.
    """

    def __init__(self, replay: Replay, accountant: Accountant) -> None:
        self.replay, self._accountant = replay, accountant
        self.prompt, self.output = replay.prompt, accountant.output

    # Tokens

    @cached_property
    def cached(self) -> Ints:
        """The part of `prompt` that is a hit: as the provider reported it, or as it would be in this version."""
        if self.replay.is_recorded:
            return np.minimum(self.replay.history.cached, self.prompt)
        return self._accountant.cache.cached(self.replay, self._prefixes)

    @cached_property
    def cached_by_rule(self) -> Ints:
        """What a cache that never fails would hold, by the provider's rule."""
        return self._prefixes.hits(self.cache_rules)

    @property
    def cache_rules(self) -> Sequence[CacheRule]:
        return self._accountant.cache_rules

    @cached_property
    def _prefixes(self) -> Prefixes:
        return self._accountant.cache.prefixes(self.replay)

    # Money

    @property
    def priced(self) -> Flags:
        """The requests that have usage and a price. The others have rates and costs of 0."""
        return self._accountant.tariff.priced

    @cached_property
    def rates(self) -> RequestRates:
        return self._accountant.tariff.rates(self.prompt)

    @cached_property
    def prompt_costs(self) -> Floats:
        return self.cached * self.rates.hit + (self.prompt - self.cached) * self.rates.fresh

    @property
    def prompt_rate(self) -> Floats:
        """What a token of each prompt costs on average, for putting a price on a part of it."""
        return self.prompt_costs / np.maximum(self.prompt, 1)

    @cached_property
    def costs(self) -> Floats:
        return self.prompt_costs + self.output * self.rates.output

    @property
    def bill(self) -> float | None:
        """The cost of all requests and summaries, or None if no request has a price."""
        return float(self.costs.sum()) + self._accountant.tariff.summaries if self.priced.any() else None

    def saved_against(self, other: "Account") -> MoneySaved | None:
        return None if other.bill is None or self.bill is None else MoneySaved(other.bill, self.bill)

    # Time

    @property
    def timed(self) -> Flags:
        """The requests to a self-hosted model whose wait is in the log. The others have waits of 0."""
        return self._accountant.speed.timed

    @cached_property
    def waits(self) -> Floats:
        """The time from sending each request to the first token of its reply."""
        return self._accountant.speed.waits(self.prompt, self.cached, self.cached_by_rule)

    @property
    def waiting(self) -> float | None:
        """All waits together. None if no request is `timed`."""
        is_self_hosted = any(map(self._accountant.prices.is_self_hosted, self.replay.history.routes))
        return float(self.waits.sum()) if is_self_hosted and self.timed.any() else None


def recorded_account(session: Session, prices: Prices) -> Account:
    """The account of a session as it ran. It reads no text, so it is quick, but only roughly splits a prompt."""
    return Accountant(metered_baseline(session), prices).recorded()
