"""A session's events as the passages of a conversation, turn by turn."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import msgspec
import numpy as np

from dsh_engine.dsh.host import GOOD_ENDINGS
from dsh_engine.history.arrays import Ints
from dsh_engine.history.folds import SentRecord
from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Author, Call, Event, Kind, Position

_EXCERPT_LENGTH = 300
_position = attrgetter("event.position")
# These add to a turn, and never begin one.
_BACKGROUND_SOURCES = (
    *("runtime-context", "@deepseek-ai/dsh-system-prompt", "model-selection", "skill-catalog"),
    *("agent-instructions", "instruction-hint", Author.LIVE),
)
# By the position of an event.
_RecordsAt = dict[int, tuple[SentRecord, ...]]


class PassageKind(Enum):
    """What a row of the conversation shows."""

    # The head of a turn, with what the user asked before the first reply, or else the message that began it.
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


class Passage(msgspec.Struct, frozen=True, gc=False):
    """One row of the conversation: a prompt, a reply, a call with its result, or something that dsh did.

    It stands at `event`, and holds the text of `messages`. `number` is its item's, or 0.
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
        """A key that changes when the passage does, as its log grows or other settings fold it."""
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
        if self.kind is PassageKind.FAILURE and (outcome := self.event.outcome):
            return "\n".join(filter(None, (outcome.code or outcome.kind, outcome.message)))
        return BLOCK_SEPARATOR.join(text for message in self.messages for text in session.texts(message))


class Turn(NamedTuple):
    """A prompt and all that followed it.

    `places` are those of its passages, its head first, and `positions` those of its events.
    """

    number: int
    places: range
    positions: range


_PLAIN_KINDS = {
    Kind.USER: PassageKind.PROMPT,
    Kind.SYSTEM: PassageKind.CONTEXT,
    Kind.HEADER_SYSTEM: PassageKind.CONTEXT,
    Kind.INJECTED: PassageKind.CONTEXT,
    Kind.SUMMARY: PassageKind.SUMMARY,
}


def unanswered_calls(session: Session, reply: Event) -> tuple[Call, ...]:
    """A reply's calls that have no result: they are still running, or were stopped."""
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


def has_answer(event: Event) -> bool:
    """Whether it has words besides its reasoning."""
    return any(block.type == "text" and block.length for block in event.blocks)


class _Resumption(NamedTuple):
    """The last reply, and how many passages and turns lie before it. Nothing that is logged later changes those."""

    position: Position
    passages: int
    turns: int


