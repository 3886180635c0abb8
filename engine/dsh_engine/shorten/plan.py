"""The one place that decides what the model is sent. Panes, replay, audit, sweep and live mode read it.

`first_form` is the step for a message that has just arrived. It sees only the past, so live mode can take it as it
goes. A `Plan` has it for a whole session, with the folds and with what dsh's own prunes and summaries did later.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np

from dsh_engine.dsh.host import default_reply_limit
from dsh_engine.dsh.thinking import binds_thinking
from dsh_engine.dsh.tools import LIVE_TOOL, OPTIONAL_TOOL_ROWS, ToolKind
from dsh_engine.history.arrays import Flags, Ints
from dsh_engine.history.folds import Folds, RecordKind, SentRecord
from dsh_engine.history.requests import History, Source
from dsh_engine.history.surface import SentMessage, waits_over_restart
from dsh_engine.history.wire import ToolSchema, tool_schemas
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import Call, Event, Kind, Route
from dsh_engine.messages import Message, say
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.budget.allowance import is_excluded, result_budget
from dsh_engine.shorten.budget.fit import uses_head_share
from dsh_engine.shorten.forms import WHOLE, Form
from dsh_engine.shorten.live_prompt import Overhead
from dsh_engine.shorten.measuring import MeasuredHistory, Sizes

# Long work calls it between pieces. It may pause the work, or raise to stop it.
Check = Callable[[], None]
_ASKED_FOR = say("the model asked to see this text")
_RESTARTED = say("dsh was restarted before it was sent")


def never_stop() -> None:
    """The `Check` of work that nobody will stop."""


class Version(StrEnum):
    """A way to send the whole session."""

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
            return cls(Kind.SUMMARY if event.replaces else event.kind, route=Route(model=event.route.model))
        return cls(event.kind, event.call.name, event.route, _calls_live_tool(event.call), waited)


def logged_arrival(session: Session, event: Event) -> Arrival:
    return Arrival.of(event, waited=event.call is not None and waits_over_restart(session.events, event))


def _calls_live_tool(call: Call) -> bool:
    """Whether a call uses live mode's tool.

    With programmatic tool calls, the result is that of the program which called the tool.
    """
    return call.name == LIVE_TOOL or (call.kind is ToolKind.PROGRAM and f"tools.{LIVE_TOOL}(" in call.arguments)


def first_form(arrival: Arrival, version: Version, settings: Settings) -> Form:
    """Decide how a message is shortened when it is first sent."""
    squeeze = settings.squeeze if version.compresses and not why_uncompressed(arrival, settings) else None
    if not version.budgets or why_uncut(arrival, settings):
        return Form(squeeze)
    head_share = settings.budget.head_share if uses_head_share(arrival.tool) else 0.0
    return Form(squeeze, budget_on(arrival.route, settings), head_share)


def why_uncompressed(arrival: Arrival, settings: Settings) -> Message | None:
    """Why a message does not go to the compressor. None if it does, though that may still leave it whole."""
    if arrival.kind is Kind.ASSISTANT:
        if not settings.squeeze.compress_output:
            return say("compressing replies is off")
        if settings.is_live and not settings.live.shorten_replies:
            return say("live mode sends replies whole")
    elif arrival.kind is not Kind.TOOL_RESULT:
        return say("only tool results and replies are shortened")
    elif not settings.squeeze.compress_tool_results:
        return say("compressing tool results is off")
    elif arrival.is_expansion:
        return _ASKED_FOR
    elif arrival.waited and settings.is_live:
        # Live mode only sees results of its own run. TokenSqueezer acts before a result is logged.
        return _RESTARTED
    if settings.is_live and binds_thinking(arrival.route.model):
        return say("live mode can offer this model no tool to expand a marker")
    return None


def why_uncut(arrival: Arrival, settings: Settings) -> Message | None:
    """Why a message has no budget, or None if it has one."""
    if arrival.kind is not Kind.TOOL_RESULT:
        return say("only tool results are cut")
    # The live tool pages its results itself.
    if arrival.tool == LIVE_TOOL:
        return _ASKED_FOR
    if settings.budget.is_off:
        return say("every tool is set to be never cut")
    if is_excluded(arrival.tool, settings.budget.exclude):
        return say("this tool is set to be never cut")
    return _RESTARTED if arrival.waited else None


def budget_on(route: Route, settings: Settings) -> int:
    route = what_if_route(route, settings)
    return result_budget(route.window, route.reserved, settings.budget)


def what_if_route(route: Route, settings: Settings) -> Route:
    """The logged route under the what-if model. A cap that is below the request's `maxTokens` takes its place."""
    reserved = route.reserved if settings.model.reserved is None else settings.model.reserved
    if settings.model.reserved is None and settings.model.window and (reserved or 0) > settings.model.window:
        # No model reserves more than its window, so the logged figure cannot be that of the what-if model.
        reserved = settings.model.window // 4
    cap = settings.squeeze.output_token_cap
    if cap is not None and cap < (reserved or default_reply_limit(route.window)):
        reserved = cap
    return msgspec.structs.replace(route, window=settings.model.window or route.window, reserved=reserved)


