"""Bringing the logs' rows in the index up to date."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import IO

import msgspec
from sqlite_utils import Database

from dsh_engine.index.database import pack_key
from dsh_engine.index.reader import Extract, LogReader, ReadProgress, fingerprint
from dsh_engine.logs.limits import MIB
from dsh_engine.logs.model import Event, Kind, Seq
from dsh_engine.logs.sources import LogFile

_SECONDS_PER_COMMIT = 0.25
_MOST_HELD = 4 * MIB


class _Overtaken(Exception):
    """Another instance has taken over this log between two commits."""


class Transaction:
    """The open write, which many small logs share. `on_commit` may raise to stop."""

    def __init__(self, database: Database, on_commit: Callable[[int], None], pause: Callable[[], None]) -> None:
        self.database, self._on_commit, self.pause = database, on_commit, pause
        # The first commit is due at once, so that the newest session shows while the others are read.
        self._due = 0.0
        database.execute("BEGIN IMMEDIATE")

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def add(self, log: LogFile, extract: Extract, stamp: str) -> None:
        self.pause()
        rows = extract.rows
        self._insert("logs", [(extract.log, pack_key(log.key), stamp, extract.progress)], on_conflict="REPLACE")
        self._insert("sessions", [extract.session] if extract.session else [], on_conflict="REPLACE")
        self._insert("events", rows.events)
        self._insert("requests", rows.requests)
        self._insert("items", rows.items)
        self._insert("toolsets", list(rows.toolsets.items()), on_conflict="IGNORE")
        self._insert("toolset_uses", [(extract.log, key) for key in rows.toolsets], on_conflict="IGNORE")
        if rows.problems:
            self.database.table("problems").insert_all(rows.problems)
        # Only the end of what a fork inherited shows that it was not its own.
        if extract.inherited_events:
            for name in ("requests", "items"):
                self.database.table(name).delete_where(
                    "log = ? AND position < ?", [extract.log, extract.inherited_events]
                )

    def _insert(self, table: str, rows: Sequence[Sequence[object]], on_conflict: str = "ABORT") -> None:
        """Insert whole rows. sqlite-utils inspects every value, which would add a third to a first index."""
        if rows:
            marks = ", ".join("?" for _ in rows[0])
            self.database.conn.executemany(f"INSERT OR {on_conflict} INTO {table} VALUES ({marks})", rows)

    def commit(self, done_bytes: int) -> None:
        self.database.conn.commit()
        self._on_commit(done_bytes)
        self.database.execute("BEGIN IMMEDIATE")
        self._due = time.monotonic() + _SECONDS_PER_COMMIT

    def remove_logs(self, keys: Iterable[str]) -> None:
        for key in keys:
            for row in list(self.database.table("logs").rows_where("key = ?", [pack_key(key)], select="id")):
                for table in ("events", "items", "requests", "sessions", "problems", "toolset_uses", "figures"):
                    self.database.table(table).delete_where("log = ?", [row["id"]])
                self.database.table("logs").delete_where("id = ?", [row["id"]])

    def remove_unused_toolsets(self) -> None:
        self.database.execute("DELETE FROM toolsets WHERE key NOT IN (SELECT toolset FROM toolset_uses)")


class LogWriter:
    """Reads on from the last complete frame, or from the start if the file was rewritten.

    Each commit holds events and the reading place together, so a kill at any moment loses only time.
    `bytes_before` is the size of the logs that the transaction has dealt with.
    """

    def __init__(self, transaction: Transaction, log: LogFile, bytes_before: int) -> None:
        self._transaction, self._database = transaction, transaction.database
        self._log, self._bytes_before = log, bytes_before

    def update(self, whole: Extract | None = None) -> None:
        """Write the log's new rows. `whole` has them if it was read already. Raises OSError if it cannot be read."""
        query = "SELECT id, stamp, progress FROM logs WHERE key = ?"
        stored = self._database.execute(query, [pack_key(self._log.key)]).fetchone()
        if stored and stored[1] == self._log.stamp:
            return
        if whole and not stored:
            self._transaction.add(self._log, whole, self._log.stamp)
            return
        reader = LogReader(self._log, self._find_result)
        try:
            with self._log.open() as file:
                if stored:
                    self._take_up(reader, file, *stored)
                self._read(reader, file)
        except _Overtaken:
            self.update()

    def _take_up(self, reader: LogReader, file: IO[bytes], log: int, stamp: str, stored: bytes) -> None:
        """Let the reader go on where it stopped if the log has only grown, and else drop the log's rows."""
        old, now = msgspec.json.decode(stored, type=ReadProgress), self._log
        has_more = now.size > old.size or (now.size == old.size and not stamp)
        is_same_file = now.inode == old.inode and not now.member
        if has_more and is_same_file and not old.overshot and fingerprint(now, file, old.size) == old.fingerprint:
            reader.id, reader.progress = log, old
            self._database.execute("DELETE FROM problems WHERE log = ? AND at_end", [log])
        else:
            self._transaction.remove_logs([now.key])

    def _read(self, reader: LogReader, file: IO[bytes]) -> None:
        commit_at = time.monotonic() + _SECONDS_PER_COMMIT
        for can_resume in reader.read(file):
            self._transaction.pause()
            if can_resume and time.monotonic() > commit_at:
                self._commit(reader.take(), reader.progress.offset)
                commit_at = time.monotonic() + _SECONDS_PER_COMMIT
            elif reader.held_bytes > _MOST_HELD:
                self._transaction.add(self._log, reader.take(), "")
        self._transaction.add(self._log, reader.take(), self._log.stamp)

    def _commit(self, extract: Extract, offset: int) -> None:
        self._transaction.add(self._log, extract, "")
        self._transaction.commit(self._bytes_before + offset)
        query = "SELECT 1 FROM logs WHERE id = ? AND progress = ?"
        if not self._database.execute(query, [extract.log, extract.progress]).fetchone():
            raise _Overtaken

    def _find_result(self, log: int, seq: Seq) -> tuple[Event, str] | None:
        query = "SELECT facts, text FROM events WHERE log = ? AND seq = ? AND kind IN (?, ?) ORDER BY position DESC"
        found = self._database.execute(query, [log, seq, Kind.TOOL_RESULT.value, Kind.RECORD.value]).fetchone()
        return (msgspec.json.decode(found[0], type=Event), found[1]) if found else None
