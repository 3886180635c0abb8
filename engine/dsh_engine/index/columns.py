"""The tables that people can query, and the rows that a session's facts make in them."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from dsh_engine.logs.content import whole_number
from dsh_engine.logs.model import Event, Kind, Outcome, Route, Summary, Totals, Usage

SESSIONS: dict[str, type] = {
    "log": int,
    "session": str,
    "version": int,
    "cwd": str,
    "parent": str,
    "is_subagent": bool,
    "preset": str,
    "title": str,
    "created": int,
    "updated": int,
    "provider": str,
    "model": str,
    "window": int,
    "reserved": int,
    "toolset": str,
    "outcome": str,
    "error_code": str,
    "error_message": str,
    "events": int,
    "items": int,
    "requests": int,
    "inherited_events": int,
    "inherited_items": int,
    "tool_results": int,
    "replaced_results": int,
    "assistant_messages": int,
    "result_chars": int,
    "prompt_tokens": int,
    "output_tokens": int,
    "tool_use": str,
}
# Where in its log an event lies.
_EVENT: dict[str, type] = {"log": int, "position": int, "seq": int, "time": int, "turn": int, "step": int}
REQUESTS: dict[str, type] = {
    **_EVENT,
    "number": int,
    "kind": str,
    "provider": str,
    "model": str,
    "prompt_tokens": int,
    "cached_tokens": int,
    "output_tokens": int,
    "reasoning_tokens": int,
    "cache_write_tokens": int,
    "error_code": str,
}
ITEMS: dict[str, type] = {**_EVENT, "number": int, "kind": str, "tool": str, "size": int, "is_error": bool}

_REQUEST_KINDS = {Kind.ASSISTANT: "reply", Kind.FAILED_CALL: "failed", Kind.SUMMARY: "summary"}
_LARGEST_INTEGER = 2**63 - 1


def session_row(log: int, summary: Summary) -> list[Any]:
    *about, route, outcome, events, items, requests, inherited_events, inherited_items, totals = astuple(summary)
    *sums, tool_use = astuple(totals)
    counts = (events, items, requests, inherited_events, inherited_items)
    ending = astuple(outcome) if outcome else (None, None, None)
    row = (log, *about, *astuple(route), *ending, *counts, *sums, json.dumps(tool_use))
    return [max(min(value, _LARGEST_INTEGER), 0) if isinstance(value, int) else value for value in row]


def summary_of(row: Sequence[Any]) -> Summary:
    """The reverse of `session_row`."""
    named = dict(zip(SESSIONS, row, strict=True))
    totals = {name: named[name] for name in Totals.__struct_fields__} | {"tool_use": json.loads(named["tool_use"])}
    kind = named["outcome"]
    named |= {
        "id": named["session"],
        "is_subagent": bool(named["is_subagent"]),
        "route": Route(*(named[name] for name in Route.__struct_fields__)),
        "last_outcome": None if kind is None else Outcome(kind, named["error_code"], named["error_message"]),
        "totals": Totals(**totals),
    }
    return Summary(*(named[name] for name in Summary.__struct_fields__))


def request_row(log: int, event: Event, summary: Summary) -> tuple[object, ...] | None:
    """An event's row in `requests`, or None if it is no request.

    The call that wrote a summary is paid for like any other, but has no number.
    """
    if not (event.ends_request or (event.kind is Kind.SUMMARY and event.usage)):
        return None
    return (
        *_place(log, event),
        summary.requests if event.ends_request else None,
        _REQUEST_KINDS[event.kind],
        event.route.provider,
        event.route.model,
        *astuple(event.usage or Usage()),
        event.outcome and event.outcome.code,
    )


def item_row(log: int, event: Event, summary: Summary) -> tuple[object, ...] | None:
    if not event.is_item:
        return None
    number, tool = summary.item_number(event), event.call and event.call.name
    return *_place(log, event), number, str(event.kind), tool, event.length, event.failed


def _place(log: int, event: Event) -> tuple[object, ...]:
    return log, event.position, event.seq, event.time, whole_number(event.turn), whole_number(event.step)
