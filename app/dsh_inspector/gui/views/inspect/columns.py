"""The columns of the conversation list."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QDateTime, QLocale, Qt

from dsh_engine.conversation.passages import PassageKind
from dsh_engine.conversation.weights import WEIGHED_VERSIONS
from dsh_engine.usage.spend import Spend
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import short_count, version_name
from dsh_inspector.gui.spending import spend_lines, spend_order, spend_text
from dsh_inspector.gui.views.inspect.figures import SENT, UNKNOWN, PassageCounts
from dsh_inspector.gui.views.inspect.labels import RowLabel
from dsh_inspector.gui.views.inspect.state import InspectState


class Column(IntEnum):
    """The table's columns, from left to right."""

    NUMBER = 0
    LABEL = 1
    ORIGINAL = 2
    BUDGETED = 3
    COMPRESSED = 4
    SENT = 5
    LOSSES = 6
    TIME = 7
    STEP_COST = 8
    COST = 9

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if self is Column.LABEL else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    @property
    def first_order(self) -> Qt.SortOrder:
        return Qt.SortOrder.AscendingOrder if self <= Column.LABEL else Qt.SortOrder.DescendingOrder


class ListColumn(NamedTuple):
    """How one column reads, sorts and is coloured.

    Each function takes a passage's place. `widest` is a text that must fit, and `about` explains the title.
    """

    title: str
    text: Callable[[int], str]
    sort_key: Callable[[int], Any]
    widest: str = ""
    colour: Callable[[int], str] | None = None
    tip: Callable[[int], str] | None = None
    about: str = ""


def list_columns(
    state: InspectState, figures: PassageCounts, label: Callable[[int], RowLabel]
) -> dict[Column, ListColumn]:
    def number(place: int) -> str:
        return str(state.passages[place].number or "")

    def words(place: int) -> str:
        return str(label(place))

    def tip(place: int) -> str:
        passage = state.passages[place]
        fold = tr("folded from request {request}", request=passage.folded_from)
        return f"{words(place)}\n{fold}" if passage.number and passage.folded_from else words(place)

    return {
        Column.NUMBER: ListColumn("#", number, lambda place: place, "0000", lambda _: colours().muted),
        Column.LABEL: ListColumn(tr("Conversation"), words, words, tip=tip),
        **{Column(Column.ORIGINAL + place): _size_column(figures, place) for place in range(len(WEIGHED_VERSIONS))},
        Column.SENT: _sent_column(figures),
        Column.LOSSES: ListColumn(tr("Losses"), lambda _: "", lambda _: 0),
        Column.TIME: _time_column(state),
        Column.STEP_COST: _step_cost_column(state),
        Column.COST: _cost_column(state),
    }


def _size_column(figures: PassageCounts, version: int) -> ListColumn:
    """The column of token counts for `WEIGHED_VERSIONS[version]`, of which the first is the original."""

    def count(place: int) -> int:
        return int(figures.counts[place, version])

    def text(place: int) -> str:
        if count(place) == UNKNOWN:
            return "…"
        is_unchanged = version > 0 and count(place) == figures.counts[place, 0]
        return "" if is_unchanged or not figures.counts[place, 0] else f"{count(place):,}"

    def colour(place: int) -> str:
        return colours().of(WEIGHED_VERSIONS[version]) if version else colours().text

    def tip(place: int) -> str:
        arguments = figures.weight(place).arguments
        values = {"call": arguments, "rest": count(place) - arguments}
        return tr("{call:,} tokens in the call, {rest:,} in the text", **values) if arguments > 0 else ""

    about = tr("Tokens left, where this shortens the text") if version else tr("Tokens of the text and the call")
    return ListColumn(version_name(WEIGHED_VERSIONS[version]), text, count, "000,000", colour, tip, about)


def _sent_column(figures: PassageCounts) -> ListColumn:
    def sent(place: int) -> int:
        return int(figures.counts[place, SENT])

    def text(place: int) -> str:
        if sent(place) == UNKNOWN:
            return "…"
        return short_count(sent(place)) if sent(place) else ""

    def tip(place: int) -> str:
        values = {"sent": sent(place), "requests": figures.weight(place).requests}
        return (
            tr("Requests that carried it: {requests:,}, for {sent:,} tokens in all", **values)
            if sent(place) > 0
            else ""
        )

    about = tr("Each request sends the whole conversation again. This is a text's share of all prompts, as billed.")
    return ListColumn(tr("Sent in all"), text, sent, tip=tip, about=about)


def _time_column(state: InspectState) -> ListColumn:
    def moment(place: int) -> QDateTime:
        return QDateTime.fromMSecsSinceEpoch(state.passages[place].event.time)

    return ListColumn(
        tr("Time"),
        lambda place: moment(place).toString("HH:mm:ss"),
        lambda place: place,
        "00:00:00",
        lambda _: colours().muted,
        lambda place: QLocale().toString(moment(place), QLocale.FormatType.LongFormat),
    )


def _step_cost_column(state: InspectState) -> ListColumn:
    def tip(place: int) -> str:
        costs = state.costs
        if costs is None or (request := costs.request_of(state.passages[place])) is None:
            return ""
        account = costs.account
        return tr(
            "Request {number}, recorded: {prompt:,} tokens sent, {cached:,} of them from the cache; {output:,} written",
            number=request + 1,
            prompt=int(account.prompt[request]),
            cached=int(account.cached[request]),
            output=int(account.output[request]),
        )

    return ListColumn(
        tr("Step cost"),
        lambda place: state.step_cost(state.passages[place]),
        lambda place: state.costs.amount_of(state.passages[place]) if state.costs else 0,
        "00.0 s wait",
        tip=tip,
        about=tr("What the step's request cost. Without a price: the wait for the reply, or the prompt's tokens."),
    )


def _cost_column(state: InspectState) -> ListColumn:
    def spend(place: int) -> Spend:
        passage = state.passages[place]
        is_known = passage.kind is PassageKind.TURN and passage.turn < len(state.spends)
        return state.spends[passage.turn] if is_known else Spend()

    return ListColumn(
        tr("Turn cost"),
        lambda place: spend_text(state.workspace.prices, spend(place)),
        lambda place: spend_order(spend(place)),
        "000k tokens",
        tip=lambda place: spend_lines(state.workspace.prices, spend(place)) if spend(place).tokens else "",
        about=tr("What the turn's requests cost as recorded, or their tokens where no price is known"),
    )
