"""Feeding a log to the folder. Live mode does so as the log grows, and a replay does the same from its start."""

from collections.abc import Callable, Iterator, Sequence

from dsh_engine.dsh.thinking import binds_thinking
from dsh_engine.history.folds import has_bound_thinking
from dsh_engine.history.surface import Change, SentMessage
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Author, Event, Kind, Position, Route
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.fold.contents import Content, without_reasoning
from dsh_engine.shorten.fold.dsh_config import DshConfig
from dsh_engine.shorten.fold.entries import ReadText
from dsh_engine.shorten.fold.folder import Decision, NextRequest, StepFolder
from dsh_engine.shorten.fold.room import Room, Size
from dsh_engine.shorten.plan import what_if_route
from dsh_engine.text.tokens import estimate_tokens

# What a provider reports beyond this many times our count is text that the log does not show.
_LARGEST_MISCOUNT = 1.2
_REWRITES = (Kind.TOOL_RESULT, Kind.SYSTEM, Kind.IMAGE_OFFLOAD)


class FoldWalk:
    """Tells the folder of a log's events, and asks it what to fold before each step.

    `describe` gives a message as it is sent. `fixed` gives what else a route's requests hold, such as its tools.
    """

    def __init__(
        self,
        session: Session,
        settings: Settings,
        prices: Prices,
        describe: Callable[[SentMessage], Content],
        fixed: Callable[[Route], Size],
    ) -> None:
        self._read: ReadText = lambda event: without_reasoning(event, session.texts(event))
        self._folder = StepFolder(settings.fold, prices, self._read)
        self.prompt = self._folder.prompt
        self._settings, self._describe, self._fixed = settings, describe, fixed
        self._last_request: Event | None = None
        self._last_time = 0
        # By position, the size of each message that the log's own requests carry.
        self._logged_tokens: dict[Position, int] = {}
        self._has_bound_thinking = False

    def take(self, event: Event, changes: Sequence[Change]) -> None:
        """Tell the folder of the next event and of what it changed.

        A record in the log only counts towards the log's size: a replay makes its own, and live mode adopts it.
        """
        if event.kind is Kind.ASSISTANT and event.ends_request:
            fixed = self._fixed(event.route)
            self._folder.note_request(event, fixed, self._last_time)
            self._has_bound_thinking |= has_bound_thinking(event)
            if event.usage and event.usage.prompt:
                counted = sum(self._logged_tokens.values()) + fixed.tokens
                self._folder.note_unseen(max(event.usage.prompt - round(counted * _LARGEST_MISCOUNT), 0))
        if event.ends_request:
            self._last_request = event
        self._last_time = event.time
        for message, last_position in changes:
            if last_position > message.position:
                replaced = range(message.position + 1, last_position + 1)
                self._logged_tokens = {at: size for at, size in self._logged_tokens.items() if at not in replaced}
            if event.kind is Kind.RECORD:
                self._logged_tokens[message.position] = estimate_tokens(self._read(event))
            else:
                self._tell_prompt(event, message, last_position)

    def _tell_prompt(self, event: Event, message: SentMessage, last_position: Position) -> None:
        content = self._describe(message)
        self._logged_tokens[message.position] = content.size.tokens
        if message.position == event.position:
            self.prompt.add(message.position, content)
        elif message.position == last_position and event.kind in _REWRITES:
            self.prompt.rewrite(message.position, content)
        else:
            self.prompt.summarise(message.position, last_position, content)

    def before_step(self, route: Route, config: DshConfig, time: int, prompts: Sequence[str]) -> Decision:
        """Decide what to fold before a step. `prompts` are the user's messages that the step brings.

        `route` has the model that is about to be called. Its tools are not logged yet, so those of the last request
        count.
        """
        if self._last_request is None or self._has_bound_thinking or binds_thinking(route.model):
            return Decision()
        room = Room.of(what_if_route(route, self._settings), config.headroom)
        fixed = self._fixed(self._last_request.route)
        prompt = "\n".join(prompts)
        self._folder.payback.has_long_cache = config.has_long_cache
        return self._folder.decide(
            NextRequest(route, time, room, fixed, prompt, Size.of_text(prompt) if prompt else Size())
        )


def step_beginnings(events: Sequence[Event]) -> Iterator[tuple[Position, list[Event]]]:
    """Find where dsh asks its plugins before a step. Yield the next event's position, and the step's prompts.

    dsh's own prunes and summaries come after that. Those that follow an overflow, or that the user asks for between
    turns, do not.
    """
    step, is_asked, is_retrying, ended_turn = (0, 0), False, False, None
    for event in events:
        starts_step = event.step > 0 and (event.turn, event.step) != step and event.replaces is None
        is_compaction = event.author is Author.PRUNER or (event.kind is Kind.SUMMARY and event.turn != ended_turn)
        is_sign = starts_step or event.kind in (Kind.RECORD, Kind.USER) or (is_compaction and not is_retrying)
        if is_sign and not is_asked:
            is_asked = True
            yield event.position, list(_prompts_from(events, event.position))
        if starts_step:
            step = event.turn, event.step
        if event.ends_request:
            is_asked, is_retrying = False, event.kind is Kind.FAILED_CALL
        elif event.kind in (Kind.TURN_END, Kind.RESUME):
            is_asked, is_retrying, ended_turn = False, False, event.turn


def _prompts_from(events: Sequence[Event], start: int) -> Iterator[Event]:
    for position in range(start, len(events)):
        if (event := events[position]).ends_request or event.kind in (Kind.TURN_END, Kind.RESUME):
            return
        if event.kind is Kind.USER:
            yield event
