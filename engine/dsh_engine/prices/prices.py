"""The price of any request: the user's own for its model, or else the list price of its day."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from dsh_engine.files import changing_own_file
from dsh_engine.logs.model import Route, Usage
from dsh_engine.messages import InspectorError, UsageError, say
from dsh_engine.prices.billing import Billing, guess_billing, is_free_model
from dsh_engine.prices.caches import SELF_HOSTED, CacheRule, hosted_rule
from dsh_engine.prices.listed import listed_price
from dsh_engine.prices.money import format_money
from dsh_engine.prices.own import OwnPrice, OwnPrices, load_own_prices, own_prices_path, save_own_prices
from dsh_engine.prices.rates import MILLION, PriceList, PricePeriod, Rates, Tier

# No price changes within a quarter of an hour of the clock, and no time zone's day does.
PRICE_STEP_MS = 900_000


@dataclass(frozen=True)
class Prices:
    """Says what a request costs, by the user's own prices and the list prices.

    Any thread may use it, and it can be part of a cache key. Times are in ms, as in logs; amounts are US dollars.
    `tiers`, `rates` and `cost` are about money spent: they have no answer where no price is known, nor where `billing`
    is not PAID. The first question about a new model can take half a second.
    """

    own: OwnPrices = field(default_factory=OwnPrices)
    _lists: dict[tuple[str, str], PriceList | None] = field(default_factory=dict, init=False, compare=False, repr=False)
    _billings: dict[tuple[str, str], Billing] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def of_user(cls, path: Path | None = None) -> "Prices":
        """Load the user's prices, or raise InspectorError if they cannot be read. `Prices()` has list prices alone."""
        return cls(load_own_prices(path))

    @classmethod
    def of_user_or_listed(cls, path: Path | None = None) -> "Prices":
        """Load the user's prices, for work that a damaged file must not stop. The window and `usage` report it."""
        try:
            return cls.of_user(path)
        except InspectorError:
            return cls()

    @classmethod
    def change_users(cls, change: Callable[[OwnPrices], OwnPrices]) -> "Prices":
        """Change what is stored now, under a lock, so that what another window or command saves is kept."""
        with changing_own_file(own_prices_path()):
            before = load_own_prices()
            after = change(before)
            for price in after.models:
                if price.same_as and price not in before.models and _named_price(price.same_as) is None:
                    raise UsageError(say("No price is known for {model}.", model=price.same_as))
            save_own_prices(after)
        return cls(after)

    def billing(self, route: Route) -> Billing:
        """How the route is paid: as the user has said, or else as its names suggest."""
        key = route.provider, route.model
        if key not in self._billings:
            self._billings[key] = self._find_billing(*key)
        return self._billings[key]

    def price_list(self, route: Route) -> PriceList | None:
        """What the route charges, or would charge without its plan. Free and self-hosted models have no list."""
        if self.billing(route) in (Billing.FREE, Billing.SELF_HOSTED):
            return None
        key = route.provider, route.model
        if key not in self._lists:
            own = self.own.find(*key)
            self._lists[key] = self._own_list(own) if own else listed_price(*key)
        return self._lists[key]

    def tiers(self, route: Route, time: int) -> tuple[Tier, ...]:
        """A route's tiers from the smallest prompts up, for pricing many sizes at once. Most models have one."""
        price_list = self.price_list(route)
        return price_list.tiers(time) if price_list and self.billing(route) is Billing.PAID else ()

    def rates(self, route: Route, time: int, prompt: int = 0) -> Rates | None:
        """The rates that a request pays.

        Some models charge more for the whole request once its `prompt` is long. Left out, it counts as short.
        """
        return self.list_rates(route, time, prompt) if self.billing(route) is Billing.PAID else None

    def list_rates(self, route: Route, time: int, prompt: int = 0) -> Rates | None:
        """Like `rates`, but a request that a plan covers has those that it would have paid."""
        price_list = self.price_list(route)
        for tier in reversed(price_list.tiers(time) if price_list else ()):
            if prompt > tier.above or not tier.above:
                return tier.rates
        return None

    def cost(self, route: Route, usage: Usage, time: int) -> float | None:
        rates = self.rates(route, time, usage.prompt)
        return rates.cost(usage) if rates else None

    def is_self_hosted(self, route: Route) -> bool:
        return self.billing(route) is Billing.SELF_HOSTED

    def cache_rule(self, route: Route) -> CacheRule:
        return SELF_HOSTED if self.is_self_hosted(route) else hosted_rule(route)

    def hit_share(self, route: Route, time: int) -> float:
        """What a cached token costs, as a share of one that is read and cached afresh: in money, or else in time."""
        rates = self.list_rates(route, time)
        return min(rates.hit / rates.write, 1) if rates and rates.write else self.cache_rule(route).usual_hit_share

    def shown_amount(self, dollars: float) -> float:
        return dollars * self.own.per_dollar(self.own.currency)

    def money(self, dollars: float, unpriced: int = 0) -> str:
        """An amount as the window, the commands and the report write it, in the user's currency.

        A plus sign says that it leaves out `unpriced` tokens.
        """
        return format_money(self.shown_amount(dollars), self.own.currency) + ("+" if unpriced else "")

    def _find_billing(self, provider: str, model: str) -> Billing:
        own_price, marked = self.own.find(provider, model), self.own.billing_of(provider)
        if marked is Billing.PAID and is_free_model(model) and not own_price:
            return Billing.FREE
        if marked:
            return marked
        guessed = guess_billing(provider, model)
        # A price for the model in general says what a plan's requests are worth, not that they were paid for.
        if own_price and (own_price.provider or guessed is not Billing.PLAN):
            return Billing.PAID
        return guessed

    def _own_list(self, price: OwnPrice) -> PriceList | None:
        if price.input is None or price.output is None:
            return _named_price(price.same_as)
        hit, write = (price.input if amount is None else amount for amount in (price.cached, price.cache_write))
        rates = Rates(hit, price.input, write, price.output).times(1 / MILLION / self.own.per_dollar(price.currency))
        return PriceList((PricePeriod((Tier(0, rates),)),))


def _named_price(name: str) -> PriceList | None:
    """The list price of `name`, which is a model, or provider/model."""
    provider, _, model = name.partition("/")
    found = listed_price(provider, model) if model else listed_price("", name)
    return found and PriceList(found.periods, found.name, found.has_peak_hours)
