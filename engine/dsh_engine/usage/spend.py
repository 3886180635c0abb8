"""Tokens and what they cost, summed from the index without loading any session."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple, TypeVar

from dsh_engine.index.store import Index
from dsh_engine.logs.model import Route, Summary, Usage
from dsh_engine.prices.billing import Billing
from dsh_engine.prices.prices import PRICE_STEP_MS, Prices
from dsh_engine.prices.rates import Rates

K = TypeVar("K", bound=Hashable)

_CHARGES = f"""
    SELECT log, provider, model, min(time), max(prompt_tokens), count(*), total(prompt_tokens), total(cached_tokens),
        total(output_tokens), total(reasoning_tokens), total(cache_write_tokens)
    FROM requests
    GROUP BY log, provider, model, time / {PRICE_STEP_MS}, {{tier}}"""


class SessionLabel(NamedTuple):
    """What names a session in a ledger. `starter` is the id of the session that started it as a subagent."""

    log: int
    id: str
    cwd: str
    title: str
    starter: str


class Charge(NamedTuple):
    """Requests of one log, to one model, at one price, within a quarter of an hour."""

    log: int
    route: Route
    time: int
    requests: int
    usage: Usage
    rates: Rates | None
    billing: Billing = Billing.PAID
    is_assumed: bool = False
    longest: int = 0

    @classmethod
    def priced(
        cls, prices: Prices, route: Route, time: int, usage: Usage, *, log: int = 0, requests: int = 1, longest: int = 0
    ) -> "Charge":
        """Make a charge at the rates of its route and time.

        `longest` is the longest prompt, if there are several `requests`. A plan's `rates` are its list prices.
        """
        longest = longest or usage.prompt
        rates, price_list = prices.list_rates(route, time, longest), prices.price_list(route)
        is_assumed = price_list is not None and price_list.is_assumed
        return cls(log, route, time, requests, usage, rates, prices.billing(route), is_assumed, longest)


@dataclass(slots=True)
class Spend:
    """Tokens, and the US dollars paid for them. `assumed_cost` is the part of that which rests on assumed prices.

    No money is counted for the tokens that are `unpriced`, `on_plan`, `free` or `self_hosted`. `plan_cost` is what
    those on a plan would have cost, but for the `unpriced_on_plan`.
    """

    requests: int = 0
    prompt: int = 0
    cached: int = 0
    output: int = 0
    unpriced: int = 0
    cached_cost: float = 0
    uncached_cost: float = 0
    output_cost: float = 0
    assumed_cost: float = 0
    on_plan: int = 0
    unpriced_on_plan: int = 0
    plan_cost: float = 0
    free: int = 0
    self_hosted: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt + self.output

    @property
    def uncached(self) -> int:
        return self.prompt - self.cached

    @property
    def paid_tokens(self) -> int:
        """The tokens that `cost` is for."""
        return self.tokens - self.unpriced - self.on_plan - self.free - self.self_hosted

    @property
    def cost(self) -> float | None:
        """The money paid, or None if no token had a known price or the server reported none."""
        return self.cached_cost + self.uncached_cost + self.output_cost if self.paid_tokens else None

    @property
    def is_mostly_assumed(self) -> bool:
        return 2 * self.assumed_cost > (self.cost or 0)

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))

    def add(self, charge: Charge) -> None:
        usage, rates = charge.usage, charge.rates
        tokens = usage.prompt + usage.output
        self.requests += charge.requests
        self.prompt += usage.prompt
        self.cached += usage.cached
        self.output += usage.output
        if charge.billing is Billing.PAID and rates:
            self.cached_cost += usage.cached * rates.hit
            self.uncached_cost += rates.uncached_cost(usage)
            self.output_cost += usage.output * rates.output
            if charge.is_assumed:
                self.assumed_cost += rates.cost(usage)
        elif charge.billing is Billing.PAID:
            self.unpriced += tokens
        elif charge.billing is Billing.PLAN:
            self.on_plan += tokens
            if rates:
                self.plan_cost += rates.cost(usage)
            else:
                self.unpriced_on_plan += tokens
        elif charge.billing is Billing.FREE:
            self.free += tokens
        else:
            self.self_hosted += tokens


def recorded_routes(index: Index) -> list[Route]:
    """Each pair of provider and model that has a request in the index."""
    return index.query("SELECT DISTINCT provider, model FROM requests", (), Route)


def read_charges(index: Index, prices: Prices) -> list[Charge]:
    """Everything that was paid for: replies, failed attempts and summaries, but not what a fork inherited.

    Copies of a session are all there: `counted_labels` names the one that counts.
    """
    routes = {(route.provider, route.model): route for route in recorded_routes(index)}
    lists = [price_list for route in routes.values() if (price_list := prices.price_list(route))]
    limits = {tier.above for price_list in lists for period in price_list.periods for tier in period.tiers}
    tier = " + ".join(f"(prompt_tokens > {limit:d})" for limit in {0, *limits})

    def charge(log: int, provider: str, model: str, time: int, longest: int, requests: int, *sums: float) -> Charge:
        route = routes.get((provider, model)) or Route(provider, model)
        return Charge.priced(prices, route, time, Usage(*map(int, sums)), log=log, requests=requests, longest=longest)

    return index.query(_CHARGES.format(tier=tier), (), charge)


def spend_by(charges: Iterable[Charge], key: Callable[[Charge], K]) -> dict[K, Spend]:
    sums: defaultdict[K, Spend] = defaultdict(Spend)
    for charge in charges:
        sums[key(charge)].add(charge)
    return dict(sums)


def counted_labels(index: Index) -> dict[int, SessionLabel]:
    """The label of each session, by log. Of several copies only the fullest counts, as in `fullest_copies`."""
    sql = "SELECT log, session, cwd, title, iif(is_subagent, parent, '') FROM sessions ORDER BY version, events"
    fullest = {session.id: session for session in index.query(sql, (), SessionLabel)}
    return {session.log: session for session in fullest.values()}


def lineage(session: K, starters: Mapping[K, K]) -> list[K]:
    """The session, the one that started it, and so on up. Damaged logs can name each other, so each comes once."""
    line = [session]
    while line[-1] in starters and starters[line[-1]] not in line:
        line.append(starters[line[-1]])
    return line


def with_subagents(spends: Mapping[str, Spend], sessions: Iterable[Summary]) -> dict[str, Spend]:
    """Add to each session's spend what its subagents spent, and theirs. The keys are session ids."""
    parents = {summary.id: summary.parent for summary in sessions if summary.is_subagent and summary.parent}
    totals = dict(spends)
    for session, spend in spends.items():
        for above in lineage(session, parents)[1:]:
            totals[above] = totals.get(above, Spend()) + spend
    return totals
