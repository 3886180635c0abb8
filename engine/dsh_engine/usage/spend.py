"""Tokens and what they cost, summed from the index without loading any session."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from dsh_engine.index.store import Index
from dsh_engine.logs.model import Route, Usage
from dsh_engine.prices.prices import PRICE_STEP_MS, Prices
from dsh_engine.prices.rates import Rates

K = TypeVar("K", bound=Hashable)

# Of several copies of a session only the fullest counts, as in `fullest_copies`.
COUNTED_LOGS = """
    SELECT log FROM (
        SELECT log, row_number() OVER (PARTITION BY session ORDER BY version DESC, events DESC) AS rank FROM sessions
    ) WHERE rank = 1"""
_CHARGES = f"""
    SELECT log, provider, model, min(time), max(prompt_tokens), count(*), total(prompt_tokens), total(cached_tokens),
        total(output_tokens), total(reasoning_tokens), total(cache_write_tokens)
    FROM requests WHERE log IN ({COUNTED_LOGS})
    GROUP BY log, provider, model, time / {PRICE_STEP_MS}, {{tier}}"""


class Charge(NamedTuple):
    """Requests of one log, to one model, at one price, within a quarter of an hour."""

    log: int
    route: Route
    time: int
    requests: int
    usage: Usage
    rates: Rates | None


@dataclass(slots=True)
class Spend:
    """The costs, in US dollars, are those of the tokens that have a price. `unpriced` counts the others."""

    requests: int = 0
    prompt: int = 0
    cached: int = 0
    output: int = 0
    unpriced: int = 0
    cached_cost: float = 0
    uncached_cost: float = 0
    output_cost: float = 0

    @property
    def tokens(self) -> int:
        return self.prompt + self.output

    @property
    def uncached(self) -> int:
        return self.prompt - self.cached

    @property
    def cost(self) -> float | None:
        """None if no token has a price, as also when the server reported none."""
        return self.cached_cost + self.uncached_cost + self.output_cost if self.unpriced < self.tokens else None

    def add(self, charge: Charge) -> None:
        usage, rates = charge.usage, charge.rates
        self.requests += charge.requests
        self.prompt += usage.prompt
        self.cached += usage.cached
        self.output += usage.output
        if rates is None:
            self.unpriced += usage.prompt + usage.output
        else:
            self.cached_cost += usage.cached * rates.hit
            self.uncached_cost += rates.uncached_cost(usage)
            self.output_cost += usage.output * rates.output


def read_charges(index: Index, prices: Prices) -> list[Charge]:
    """Everything that was paid for: replies, failed attempts and summaries, but not what a fork inherited."""
    routes = {key: Route(*key) for key in index.query("SELECT DISTINCT provider, model FROM requests")}
    lists = [price_list for route in routes.values() if (price_list := prices.price_list(route))]
    limits = {tier.above for price_list in lists for period in price_list.periods for tier in period.tiers}
    tier = " + ".join(f"(prompt_tokens > {limit:d})" for limit in {0, *limits})

    def charge(log: int, provider: str, model: str, time: int, longest: int, requests: int, *sums: float) -> Charge:
        route = routes.get((provider, model)) or Route(provider, model)
        return Charge(log, route, time, requests, Usage(*map(int, sums)), prices.rates(route, time, longest))

    return index.query(_CHARGES.format(tier=tier), (), charge)


def spend_by(charges: Iterable[Charge], key: Callable[[Charge], K]) -> dict[K, Spend]:
    sums: defaultdict[K, Spend] = defaultdict(Spend)
    for charge in charges:
        sums[key(charge)].add(charge)
    return dict(sums)


def spend_by_session(index: Index, prices: Prices) -> dict[str, Spend]:
    """By session id. A subagent is a session of its own, and one without requests is left out."""
    charges = read_charges(index, prices)
    ids = dict(index.query("SELECT log, session FROM sessions"))
    return spend_by((charge for charge in charges if charge.log in ids), lambda charge: ids[charge.log])
