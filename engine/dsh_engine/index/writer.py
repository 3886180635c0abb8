"""Bringing one log's rows in the index up to date."""

import codecs
import secrets
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import IO

import msgspec
from sqlite_utils import Database

from dsh_engine.index.columns import ITEMS, REQUESTS, SESSIONS, item_row, request_row, session_row
from dsh_engine.index.database import pack_key
from dsh_engine.logs.frames import Damage, OpenRow, Rows, read_rows
from dsh_engine.logs.limits import LimitError, check_fault_count
from dsh_engine.logs.model import Event, Kind
from dsh_engine.logs.parser import NotALogError, Parser, ParserState
from dsh_engine.logs.rows import ENVELOPE, RowError, decode
from dsh_engine.logs.sources import LogFile
from dsh_engine.messages import Message, say

# Each end of what was read is compared, which keeps an append to a huge log as cheap as one to a small log.
_COMPARED_BYTES = 1 << 18
_SECONDS_PER_COMMIT = 0.25
_encode = msgspec.json.Encoder().encode


class _Progress(msgspec.Struct):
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


class _Overtaken(Exception):
    """Another instance has taken over this log between two commits."""


class Transaction:
    """The open write, which many small logs share. `on_commit` may raise to stop."""

    def __init__(self, database: Database, on_commit: Callable[[int], None]) -> None:
        self.database, self._on_commit = database, on_commit
        # The first commit is due at once, so that the newest session shows while the others are read.
        self._due = 0.0
        database.execute("BEGIN IMMEDIATE")

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def commit(self, done_bytes: int) -> None:
        self.database.conn.commit()
        self._on_commit(done_bytes)
        self.database.execute("BEGIN IMMEDIATE")
        self._due = time.monotonic() + _SECONDS_PER_COMMIT


def remove_logs(database: Database, keys: Iterable[str]) -> None:
    for key in keys:
        for row in list(database.table("logs").rows_where("key = ?", [pack_key(key)], select="id")):
            _remove(database, row["id"])


def _remove(database: Database, log: int) -> None:
    for table in ("events", "items", "requests", "sessions", "problems", "toolset_uses", "figures"):
        database.table(table).delete_where("log = ?", [log])
    database.table("logs").delete_where("id = ?", [log])


def remove_unused_toolsets(database: Database) -> None:
    database.execute("DELETE FROM toolsets WHERE key NOT IN (SELECT toolset FROM toolset_uses)")


def _fingerprint(log: LogFile, file: IO[bytes], size: int) -> int:
    if log.member:
        return 0
    file.seek(0)
    head = file.read(min(size, _COMPARED_BYTES))
    start = max(len(head), size - _COMPARED_BYTES)
    file.seek(start)
    return zlib.crc32(file.read(size - start), zlib.crc32(head))


