"""The one place that decides what the model is sent. Panes, replay, audit, sweep and live mode read it.

`first_form` is the step for a message that has just arrived. It sees only the past, so live mode can take it as it
goes. `Planner.plan` takes it for a whole session, and adds what dsh's own prunes and summaries did later.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import msgspec
import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.dsh.tools import LIVE_TOOL, OPTIONAL_TOOL_ROWS, ToolKind
from dsh_engine.history.arrays import Flags, Ints, flags, ints, numbered
from dsh_engine.history.requests import History
from dsh_engine.history.surface import waits_over_restart
from dsh_engine.history.wire import ToolSchema, tool_schemas
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import Call, Event, Kind, Route
from dsh_engine.settings.sections import Settings, SqueezeSettings
from dsh_engine.shorten.budget.allowance import is_excluded, result_budget
from dsh_engine.shorten.budget.fit import uses_head_share
from dsh_engine.shorten.form_cache import FormCache, Size, compression_key
from dsh_engine.shorten.forms import WHOLE, Form
from dsh_engine.shorten.live_prompt import Overhead, live_overhead
from dsh_engine.text.counter_choices import CounterChoices

# About four ordinary sessions, or one huge one. Each append to a running session makes a new entry.
CACHED_EVENTS = 40_000
_LEAST_WEIGHT = 10_000
_CACHED_PLANS = 16

Check = Callable[[], None]


def carry_on() -> None:
    """The `Check` of work that nobody will stop."""


class Version(StrEnum):
    ORIGINAL = "original"
    BUDGETED = "budgeted"
    COMPRESSED = "compressed"
    BOTH = "both"
    RECORDED = "recorded"

    @property
    def compresses(self) -> bool:
        return self in (Version.COMPRESSED, Version.BOTH)

    @property
    def budgets(self) -> bool:
        return self in (Version.BUDGETED, Version.BOTH)


class Arrival(NamedTuple):
    """All that decides a message's first form. A result `waited` if dsh was restarted before it could be sent."""

    kind: Kind
    tool: str = ""
    route: Route = Route()
    is_expansion: bool = False
    waited: bool = False

    @classmethod
    def of(cls, event: Event, *, waited: bool = False) -> "Arrival":
        if event.call is None:
            return cls(Kind.SUMMARY if event.replaces else event.kind)
        return cls(event.kind, event.call.name, event.route, _calls_live_tool(event.call), waited)


def logged_arrival(session: Session, event: Event) -> Arrival:
    return Arrival.of(event, waited=event.call is not None and waits_over_restart(session.events, event))


def _calls_live_tool(call: Call) -> bool:
    """With programmatic tool calls, the result is that of the program which called the tool."""
    return call.name == LIVE_TOOL or (call.kind is ToolKind.PROGRAM and f"tools.{LIVE_TOOL}(" in call.arguments)


def first_form(arrival: Arrival, version: Version, settings: Settings) -> Form:
    is_live, is_reply = settings.model.live, arrival.kind is Kind.ASSISTANT
    is_switched_on = settings.squeeze.compress_output if is_reply else settings.squeeze.compress_tool_results
    squeeze = settings.squeeze if version.compresses and is_switched_on else None
    if is_reply:
        return WHOLE if is_live and not settings.live.shorten_replies else Form(squeeze)
    if arrival.kind is not Kind.TOOL_RESULT:
        return WHOLE
    # The live tool pages its results itself. Shortening them would hide again what the model asked to see.
    if arrival.tool == LIVE_TOOL:
        return WHOLE
    if arrival.is_expansion:
        squeeze = None
    # The budget and live mode only see results of their own run. TokenSqueezer acts before a result is logged.
    if arrival.waited:
        return WHOLE if is_live else Form(squeeze)
    if not version.budgets or is_excluded(arrival.tool, settings.budget.exclude):
        return Form(squeeze)
    head_share = settings.budget.head_share if uses_head_share(arrival.tool) else 0.0
    return Form(squeeze, budget_on(arrival.route, settings), head_share)


def budget_on(route: Route, settings: Settings) -> int:
    route = what_if_route(route, settings)
    return result_budget(route.window, route.reserved, settings.budget)


def what_if_route(route: Route, settings: Settings) -> Route:
    """The logged route under the what-if model. A cap lowers the request's `maxTokens`, and so what is reserved."""
    reserved = route.reserved if settings.model.reserved is None else settings.model.reserved
    if settings.model.reserved is None and settings.model.window and (reserved or 0) > settings.model.window:
        # No model reserves more than its window, so the logged figure cannot be that of the what-if model.
        reserved = settings.model.window // 4
    if (cap := settings.squeeze.output_token_cap) is not None:
        reserved = min(reserved or cap, cap)
    return msgspec.structs.replace(route, window=settings.model.window or route.window, reserved=reserved)


def sent_schemas(history: History, settings: Settings, overhead: Overhead) -> list[list[ToolSchema]]:
    """The tools that are declared on each of the history's routes."""
    added = tool_schemas(overhead.tools)
    off = {tool for row in settings.host.disable for tool in OPTIONAL_TOOL_ROWS[row]} | {one.name for one in added}
    return [[*(one for one in logged if one.name not in off), *added] for logged in history.schemas]


def stays_pruned(history: History, units: Ints) -> Flags:
    """A result that dsh pruned is sent as the log has it, unless its own form, of `units`, is shorter already."""
    return history.pruned & (units >= history.text_units)


class Sizes(NamedTuple):
    """The text of each of a history's messages, as the columns of `Size`."""

    estimate: Ints
    tokens: Ints
    reasoning: Ints
    units: Ints


