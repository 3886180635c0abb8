"""Turning a log's rows into events. The parser's whole state can be stored, and taken up after an append."""

import codecs
import hashlib
from collections.abc import Callable
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from dsh_engine.logs import content
from dsh_engine.logs.model import (
    BLOCK_SEPARATOR,
    NEWEST_FORMAT,
    Author,
    Call,
    Event,
    Kind,
    Position,
    Route,
    Seq,
    Summary,
    Totals,
    Usage,
)
from dsh_engine.logs.notices import replacement_author
from dsh_engine.logs.rows import (
    CHUNK,
    ENVELOPE,
    HEADER,
    ROW,
    STREAM,
    Chunk,
    LogRow,
    MessageSource,
    RowError,
    SessionHeader,
    ShapeError,
    decode,
)
from dsh_engine.messages import InspectorError, Message, say

_WAITING_CALLS = 256
_TITLE_LENGTH = 200
_FOLDED = '"folded":true'


class NotALogError(InspectorError):
    """The file does not start as a session log does."""


class Sink(Protocol):
    """Takes what the parser finds, and looks up the results that it gave earlier."""

    def add_event(self, event: Event, text: str) -> None: ...
    def add_toolset(self, key: str, schemas: bytes) -> None: ...
    def add_problem(self, message: Message) -> None: ...
    def find_result(self, seq: Seq) -> tuple[Event, str] | None: ...


class ParserState(msgspec.Struct, omit_defaults=True):
    """All that the parser needs to go on from the last row."""

    summary: Summary | None = None
    is_seeded: bool = False
    seed_length: int = 0
    seq: int = -1
    turn: int = 0
    step: int = 0
    step_began: int = 0
    # Calls without a result yet, each with the seq of its `tool/call` once that has come.
    waiting: list[tuple[int | None, Call]] = []
    prune_tag: str = ""
    # Of the model call whose message is still to come.
    usage: Usage | None = None
    summary_route: Route | None = None
    header_system: str = ""
    unknown_types: list[str] = []
    is_labelled: bool = False