class Conversation:
    """A session as turns and passages.

    A reply that only calls tools has no passage: its calls stand with their results. `records` are a plan's.
    With an `earlier` conversation of the same log, only what came since its last reply is gone through.
    """

    def __init__(
        self, session: Session, earlier: "Conversation | None" = None, records: Sequence[SentRecord] = ()
    ) -> None:
        self.session, self._records = session, records
        self.passages: list[Passage] = []
        self.turns: list[Turn] = []
        self.models: dict[str, None] = {}
        self._excerpts: dict[int, str] = {}
        self._places: dict[int, int] = {}
        self._resumption = _Resumption(Position(session.summary.inherited_events), 0, 0)
        self._folds, self._first_records = _place_records(session, records)
        if earlier and earlier.is_of(session):
            self._take_over(earlier)
        spoken = [event for event in session.events[self._resumption.position :] if event.kind is not Kind.RESUME]
        for number, numbered in groupby(_with_turns(spoken), itemgetter(0)):
            self._add_turn(number, [event for _, event in numbered])

    def _take_over(self, earlier: "Conversation") -> None:
        self._excerpts = earlier._excerpts.copy()
        is_same_start = earlier.session.summary.inherited_events == self.session.summary.inherited_events
        has_only_grown = len(earlier.session.events) <= len(self.session.events)
        if is_same_start and has_only_grown and earlier._records is self._records:
            self._resumption = earlier._resumption
            position, passages, turns = self._resumption
            self.passages, self.turns = earlier.passages[:passages], earlier.turns[:turns]
            self.models, self._places = earlier.models.copy(), earlier._places.copy()
            for later in range(position, len(earlier.session.events)):
                self._places.pop(later, None)

    def place_of(self, event: Event) -> int | None:
        """The passage that holds a message; for a reply that only calls tools, that of its first result."""
        return self._places.get(event.position)

    def place_from(self, position: Position) -> int:
        """The first passage that stands at the event with this position or after it, or else the last."""
        return min(bisect_left(self.passages, position, key=_position), len(self.passages) - 1)

    def find(self, passage: Passage) -> int | None:
        """The place of a passage, also of one from an earlier conversation of the same log."""
        places = self.turns[passage.turn].places if passage.turn < len(self.turns) else ()
        return next((place for place in places if self.passages[place].identity == passage.identity), None)

    def places_in(self, earlier: "Conversation | None") -> Ints:
        """For each passage, where an earlier conversation had the same text and calls, or else -1."""
        places = np.full(len(self.passages), -1, np.int64)
        if earlier and earlier.is_of(self.session):
            own, old = self.passages, earlier.passages
            # The passages that were taken over are the very same objects, and they all come first.
            taken_over = bisect_left(range(min(len(own), len(old))), True, key=lambda at: own[at] is not old[at])
            known = {passage.content: place for place, passage in enumerate(old[taken_over:], taken_over)}
            places[:taken_over] = np.arange(taken_over)
            if known:
                places[taken_over:] = [known.get(passage.content, -1) for passage in own[taken_over:]]
        return places

    def is_of(self, session: Session | None) -> bool:
        """Whether it is of the same log, of which either may hold more."""
        return session is not None and session.entry.log == self.session.entry.log

    def _add_turn(self, number: int, events: list[Event]) -> None:
        end = events[-1].position + 1
        if self.turns and self.turns[-1].number == number:
            _, places, positions = self.turns.pop()
            start, begun = places.start, positions.start
        else:
            start, begun = len(self.passages), events[0].position
            first_reply = next((event.position for event in events if event.ends_request), end)
            asked = _opening_messages([event for event in events if event.position < first_reply])
            excerpt = " · ".join(map(self._excerpt, asked))
            self._add(Passage(PassageKind.TURN, events[0], len(self.turns), asked, excerpt=excerpt))
            events = [event for event in events if event.position >= first_reply or event not in asked]
        for passage in self._passages(events):
            self._add(passage)
        self.turns.append(Turn(number, range(start, len(self.passages)), range(begun, end)))

    def _add(self, passage: Passage) -> None:
        if passage.kind is not PassageKind.PRUNE:
            for event in filter(None, (*passage.messages, passage.asker)):
                self._places.setdefault(event.position, len(self.passages))
        elif self.passages[-1].kind is PassageKind.PRUNE:
            last = self.passages.pop()
            passage = msgspec.structs.replace(last, messages=(*last.messages, *passage.messages))
        self.passages.append(passage)

    def _passages(self, events: list[Event]) -> Iterator[Passage]:
        turn, asker, failure = len(self.turns), None, None
        for event in events:
            number, records = self.session.number_of(event) or 0, self._first_records.get(event.position, ())
            if event.is_item and event.kind is Kind.ASSISTANT:
                self._resumption = _Resumption(event.position, len(self.passages), turn + 1)
                self.models[event.route.model] = None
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
        items, numbers = self.session.items, set[int]()
        for record in records:
            first = bisect_left(items, record.position, key=_position) + 1
            numbers.update(range(first, bisect_right(items, record.last_position, key=_position) + 1))
        firsts = sorted(number for number in numbers if number - 1 not in numbers)
        lasts = sorted(number for number in numbers if number + 1 not in numbers)
        return ", ".join(
            f"#{first}" if first == last else f"#{first}–{last}" for first, last in zip(firsts, lasts, strict=True)
        )

    def _excerpt(self, event: Event) -> str:
        """The start of the answer, or else of the reasoning."""
        if event.position not in self._excerpts:
            texts = zip(event.text_blocks, self.session.texts(event), strict=True)
            best = sorted((block.type != "text", place, text) for place, (block, text) in enumerate(texts))
            text = next((text for *_, text in best if text.strip()), "")
            self._excerpts[event.position] = " ".join(text.lstrip()[:_EXCERPT_LENGTH].split())
        return self._excerpts[event.position]


def _with_turns(events: Sequence[Event]) -> Iterator[tuple[int, Event]]:
    """Each event with the turn in which it happened. A replacement is logged with the turn of what it replaces."""
    number = next((event.turn for event in events if event.replaces is None), 0)
    for event in events:
        number = event.turn if event.replaces is None else max(event.turn, number)
        yield max(number, 1), event


def _opening_messages(events: Sequence[Event]) -> tuple[Event, ...]:
    """What began a turn: the user's prompts, or else a goal's next round, a subagent's report or the like."""
    asked = tuple(event for event in events if event.kind is Kind.USER)
    added = (event for event in events if event.kind is Kind.INJECTED and event.replaces is None)
    return asked or tuple(event for event in added if has_words(event) and event.source not in _BACKGROUND_SOURCES)


def _place_records(session: Session, records: Sequence[SentRecord]) -> tuple[_RecordsAt, _RecordsAt]:
    """The records that each request is the first to carry, and the first that stands for each message."""
    requests = [event.position for event in session.own_events if event.ends_request] if records else []
    made: _RecordsAt = {}
    firsts: _RecordsAt = {}
    for record in reversed(records):
        if record.first < len(requests):
            made[requests[record.first]] = (record, *made.get(requests[record.first], ()))
            firsts.update(dict.fromkeys(range(record.position, record.last_position + 1), (record,)))
    return made, firsts


def _ends_early(event: Event) -> bool:
    return event.kind is Kind.TURN_END and event.outcome is not None and event.outcome.kind not in GOOD_ENDINGS
