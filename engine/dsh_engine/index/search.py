"""Finding text in the items of every session, by a plain scan: it needs no second index and finds any substring."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dsh_engine.index.session import SessionEntry
from dsh_engine.index.store import Index, decode_event
from dsh_engine.logs.model import Event, Kind, Summary

_EXCERPT_BEFORE, _EXCERPT_AFTER = 40, 100
_EVENTS_PER_READ = 32


@dataclass(frozen=True)
class Query:
    """Case is ignored. An empty filter lets everything through."""

    text: str
    tool: str = ""
    project: str = ""
    model: str = ""
    errors_only: bool = False


class Hit(NamedTuple):
    """An item's first match. `start` and `end` are offsets in the item's original text."""

    entry: SessionEntry
    number: int
    event: Event
    start: int
    end: int
    excerpt: str


# Narrows the matches in one item to those that count; see `replay.removed`.
MatchFilter = Callable[[SessionEntry, int, Iterator[re.Match[str]]], Iterator[re.Match[str]]]


def search(
    index: Index, query: Query, keep: MatchFilter | None = None, pulse: Callable[[], None] = lambda: None
) -> Iterator[Hit]:
    """Hits as they are found, the most recent session first. `pulse` is called often and may raise to stop."""
    if not query.text:
        return
    pattern = re.compile(re.escape(query.text), re.IGNORECASE)
    # Bytes fold only ASCII case, so rows are sifted by the longest part of the query that has no other.
    parts = "".join(c if c.isascii() or c.lower() == c.upper() else "\0" for c in query.text).split("\0")
    sieve = max(parts, key=len).encode(errors="replace").lower()
    searched: dict[str, list[Summary]] = {}
    for entry in index.sessions():
        copies = searched.setdefault(entry.summary.id, [])
        if entry.summary in copies:
            continue
        copies.append(entry.summary)
        if query.project and query.project not in (entry.project, entry.summary.cwd):
            continue
        for event, text in _candidates(index, entry, sieve, pulse):
            if not event.is_item or not _passes(query, event):
                continue
            number = event.ordinal - entry.summary.inherited_items
            matches = pattern.finditer(text)
            if found := next(keep(entry, number, matches) if keep else matches, None):
                yield Hit(entry, number, event, *found.span(), _excerpt(text, *found.span()))


def _candidates(
    index: Index, entry: SessionEntry, sieve: bytes, pulse: Callable[[], None]
) -> Iterator[tuple[Event, str]]:
    def sift(facts: bytes, text: bytes) -> tuple[Event, str] | None:
        return (decode_event(facts), text.decode()) if sieve in text.lower() else None

    sql = """SELECT facts, CAST(text AS BLOB) FROM events
             WHERE log = ? AND position >= ? AND position < ? AND kind IN (?, ?) ORDER BY position"""
    for start in range(entry.summary.inherited_events, entry.summary.events, _EVENTS_PER_READ):
        pulse()
        bounds = [entry.log, start, start + _EVENTS_PER_READ, Kind.ASSISTANT.value, Kind.TOOL_RESULT.value]
        yield from filter(None, index.query(sql, bounds, sift))


def _passes(query: Query, event: Event) -> bool:
    return (
        (not query.tool or (event.call is not None and event.call.name == query.tool))
        and (not query.model or event.route.model == query.model)
        and (not query.errors_only or event.failed)
    )


def _excerpt(text: str, start: int, end: int) -> str:
    before = text[max(start - _EXCERPT_BEFORE, 0) : start].rpartition("\n")[2]
    after = text[end : end + _EXCERPT_AFTER].partition("\n")[0]
    return (before + text[start:end] + after).strip()