class Parser:
    """Turns rows into events, one at a time, and hands them to a sink."""

    def __init__(self, state: ParserState, sink: Sink) -> None:
        self._state = state
        self._sink = sink

    @property
    def _summary(self) -> Summary:
        assert self._state.summary is not None
        return self._state.summary

    def feed(self, line: bytes) -> None:
        """Take one row. After a RowError the next row can still be fed."""
        state = self._state
        if state.summary is None:
            self._begin(line.removeprefix(codecs.BOM_UTF8).strip())
            return
        if line.isspace():
            return
        try:
            row: LogRow = decode(ROW, line)
        except ShapeError:
            envelope = decode(ENVELOPE, line)
            if envelope.type in _HANDLERS:
                raise
            row = LogRow(envelope.type, envelope.seq, envelope.time, envelope.ignorable)
        if row.seq is not None:
            if row.seq <= state.seq:
                self._sink.add_problem(say("The seq number goes back from {old} to {new}.", old=state.seq, new=row.seq))
            state.seq = content.whole_number(row.seq) or 0
        elif not row.type.endswith("-chunks"):
            state.seq += 1
        if handler := _HANDLERS.get(row.type):
            handler(self, row)
        elif row.surface_op is not None and not row.ignorable and row.type not in state.unknown_types:
            state.unknown_types.append(row.type)
            self._sink.add_problem(say("Messages of the unknown type {type} are left out.", type=row.type[:80]))

    def _begin(self, line: bytes) -> None:
        if not line:
            return
        try:
            header: SessionHeader = decode(HEADER, line)
        except RowError as error:
            raise NotALogError(say("The first row is not a session header. {cause}", cause=error.message)) from None
        if header.type != "session":
            raise NotALogError(say("The first row is not a session header."))
        created = content.timestamp(header.created_at)
        self._state.is_seeded, self._state.seed_length = header.is_seeded, header.seed_length
        self._state.summary = Summary(
            id=header.id,
            version=header.version,
            cwd=header.cwd or "",
            parent=header.parent_session or "",
            is_subagent=header.origin == "subagent",
            preset=header.agent_preset or "",
            created=created,
            updated=created,
        )
        if header.version > NEWEST_FORMAT:
            notice = say(
                "Format v{found} is newer than this program; it is read as v{known}.",
                found=header.version,
                known=NEWEST_FORMAT,
            )
            self._sink.add_problem(notice)

    def _emit(self, row: LogRow, kind: Kind, text: str = "", route: Route | None = None, **facts: Any) -> None:
        state, summary = self._state, self._summary
        time = content.timestamp(row.time) or summary.updated
        turn, step = row.data.turn or state.turn, row.data.step or state.step
        self._sink.add_event(
            Event(Position(summary.events), Seq(state.seq), kind, time, turn, step, route or summary.route, **facts),
            text,
        )
        summary.events += 1
        summary.updated = max(summary.updated, time)
        if state.seq < state.seed_length:
            self._end_inheritance()

    def _end_inheritance(self) -> None:
        """Count all events so far as inherited by a fork, and start the session's own totals."""
        summary = self._summary
        summary.inherited_events, summary.inherited_items, summary.totals = summary.events, summary.items, Totals()
        summary.last_outcome, summary.requests = None, 0

    def _next_item_number(self) -> int:
        self._summary.items += 1
        return self._summary.items

    def _turn_or_step_start(self, row: LogRow) -> None:
        self._state.turn, self._state.step = row.data.turn or self._state.turn, row.data.step or 0
        self._state.step_began = content.timestamp(row.time)

    def _turn_end(self, row: LogRow) -> None:
        self._summary.last_outcome = outcome = content.read_outcome(row.data.reason)
        self._emit(row, Kind.TURN_END, outcome=outcome)

    def _message(self, row: LogRow) -> None:
        message = row.data.message or row.data
        source = message.source or MessageSource(kind="user")
        producer = source.plugin or source.kind
        if row.type == "system/message":
            kind = Kind.SYSTEM
        elif producer in ("compact", "compact-checkpoint"):
            kind = Kind.SUMMARY
        elif producer == Author.LIVE:
            kind, self._state.prune_tag = Kind.RECORD, ""
        else:
            kind = Kind.USER if producer == "user" and row.type != "developer/message" else Kind.INJECTED
        blocks, texts = content.read_blocks(message.content)
        text = BLOCK_SEPARATOR.join(texts)
        if kind is Kind.USER and not self._summary.title:
            self._set_title(text)
        facts: dict[str, Any] = {"blocks": blocks, "source": producer, "replaces": _replaced_span(row)}
        if kind is Kind.SUMMARY and (route := self._state.summary_route):
            facts |= {"route": route, "usage": self._state.usage}
            self._state.summary_route = self._state.usage = None
        self._emit(row, kind, text, **facts)

    def _assistant(self, row: LogRow) -> None:
        message = row.data.message or row.data
        source = message.source or MessageSource()
        blocks, texts = content.read_blocks(message.content, source.replay_state)
        text = BLOCK_SEPARATOR.join(texts)
        if span := _replaced_span(row):
            self._emit(row, Kind.ASSISTANT, text, blocks=blocks, replaces=span)
            return
        self._state.waiting += [(None, block.call) for block in blocks if block.call]
        del self._state.waiting[:-_WAITING_CALLS]
        usage, totals = content.read_usage(row.data.usage), self._summary.totals
        totals.assistant_messages += 1
        if usage:
            totals.prompt_tokens += usage.prompt
            totals.output_tokens += usage.output
        client = content.text_field(source.replay_state, "response", "kind")
        wait = content.wait_for_stream(row.data.stream, max(self._summary.updated, self._state.step_began))
        facts = {"blocks": blocks, "usage": usage, "source": client, "wait_ms": wait}
        self._end_request(row, Kind.ASSISTANT, text, number_in_log=self._next_item_number(), **facts)

    def _call(self, row: LogRow) -> None:
        call = Call(row.data.call_id or "", row.data.name, content.arguments_text(row.data.arguments))
        waiting = self._state.waiting
        if (None, call) in waiting:
            waiting.remove((None, call))
        waiting.append((self._state.seq, call))
        del waiting[:-_WAITING_CALLS]

    def _answered_call(self, row: LogRow) -> Call:
        """Take the waiting call that a result answers.

        Servers repeat or omit call ids, so the link by seq comes first.
        """
        message, waiting = row.data.message or row.data, self._state.waiting
        call_id = (message.source and message.source.call_id) or message.tool_call_id or row.data.call_id or ""
        link = row.source_event_seqs[0] if row.source_event_seqs else -1
        by_seq: list[tuple[int | None, Call]] = [(seq, call) for seq, call in waiting if seq == link]
        matches = by_seq or [(seq, call) for seq, call in waiting if call.id == call_id]
        if not matches:
            return Call(call_id)
        waiting.remove(matches[-1])
        return matches[-1][1]

    def _result(self, row: LogRow) -> None:
        entries, is_error = content.unwrap_result(row.data.message or row.data)
        blocks, texts = content.read_blocks(entries)
        text, totals = BLOCK_SEPARATOR.join(texts), self._summary.totals
        tag, self._state.prune_tag = self._state.prune_tag, ""
        facts: dict[str, Any]
        if (span := _replaced_span(row)) is None:
            totals.tool_results += 1
            totals.result_chars += sum(map(len, texts))
            call = self._answered_call(row)
            totals.tool_use[call.name] = totals.tool_use.get(call.name, 0) + 1
            facts = {"call": call, "number_in_log": self._next_item_number(), "exit_code": content.read_exit_code(text)}
        elif (found := self._sink.find_result(span[0])) and (_FOLDED in tag or found[0].is_folded_result):
            self._emit(row, Kind.RECORD, text, blocks=blocks, source="tool", replaces=span)
            return
        elif found:
            old, old_text = found
            totals.replaced_results += 1
            author = Author.LIVE if tag else replacement_author(old_text, text)
            facts = {
                "call": old.call,
                "number_in_log": old.number_in_log,
                "replaces": span,
                "author": author,
                "tag": tag,
            }
        else:
            raise RowError(say("A result replaces seq {seq}, which is not a result in this log.", seq=span[0]))
        self._emit(row, Kind.TOOL_RESULT, text, blocks=blocks, is_error=is_error, **facts)

    def _prune(self, row: LogRow) -> None:
        self._state.prune_tag = content.compact_json(row.data.inspector)

    def _header(self, row: LogRow) -> None:
        if (header := row.data.header) is None:
            return
        summary, config, schemas = self._summary, header.config, bytes(header.tools)
        toolset = hashlib.sha256(schemas).hexdigest()[:24] if schemas.startswith(b"[") else ""
        if toolset and toolset != summary.route.toolset:
            self._sink.add_toolset(toolset, schemas)
        reserved = content.whole_number(config.max_tokens)
        summary.route = replace(
            summary.route, provider=config.provider, model=config.model, reserved=reserved, toolset=toolset
        )
        if header.system is not None and header.system != self._state.header_system:
            self._state.header_system = header.system
            self._emit(row, Kind.HEADER_SYSTEM, header.system, blocks=content.read_blocks(header.system)[0])

    def _context(self, row: LogRow) -> None:
        self._summary.route = replace(self._summary.route, window=content.whole_number(row.data.context_window) or None)

    def _attempt(self, row: LogRow) -> None:
        chunks = [entry.chunk for entry in decode(STREAM, bytes(row.data.stream) or b"[]") or () if entry.chunk]
        usage = next((chunk.usage for chunk in reversed(chunks) if chunk.usage), None)
        outcome = content.read_outcome(chunks[-1].reason if chunks else None)
        self._end_request(row, Kind.FAILED_CALL, outcome=outcome, usage=content.read_usage(usage))

    def _chunk(self, row: LogRow) -> None:
        """Read usage and failures from a chunk. Before v2, a failed call is only a `finish` chunk with an error."""
        raw = bytes(row.data.chunk)
        if not raw.startswith(b"{") or not (b'"finish"' in raw or b'"usage"' in raw):
            return
        chunk: Chunk = decode(CHUNK, raw)
        self._state.usage = content.read_usage(chunk.usage) or self._state.usage
        if (outcome := content.read_outcome(chunk.reason)).kind == "error":
            self._end_request(row, Kind.FAILED_CALL, outcome=outcome, usage=self._state.usage)

    def _end_request(self, row: LogRow, kind: Kind, text: str = "", **facts: Any) -> None:
        self._summary.requests += 1
        self._state.usage = None
        self._emit(row, kind, text, **facts)

    def _summary_call(self, row: LogRow) -> None:
        """Note the model and usage of the call that wrote a summary. The summary itself is the next message."""
        route = self._summary.route
        self._state.usage = content.read_usage(row.data.usage)
        self._state.summary_route = replace(
            route, provider=row.data.provider or route.provider, model=row.data.model or route.model
        )

    def _end_seed(self, row: LogRow) -> None:
        self._emit(row, Kind.RESUME)
        if self._state.is_seeded and row.data.inherited:
            self._end_inheritance()

    def _offload(self, row: LogRow) -> None:
        self._emit(row, Kind.IMAGE_OFFLOAD, tag=content.compact_json(row.data.targets))

    def _title(self, row: LogRow) -> None:
        if not (self._summary.is_subagent and self._state.is_labelled):
            self._set_title(row.data.title)

    def _label(self, row: LogRow) -> None:
        self._state.is_labelled = bool(row.data.label)
        self._set_title(row.data.label)

    def _set_title(self, title: str) -> None:
        self._summary.title = " ".join(title[:_TITLE_LENGTH].split()) or self._summary.title

    def _preset(self, row: LogRow) -> None:
        self._summary.preset = row.data.agent_preset


