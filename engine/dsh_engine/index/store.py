"""The index of one log source: syncing it, and asking it."""

import os
import sqlite3
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
from msgspec.structs import force_setattr

from dsh_engine.index.cache import cached_index_path, note_source, take_vanished_sources
from dsh_engine.index.columns import summary_of
from dsh_engine.index.database import IndexFile, is_corruption, pack_key, unpack_key
from dsh_engine.index.problems import Problem, decode_message
from dsh_engine.index.session import Session, SessionEntry, fullest_copies
from dsh_engine.logs.limits import LimitError
from dsh_engine.logs.model import Call, Event, Position, Route
from dsh_engine.logs.sources import LogFile, LogSource, stat_log
from dsh_engine.messages import InspectorError, Message, say, system_cause

T = TypeVar("T")
SESSION_ROWS = "SELECT key, sessions.* FROM sessions JOIN logs ON log = id"
decode_event = msgspec.json.Decoder(Event).decode


class SyncProgress(NamedTuple):
    done_bytes: int
    total_bytes: int


class StaleSessionError(InspectorError):
    """The session's log was rewritten or deleted after the session had been loaded."""

    def __init__(self) -> None:
        super().__init__(say("The session's log changed while it was being read. Try again."))


class Index:
    """The index of one log source. Any thread may use it; each gets its own connection."""

    def __init__(self, source: LogSource, path: Path | None = None) -> None:
        self.source = source
        self._file = IndexFile(path or cached_index_path(source.path), source, is_ours=path is None)
        self._is_cached = self._must_tidy_cache = path is None
        self._unreadable: dict[str, Message] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def notices(self) -> list[Message]:
        return self._file.notices

    def sync(
        self,
        only: Collection[str] | None = None,
        on_progress: Callable[[SyncProgress], None] = lambda _: None,
        pause: Callable[[], None] = lambda: None,
    ) -> set[str]:
        """Bring the index up to date, and return the keys of the logs that changed or went.

        `only` names files that were written to, which spares a search of the whole source if all are known.
        `on_progress` is called between commits and may raise to stop. `pause` is called every few rows.
        """
        changed = self._healing(lambda: self._sync(only, on_progress, pause), resync=False)
        if self._must_tidy_cache:
            self._must_tidy_cache = False
            self._erase_vanished_sources()
        return changed

    def _erase_vanished_sources(self) -> None:
        """Empty the cached indexes of sources that were deleted, which nobody would open again.

        They are emptied through SQLite rather than deleted, because another instance may have one open.
        """
        for path in take_vanished_sources(self.path):
            with suppress(InspectorError), Index(LogSource(path)) as orphan:
                orphan._must_tidy_cache = False
                orphan.sync()
                orphan.query("VACUUM")

    def _sync(
        self, only: Collection[str] | None, on_progress: Callable[[SyncProgress], None], pause: Callable[[], None]
    ) -> set[str]:
        # Making the tables waits until the helpers have started.
        is_new = not os.path.exists(self.path)  # noqa: PTH110 - pathlib raises where a folder is closed to us
        rows = () if is_new else self._file.connection().execute("SELECT key, stamp FROM logs")
        stamps = {unpack_key(key): stamp for key, stamp in rows}
        logs = _stat_known(only, stamps)
        gone = set()
        if logs is None:
            found = list(self.source.find_logs())
            logs = [log for log in found if isinstance(log, LogFile)]
            self._unreadable = {
                fault.path: _cannot_read(fault.cause) for fault in found if not isinstance(fault, LogFile)
            }
            gone = stamps.keys() - {log.key for log in logs}
        changed = [log for log in logs if stamps.get(log.key) != log.stamp]
        if changed or gone:
            self._write(sorted(changed, key=lambda log: -log.modified), stamps, gone, on_progress, pause)
        return gone | {log.key for log in changed}

    def _write(
        self,
        changed: Sequence[LogFile],
        known: Collection[str],
        gone: Collection[str],
        on_progress: Callable[[SyncProgress], None],
        pause: Callable[[], None],
    ) -> None:
        from dsh_engine.index.read_ahead import read_ahead

        total, done = sum(log.size for log in changed), 0
        with closing(read_ahead(changed, known)) as logs:
            # The helpers start now, and use the time that these imports take.
            first = list(islice(logs, 1))
            from dsh_engine.index import tables, writer

            database = tables.wrap(self._file.connection())
            if changed and self._is_cached:
                note_source(self.path, self.source.path)
            with database.conn:
                transaction = writer.Transaction(database, lambda done: on_progress(SyncProgress(done, total)), pause)
                transaction.remove_logs(gone)
                for count, (log, whole) in enumerate(chain(first, logs), 1):
                    try:
                        writer.LogWriter(transaction, log, done).update(whole)
                        self._unreadable.pop(log.key, None)
                    except (OSError, LimitError) as error:
                        # Not stored: whatever stood in the way may be gone by the next sync.
                        cause = _cannot_read(system_cause(error)) if isinstance(error, OSError) else error.message
                        self._unreadable[log.key] = cause
                        transaction.remove_logs([log.key])
                    done += log.size
                    if transaction.is_due or count == len(changed):
                        transaction.commit(done)
                transaction.remove_unused_toolsets()

    def _healing(self, action: Callable[[], T], *, resync: bool = True) -> T:
        """Run a database action. Damage can show at any query; the index is then rebuilt and the action repeated."""
        try:
            try:
                return action()
            except (sqlite3.Error, msgspec.DecodeError) as error:
                if isinstance(error, sqlite3.Error) and not is_corruption(error):
                    raise
            self._file.discard()
            if resync:
                self.sync()
            return action()
        except sqlite3.Error as error:
            raise self._file.fault(str(error)) from None

    def query(
        self, sql: str, parameters: Sequence[object] = (), convert: Callable[..., Any] = lambda *row: row
    ) -> list[Any]:
        return self._healing(lambda: [convert(*row) for row in self._file.connection().execute(sql, parameters)])

    def try_to_write(self, statements: Iterable[tuple[str, Mapping[str, object]]]) -> None:
        self._file.try_to_write(statements)

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[dict[str, Any]]:
        """Query the tables that `columns` declares, and return each row as a dict."""
        from dsh_engine.index.tables import wrap

        return self._healing(lambda: list(wrap(self._file.connection()).query(sql, parameters)))

    def count_sessions(self) -> int:
        return int(self.query("SELECT count(*) FROM sessions")[0][0])

    def sessions(self) -> list[SessionEntry]:
        """All sessions, the most recently active first."""
        return sorted(self._entries("TRUE"), key=lambda entry: (-entry.summary.updated, entry.key))

    def newest_format(self) -> int | None:
        """The format of the log that was written last. It tells the version of dsh."""
        return next(iter(self.query("SELECT version FROM sessions ORDER BY updated DESC LIMIT 1", (), int)), None)

    def entry(self, key: str) -> SessionEntry | None:
        return next(iter(self._entries("key = ?", [pack_key(key)])), None)

    def _entries(self, condition: str, parameters: Sequence[object] = ()) -> list[SessionEntry]:
        return self.query(f"{SESSION_ROWS} WHERE {condition}", parameters, entry_of)

    def find(self, part: str) -> SessionEntry:
        """The session with this id, or the only one whose id contains it. Of several copies, the fullest."""
        part = part.encode(errors="replace").decode()
        entries = self._entries("session = ?", [part]) or self._entries("instr(session, ?)", [part])
        ids = sorted({entry.summary.id for entry in entries})
        if not ids:
            raise InspectorError(
                say("No session in {path} has {part} in its id.", path=str(self.source.path), part=part)
            )
        if len(ids) > 1:
            message = say(
                "{count} sessions have {part} in their id: {ids}", count=len(ids), part=part, ids=", ".join(ids[:5])
            )
            raise InspectorError(message)
        return fullest_copies(entries)[0]

    def load(self, entry: SessionEntry, earlier: Session | None = None) -> Session:
        """Load a session's events. With an `earlier` snapshot of it, only the new ones are read."""
        if earlier and earlier.entry is entry:
            return earlier
        if earlier and (earlier.entry.log != entry.log or len(earlier.events) > entry.summary.events):
            earlier = None
        known = earlier.events if earlier else []
        sql = "SELECT facts FROM events WHERE log = ? AND position >= ? AND position < ? ORDER BY position"
        events = [*known, *self.query(sql, [entry.log, len(known), entry.summary.events], _sharing_decoder())]
        if len(events) != entry.summary.events:
            if (fresh := self.entry(entry.key)) is None or fresh.log == entry.log:
                raise StaleSessionError
            return self.load(fresh)
        return Session(entry, events, self, earlier)

    def text(self, log: int, position: Position) -> str:
        texts: list[str] = self.query("SELECT text FROM events WHERE log = ? AND position = ?", [log, position], str)
        if not texts:
            raise StaleSessionError
        return texts[0]

    def tool_schemas(self, toolset: str) -> list[dict[str, Any]]:
        lists = self.query("SELECT schemas FROM toolsets WHERE key = ?", [toolset], msgspec.json.decode)
        return [schema for schemas in lists for schema in schemas if isinstance(schema, dict)]

    def tool_use(self) -> dict[str, int]:
        """How many results each tool has in the whole source, the most used first.

        A subagent whose parent's log is missing shows one use too.
        """
        sql = "SELECT tool, count(*) AS uses FROM items WHERE tool IS NOT NULL GROUP BY tool ORDER BY uses DESC"
        uses = {row["tool"]: row["uses"] for row in self.rows(sql)}
        orphans = "SELECT count(*) FROM sessions WHERE is_subagent AND parent NOT IN (SELECT session FROM sessions)"
        if count := self.query(orphans, (), int)[0]:
            uses["subagent"] = uses.get("subagent", 0) + count
        return uses

    def problems(self) -> list[Problem]:
        sql = "SELECT key, message, row, byte FROM problems JOIN logs ON log = id ORDER BY key, problems.rowid"
        stored = self.query(
            sql, (), lambda key, message, row, byte: Problem(unpack_key(key), decode_message(message), row, byte)
        )
        return [*(Problem(*fault) for fault in sorted(self._unreadable.items())), *stored]


def _sharing_decoder() -> Callable[[bytes], Event]:
    """Make a decoder whose events share equal routes and calls. With copies, a session takes far more memory."""
    routes: dict[Route, Route] = {}
    asked: dict[Call, Call] = {}

    def decode(facts: bytes) -> Event:
        event = decode_event(facts)
        force_setattr(event, "route", routes.setdefault(event.route, event.route))
        if event.call:
            force_setattr(event, "call", asked.pop(event.call, event.call))
        for block in event.blocks:
            force_setattr(block, "type", sys.intern(block.type))
            if block.call:
                asked[block.call] = block.call
        return event

    return decode


def entry_of(key: bytes, *row: Any) -> SessionEntry:
    return SessionEntry(unpack_key(key), row[0], summary_of(row))


def _cannot_read(cause: Message | str) -> Message:
    return say("Cannot be read: {cause}.", cause=cause)


def _stat_known(paths: Collection[str] | None, known: Collection[str]) -> list[LogFile] | None:
    """Look at just these logs. None if one is new or gone, so that the whole source must be searched."""
    if paths is None or any(path not in known for path in paths):
        return None
    try:
        return [stat_log(path) for path in paths]
    except OSError:
        return None
