"""What the same requests would have cost on another model that the user already pays for."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from dsh_engine.index.session import SessionEntry, project_name
from dsh_engine.logs.model import Route, Usage
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.overview.findings import SMALLEST_SHARE, MoneyFinding, Option, SavingKind, Worth, make_finding
from dsh_engine.prices.billing import Billing
from dsh_engine.prices.prices import Prices
from dsh_engine.usage.details import Amount, Example
from dsh_engine.usage.ledger import Ledger
from dsh_engine.usage.sentences import short_list
from dsh_engine.usage.spend import Charge

# A model that answered a smaller share of the home's requests was tried, not used.
_LEAST_USE = 0.01
_MOST_OTHERS = 3


class _OtherModel(NamedTuple):
    """A model as the home has seen it. `written_share` is the part of its uncached tokens that it wrote to a cache."""

    route: Route
    window: int | None
    has_cache: bool
    written_share: float
    is_assumed: bool

    def cost(self, charge: Charge, prices: Prices) -> float:
        usage = charge.usage
        cached = usage.cached if self.has_cache else 0
        written = round((usage.prompt - cached) * self.written_share)
        rates = prices.rates(self.route, charge.time, charge.longest)
        return rates.cost(Usage(usage.prompt, cached, usage.output, written=written)) if rates else 0


class _Move(NamedTuple):
    """Moving the requests of the `dearer` models to `model`. `too_long` counts the sessions that would not fit."""

    model: _OtherModel
    dearer: list[Route]
    before: float
    saved: dict[int, Amount]
    too_long: int

    @property
    def saving(self) -> Amount:
        return Amount.total(self.saved.values())


def other_model_finding(home: Ledger, ledger: Ledger, entries: list[SessionEntry]) -> MoneyFinding | None:
    """Find the model in use on which the same requests would have cost least.

    `home` tells which models are in use, and `ledger` has the requests to move.
    """
    if not ledger.is_mostly_priced:
        return None
    keys = {entry.log: entry.key for entry in entries}
    moves = [_move(ledger, model, keys) for model in _models_in_use(home, entries)]
    least = SMALLEST_SHARE * (ledger.total.cost or 0)
    moves = sorted((move for move in moves if move.saving.cost >= least), key=lambda move: -move.saving.cost)
    if not moves:
        return None
    best = moves[0]
    title = say("Use {model} more", model=_name(best.model.route, home))
    advice = say("This assumes the same tokens and cache hits.")
    if best.model.is_assumed:
        advice = say("This assumes the same tokens and cache hits, and its maker's prices.")
    others = [Option(_name(move.model.route, home), Worth.of(move.saving, in_money=True)) for move in moves[1:]]
    if others:
        advice = in_a_row(advice, say("Or, of the other models that you use:"))
    finding = make_finding(ledger, "other_model", SavingKind.MODEL, best.saved, title, _evidence(best, home), advice)
    risk = say("Another model may need more steps, or do the work less well.")
    return replace(finding, risk=risk, options=others[:_MOST_OTHERS])


def _models_in_use(home: Ledger, entries: list[SessionEntry]) -> list[_OtherModel]:
    windows: defaultdict[Route, int] = defaultdict(int)
    for entry in entries:
        route = entry.summary.route
        model = Route(route.provider, route.model)
        windows[model] = max(windows[model], route.window or 0)
    written: defaultdict[Route, int] = defaultdict(int)
    for charge in home.charges:
        written[charge.route] += charge.usage.written
    models = []
    for route, spend in home.by_route.items():
        if spend.cost is not None and spend.requests >= _LEAST_USE * home.total.requests:
            # A session's first request has nothing to hit, so a model with only those may well have a cache.
            sessions = {charge.log for charge in home.charges if charge.route == route}
            has_cache = bool(spend.cached or written[route]) or spend.requests <= len(sessions)
            written_share = min(written[route] / max(spend.uncached, 1), 1)
            models.append(_OtherModel(route, windows[route] or None, has_cache, written_share, spend.is_mostly_assumed))
    return models


def _move(ledger: Ledger, model: _OtherModel, keys: dict[int, str]) -> _Move:
    """Work out what moving to `model` would save, from each route that is dearer."""
    paid = [
        charge
        for charge in ledger.charges
        if charge.billing is Billing.PAID and charge.rates and charge.route != model.route
    ]
    too_long = {charge.log for charge in paid if model.window and charge.longest > model.window}
    by_route: defaultdict[Route, list[tuple[Charge, float, float]]] = defaultdict(list)
    for charge in paid:
        if charge.rates and charge.log not in too_long:
            by_route[charge.route].append((charge, charge.rates.cost(charge.usage), model.cost(charge, ledger.prices)))
    savings = {route: sum(now - then for _, now, then in costs) for route, costs in by_route.items()}
    dearer = sorted((route for route in savings if savings[route] > 0), key=lambda route: -savings[route])
    saved: defaultdict[int, Amount] = defaultdict(Amount)
    before = 0.0
    for route in dearer:
        for charge, now, then in by_route[route]:
            # The same tokens are sent, so only money is saved.
            part = Amount.of(0, now - then, charge.requests, Example(keys.get(charge.log, "")))
            saved[charge.log] = saved[charge.log].plus(part)._replace(example=part.example)
            before += now
    return _Move(model, dearer, before, saved, len(too_long))


def _evidence(move: _Move, home: Ledger) -> Message:
    listed = short_list([_name(route, home) for route in move.dearer])
    before, after = home.prices.money(move.before), home.prices.money(move.before - move.saving.cost)
    costs = say(
        "The work on {models} cost {before}. On this model it would have cost {after}.",
        models=listed,
        before=before,
        after=after,
    )
    if not move.too_long:
        return costs
    return in_a_row(costs, say("Sessions left out as too long for its window: {count:,}.", count=move.too_long))


def _name(route: Route, home: Ledger) -> str:
    """Name a model, with its provider if another has it too. A path keeps only its last part."""
    is_shared = any(other.model == route.model and other != route for other in home.by_route)
    name = project_name(route.model)[:60]
    return f"{name} ({route.provider[:40]})" if is_shared else name
