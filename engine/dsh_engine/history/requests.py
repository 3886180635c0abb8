"""All about a session's requests that no setting changes. It is built from the index's facts and reads no text."""

import math
from collections.abc import Iterator
from copy import copy
from enum import IntEnum
from functools import cached_property

import numpy as np

from dsh_engine.dsh.host import CLAMP_MARGIN, clamp_units_per_token, compaction_threshold, default_reply_limit
from dsh_engine.history import wire
from dsh_engine.history.arrays import Flags, Floats, Ints, flags, ints, numbered
from dsh_engine.history.refusals import OVERFLOW_CODE
from dsh_engine.history.server import Metered, ServerEvidence
from dsh_engine.history.surface import Change, SentMessage, Surface, walk_surface
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Author, Event, Kind, Usage
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN, utf16_length

_CLAMPING_CLIENT = "pi-ai"
_OWN_CLIENT_PROVIDER = "deepseek-official"


class Source(IntEnum):
    """Where a part of a prompt comes from, in the order of the stack."""

    SYSTEM = 0
    SCHEMAS = 1
    USER = 2
    INJECTED = 3
    ANSWERS = 4
    REASONING = 5
    CALLS = 6
    RESULTS = 7
    RECORDS = 8


_SOURCES = {
    Kind.SYSTEM: Source.SYSTEM,
    Kind.HEADER_SYSTEM: Source.SYSTEM,
    Kind.USER: Source.USER,
    Kind.INJECTED: Source.INJECTED,
    Kind.SUMMARY: Source.INJECTED,
    Kind.RECORD: Source.RECORDS,
    Kind.ASSISTANT: Source.ANSWERS,
    Kind.TOOL_RESULT: Source.RESULTS,
}


def text_units(event: Event) -> int:
    return sum(block.length + block.astral for block in event.blocks)


