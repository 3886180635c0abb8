"""Which messages each request carried, found by walking a log's events once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

import msgspec

from dsh_engine.logs.content import field_of
from dsh_engine.logs.model import Author, Event, Kind, Position, Seq

_MESSAGES = (Kind.SYSTEM, Kind.USER, Kind.INJECTED, Kind.SUMMARY, Kind.RECORD, Kind.ASSISTANT, Kind.TOOL_RESULT)
_LEFT_OUT_IF_EMPTY = (Kind.SYSTEM, Kind.HEADER_SYSTEM, Kind.INJECTED, Kind.ASSISTANT)
_position = attrgetter("position")
# Where the system prompt of a request header stands.
_BEFORE_ALL = Position(-1)


@dataclass(slots=True, eq=False)
class SentMessage:
    """One form of a message, sent in requests `first` up to but not including `last`.

    A request lists its messages by `position`, which is that of the first event that each stands for. `origin` is the
    event that was appended, where `event` replaced it. A record `covers` the messages up to `last_position`. Had
    nothing been folded, a message would have been sent up to `unfolded_last`.
    """

    event: Event
    origin: Event
    position: Position
    last_position: Position
    first: int = 0
    last: int = 0
    unfolded_last: int = 0
    covers: Sequence["SentMessage"] = ()
    is_pruned: bool = False
    offloaded_images: frozenset[int] = frozenset()


class Change(NamedTuple):
    """A change to the surface: `message` replaces all from its own position to `last_position`."""

    message: SentMessage
    last_position: Position


def waits_over_restart(events: Sequence[Event], result: Event) -> bool:
    """Whether dsh was restarted before a request or a plugin had dealt with this result."""
    for position in range(result.position + 1, len(events)):
        later = events[position]
        if later.kind is Kind.RESUME:
            return True
        if later.ends_request or later.author in (Author.BUDGET, Author.LIVE):
            break
    return False


class Surface:
    """The list of messages that the next request will carry, kept up to date event by event.

    `requests` holds the reply or failure that ended each model call; a fork's inherited ones are left out.
    """

    def __init__(self, inherited: int = 0) -> None:
        self.requests: list[Event] = []
        self._inherited = inherited
        self._all: list[SentMessage] = []
        self._current: list[SentMessage] = []
        self._by_seq: dict[Seq, SentMessage] = {}

    def take(self, event: Event) -> list[Change]:
        """Apply the next event, and give what it changed."""
        if event.ends_request and event.position >= self._inherited:
            self.requests.append(event)
        if event.kind is Kind.HEADER_SYSTEM:
            has_one = bool(self._current) and self._current[0].position < 0
            return [self._put(0, 1 if has_one else 0, SentMessage(event, event, _BEFORE_ALL, _BEFORE_ALL))]
        if event.kind is Kind.IMAGE_OFFLOAD:
            return list(self._offload(event))
        return self._place(event) if event.kind in _MESSAGES else []

    def finish(self) -> list[SentMessage]:
        """Every form that a request carried, or would have carried had it not been folded."""
        for message in self._current:
            message.last = message.unfolded_last = len(self.requests)
        for message in reversed(self._all):
            for covered in message.covers:
                covered.unfolded_last = message.unfolded_last
        return [
            one
            for one in self._all
            if one.first < one.unfolded_last and (one.event.blocks or one.event.kind not in _LEFT_OUT_IF_EMPTY)
        ]

    def seqs_between(self, first_position: Position, last_position: Position) -> list[Seq]:
        start = bisect_left(self._current, first_position, key=_position)
        end = bisect_right(self._current, last_position, key=_position)
        return [message.event.seq for message in self._current[start:end]]

    def _place(self, event: Event) -> list[Change]:
        start, end = map(self._find, event.replaces) if event.replaces else (None, None)
        if start is None or end is None or start > end:
            # In a damaged log a result may replace one that is gone; it must not count twice.
            if event.kind in (Kind.TOOL_RESULT, Kind.RECORD) and event.replaces:
                return []
            new = SentMessage(event, event, event.position, event.position)
            return [self._put(len(self._current), len(self._current), new)]
        old = self._current[start : end + 1]
        if event.kind is Kind.TOOL_RESULT and old[0].origin.kind is Kind.TOOL_RESULT:
            new = replace(old[0], event=event, is_pruned=old[0].is_pruned or event.author is Author.PRUNER)
        else:
            new = SentMessage(event, event, old[0].position, old[-1].last_position)
            new.covers = old if event.kind is Kind.RECORD else ()
        return [self._put(start, end + 1, new)]

    def _offload(self, event: Event) -> Iterator[Change]:
        targets = msgspec.json.decode(event.tag or "[]")
        if not isinstance(targets, list):
            return
        for target in targets:
            seq, images = field_of(target, "seq"), field_of(target, "imageIndexes")
            if isinstance(seq, int) and isinstance(images, list) and (place := self._find(Seq(seq))) is not None:
                old = self._current[place]
                offloaded = old.offloaded_images | {image for image in images if isinstance(image, int)}
                yield self._put(place, place + 1, replace(old, offloaded_images=offloaded))

    def _find(self, seq: Seq) -> int | None:
        """The place on the surface of the message with this seq, if it is still there."""
        if (message := self._by_seq.get(seq)) is None:
            return None
        place = bisect_left(self._current, message.position, key=_position)
        return place if self._current[place : place + 1] == [message] else None

    def _put(self, start: int, end: int, message: SentMessage) -> Change:
        message.first, last_position = len(self.requests), message.last_position
        for old in self._current[start:end]:
            old.last = old.unfolded_last = message.first
            last_position = max(last_position, old.last_position)
        self._current[start:end] = [message]
        self._all.append(message)
        if message.position >= 0:
            self._by_seq[message.event.seq] = message
        return Change(message, last_position)


def walk_surface(events: Sequence[Event], inherited: int) -> tuple[list[SentMessage], list[Event]]:
    """The messages and the requests of a whole log."""
    surface = Surface(inherited)
    for event in events:
        surface.take(event)
    return surface.finish(), surface.requests
