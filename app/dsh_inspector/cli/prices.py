"""`prices`."""

from typing import Any

import click
import msgspec
from msgspec.structs import replace

from dsh_engine.messages import InspectorError, UsageError, say
from dsh_engine.prices.money import Currency
from dsh_engine.prices.own import OwnPrice, OwnPrices
from dsh_engine.prices.prices import Prices
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import JSON_OPTIONS, command
from dsh_inspector.cli.output import Figure, print_json, print_table, print_text

_CURRENCY = click.Choice([one.value for one in Currency], case_sensitive=False)


@command("prices", *JSON_OPTIONS)
@click.argument("model", required=False)
@click.option("--provider", metavar="NAME", help="Only where MODEL comes from this provider.")
@click.option("--input", type=float, help="For a million uncached prompt tokens.")
@click.option("--output", type=float, help="For a million output tokens.")
@click.option("--cached", type=float, help="For a million cached tokens.  [default: as --input]")
@click.option("--cache-write", type=float, help="For a million tokens written to the cache.  [default: as --input]")
@click.option("--currency", type=_CURRENCY, help="That of these prices.  [default: USD]")
@click.option("--same-as", metavar="[PROVIDER/]MODEL", help="Follow the list price of this model.")
@click.option("--remove", is_flag=True, help="Forget your price for MODEL.")
@click.option("--show-in", type=_CURRENCY, help="Show all amounts in this currency from now on.")
@click.option("--yuan-per-dollar", type=float, help="The rate between the two currencies.")
def prices_command(
    context: CommandContext, remove: bool, show_in: str | None, yuan_per_dollar: float | None, **price_fields: Any
) -> None:
    """List or set your own prices. They take the place of the list prices, in every home.

    \b
    Examples:
      dsh-inspector prices kimi-k3 --input 4 --cached 1 --output 16 --currency CNY
      dsh-inspector prices my-flash --same-as deepseek-flash
      dsh-inspector prices --show-in CNY
    """
    given = {name: value for name, value in price_fields.items() if value is not None}
    price = msgspec.convert({"model": ""} | given, OwnPrice)
    model, provider = given.get("model"), price.provider
    if model is None and (remove or given):
        raise UsageError(say("A price needs the name of a model."))
    if remove and price != OwnPrice(price.model, provider):
        raise UsageError(say("Give either a price or --remove."))

    def change(own: OwnPrices) -> OwnPrices:
        rate = own.yuan_per_dollar if yuan_per_dollar is None else yuan_per_dollar
        own = replace(own, currency=Currency(show_in or own.currency), yuan_per_dollar=rate)
        if model is None:
            return own
        if remove and own.without(provider, model) == own:
            raise InspectorError(say("You have set no price for {model}.", model=model))
        return own.without(provider, model) if remove else own.with_price(price)

    changes = any(value is not None for value in (model, show_in, yuan_per_dollar))
    own = (Prices.change_users(change) if changes else Prices.of_user()).own
    if context.as_json:
        print_json(msgspec.to_builtins(own))
    else:
        _print_prices(own)


def _print_prices(own: OwnPrices) -> None:
    if own.models:
        headings = ("Model", "Provider", "Input", "Cached", "Cache write", "Output", "Same as")
        print_table(headings, [(one.model, one.provider or "any", *_amounts(one), one.same_as) for one in own.models])
    else:
        print_text("You have set no prices, so list prices are used.")
    print_text(f"Amounts are shown in {own.currency}. A dollar is {own.yuan_per_dollar:g} yuan.")


def _amounts(price: OwnPrice) -> list[Figure | None]:
    amounts = price.input, price.cached, price.cache_write, price.output
    return [None if amount is None else Figure(f"{price.currency.symbol}{amount:g}") for amount in amounts]