class History:
    """A session as its requests and the messages that they carried.

    Arrays have one entry for each of `messages`, or for each of `requests`. A figure that is not known is 0.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.messages, self.requests = walk_surface(session.events, session.summary.inherited_events)
        self.units_per_token = clamp_units_per_token(session.summary.version)
        self._describe_requests()
        self._describe_messages()
        self.metered = self._meter()
        self.server = ServerEvidence(self.requests, self.reported, self.cut_off, self.metered)
        self.overflowed = self.server.overflow > 0
        self.implied_headroom = self._imply_headroom()

    def _describe_requests(self) -> None:
        requests, session = self.requests, self.session
        self.routes, self.route_of = numbered(request.route for request in requests)
        self.schemas = [wire.tool_schemas(session.tool_schemas(route)) for route in self.routes]
        self.models, model_of_route = numbered((route.provider, route.model) for route in self.routes)
        self.model_of = model_of_route[self.route_of]
        clients = {request.route.provider: request.source for request in requests if request.source}
        self.clamping_routes = [_clamps(route.provider, clients.get(route.provider)) for route in self.routes]
        usages = self.usages = [request.usage or Usage() for request in requests]
        self.reported = ints(usage.prompt for usage in usages)
        self.cached = ints(usage.cached for usage in usages)
        self.generated = ints(
            usage.output or _reply_units(request) // UNITS_PER_HOST_TOKEN
            for request, usage in zip(requests, usages, strict=True)
        )
        self.answered = flags(request.kind is Kind.ASSISTANT for request in requests)
        self._positions = ints(request.position for request in requests)
        self.cut_off = np.zeros(len(requests), np.bool_)
        for event in session.own_events:
            is_cut_off = event.kind is Kind.TURN_END and event.outcome and event.outcome.kind == "max-tokens"
            if is_cut_off and (last := self.last_request_of_turn(event)) is not None:
                self.cut_off[last] = True

    def _describe_messages(self) -> None:
        messages = self.messages
        self.first, self.last = ints(one.first for one in messages), ints(one.last for one in messages)
        self.source = ints(_SOURCES[one.event.kind] for one in messages)
        unfolded_last = ints(one.unfolded_last for one in messages)
        self.unfolded_last = np.where(self.source == Source.RECORDS, self.first, unfolded_last)
        self.pruned = flags(one.is_pruned for one in messages)
        self.text_units = ints(text_units(one.event) for one in messages)
        self.call_units = ints(map(utf16_length, self.call_texts()))
        self.image_units = ints(wire.image_units(one, self.session.entry.key) for one in messages)
        self._other_units = self.image_units + self.call_units
        prompts = np.where(self.source == Source.SYSTEM, self.clamp_tokens(self.text_units), 0)
        self.system_estimate: Ints = self.per_request(prompts).astype(np.int64)
        places = {model: place for place, model in enumerate(self.models)}
        self.author_model = ints(places.get((one.event.route.provider, one.event.route.model), -1) for one in messages)

    def _meter(self) -> Metered:
        """Count each request as dsh does."""
        schemas = ints(map(wire.tool_list_units, self.schemas))[self.route_of]
        units = self.per_request(self.text_units + self._other_units) + schemas
        inputs = self.per_request(np.where(self.source == Source.ANSWERS, 0, self.text_units)) + schemas
        asked = ints(route.reserved or default_reply_limit(route.window) for route in self.routes)[self.route_of]
        windows = ints(route.window or 0 for route in self.routes)
        window = np.where(flags(self.clamping_routes), windows, 0)[self.route_of]
        # A client that clamps asks for no more than the prompt and its margin leave of the window.
        room = np.where(window > 0, window - CLAMP_MARGIN - units / self.units_per_token, asked)
        counts = (units / UNITS_PER_HOST_TOKEN, inputs / UNITS_PER_HOST_TOKEN, np.clip(room, 1, asked))
        return Metered(*(count.astype(np.int64) for count in counts))

    def _imply_headroom(self) -> int | None:
        """Infer `headroomTokens`, which a log does not name.

        Compaction where the default forbids it shows that it was lowered.
        """
        ended_turn = None
        for event in self.session.own_events:
            if event.kind is Kind.TURN_END:
                ended_turn = event.turn
            is_compaction = event.author is Author.PRUNER or (event.kind is Kind.SUMMARY and event.turn != ended_turn)
            if not is_compaction or not (after := self.request_after(event)):
                continue
            if (error := self.requests[after - 1].outcome) and error.code == OVERFLOW_CODE:
                continue
            route = self.requests[after - 1].route
            window, reserved = route.window or 0, route.reserved or 0
            if window and compaction_threshold(self.session.summary.version, window, reserved) is None:
                passed = (self.route_of == self.route_of[after - 1]) & self.answered
                largest = np.where(self.reported > 0, self.reported, self.metered.whole)[passed].max(initial=0)
                return max(window - reserved - int(largest), 1)
        return None

    def call_texts(self) -> Iterator[str]:
        """For each message, its calls as they are sent."""
        for message in self.messages:
            yield "".join(wire.call_text(block.call) for block in message.event.blocks if block.call)

    @cached_property
    def changes(self) -> list[list[Change]]:
        """What each event did to the surface."""
        return list(map(Surface(self.session.summary.inherited_events).take, self.session.events))

    def ending_at(self, last: Ints) -> "History":
        """The same session, with each message sent up to another request."""
        if np.array_equal(last, self.last):
            return self
        other = copy(self)
        other.last = last
        return other

    def request_after(self, event: Event) -> int:
        """The first request that came after an event, or the number of requests if none did."""
        return int(self._positions.searchsorted(event.position, "right"))

    def last_request_of_turn(self, turn_end: Event) -> int | None:
        last = self.request_after(turn_end) - 1
        return last if last >= 0 and self.requests[last].turn == turn_end.turn else None

    @property
    def has_cache(self) -> Flags:
        """Whether each request's model reports any use of a cache in the whole session."""
        return np.isin(self.model_of, self.model_of[flags(usage.cached or usage.written for usage in self.usages)])

    def carried_by(self, request: int) -> list[int]:
        """The places in `messages` of what a request held, in its order."""
        places: list[int] = np.flatnonzero((self.first <= request) & (request < self.last)).tolist()
        return sorted(places, key=lambda place: self.messages[place].position)

    def places_of(self, origin: Event) -> list[int]:
        """The places in `messages` of a message and of what replaced it, the earliest first."""
        return self._places.get(origin.position, [])

    def place_at(self, origin: Event, request: int) -> int | None:
        """The place of the form in which a request carried a message, if it did."""
        return next((one for one in self.places_of(origin) if self.first[one] <= request < self.last[one]), None)

    @cached_property
    def _places(self) -> dict[int, list[int]]:
        places: dict[int, list[int]] = {}
        for place, message in enumerate(self.messages):
            places.setdefault(message.origin.position, []).append(place)
        return places

    def message_model(self, message: SentMessage) -> str:
        """The model whose counter counts a message. A prompt is logged before the model is."""
        event = message.origin if message.origin.number_in_log else self.requests[message.first]
        return event.route.model

    def per_request(self, values: Floats | Ints) -> Floats:
        """For each request, the sum of the values of the messages that it carried. `values` may have many rows."""
        rows, length = math.prod(values.shape[:-1]), len(self.requests) + 1
        first, last = self.first, self.last
        if rows > 1:
            # The rows are laid end to end, so each adds up in the same order as alone, and rounds alike.
            offsets = np.arange(0, rows * length, length)[:, None]
            first, last = (first + offsets).ravel(), (last + offsets).ravel()
        changes = np.bincount(first, values.ravel(), rows * length) - np.bincount(last, values.ravel(), rows * length)
        return np.asarray(changes.reshape(*values.shape[:-1], length).cumsum(axis=-1)[..., :-1], np.float64)

    def reasoning_per_request(self, values: Floats | Ints) -> Floats:
        """Like `per_request`, for reasoning, which is sent only to the model that wrote it."""
        total = np.zeros(len(self.requests))
        for model in range(len(self.models)):
            total += self.per_request(values * (self.author_model == model)) * (self.model_of == model)
        return total

    def clamp_tokens(self, units: Ints) -> Ints:
        """What the clamp takes each message to cost, given the length of its text."""
        whole = units + self._other_units
        whole[(whole == 0) & (self.source == Source.RESULTS)] = len(wire.EMPTY_RESULT)
        return np.ceil(whole / self.units_per_token).astype(np.int64)


def _clamps(provider: str, client: str | None) -> bool:
    """Whether a provider's client lowers the reply limit to fit the window.

    Before its first reply a provider's client is not logged; all but dsh's own provider use pi-ai.
    """
    return client == _CLAMPING_CLIENT if client else provider != _OWN_CLIENT_PROVIDER


def _reply_units(event: Event) -> int:
    return text_units(event) + sum(len(block.call.name + block.call.arguments) for block in event.blocks if block.call)
