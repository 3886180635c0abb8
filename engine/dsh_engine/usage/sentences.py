"""A ledger in words, for the window, the command and the report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsh_engine.messages import Message, say
from dsh_engine.prices.prices import Prices
from dsh_engine.text.units import short_count
from dsh_engine.usage.ledger import Ledger
from dsh_engine.usage.spend import Spend

NO_PRICE = say("no price")
_LEADING_SESSIONS = 3
_NAMED_MODELS = 3
PART_NAMES = (say("Cached input"), say("Uncached input"), say("Output"))


class BillPart(NamedTuple):
    name: Message
    tokens: int
    cost: float


def bill_parts(spend: Spend) -> list[BillPart]:
    tokens = spend.cached, spend.uncached, spend.output
    costs = spend.cached_cost, spend.uncached_cost, spend.output_cost
    return [BillPart(*part) for part in zip(PART_NAMES, tokens, costs, strict=True)]


def part_sizes(spend: Spend, *, in_money: bool) -> list[float]:
    return [part.cost if in_money else part.tokens for part in bill_parts(spend)]


def cost_text(prices: Prices, spend: Spend) -> Message | str:
    return NO_PRICE if spend.cost is None else prices.money(spend.cost, spend.unpriced)


def headline(ledger: Ledger) -> Message:
    total = ledger.total
    if not total.requests:
        return say("No requests")
    if not total.tokens:
        return say("The server reported no token counts")
    if total.cost is None or not ledger.is_mostly_priced:
        return say("{count} tokens used", count=short_count(total.tokens))
    if total.unpriced:
        return say("At least {cost} spent", cost=ledger.prices.money(total.cost))
    return say("{cost} spent", cost=ledger.prices.money(total.cost))


def describe_extent(ledger: Ledger) -> Iterator[Message]:
    total, families = ledger.total, ledger.families
    tokens = short_count(total.tokens)
    if ledger.session_count == 1:
        yield say("Recorded: {tokens} tokens in one session.", tokens=tokens)
    elif families:
        yield say(
            "Recorded: {tokens} tokens in {requests:,} requests, over {count:,} sessions.",
            count=ledger.session_count,
            tokens=tokens,
            requests=total.requests,
        )
    if len(families) > 2 * _LEADING_SESSIONS and total.tokens:
        leading = sum((family.spend for family in families[:_LEADING_SESSIONS]), Spend())
        if total.cost and ledger.is_mostly_priced:
            yield say("Three sessions made {share:.0%} of the bill.", share=(leading.cost or 0) / total.cost)
        else:
            yield say("Three sessions used {share:.0%} of them.", share=leading.tokens / total.tokens)


def price_caveats(ledger: Ledger) -> Iterator[Message]:
    routes = sorted(ledger.by_route, key=lambda route: -ledger.by_route[route].tokens)
    if unpriced := [route for route in routes if ledger.by_route[route].unpriced]:
        yield say(
            "No price is known for {models}, so {count} tokens have no cost here.",
            models=_listed([route.model for route in unpriced]),
            count=short_count(ledger.total.unpriced),
        )
    price_lists = {route: ledger.prices.price_list(route) for route in routes}
    if assumed := [route.provider for route, listed in price_lists.items() if listed and listed.is_assumed]:
        yield say("For {providers}, the list price of the model's maker is assumed.", providers=_listed(assumed))


def _listed(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(name[:60] or "?" for name in names))
    return ", ".join(distinct[:_NAMED_MODELS]) + ", …" * (len(distinct) > _NAMED_MODELS)
