"""Feeding a log to the folder. Live mode does so as the log grows, and a replay does the same from its start."""

from collections.abc import Callable, Iterator, Sequence

from dsh_engine.dsh.host import clamp_units_per_token
from dsh_engine.history.surface import Change, SentMessage
from dsh_engine.logs.model import NEWEST_FORMAT, Author, Event, Kind, Route
from dsh_engine.messages import InspectorError
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.fold.contents import Content
from dsh_engine.shorten.fold.folder import Fold, Moment, StepFolder
from dsh_engine.shorten.fold.room import Room

# Few providers keep a cache for longer.
_IDLE_MS = 3_600_000
_USUAL_MISS_FACTOR = 10.0
_DEAREST_MISS_FACTOR = 200.0
_REWRITES = (Kind.TOOL_RESULT, Kind.SYSTEM, Kind.IMAGE_OFFLOAD)


def users_prices() -> Prices:
    """Folding does not stop for a damaged file of prices. The window and `usage` report that."""
    try:
        return Prices.of_user()
    except InspectorError:
        return Prices()


class FoldWalk:
    """`describe` gives a message as it is sent. `fixed` gives what else a route's requests hold, such as its tools."""

    def __init__(
        self,
        settings: FoldSettings,
        prices: Prices,
        describe: Callable[[SentMessage], Content],
        fixed: Callable[[Route], Content],
    ) -> None:
        self.folder = StepFolder(settings, clamp_units_per_token(NEWEST_FORMAT))
        self._prices, self._describe, self._fixed = prices, describe, fixed
        self._last_request: Event | None = None

    def take(self, event: Event, changes: Sequence[Change]) -> None:
        """Any event but a record, which a replay ignores and live mode hands to the folder itself."""
        if event.ends_request:
            self._last_request = event
        for message, last_order in changes:
            content = self._describe(message)
            if message.order == event.position:
                self.folder.add(message.order, content)
            elif message.order == last_order and event.kind in _REWRITES:
                self.folder.rewrite(message.order, content)
            else:
                self.folder.summarise(message.order, last_order, content)

    def before_step(self, time: int, prompts: Sequence[Content], what_if: Callable[[Route], Route]) -> list[Fold]:
        """`prompts` are the user's messages that this step brings. Its model is not logged yet, so the last counts."""
        if (last := self._last_request) is None:
            return []
        rates, factor = self._prices.rates(last.route, last.time), _USUAL_MISS_FACTOR
        if rates and rates.write:
            factor = rates.write / max(rates.hit, rates.write / _DEAREST_MISS_FACTOR)
        coming = [self._fixed(last.route), *prompts]
        return self.folder.decide(Moment(Room.of(what_if(last.route)), coming, factor, time - last.time > _IDLE_MS))


def step_beginnings(events: Sequence[Event]) -> Iterator[tuple[int, list[Event]]]:
    """Where dsh asks its plugins before a step: the position of the next event, and the prompts that the step brings.

    dsh's own prunes and summaries come after that. Those that follow an overflow, or that the user asks for between
    turns, do not.
    """
    step, is_asked, is_retrying, ended_turn = (0, 0), False, False, None
    for event in events:
        starts_step = event.step > 0 and (event.turn, event.step) != step and event.replaces is None
        is_compaction = event.author is Author.PRUNER or (event.kind is Kind.SUMMARY and event.turn != ended_turn)
        if not is_asked and (starts_step or event.kind is Kind.RECORD or (is_compaction and not is_retrying)):
            is_asked = True
            yield event.position, list(_prompts_from(events, event.position))
        if starts_step:
            step, is_asked = (event.turn, event.step), False
        if event.ends_request:
            is_retrying = event.kind is Kind.FAILED_CALL
        elif event.kind in (Kind.TURN_END, Kind.RESUME):
            is_asked, is_retrying, ended_turn = False, False, event.turn


def _prompts_from(events: Sequence[Event], start: int) -> Iterator[Event]:
    for position in range(start, len(events)):
        if (event := events[position]).ends_request or event.kind in (Kind.TURN_END, Kind.RESUME):
            return
        if event.kind is Kind.USER:
            yield event
