"""Which messages each request carried, found by walking a log's events once."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from dsh_engine.logs.content import field_of
from dsh_engine.logs.model import Author, Event, Kind

_MESSAGES = (Kind.SYSTEM, Kind.USER, Kind.INJECTED, Kind.SUMMARY, Kind.ASSISTANT, Kind.TOOL_RESULT)
_LEFT_OUT_IF_EMPTY = (Kind.SYSTEM, Kind.HEADER_SYSTEM, Kind.INJECTED, Kind.ASSISTANT)


@dataclass(slots=True, eq=False)
class SentMessage:
    """One form of a message, sent in requests `first` up to but not including `last`. Each lists them by `order`.

    `origin` is the event that was appended, where `event` replaced it.
    """

    event: Event
    origin: Event
    order: int
    first: int = 0
    last: int = 0
    is_pruned: bool = False
    offloaded_images: frozenset[int] = frozenset()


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
    """`requests` holds the reply or failure that ended each model call; a fork's inherited ones are left out."""

    def __init__(self, events: Sequence[Event], inherited: int) -> None:
        self.requests: list[Event] = []
        self._all: list[SentMessage] = []
        self._current: list[SentMessage] = []
        self._by_seq: dict[int, SentMessage] = {}
        for event in events:
            if event.ends_request and event.position >= inherited:
                self.requests.append(event)
            self._take(event)
        for message in self._current:
            message.last = len(self.requests)
        self.messages = [
            one
            for one in self._all
            if one.first < one.last and (one.event.blocks or one.event.kind not in _LEFT_OUT_IF_EMPTY)
        ]

    def _take(self, event: Event) -> None:
        if event.kind is Kind.HEADER_SYSTEM:
            has_one = bool(self._current) and self._current[0].order < 0
            self._put(0, int(has_one), SentMessage(event, event, -1))
        elif event.kind in _MESSAGES:
            self._place(event)
        elif event.kind is Kind.IMAGE_OFFLOAD:
            self._offload(event)

    def _place(self, event: Event) -> None:
        start, end = (self._find(seq) for seq in event.replaces or (-1, -1))
        if start is not None and end is not None and start <= end:
            old = self._current[start]
            if event.kind is not Kind.TOOL_RESULT or old.origin.kind is not Kind.TOOL_RESULT:
                self._put(start, end + 1, SentMessage(event, event, old.order))
            else:
                is_pruned = old.is_pruned or event.author is Author.PRUNER
                self._put(start, end + 1, replace(old, event=event, is_pruned=is_pruned))
        # In a damaged log a result may replace one that is gone; it must not count twice.
        elif event.kind is not Kind.TOOL_RESULT or event.replaces is None:
            self._put(len(self._current), len(self._current), SentMessage(event, event, event.position))

    def _offload(self, event: Event) -> None:
        targets = msgspec.json.decode(event.tag or "[]")
        for target in targets if isinstance(targets, list) else ():
            seq, images = field_of(target, "seq"), field_of(target, "imageIndexes")
            if isinstance(seq, int) and isinstance(images, list) and (place := self._find(seq)) is not None:
                old = self._current[place]
                offloaded = old.offloaded_images | {image for image in images if isinstance(image, int)}
                self._put(place, place + 1, replace(old, offloaded_images=offloaded))

    def _find(self, seq: int) -> int | None:
        if (message := self._by_seq.get(seq)) is None:
            return None
        place = bisect_left(self._current, message.order, key=lambda one: one.order)
        return place if self._current[place : place + 1] == [message] else None

    def _put(self, start: int, end: int, message: SentMessage) -> None:
        message.first = len(self.requests)
        for old in self._current[start:end]:
            old.last = message.first
        self._current[start:end] = [message]
        self._all.append(message)
        if message.order >= 0:
            self._by_seq[message.event.seq] = message
