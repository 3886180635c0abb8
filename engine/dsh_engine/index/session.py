"""A session as the index holds it. Texts stay in the index until they are asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from dsh_engine.logs.model import Author, Event, Kind, Position, Route, Summary
from dsh_engine.messages import InspectorError, say

_HELD_CHARACTERS = 8_000_000


class SessionEntry(NamedTuple):
    """A session in the index's list, with its summary.

    `key` names the log file. `log` changes whenever that file is read from its start again.
    """

    key: str
    log: int
    summary: Summary

    @property
    def project(self) -> str:
        return project_name(self.summary.cwd)


def project_name(folder: str) -> str:
    """The last part of a working folder, whichever system wrote it."""
    return re.split(r"[\\/]", folder.rstrip("\\/"))[-1]


def is_in_project(folder: str, project: str | None) -> bool:
    """Whether a working folder is the `project`, named by its path or name. Without one, every folder is."""
    return not project or project.rstrip("\\/") in (folder.rstrip("\\/"), project_name(folder))


def fullest_copies(entries: Iterable[SessionEntry]) -> list[SessionEntry]:
    """One entry for each session, in the same order. A folder may hold a log beside its export or an older copy."""
    copies: dict[str, list[SessionEntry]] = {}
    for entry in entries:
        copies.setdefault(entry.summary.id, []).append(entry)
    return [max(same, key=lambda entry: (entry.summary.version, entry.summary.events)) for same in copies.values()]


class Item(NamedTuple):
    """One tool result or assistant message, and the results that later took its place, oldest first."""

    number: int
    event: Event
    replacements: tuple[Event, ...] = ()

    @property
    def is_result(self) -> bool:
        return self.event.kind is Kind.TOOL_RESULT

    @property
    def tool(self) -> str | None:
        return self.event.call.name if self.event.call else None

    @property
    def length(self) -> int:
        return self.event.length

    @property
    def label(self) -> str:
        """One line on what the call asked for, or on which tools a reply called."""
        if self.event.call:
            return f"{self.event.call.name} {self.event.call.gist()}".strip()
        calls = ", ".join(block.call.name for block in self.event.blocks if block.call)
        return f"assistant → {calls}" if calls else "assistant"


class TextStore(Protocol):
    """Where a session gets its texts and tool schemas from."""

    def text(self, log: int, position: Position) -> str: ...
    def tool_schemas(self, toolset: str) -> list[dict[str, Any]]: ...


class Session:
    """A snapshot of a session. `events` holds a fork's inherited part too; an event's position is its place in it.

    `items` are numbered from 1, a fork's inherited ones left out. With an `earlier` snapshot of the same log,
    only the events since then are gone through.
    """

    def __init__(
        self, entry: SessionEntry, events: Sequence[Event], store: TextStore, earlier: "Session | None" = None
    ) -> None:
        self.entry, self.summary, self.events, self.store = entry, entry.summary, events, store
        self.items: list[Item] = []
        self._held: dict[int, tuple[str, ...]] = {}
        self._room = 0
        new_events = events[len(earlier.events) :] if earlier else events
        self.ran_live: bool = bool(earlier and earlier.ran_live) or any(map(_is_by_live_mode, new_events))
        start = self.summary.inherited_events
        if earlier and earlier.summary.inherited_events == start:
            self.items, start = earlier.items.copy(), len(earlier.events)
        for event in events[start:]:
            self._add(event)

    def _add(self, event: Event) -> None:
        if (number := self.number_of(event)) is None:
            return
        if event.is_item:
            self.items.append(Item(number, event))
        else:
            item = self.items[number - 1]
            self.items[number - 1] = item._replace(replacements=(*item.replacements, event))

    @property
    def own_events(self) -> Sequence[Event]:
        return self.events[self.summary.inherited_events :]

    def number_of(self, event: Event) -> int | None:
        """The number of the item that an event is or replaces."""
        number = self.summary.item_number(event)
        return number if number > 0 else None

    def item(self, number: int) -> Item:
        if not 1 <= number <= len(self.items):
            raise InspectorError(
                say("There is no item {number}: the session has {count}.", number=number, count=len(self.items))
            )
        return self.items[number - 1]

    def texts(self, event: Event) -> tuple[str, ...]:
        """The text of each of the event's text and reasoning blocks."""
        if (held := self._held.get(event.position)) is not None:
            return held
        texts = event.split(self.store.text(self.entry.log, event.position)) if event.text_blocks else ()
        if self._room > 0:
            self._held[event.position], self._room = texts, self._room - event.length
        return texts

    @contextmanager
    def holding_texts(self) -> Iterator[None]:
        """Keep texts in memory once they are read, for work that reads each many times."""
        self._room = _HELD_CHARACTERS
        try:
            yield
        finally:
            self._held, self._room = {}, 0

    def tool_schemas(self, route: Route) -> list[dict[str, Any]]:
        return self.store.tool_schemas(route.toolset) if route.toolset else []


def _is_by_live_mode(event: Event) -> bool:
    return event.kind is Kind.RECORD or event.author is Author.LIVE