class LogWriter:
    """Reads on from the last complete frame, or from the start if the file was rewritten.

    Each commit holds events and the reading place together, so a kill at any moment loses only time.
    `bytes_before` is the size of the logs that the transaction has dealt with.
    """

    def __init__(self, transaction: Transaction, log: LogFile, bytes_before: int) -> None:
        self._transaction, self._database = transaction, transaction.database
        self._log, self._key = log, pack_key(log.key)
        self._bytes_before = bytes_before
        self._id = secrets.randbits(62)
        self._progress = _Progress()
        self._unsaved: dict[str, list[Sequence[object]]] = {"requests": [], "items": []}

    def update(self) -> None:
        """Raises OSError if the file cannot be read."""
        try:
            self._update()
        except _Overtaken:
            self._id, self._progress = secrets.randbits(62), _Progress()
            self.update()

    def _update(self) -> None:
        query = "SELECT id, stamp, progress FROM logs WHERE key = ?"
        stored = self._database.execute(query, [self._key]).fetchone()
        if stored and stored[1] == self._log.stamp:
            return
        with self._log.open() as file:
            if stored:
                self._take_up(file, *stored)
            progress = self._progress
            progress.inode, progress.size = self._log.inode, self._log.size
            progress.fingerprint = _fingerprint(self._log, file, progress.size)
            try:
                self._read(file)
            except (LimitError, NotALogError) as error:
                progress.overshot = True
                # A limit stops the reading before a row is counted; a bad header has been counted already.
                is_before_row = isinstance(error, LimitError)
                self._store_problem(error.message, row=progress.rows + is_before_row)
        self._save(self._log.stamp)

    def _take_up(self, file: IO[bytes], log: int, stamp: str, stored: bytes) -> None:
        old, now = msgspec.json.decode(stored, type=_Progress), self._log
        has_more = now.size > old.size or (now.size == old.size and not stamp)
        is_same_file = now.inode == old.inode and not now.member
        if has_more and is_same_file and not old.overshot and _fingerprint(now, file, old.size) == old.fingerprint:
            self._id, self._progress = log, old
            self._database.execute("DELETE FROM problems WHERE log = ? AND at_end", [log])
        else:
            _remove(self._database, log)

    def _read(self, file: IO[bytes]) -> None:
        progress = self._progress
        parser = Parser(progress.parser, self)
        commit_at = time.monotonic() + _SECONDS_PER_COMMIT
        for piece in read_rows(file, self._log.key, progress.size, progress.offset, progress.unpacked):
            if isinstance(piece, Rows):
                self._feed(parser, piece.rows)
                if piece.resume_at is not None:
                    progress.offset, progress.overshot = piece.resume_at, False
                    if time.monotonic() > commit_at:
                        self._commit()
                        commit_at = time.monotonic() + _SECONDS_PER_COMMIT
            elif isinstance(piece, OpenRow):
                self._feed_open_row(parser, piece.row)
            else:
                self._note_damage(piece)

    def _feed(self, parser: Parser, rows: list[bytes]) -> None:
        progress = self._progress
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
                self._store_problem(cause, row=self._progress.rows + 1, at_end=True)
        else:
            self._feed(parser, [row])

    def _note_damage(self, damage: Damage) -> None:
        if damage.unfinished:
            cause = say("The last frame is unfinished: dsh is still writing, or the file was cut short.")
        else:
            cause = say("{count:,} bytes are damaged or are not zstd data.", count=damage.end - damage.start)
        self._progress.overshot |= not damage.at_end
        self._store_problem(cause, byte=damage.start, at_end=damage.at_end)

    def _save(self, stamp: str) -> bytes:
        progress = _encode(self._progress)
        self._database.execute(
            "INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?)", [self._id, self._key, stamp, progress]
        )
        if summary := self._progress.parser.summary:
            self._database.table("sessions").insert_all([list(SESSIONS), session_row(self._id, summary)], replace=True)
            for name, columns in (("requests", REQUESTS), ("items", ITEMS)):
                table = self._database.table(name)
                table.insert_all([list(columns), *self._unsaved[name]])
                self._unsaved[name].clear()
                # Only the end of what a fork inherited shows that it was not its own.
                if summary.inherited_events:
                    table.delete_where("log = ? AND position < ?", [self._id, summary.inherited_events])
        return progress

    def _commit(self) -> None:
        saved = self._save("")
        self._transaction.commit(self._bytes_before + self._progress.offset)
        if not self._database.execute("SELECT 1 FROM logs WHERE id = ? AND progress = ?", [self._id, saved]).fetchone():
            raise _Overtaken

    def _store_problem(
        self, cause: Message, *, row: int | None = None, byte: int | None = None, at_end: bool = False
    ) -> None:
        problem = {"log": self._id, "row": row, "byte": byte, "at_end": at_end, "message": _encode(cause)}
        self._database.table("problems").insert(problem)

    def add_problem(self, message: Message) -> None:
        self._progress.faults += 1
        check_fault_count(self._progress.faults)
        self._store_problem(message, row=self._progress.rows)

    def add_event(self, event: Event, text: str) -> None:
        values = (self._id, event.position, event.seq, event.kind.value, _encode(event), text)
        self._database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", values)
        if summary := self._progress.parser.summary:
            for table, make_row in (("requests", request_row), ("items", item_row)):
                if row := make_row(self._id, event, summary):
                    self._unsaved[table].append(row)

    def add_toolset(self, key: str, schemas: bytes) -> None:
        self._database.execute("INSERT OR IGNORE INTO toolsets VALUES (?, ?)", [key, schemas])
        self._database.execute("INSERT OR IGNORE INTO toolset_uses VALUES (?, ?)", [self._id, key])

    def find_result(self, seq: int) -> tuple[Event, str] | None:
        query = "SELECT facts, text FROM events WHERE log = ? AND seq = ? AND kind = ? ORDER BY position DESC LIMIT 1"
        found = self._database.execute(query, [self._id, seq, Kind.TOOL_RESULT.value]).fetchone()
        return (msgspec.json.decode(found[0], type=Event), found[1]) if found else None
