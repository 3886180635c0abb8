"""A ledger in words, for the window, the command and the report."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from dsh_engine.index.session import project_name
from dsh_engine.logs.model import Route
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.prices.billing import BILLING_NAMES, Billing
from dsh_engine.prices.own import OwnPrice, OwnPrices
from dsh_engine.prices.prices import Prices
from dsh_engine.text.units import short_count
from dsh_engine.usage.ledger import Ledger
from dsh_engine.usage.periods import Period
from dsh_engine.usage.spend import Spend

if TYPE_CHECKING:
    from dsh_engine.usage.details import CostlyStep

NO_PRICE = say("no price")
_LEADING_SESSIONS = 3
_TELLING_SHARE = 1 / 3
_NAMED_MODELS = 3
PART_NAMES = (say("Cached input"), say("Uncached input"), say("Output"))


class BillPart(NamedTuple):
    """Cached input, uncached input or output, with its tokens and their cost."""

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
    """The money spent. Where there is none, why not."""
    if spend.cost is not None:
        return prices.money(spend.cost, spend.unpriced)
    if spend.unpriced or not spend.tokens:
        return NO_PRICE
    if spend.on_plan:
        return say("on a plan")
    return BILLING_NAMES[Billing.SELF_HOSTED if spend.self_hosted else Billing.FREE]


def headline(ledger: Ledger) -> Message:
    total = ledger.total
    if not total.requests:
        return say("No requests")
    if not total.tokens:
        return say("The server reported no token counts")
    if total.cost is None or not ledger.is_mostly_priced:
        return say("{count} tokens used", count=short_count(total.tokens))
    if total.is_mostly_assumed:
        return say("About {cost} at assumed prices", cost=ledger.prices.money(total.cost, total.unpriced))
    if total.unpriced:
        return say("At least {cost} spent", cost=ledger.prices.money(total.cost))
    return say("{cost} spent", cost=ledger.prices.money(total.cost))


def describe_extent(ledger: Ledger) -> Iterator[Message]:
    """What the headline covers, and how it compares with the period before."""
    total, sessions = ledger.total, ledger.session_count
    if sessions == 1:
        yield say("Recorded in one session.")
    elif sessions:
        yield say(
            "Recorded in {requests:,} requests, over {count:,} sessions.", requests=total.requests, count=sessions
        )
    if comparison := _compared_with_before(ledger):
        yield comparison
    if leading := _leading_sessions(ledger):
        yield leading


def _leading_sessions(ledger: Ledger) -> Message | None:
    """Say how much the three largest sessions took, if that stands out among those that took anything."""
    is_in_money = bool(ledger.total.cost and ledger.is_mostly_priced)
    spends = (family.spend for family in ledger.families)
    amounts = sorted(filter(None, (spend.cost if is_in_money else spend.tokens for spend in spends)), reverse=True)
    if len(amounts) <= 2 * _LEADING_SESSIONS:
        return None
    if (share := sum(amounts[:_LEADING_SESSIONS]) / sum(amounts)) < _TELLING_SHARE:
        return None
    if is_in_money:
        return say("Three sessions made {share:.0%} of the bill.", share=share)
    return say("Three sessions used {share:.0%} of the tokens.", share=share)


def _compared_with_before(ledger: Ledger) -> Message | None:
    before = ledger.before
    if before is None or before.filter.since is None or before.filter.until is None:
        return None
    period = _name_of_earlier(ledger, Period(before.filter.since, before.filter.until))
    if not before.total.tokens:
        return say("Nothing was recorded in {period}.", period=period)
    now, then = float(ledger.total.tokens), float(before.total.tokens)
    amount: Message | str = say("{count} tokens", count=short_count(then))
    is_in_money = before.is_mostly_priced and (ledger.is_mostly_priced or not ledger.total.tokens)
    if is_in_money:
        now, then = ledger.total.cost or 0, before.total.cost or 0
        amount = cost_text(ledger.prices, before.total)
    change = abs(now / then - 1)
    if change < 0.005:
        return say("That is the same as in {period} ({amount}).", period=period, amount=amount)
    if now > then:
        return say(
            "That is {change:.0%} more than in {period} ({amount}).", change=change, period=period, amount=amount
        )
    return say("That is {change:.0%} less than in {period} ({amount}).", change=change, period=period, amount=amount)


def _name_of_earlier(ledger: Ledger, earlier: Period) -> Message:
    since, until = ledger.filter.since, ledger.filter.until
    if since and until and Period(since, until).is_month:
        return say("the month before") if earlier.is_month else say("the same days of the month before")
    days = (earlier.last - earlier.first).days + 1
    return say("the day before") if days == 1 else say("the {count:,} days before", count=days)


def describe_unbilled(ledger: Ledger) -> Iterator[Message]:
    """The usage that was not paid for by the token, and so is in no cost."""
    total = ledger.total
    if total.plan_cost:
        yield say(
            "A plan covered {count} tokens, which would have cost {cost}.",
            count=short_count(total.on_plan),
            cost=ledger.prices.money(total.plan_cost, total.unpriced_on_plan),
        )
    elif total.on_plan:
        yield say("A plan covered {count} tokens.", count=short_count(total.on_plan))
    if total.free:
        yield say("{count} tokens were free.", count=short_count(total.free))
    if total.self_hosted and total.self_hosted == total.tokens:
        yield say("Every request went to a self-hosted model.")
    elif total.self_hosted:
        yield say("{count} tokens ran on self-hosted models.", count=short_count(total.self_hosted))


def describe_step(step: "CostlyStep", *, with_text: bool = True) -> Message:
    """Names a step by its place and by what the reply did. Without text, a call is only its tool's name."""
    calls = step.calls if with_text else step.tools
    return say("Turn {turn}, step {step}: {calls}", turn=step.turn, step=step.step, calls=calls or say("a reply"))