def sent_schemas(history: History, settings: Settings, overhead: Overhead) -> list[list[ToolSchema]]:
    """The tools that are declared on each of the history's routes."""
    return [with_live_tools(logged, settings, overhead) for logged in history.schemas]


def with_live_tools(logged: list[ToolSchema], settings: Settings, overhead: Overhead) -> list[ToolSchema]:
    """The logged tools without those that are disabled, and with those that live mode adds."""
    added = tool_schemas(overhead.tools)
    disabled = {tool for row in settings.host.disable for tool in OPTIONAL_TOOL_ROWS[row]}
    left_out = disabled | {schema.name for schema in added}
    return [*(schema for schema in logged if schema.name not in left_out), *added]


def stays_pruned(history: History, units: Ints) -> Flags:
    """Which results are sent as dsh pruned them: all but those whose own form, of `units`, is shorter already."""
    return history.pruned & (units >= history.text_units)


class SentForm(NamedTuple):
    """The text of `event`, in `form`, stands for a message in requests `first` up to but not including `last`."""

    event: Event
    form: Form
    first: int
    last: int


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
    folds: Folds

    @property
    def history(self) -> History:
        return self.folds.history

    def sent_form(self, place: int) -> SentForm:
        message, last = self.history.messages[place], int(self.history.last[place])
        if self.as_logged[place]:
            return SentForm(message.event, WHOLE, message.first, last)
        return SentForm(message.origin, self.first_forms[self.measured.group_of[place]], message.first, last)

    def texts(self, place: int) -> list[str]:
        """Each text and reasoning block of a message, as it is sent."""
        event, form, *_ = self.sent_form(place)
        return [rewrite.text for rewrite in self.measured.forms.stages(self.history.session, event, form).sent]

    @cached_property
    def records(self) -> Sequence[SentRecord]:
        """All the records that this version sends, simulated or recorded, the earliest first."""
        history, logged = self.history, []
        for place in np.flatnonzero((history.source == Source.RECORDS) & (history.first < history.last)).tolist():
            message, text = history.messages[place], "".join(self.texts(place))
            kind, tokens = kind_of_record(history.session, message), int(self.sizes.tokens[place])
            logged.append(
                SentRecord(text, message.position, message.last_position, message.first, message.last, tokens, kind)
            )
        return logged or self.folds.records

    def records_of(self, item: Item) -> list[SentRecord]:
        """The records that stand for an item in turn. It is folded from the `first` request of the earliest."""
        return [record for record in self.records if record.position <= item.event.position <= record.last_position]


def kind_of_record(session: Session, record: SentMessage) -> RecordKind:
    if record.event.is_folded_result:
        return RecordKind.RESULT
    is_recall = record.position == record.last_position and session.events[record.position].kind is Kind.RECORD
    return RecordKind.RECALL if is_recall else RecordKind.STEPS
