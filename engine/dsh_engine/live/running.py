"""A session that dsh is running, as the plugin sends its log. It is parsed and folded by the same code as a replay."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from dsh_engine.history.surface import SentMessage, Surface
from dsh_engine.history.wire import tool_schemas
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.logs.content import read_blocks
from dsh_engine.logs.model import NEWEST_FORMAT, Event, Kind, Route
from dsh_engine.logs.parser import Parser, ParserState
from dsh_engine.logs.rows import RowError
from dsh_engine.messages import Message
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.fold.contents import Content, describe, describe_fixed
from dsh_engine.shorten.fold.folder import Fold
from dsh_engine.shorten.fold.markers import FoldedTexts
from dsh_engine.shorten.fold.walk import FoldWalk, users_prices
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA, Overhead
from dsh_engine.shorten.plan import what_if_route, with_live_tools


class RunningSession:
    """The parser's sink, and the store of its own texts. `next_seq` is that of the first event that it lacks."""

    def __init__(self, identifier: str, cwd: str, settings: Settings) -> None:
        self.next_seq = 0
        self._settings = settings
        self._events: list[Event] = []
        self._texts: list[str] = []
        self._results: dict[int, Event] = {}
        self._toolsets: dict[str, list[dict[str, Any]]] = {}
        self._parser = Parser(state := ParserState(), self)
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
        for row in rows:
            try:
                self._parser.feed(row)
            except RowError:
                continue
        self.next_seq = next_seq
        if self._settings.fold.enabled:
            self._walk_on()

    def folds(self, time: int, prompts: Sequence[Any]) -> list[tuple[list[int], str]]:
        """The surface nodes that each record is to replace. `prompts` are the contents of the user's new messages."""
        if self._unlogged:
            # The plugin did not make the last folds, so the folder's picture is wrong.
            self._start_walk()
            self._walk_on()
        folds = self._walk.before_step(
            time, list(map(_describe_prompt, prompts)), partial(what_if_route, settings=self._settings)
        )
        self._unlogged = set(folds)
        return [(self._surface.seqs_between(order, last_order), text) for order, last_order, text in folds]

    def expand(self, marker: str) -> str | None:
        return self._folded_texts.expand(self._session, marker)

    def _start_walk(self) -> None:
        self._surface: Surface = Surface()
        self._walked = 0
        self._walk: FoldWalk = FoldWalk(self._settings.fold, users_prices(), self._describe, cache(self._fixed))

    def _walk_on(self) -> None:
        for event in self._events[self._walked :]:
            changes = self._surface.take(event)
            if event.kind is not Kind.RECORD:
                self._walk.take(event, changes)
            for message, last_order in changes if event.kind is Kind.RECORD else ():
                self._walk.folder.adopt(fold := Fold(message.order, last_order, self._texts[event.position]))
                self._unlogged.discard(fold)
        self._walked = len(self._events)

    def _describe(self, message: SentMessage) -> Content:
        texts = self._session.texts
        return describe(message.origin, texts(message.origin), texts(message.event), self._session.summary.cwd)

    def _fixed(self, route: Route) -> Content:
        logged = tool_schemas(self._session.tool_schemas(route))
        return describe_fixed(with_live_tools(logged, self._settings, Overhead([TOOL_SCHEMA])), "")

    # For the parser

    def add_event(self, event: Event, text: str) -> None:
        self._events.append(event)
        self._texts.append(text)
        if event.kind is Kind.TOOL_RESULT:
            self._results[event.seq] = event

    def add_toolset(self, key: str, schemas: bytes) -> None:
        self._toolsets[key] = [schema for schema in json.loads(schemas) if isinstance(schema, dict)]

    def add_problem(self, message: Message) -> None:
        """The index reports those."""

    def find_result(self, seq: int) -> tuple[Event, str] | None:
        return (event, self._texts[event.position]) if (event := self._results.get(seq)) else None

    # For the session

    def text(self, log: int, position: int) -> str:
        return self._texts[position]

    def tool_schemas(self, toolset: str) -> list[dict[str, Any]]:
        return self._toolsets.get(toolset, [])


def _describe_prompt(content: Any) -> Content:
    blocks, texts = read_blocks(content)
    return describe(Event(0, 0, Kind.USER, blocks=blocks), texts, texts, "")
