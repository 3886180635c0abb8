"""Finding text in every session, by a plain scan: it needs no second index and finds any substring."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dsh_engine.index.session import SessionEntry, is_in_project
from dsh_engine.index.store import Index, decode_event
from dsh_engine.logs.model import Call, Event, Kind, Summary

_EXCERPT_BEFORE, _EXCERPT_AFTER = 40, 100
_EVENTS_PER_READ = 32
_SEARCHED = (Kind.USER.value, Kind.ASSISTANT.value, Kind.TOOL_RESULT.value)
_ESCAPED = re.compile(rb'["\\/\x00-\x1f]')


@dataclass(frozen=True)
class Query:
    """What to search for. Case is ignored, and an empty filter lets everything through."""

    text: str
    tool: str = ""
    project: str = ""
    model: str = ""
    errors_only: bool = False


class Where(StrEnum):
    """The kind of text that a hit is in."""

    TITLE = "title"
    PROMPT = "prompt"
    CALL = "call"
    TEXT = "text"


class Hit(NamedTuple):
    """The first match in a title, a prompt or an item. `number` is the item's, and a title has no `event`.

    A call belongs to the item of its result, or to its reply while it has none. Where the match is in the item's
    original text, `start` and `end` are offsets in that.
    """

    entry: SessionEntry
    where: Where
    number: int | None
    event: Event | None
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
    searched: dict[str, list[Summary]] = {}
    for entry in index.sessions():
        copies = searched.setdefault(entry.summary.id, [])
        if entry.summary in copies:
            continue
        copies.append(entry.summary)
        if not is_in_project(entry.summary.cwd, query.project):
            continue
        if not (keep or query.tool or query.errors_only) and query.model in ("", entry.summary.route.model):
            yield from _hits(entry, Where.TITLE, None, pattern.search(entry.summary.title))
        yield from _search_log(entry, _candidates(index, entry, query.text, pulse), query, pattern, keep)


def _search_log(
    entry: SessionEntry,
    candidates: Iterable[tuple[Event, str]],
    query: Query,
    pattern: re.Pattern[str],
    keep: MatchFilter | None,
) -> Iterator[Hit]:
    # The hits in the last reply's calls, until their results come.
    waiting: list[tuple[Call, Hit]] = []
    for event, text in candidates:
        if event.kind is Kind.TOOL_RESULT:
            waiting = [(call, hit) for call, hit in waiting if event.call is None or call.id != event.call.id]
        else:
            yield from (hit for _, hit in waiting[:1])
            waiting = []
        if not _passes(query, event, entry):
            continue
        if event.kind is Kind.USER and not keep:
            yield from _hits(entry, Where.PROMPT, event, pattern.search(text))
        elif event.is_item:
            matches = pattern.finditer(text)
            number = entry.summary.item_number(event)
            if found := next(keep(entry, number, matches) if keep else matches, None):
                yield from _hits(entry, Where.TEXT, event, found)
            elif event.call and not keep:
                yield from _call_hits(entry, event, event.call, pattern)
            elif not keep:
                calls = (block.call for block in event.blocks if block.call)
                waiting = [(call, hit) for call in calls for hit in _call_hits(entry, event, call, pattern)]
    yield from (hit for _, hit in waiting[:1])


def _hits(entry: SessionEntry, where: Where, event: Event | None, found: re.Match[str] | None) -> Iterator[Hit]:
    if found:
        number = entry.summary.item_number(event) if event and event.is_item else None
        yield Hit(entry, where, number, event, *found.span(), _excerpt(found.string, *found.span()))


def _call_hits(entry: SessionEntry, event: Event, call: Call, pattern: re.Pattern[str]) -> Iterator[Hit]:
    """The hit in a call's arguments, if any. They are searched as the tool got them, without JSON's escapes."""
    text = "\n".join(call.argument_strings()) if call.parsed_arguments() else call.arguments
    return _hits(entry, Where.CALL, event, pattern.search(text))


def _candidates(
    index: Index, entry: SessionEntry, sought: str, pulse: Callable[[], None]
) -> Iterator[tuple[Event, str]]:
    """The events that may hold the text, picked by a quick look at their bytes."""
    # `bytes.lower` knows only ASCII, so rows are sifted by the longest part of the query without other cased letters.
    parts = "".join(c if c.isascii() or c.lower() == c.upper() else "\0" for c in sought).split("\0")
    sieve = max(parts, key=len).encode(errors="replace").lower()
    # Arguments are JSON inside the facts' JSON, where some characters are always escaped, and any may be.
    call_sieve = max(_ESCAPED.split(sieve), key=len)
    escape = b"\\\\u00" if call_sieve.isascii() else b"\\\\u"

    def sift(facts: bytes, text: bytes) -> tuple[Event, str] | None:
        is_candidate = sieve in text.lower() or call_sieve in facts.lower() or escape in facts
        return (decode_event(facts), text.decode()) if is_candidate else None

    sql = """SELECT facts, CAST(text AS BLOB) FROM events
             WHERE log = ? AND position >= ? AND position < ? AND kind IN (?, ?, ?) ORDER BY position"""
    for start in range(entry.summary.inherited_events, entry.summary.events, _EVENTS_PER_READ):
        pulse()
        yield from filter(None, index.query(sql, [entry.log, start, start + _EVENTS_PER_READ, *_SEARCHED], sift))


def _passes(query: Query, event: Event, entry: SessionEntry) -> bool:
    # The first prompt is logged before the model is.
    model = event.route.model or entry.summary.route.model
    return (
        (not query.tool or (event.call is not None and event.call.name == query.tool))
        and (not query.model or model == query.model)
        and (not query.errors_only or event.failed)
    )


def _excerpt(text: str, start: int, end: int) -> str:
    before = text[max(start - _EXCERPT_BEFORE, 0) : start].rpartition("\n")[2]
    after = text[end : end + _EXCERPT_AFTER].partition("\n")[0]
    return (before + text[start:end] + after).strip()