def price_caveats(ledger: Ledger) -> Iterator[Message]:
    """Say which models have no price, and which prices are only assumed."""
    routes = sorted(ledger.by_route, key=lambda route: -ledger.by_route[route].tokens)
    if unpriced := [route for route in routes if ledger.by_route[route].unpriced]:
        yield say(
            "No price is known for {models}, so {count} tokens have no cost here.",
            models=short_list([route.model for route in unpriced]),
            count=short_count(ledger.total.unpriced),
        )
    if assumed := [route.provider for route in routes if ledger.by_route[route].assumed_cost]:
        yield say(
            "What {providers} charges is not known, so {cost} is assumed from the prices of the models' makers.",
            providers=short_list(assumed),
            cost=ledger.prices.money(ledger.total.assumed_cost),
        )


def describe_unmatched(own: OwnPrices, routes: Sequence[Route]) -> Iterator[Message]:
    """A sentence for each of the user's prices and marks that no recorded request uses, with the likeliest name."""
    models, providers = {route.model for route in routes}, {route.provider for route in routes}
    for entry in own.unmatched(routes):
        if isinstance(entry, OwnPrice):
            name = f"{entry.provider}/{entry.model}" if entry.provider else entry.model
            fault = say("Your price for {model} matches no recorded model.", model=name)
            known = {f"{route.provider}/{route.model}" for route in routes} if entry.provider else models
        else:
            name, known = entry.provider, providers
            fault = say("No recorded request went to the provider {provider}.", provider=name)
        nearest = get_close_matches(name, known, n=1)
        yield in_a_row(fault, say("Did you mean {name}?", name=nearest[0])) if nearest else fault


def short_list(names: Sequence[str]) -> str:
    """The first few distinct names, joined by commas."""
    # A model can be named by a path, which a report should not give away.
    distinct = list(dict.fromkeys(project_name(name)[:60] or "?" for name in names))
    return ", ".join(distinct[:_NAMED_MODELS]) + (", …" if len(distinct) > _NAMED_MODELS else "")
