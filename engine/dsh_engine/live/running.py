"""A session that dsh is running, as the plugin sends its log. It is parsed and folded by the same code as a replay."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from dsh_engine.history.surface import SentMessage, Surface
from dsh_engine.history.wire import tool_schemas
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.logs.content import read_blocks
from dsh_engine.logs.model import NEWEST_FORMAT, Author, Event, Kind, Position, Route, Seq
from dsh_engine.logs.parser import Parser, ParserState
from dsh_engine.logs.rows import RowError
from dsh_engine.messages import Message
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.fold.contents import Content, describe, fixed_size, without_reasoning
from dsh_engine.shorten.fold.dsh_config import DshConfig
from dsh_engine.shorten.fold.folder import Decision
from dsh_engine.shorten.fold.markers import FoldedTexts
from dsh_engine.shorten.fold.prompt import Fold
from dsh_engine.shorten.fold.room import Size
from dsh_engine.shorten.fold.walk import FoldWalk
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA, Overhead
from dsh_engine.shorten.plan import kind_of_record, with_live_tools
from dsh_engine.text.markers import MARKER


class RunningSession:
    """A session that is parsed, and folded, as its events arrive.

    It is the parser's sink, and the store of its own texts. `next_seq` is that of the first event that it lacks.
    """

    def __init__(self, identifier: str, cwd: str, settings: Settings, prices: Prices) -> None:
        self.next_seq = 0
        self._settings, self._prices = settings, prices
        self._events: list[Event] = []
        self._texts: list[str] = []
        self._results: dict[Seq, Event] = {}
        self._toolsets: dict[str, list[dict[str, Any]]] = {}
        state = ParserState()
        self._parser = Parser(state, self)
        self._parser.feed(
            json.dumps({"type": "session", "version": NEWEST_FORMAT, "id": identifier, "cwd": cwd}).encode()
        )
        assert state.summary
        # It shares the growing list of events; only its texts are asked for, never its items.
        self._session = Session(SessionEntry("", 0, state.summary), self._events, self)
        self._folded_texts = FoldedTexts()
        self._unlogged: set[Fold] = set()
        self._start_walk()

    def take(self, rows: Iterable[bytes], next_seq: int) -> None:
        """Parse the rows that the plugin sent, and tell the folder of their events."""
        for row in rows:
            try:
                self._parser.feed(row)
            except RowError:
                continue
        self.next_seq = next_seq
        if self._settings.fold.enabled:
            self._walk_on()

    def decide(self, route: Route, config: DshConfig, time: int, prompts: Sequence[Any]) -> Decision:
        """Decide what to fold and recall before a step. `prompts` are the contents of the user's new messages."""
        if self._unlogged:
            # The plugin did not make the last folds, so the folder's picture is wrong.
            self._start_walk()
            self._walk_on()
        decision = self._walk.before_step(route, config, time, list(map(_prompt_text, prompts)))
        self._unlogged = set(decision.folds)
        return decision

    def seqs_of(self, fold: Fold) -> list[Seq]:
        """The surface nodes that a fold replaces."""
        return self._surface.seqs_between(fold.position, fold.last_position)

    def marker_ids(self) -> tuple[set[str], set[str]]:
        """The marker ids that live mode showed the model, and those that came from a tool or from the user."""
        ours: set[str] = set()
        others: set[str] = set()
        for event, text in zip(self._events, self._texts, strict=True):
            if event.kind is Kind.RECORD or event.author is Author.LIVE:
                ours.update(set(MARKER.findall(text)) - others)
            elif event.kind is Kind.USER or (event.call and event.is_item):
                others.update(set(MARKER.findall(text)) - ours)
        return ours, others

    def expand(self, marker: str) -> str | None:
        return self._folded_texts.expand(self._session, marker)

    def _start_walk(self) -> None:
        self._surface: Surface = Surface()
        self._walked = 0
        self._walk: FoldWalk = FoldWalk(self._session, self._settings, self._prices, self._describe, cache(self._fixed))

    def _walk_on(self) -> None:
        for event in self._events[self._walked :]:
            changes = self._surface.take(event)
            self._walk.take(event, changes)
            if event.kind is Kind.RECORD and changes:
                self._take_record(changes[0].message)
        self._walked = len(self._events)

    def _take_record(self, record: SentMessage) -> None:
        """Tell the folder of a record in the log, unless it is one that the folder has just decided on."""
        text = self._texts[record.event.position]
        fold = Fold(record.position, record.last_position, text, kind_of_record(self._session, record))
        if record.event.replaces is None:
            self._walk.prompt.add_recall(record.position, record.position, text)
        elif fold in self._unlogged:
            self._unlogged.remove(fold)
        else:
            self._walk.prompt.adopt(fold)

    def _describe(self, message: SentMessage) -> Content:
        texts = self._session.texts
        return describe(message.origin, texts(message.origin), texts(message.event), self._session.summary.cwd)

    def _fixed(self, route: Route) -> Size:
        """The size of what a request holds besides its messages."""
        logged = tool_schemas(self._session.tool_schemas(route))
        return fixed_size(with_live_tools(logged, self._settings, Overhead([TOOL_SCHEMA])), "")

    # For the parser

    def add_event(self, event: Event, text: str) -> None:
        self._events.append(event)
        self._texts.append(text)
        if event.kind is Kind.TOOL_RESULT or event.is_folded_result:
            self._results[event.seq] = event

    def add_toolset(self, key: str, schemas: bytes) -> None:
        self._toolsets[key] = [schema for schema in json.loads(schemas) if isinstance(schema, dict)]

    def add_problem(self, message: Message) -> None:
        """Ignore a problem, since the index reports it."""

    def find_result(self, seq: Seq) -> tuple[Event, str] | None:
        return (event, self._texts[event.position]) if (event := self._results.get(seq)) else None

    # For the session

    def text(self, log: int, position: Position) -> str:
        return self._texts[position]

    def tool_schemas(self, toolset: str) -> list[dict[str, Any]]:
        return self._toolsets.get(toolset, [])


def _prompt_text(content: Any) -> str:
    blocks, texts = read_blocks(content)
    return without_reasoning(Event.unlogged(Kind.USER, blocks=blocks), texts)