def _replaced_span(row: LogRow) -> tuple[Seq, Seq] | None:
    operation = row.surface_op
    if not isinstance(operation, dict) or operation.get("op") != "replace":
        return None
    first = content.whole_number(operation.get("startSeq", operation.get("start")))
    last = content.whole_number(operation.get("endSeq", operation.get("end")))
    if first is None or last is None:
        raise RowError(say("A replacement does not say what it replaces."))
    return Seq(first), Seq(last)


_HANDLERS: dict[str, Callable[[Parser, LogRow], None]] = {
    "turn/start": Parser._turn_or_step_start,
    "step/start": Parser._turn_or_step_start,
    "turn/end": Parser._turn_end,
    "system/message": Parser._message,
    "developer/message": Parser._message,
    "user/message": Parser._message,
    "steering/message": Parser._message,
    "assistant/message": Parser._assistant,
    "assistant/attempt": Parser._attempt,
    "assistant/chunk": Parser._chunk,
    "tool/call": Parser._call,
    "tool/result": Parser._result,
    "compaction/prune": Parser._prune,
    "compaction/summary": Parser._summary_call,
    "request/header": Parser._header,
    "request/context": Parser._context,
    "session/end-seed": Parser._end_seed,
    "session/title": Parser._title,
    "subagent/descriptor": Parser._label,
    "agent-preset/selected": Parser._preset,
    "image/offload": Parser._offload,
}
# Rows of other types can be left out of what is fed.
READ_TYPES = tuple(_HANDLERS)
