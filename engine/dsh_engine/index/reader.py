"""Turning a log into rows for the index. Nothing here touches the database, so another process can do it."""

import codecs
import secrets
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple

import msgspec

from dsh_engine.index.columns import item_row, request_row, session_row
from dsh_engine.logs.frames import Damage, OpenRow, Rows, read_rows
from dsh_engine.logs.limits import MIB, LimitError, check_fault_count
from dsh_engine.logs.model import Event, Kind, Seq
from dsh_engine.logs.parser import NotALogError, Parser, ParserState
from dsh_engine.logs.rows import ENVELOPE, RowError, decode
from dsh_engine.logs.sources import LogFile
from dsh_engine.messages import Message, say

# Each end of what was read is compared, which keeps an append to a huge log as cheap as one to a small log.
_COMPARED_BYTES = 1 << 18
_MOST_HANDED_OVER = 16 * MIB
_encode = msgspec.json.Encoder().encode


class ReadProgress(msgspec.Struct):
    """How far a log has been read. `fingerprint` covers its first `size` bytes and is taken before they are parsed."""

    parser: ParserState = msgspec.field(default_factory=ParserState)
    inode: int = 0
    size: int = 0
    fingerprint: int = 0
    offset: int = 0
    unpacked: int = 0
    rows: int = 0
    faults: int = 0
    # Rows beyond `offset` have been used, so reading cannot go on from there.
    overshot: bool = False


class NewRows(msgspec.Struct):
    """What a stretch of one log adds to each table. `size` is that of the events."""

    events: list[Sequence[object]] = []
    requests: list[Sequence[object]] = []
    items: list[Sequence[object]] = []
    problems: list[dict[str, Any]] = []
    toolsets: dict[str, bytes] = {}
    size: int = 0


class Extract(NamedTuple):
    """New rows, and the state of their log after them. `session` is None for a log without a header."""

    log: int
    rows: NewRows
    progress: bytes
    session: list[Any] | None
    inherited_events: int


def fingerprint(log: LogFile, file: IO[bytes], size: int) -> int:
    """A checksum of both ends of a log's first `size` bytes, to tell an append from a rewrite."""
    if log.member:
        return 0
    file.seek(0)
    head = file.read(min(size, _COMPARED_BYTES))
    start = max(len(head), size - _COMPARED_BYTES)
    file.seek(start)
    return zlib.crc32(file.read(size - start), zlib.crc32(head))


def extract_whole(logs: Sequence[LogFile]) -> dict[LogFile, Extract]:
    """Read those of the logs that can be read at once. The rest are left to the writer, which can say what is wrong."""
    extracts, room = {}, _MOST_HANDED_OVER
    for log in logs:
        reader = LogReader(log, lambda _log, _seq: None)
        with suppress(OSError, LimitError), log.open() as file:
            if all(reader.held_bytes < room for _ in reader.read(file)):
                room -= reader.held_bytes
                extracts[log] = reader.take()
    return extracts


class LogReader:
    """Turns one log into rows for the index.

    Reads from the log's start, unless `id` and `progress` are set to where an earlier reading stopped.
    `find_stored` gives the result with a seq, among the rows of a log that have been taken.
    """

    def __init__(self, log: LogFile, find_stored: Callable[[int, Seq], tuple[Event, str] | None]) -> None:
        self.id, self.progress = secrets.randbits(62), ReadProgress()
        self._log, self._find_stored = log, find_stored
        self._rows = NewRows()
        self._results: dict[int, tuple[Event, str]] = {}

    @property
    def held_bytes(self) -> int:
        return self._rows.size

    def take(self) -> Extract:
        """Hand over the rows that were read since the last call."""
        rows, self._rows, self._results = self._rows, NewRows(), {}
        summary = self.progress.parser.summary
        session, inherited = (session_row(self.id, summary), summary.inherited_events) if summary else (None, 0)
        return Extract(self.id, rows, _encode(self.progress), session, inherited)

    def read(self, file: IO[bytes]) -> Iterator[bool]:
        """Read on, and after each piece yield whether a later reading could go on from there."""
        progress = self.progress
        progress.inode, progress.size = self._log.inode, self._log.size
        progress.fingerprint = fingerprint(self._log, file, progress.size)
        parser = Parser(progress.parser, self)
        try:
            for piece in read_rows(file, self._log.key, progress.size, progress.offset, progress.unpacked):
                if isinstance(piece, Rows):
                    self._feed(parser, piece.rows)
                    if piece.resume_at is not None:
                        progress.offset, progress.overshot = piece.resume_at, False
                    yield piece.resume_at is not None
                elif isinstance(piece, OpenRow):
                    self._feed_open_row(parser, piece.row)
                else:
                    self._note_damage(piece)
        except (LimitError, NotALogError) as error:
            progress.overshot = True
            # A limit stops the reading before a row is counted; a bad header has been counted already.
            row = progress.rows + 1 if isinstance(error, LimitError) else progress.rows
            self._note_problem(error.message, row=row)

    def _feed(self, parser: Parser, rows: list[bytes]) -> None:
        progress = self.progress
        progress.overshot |= bool(rows)
        progress.unpacked += sum(map(len, rows))
        for row in rows:
            progress.rows += 1
            try:
                parser.feed(row)
            except RowError as error:
                self.add_problem(error.message)

    def _feed_open_row(self, parser: Parser, row: bytes) -> None:
        try:
            decode(ENVELOPE, row.removeprefix(codecs.BOM_UTF8))
        except RowError:
            if not row.isspace():
                cause = say("The last row is unfinished: dsh is still writing, or the file was cut short.")
                self._note_problem(cause, row=self.progress.rows + 1, at_end=True)
        else:
            self._feed(parser, [row])

    def _note_damage(self, damage: Damage) -> None:
        if damage.unfinished:
            cause = say("The last frame is unfinished: dsh is still writing, or the file was cut short.")
        else:
            cause = say("{count:,} bytes are damaged or are not zstd data.", count=damage.end - damage.start)
        self.progress.overshot |= not damage.at_end
        self._note_problem(cause, byte=damage.start, at_end=damage.at_end)

    def _note_problem(
        self, cause: Message, *, row: int | None = None, byte: int | None = None, at_end: bool = False
    ) -> None:
        problem = {"log": self.id, "row": row, "byte": byte, "at_end": at_end, "message": _encode(cause)}
        self._rows.problems.append(problem)

    def add_problem(self, message: Message) -> None:
        self.progress.faults += 1
        check_fault_count(self.progress.faults)
        self._note_problem(message, row=self.progress.rows)

    def add_event(self, event: Event, text: str) -> None:
        rows, facts, summary = self._rows, _encode(event), self.progress.parser.summary
        assert summary is not None
        rows.events.append((self.id, event.position, event.seq, str(event.kind), facts, text))
        rows.size += len(facts) + len(text)
        if event.kind is Kind.TOOL_RESULT or event.is_folded_result:
            self._results[event.seq] = event, text
        elif request := request_row(self.id, event, summary):
            rows.requests.append(request)
        if item := item_row(self.id, event, summary):
            rows.items.append(item)

    def add_toolset(self, key: str, schemas: bytes) -> None:
        self._rows.toolsets[key] = schemas
        self._rows.size += len(schemas)

    def find_result(self, seq: Seq) -> tuple[Event, str] | None:
        return self._results.get(seq) or self._find_stored(self.id, seq)
