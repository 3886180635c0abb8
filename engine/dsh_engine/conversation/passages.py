"""A session's events as the passages of a conversation, turn by turn."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from dsh_engine.history.folds import SentRecord
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Author, Call, Event, Kind

_EXCERPT_LENGTH = 300
# By the position of an event.
_RecordsAt = dict[int, tuple[SentRecord, ...]]


class PassageKind(Enum):
    # The head of a turn, with what the user asked before the first reply.
    TURN = auto()
    # What the user added while the model was at work.
    PROMPT = auto()
    REPLY = auto()
    # A call with its result.
    CALL = auto()
    # The system prompt, and what dsh adds.
    CONTEXT = auto()
    SUMMARY = auto()
    PRUNE = auto()
    # Old steps give way to records.
    FOLD = auto()
    # A failed request, or a turn that ended before its answer.
    FAILURE = auto()


class Passage(NamedTuple):
    """It stands at `event`, and holds the text of `messages`. `number` is its item's, or 0.

    `calls` are those whose arguments count here: a result's own, or those of a reply that got no result.
    `asker` is the reply that made them. `records` are those that a fold makes, or the first to stand for an item.
    """

    kind: PassageKind
    event: Event
    turn: int
    messages: tuple[Event, ...] = ()
    number: int = 0
    excerpt: str = ""
    calls: tuple[Call, ...] = ()
    asker: Event | None = None
    records: tuple[SentRecord, ...] = ()

    @property
    def identity(self) -> tuple[PassageKind, int]:
        return self.kind, self.event.position

    @property
    def content(self) -> Hashable:
        """It changes when the passage does, as its log grows or other settings fold it."""
        return self.identity, len(self.messages), len(self.calls), self.kind is PassageKind.FOLD and self.records

    @property
    def failed(self) -> bool:
        return self.kind is PassageKind.FAILURE or (self.kind is PassageKind.CALL and self.event.failed)

    @property
    def folded_from(self) -> int | None:
        """The number of the first request that carries its records."""
        return self.records[0].first + 1 if self.records else None

    def text(self, session: Session) -> str:
        if self.kind is PassageKind.FOLD:
            return BLOCK_SEPARATOR.join(record.text for record in self.records)
        if outcome := self.kind is PassageKind.FAILURE and self.event.outcome:
            return "\n".join(filter(None, (outcome.code or outcome.kind, outcome.message)))
        return BLOCK_SEPARATOR.join(text for message in self.messages for text in session.texts(message))


class Turn(NamedTuple):
    """`places` are those of its passages, its head first."""

    number: int
    places: range
    events: Sequence[Event]


_PLAIN_KINDS = {
    Kind.USER: PassageKind.PROMPT,
    Kind.SYSTEM: PassageKind.CONTEXT,
    Kind.HEADER_SYSTEM: PassageKind.CONTEXT,
    Kind.INJECTED: PassageKind.CONTEXT,
    Kind.SUMMARY: PassageKind.SUMMARY,
}


def unanswered_calls(session: Session, reply: Event) -> tuple[Call, ...]:
    """Those that are still running, or were stopped."""
    calls = [block.call for block in reply.blocks if block.call]
    for position in range(reply.position + 1, len(session.events)):
        event = session.events[position]
        if not calls or event.ends_request:
            break
        if event.is_item and (answered := event.call):
            same = [call for call in calls if call == answered] or [call for call in calls if call.id == answered.id]
            if same:
                calls.remove(same[0])
    return tuple(calls)


def has_words(event: Event) -> bool:
    return any(block.length for block in event.text_blocks)


class Conversation:
    """A reply that only calls tools has no passage: its calls stand with their results.

    With an `earlier` conversation of the same log, only the texts since then are read. `records` are a plan's.
    """

    def __init__(
        self, session: Session, earlier: "Conversation | None" = None, records: Sequence[SentRecord] = ()
    ) -> None:
        self.session = session
        self.passages: list[Passage] = []
        self.turns: list[Turn] = []
        self._excerpts: dict[int, str] = dict(earlier._excerpts) if earlier and earlier.is_of(session) else {}
        self._folds, self._first_records = _place_records(session, records)
        spoken = (event for event in session.own_events if event.kind is not Kind.RESUME)
        for number, events in groupby(spoken, lambda event: max(event.turn, 1)):
            self._add_turn(number, list(events))
        self._place_by_position = {
            event.position: place
            for place, passage in reversed(list(enumerate(self.passages)))
            for event in (*passage.messages, passage.asker)
            if event and passage.kind is not PassageKind.PRUNE
        }

    def place_of(self, event: Event) -> int | None:
        """The passage that holds a message; for a reply that only calls tools, that of its first result."""
        return self._place_by_position.get(event.position)

    def find(self, passage: Passage) -> int | None:
        """The place of a passage, also of one from an earlier conversation of the same log."""
        places = self.turns[passage.turn].places if passage.turn < len(self.turns) else ()
        return next((place for place in places if self.passages[place].identity == passage.identity), None)

    def places_in(self, earlier: "Conversation | None") -> list[int]:
        """For each passage, where an earlier conversation had the same text and calls, or else -1."""
        if earlier is None or not earlier.is_of(self.session):
            return [-1] * len(self.passages)
        known = {passage.content: place for place, passage in enumerate(earlier.passages)}
        return [known.get(passage.content, -1) for passage in self.passages]

    def is_of(self, session: Session | None) -> bool:
        """Whether it is of the same log, of which either may hold more."""
        return session is not None and session.entry.log == self.session.entry.log

    def _add_turn(self, number: int, events: list[Event]) -> None:
        first_reply = next((event.position for event in events if event.ends_request), len(self.session.events))
        asked = tuple(event for event in events if event.kind is Kind.USER and event.position < first_reply)
        start, excerpt = len(self.passages), " · ".join(map(self._excerpt, asked))
        self.passages.append(Passage(PassageKind.TURN, events[0], len(self.turns), asked, excerpt=excerpt))
        heading = {event.position for event in asked}
        for passage in self._passages([event for event in events if event.position not in heading]):
            if passage.kind is PassageKind.PRUNE and (last := self.passages[-1]).kind is PassageKind.PRUNE:
                self.passages[-1] = last._replace(messages=(*last.messages, *passage.messages))
            else:
                self.passages.append(passage)
        self.turns.append(Turn(number, range(start, len(self.passages)), events))

    def _passages(self, events: list[Event]) -> Iterator[Passage]:
        turn, asker, failure = len(self.turns), None, None
        for event in events:
            number, records = self.session.number_of(event) or 0, self._first_records.get(event.position, ())
            if made := self._folds.get(event.position):
                yield Passage(PassageKind.FOLD, event, turn, excerpt=self._numbers_in(made), records=made)
            if event.is_item and event.call:
                yield Passage(PassageKind.CALL, event, turn, (event,), number, "", (event.call,), asker, records)
            elif event.is_item:
                asker, failure, waiting = event, None, unanswered_calls(self.session, event)
                if waiting or has_words(event) or not any(block.call for block in event.blocks):
                    excerpt = self._excerpt(event)
                    yield Passage(PassageKind.REPLY, event, turn, (event,), number, excerpt, waiting, event, records)
            elif event.author is Author.PRUNER:
                yield Passage(PassageKind.PRUNE, event, turn, (event,))
            elif event.kind in _PLAIN_KINDS and event.blocks:
                yield Passage(_PLAIN_KINDS[event.kind], event, turn, (event,), excerpt=self._excerpt(event))
            # A turn that a failed request ended repeats that failure.
            elif event.kind is Kind.FAILED_CALL or (_ends_early(event) and event.outcome != failure):
                failure = event.outcome
                yield Passage(PassageKind.FAILURE, event, turn)

    def _numbers_in(self, records: Sequence[SentRecord]) -> str:
        """The items that records stand for, as in "#3–12, #15–16"."""
        items, ranges = self.session.items, []
        for record in records:
            first = bisect_left(items, record.order, key=_position) + 1
            if first <= (last := bisect_right(items, record.last_order, key=_position)):
                ranges.append(f"#{first}–{last}")
        return ", ".join(ranges)

    def _excerpt(self, event: Event) -> str:
        """The start of the answer, or else of the reasoning."""
        if event.position not in self._excerpts:
            texts = zip(event.text_blocks, self.session.texts(event), strict=True)
            best = sorted((block.type != "text", place, text) for place, (block, text) in enumerate(texts))
            text = next((text for *_, text in best if text.strip()), "")
            self._excerpts[event.position] = " ".join(text.lstrip()[:_EXCERPT_LENGTH].split())
        return self._excerpts[event.position]


def _place_records(session: Session, records: Sequence[SentRecord]) -> tuple[_RecordsAt, _RecordsAt]:
    """The records that each request is the first to carry, and the first that stands for each message."""
    requests = [event.position for event in session.own_events if event.ends_request] if records else []
    made: _RecordsAt = {}
    firsts: _RecordsAt = {}
    for record in reversed(records):
        if record.first < len(requests):
            made[requests[record.first]] = (record, *made.get(requests[record.first], ()))
            firsts.update(dict.fromkeys(range(record.order, record.last_order + 1), (record,)))
    return made, firsts


def _position(item: Item) -> int:
    return item.event.position


def _ends_early(event: Event) -> bool:
    return event.kind is Kind.TURN_END and event.outcome is not None and event.outcome.kind not in ("completed", "")