class SentForm(NamedTuple):
    """The text of `event`, in `form`, stands for a message in requests `first` up to but not including `last`."""

    event: Event
    form: Form
    first: int
    last: int


class MeasuredHistory:
    """A history with the recorded size of each message. Messages that arrive alike are planned together."""

    def __init__(self, session: Session, forms: FormCache, choices: CounterChoices, check: Check) -> None:
        self.history = history = History(session)
        self.forms = forms
        self.counters = [choices.for_model(history.message_model(message)) for message in history.messages]
        self.arrivals, self.arrival_of = numbered(logged_arrival(session, one.origin) for one in history.messages)
        self.plans = SharedCache["Plan"](_CACHED_PLANS)
        self._uncut = SharedCache[Ints](_CACHED_PLANS)
        rows = []
        for message, counter in zip(history.messages, self.counters, strict=True):
            check()
            rows.append(forms.size(session, message.event, WHOLE, counter))
        self.sizes = Sizes(*np.array(rows, np.int64).reshape(-1, len(Size._fields)).T)

    @property
    def weight(self) -> int:
        return max(len(self.history.session.events), _LEAST_WEIGHT)

    def sizes_in(self, forms: list[Form], check: Check, *, draft: bool) -> Sizes:
        """The size of each message in the form that `forms` gives for its arrival."""
        table = self._uncut_table([form.squeeze for form in forms], check).copy()
        budgets = ints(form.budget or 0 for form in forms)[self.arrival_of]
        over = np.flatnonzero((budgets > 0) & (Sizes(*table).estimate > budgets))
        if draft:
            table[:, over] = table[:, over] * budgets[over] // Sizes(*table).estimate[over]
        else:
            self._measure(table, over, forms, check)
        return Sizes(*table)

    def _uncut_table(self, squeezes: list[SqueezeSettings | None], check: Check) -> Ints:
        def compute() -> Ints:
            table, is_item = np.array(self.sizes), flags(one.origin.ordinal for one in self.history.messages)
            self._measure(table, np.flatnonzero(is_item), list(map(Form, squeezes)), check)
            return table

        return self._uncut.get(tuple(map(compression_key, squeezes)), compute)

    def _measure(self, table: Ints, places: Ints, forms: list[Form], check: Check) -> None:
        history = self.history
        for place in places.tolist():
            check()
            origin, form = history.messages[place].origin, forms[self.arrival_of[place]]
            table[:, place] = self.forms.size(history.session, origin, form, self.counters[place])


@dataclass(frozen=True, eq=False)
class Plan:
    """One version of a session. `sizes` and `as_logged` have an entry for each of `history.messages`.

    `settings` are those that hold in this version, and `overhead` is what live mode adds to every request.
    """

    measured: MeasuredHistory
    version: Version
    settings: Settings
    overhead: Overhead
    first_forms: list[Form]
    as_logged: Flags
    sizes: Sizes

    @property
    def history(self) -> History:
        return self.measured.history

    def sent_form(self, place: int) -> SentForm:
        message = self.history.messages[place]
        if self.as_logged[place]:
            return SentForm(message.event, WHOLE, message.first, message.last)
        return SentForm(message.origin, self.first_forms[self.measured.arrival_of[place]], message.first, message.last)

    def forms_of(self, item: Item) -> list[SentForm]:
        """The forms that an item takes, in the order of the requests. It has none if no request carried it."""
        return list(map(self.sent_form, self.history.places_of(item.event)))

    def texts(self, place: int) -> list[str]:
        """Each text and reasoning block of a message, as it is sent."""
        event, form, *_ = self.sent_form(place)
        return [rewrite.text for rewrite in self.measured.forms.stages(self.history.session, event, form).sent]


class Planner:
    """Any thread may call it. `check` is called between messages, and may raise to stop the work."""

    def __init__(self, forms: FormCache, counters: CounterChoices) -> None:
        self._forms, self._counters = forms, counters
        self._sessions = SharedCache[MeasuredHistory](CACHED_EVENTS, lambda measured: measured.weight)

    def measured(self, session: Session, check: Check = carry_on) -> MeasuredHistory:
        key = (session.entry.log, len(session.events), self._counters.revision)
        return self._sessions.get(key, lambda: MeasuredHistory(session, self._forms, self._counters, check))

    def plan(
        self, session: Session, version: Version, settings: Settings, check: Check = carry_on, *, draft: bool = False
    ) -> Plan:
        """A `draft` scales each long result down to its budget instead of cutting it: close, and quick at any size."""
        measured = self.measured(session, check)
        return measured.plans.get((version, settings, draft), lambda: _plan(measured, version, settings, check, draft))


def _plan(measured: MeasuredHistory, version: Version, settings: Settings, check: Check, draft: bool) -> Plan:
    history, settings = measured.history, _in_force(version, settings)
    forms = [first_form(arrival, version, settings) for arrival in measured.arrivals]
    if version is Version.RECORDED:
        as_logged, sizes = np.ones(len(history.messages), np.bool_), measured.sizes
    else:
        sizes = measured.sizes_in(forms, check, draft=draft)
        as_logged = stays_pruned(history, sizes.units)
        sizes = Sizes(*np.where(as_logged, measured.sizes, sizes))
    overhead = live_overhead(history, settings.squeeze) if settings.model.live and version.compresses else Overhead()
    return Plan(measured, version, settings, overhead, forms, as_logged, sizes)


def _in_force(version: Version, settings: Settings) -> Settings:
    """The original is what the other versions are measured against, so it has no cap and keeps its tools."""
    if version is Version.RECORDED:
        return Settings()
    if version is Version.ORIGINAL:
        return Settings(model=settings.model, host=replace(settings.host, disable=()))
    return settings
