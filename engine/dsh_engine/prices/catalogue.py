"""Reading list prices from the data inside genai-prices. Its updater is never started. Slow to import."""

from contextlib import suppress
from datetime import UTC, datetime, time

from genai_prices import types
from genai_prices.data_snapshot import find_provider_by_id, get_snapshot

from dsh_engine.prices.peak_hours import PEAK_HOURS
from dsh_engine.prices.rates import MILLION, PriceList, PricePeriod, Rates, Tier, spellings

_DSH_PROVIDERS = {"deepseek-official": "deepseek"}


def look_up(provider_name: str, model_name: str) -> PriceList | None:
    """The provider's own price; failing that, that of the model's maker."""
    snapshot = get_snapshot()
    provider = find_provider_by_id(snapshot.providers, _DSH_PROVIDERS.get(provider_name, provider_name))
    for seller in (provider, None) if provider else (None,):
        for name in spellings(model_name):
            with suppress(LookupError):
                found, model = snapshot.find_provider_model(name, seller, None, None)
                return _price_list(f"{found.id}/{model.id}", model, is_assumed=found is not provider)
    return None


def model_names() -> list[str]:
    """Every priced model, as provider/model."""
    return [f"{provider.id}/{model.id}" for provider in get_snapshot().providers for model in provider.models]


def _price_list(name: str, model: types.ModelInfo, *, is_assumed: bool) -> PriceList | None:
    entries = model.prices if isinstance(model.prices, list) else [types.ConditionalPrice(prices=model.prices)]
    if all(entry.prices.input_mtok is None for entry in entries) and not name.endswith("free"):
        return None
    periods = [_period(entry) for entry in entries]
    usual = tuple(period for period in periods if not (name.startswith("deepseek/") and period.hours in PEAK_HOURS))
    return PriceList(usual, name, has_peak_hours=len(usual) < len(periods), is_assumed=is_assumed)


def _period(entry: types.ConditionalPrice) -> PricePeriod:
    tiers, constraint = _tiers(entry.prices), entry.constraint
    if isinstance(constraint, types.StartDateConstraint):
        return PricePeriod(tiers, since=int(datetime.combine(constraint.start_date, time(), UTC).timestamp()) * 1000)
    if isinstance(constraint, types.TimeOfDateConstraint):
        return PricePeriod(tiers, hours=(_since_midnight(constraint.start_time), _since_midnight(constraint.end_time)))
    return PricePeriod(tiers)


def _since_midnight(moment: time) -> int:
    return int(datetime.combine(datetime.fromtimestamp(0, UTC), moment, moment.tzinfo or UTC).timestamp()) * 1000


def _tiers(price: types.ModelPrice) -> tuple[Tier, ...]:
    columns = (price.cache_read_mtok, price.input_mtok, price.cache_write_mtok, price.output_mtok)
    hit, miss, write, output = columns
    charged = (miss if hit is None else hit, miss, miss if write is None else write, output)
    starts = {tier.start for column in columns if isinstance(column, types.TieredPrices) for tier in column.tiers}
    return tuple(
        Tier(above, Rates(*(float(types.calc_unit_price(column, 1, above + 1, MILLION)) for column in charged)))
        for above in sorted({0, *starts})
    )
