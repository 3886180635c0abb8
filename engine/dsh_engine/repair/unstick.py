"""Mends for a log that dsh resumes, but whose history the provider refuses."""

import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from dsh_engine.diagnosis.stuck import ORDER_SWITCH, ProviderRule, breaches, sent_in, why_stuck
from dsh_engine.history.surface import walk_surface
from dsh_engine.logs.content import field_of
from dsh_engine.logs.frames import Rows, read_rows
from dsh_engine.logs.model import Block, Event, Kind, Seq
from dsh_engine.logs.parser import Parser, ParserState
from dsh_engine.logs.rows import RowError
from dsh_engine.logs.sources import LogFile
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.repair.findings import Json, LogFinding, LogVerdict, Rule
from dsh_engine.repair.rows import encode_row, parse_row, retired

# In a log without faults the header is row 1, and the event with seq 0 is row 2.
_ROW_OF_FIRST_EVENT = 2
_NOTE = "(The server refused the request here. The work above is unfinished.)"


class StuckLog(NamedTuple):
    """Why a chat is stuck, and the mend if there is one.

    `edits` holds the new bytes of each row that the finding's mend changes.
    """

    finding: LogFinding
    edits: dict[int, bytes]


def check_stuck(log: LogFile, *, is_from_newer_dsh: bool) -> StuckLog | None:
    """Find whether the provider refuses the history of a log that dsh itself would resume."""
    events = _read_events(log)
    messages, requests = walk_surface(events, inherited=0)
    if (rejection := why_stuck(messages, requests)) is None:
        return None
    cause = rejection.describe()
    if not rejection.is_certain:
        cause = in_a_row(say("The error names no known cause, but this is the likely one."), cause)
    if rejection.rule is ProviderRule.BOUND_THINKING:
        rule, mended = Rule.BOUND_THINKING, _without_signatures(log, events)
        mend = say("Take the signatures off the earlier thinking. Its text stays in the log.")
    else:
        # A newer dsh ties its retries to the failed request, which this mend rewrites.
        rule, mended = Rule.MESSAGE_ORDER, [] if is_from_newer_dsh else _without_refused_folds(log, events)
        mend = say("Take the refused folds out, and end the broken turn with a one-line note in the model's place.")
        cause = cause if mended else in_a_row(cause, ORDER_SWITCH)
    row = requests[-1].seq + _ROW_OF_FIRST_EVENT
    finding = LogFinding(rule, cause, mend if mended else None, row, LogVerdict.STUCK)
    return StuckLog(finding, {event["seq"] + _ROW_OF_FIRST_EVENT: encode_row(event) for event in mended})


def _without_signatures(log: LogFile, events: list[Event]) -> list[Json]:
    """Give the replies that have signed thinking, with the signatures taken off.

    Taking the folds out would not do: an upgrade changes the tools, to which the thinking is bound too.
    """
    replies = list(_logged(log, {event.seq for event in events if any(block.signed for block in event.blocks)}))
    for reply in replies:
        data = reply["data"]
        # The logged stream repeats the message, and dsh can compare the two.
        holders = [data["message"]["source"], *(field_of(entry, "chunk") for entry in data["stream"])]
        for holder in holders:
            for block in field_of(holder, "replayState", "blocks") or ():
                for key in ("thinkingSignature", "signature", "redacted"):
                    block.pop(key, None)
    return replies


def _without_refused_folds(log: LogFile, events: list[Event]) -> list[Json]:
    """Give the events that change when the refused folds go, or none if the chat would still break the rule."""
    last_answer = max((event.position for event in events if event.kind is Kind.ASSISTANT), default=-1)
    since = events[last_answer + 1 :]
    records = {event.seq for event in since if event.kind is Kind.RECORD}
    if not records or any(event.kind is Kind.SUMMARY for event in since):
        return []
    # The turn broke off after a result. Without a reply there, the next prompt would break the same rule.
    attempts = [event for event in since if event.kind is Kind.FAILED_CALL]
    last_try = [one for one in attempts if (one.turn, one.step) == (attempts[0].turn, attempts[0].step)][-1]
    note = msgspec.structs.replace(last_try, kind=Kind.ASSISTANT, blocks=(Block("text", len(_NOTE)),))
    mended = [note if event is last_try else event for event in events if event.seq not in records]
    messages, requests = walk_surface(mended, inherited=0)
    if breaches(ProviderRule.MESSAGE_ORDER, sent_in(messages, len(requests) - 1)):
        return []
    prunes = {seq - 1 for seq in records}
    folds = [event for event in _logged(log, prunes | records) if event["type"] in ("compaction/prune", "user/message")]
    (attempt,) = _logged(log, {last_try.seq})
    return [*map(retired, folds), _as_note(attempt, last_try)]


def _as_note(attempt: Json, failed: Event) -> Json:
    """Turn the failed request into a reply. Its turn's end still holds the error."""
    message = {
        "id": str(uuid.uuid4()),
        "role": "assistant",
        "source": {"kind": "model", "provider": failed.route.provider, "model": failed.route.model},
        "content": [{"type": "text", "text": _NOTE}],
    }
    data = attempt["data"] | {"message": message, "stream": []}
    return attempt | {"type": "assistant/message", "data": data, "surfaceOp": "append"}


def _rows(log: LogFile) -> Iterator[bytes]:
    with log.open() as file:
        for part in read_rows(file, log.key, log.size):
            if isinstance(part, Rows):
                yield from part.rows


def _logged(log: LogFile, seqs: Collection[int]) -> Iterator[Json]:
    """These events as the log has them."""
    numbered = enumerate(_rows(log), start=1 - _ROW_OF_FIRST_EVENT)
    return (parse_row(row, Rule.BAD_ROW) for seq, row in numbered if seq in seqs)


def _read_events(log: LogFile) -> list[Event]:
    sink = _EventList()
    parser = Parser(ParserState(), sink)
    for row in _rows(log):
        with suppress(RowError):
            parser.feed(row)
    return sink.events


class _EventList:
    """A sink for the parser that keeps the events and drops their texts."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def add_event(self, event: Event, text: str) -> None:
        self.events.append(event)

    def add_toolset(self, key: str, schemas: bytes) -> None:
        pass

    def add_problem(self, message: Message) -> None:
        pass

    def find_result(self, seq: Seq) -> None:
        return None
