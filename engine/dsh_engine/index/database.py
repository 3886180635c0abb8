"""The index file: where it lies, its connections, and starting it afresh."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from dsh_engine.files import make_own_folder
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, Message, say, system_cause
from dsh_engine.system import make_private
from dsh_engine.write_guard import is_harness_file

APPLICATION_ID = int.from_bytes(b"dshI")
# Raise this when the tables or the stored facts change. An index of another version is rebuilt.
SCHEMA_VERSION = 14
_BUSY_SECONDS = 120
_BRIEF_WAIT_MS = 10
_HEADER_BYTES = 100
_PAGE_BYTES = 16384
_JOURNAL_MODE, _WAL_MODE = slice(18, 20), b"\2\2"
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def pack_key(key: str) -> bytes:
    """Turn a log's key into bytes. SQLite's text must be UTF-8, and a file's name need not be."""
    return key.encode(errors="surrogatepass")


def unpack_key(packed: bytes) -> str:
    return packed.decode(errors="surrogatepass")


def is_corruption(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _CORRUPT


class IndexFile:
    """The index's SQLite file.

    Gives each thread a connection of its own. `notices` says if the file had to be rebuilt.
    `is_ours` means that the user did not name the file.
    """

    def __init__(self, path: Path, source: LogSource, *, is_ours: bool) -> None:
        self.path = path
        self.notices: list[Message] = []
        self._source, self._is_ours = source, is_ours
        self._lock = threading.RLock()
        self._connections: dict[int, sqlite3.Connection] = {}

    def connection(self) -> sqlite3.Connection:
        thread = threading.get_ident()
        if (connection := self._connections.get(thread)) is None:
            with self._lock:
                try:
                    connection = self._connections[thread] = self._open()
                except OSError as error:
                    raise self.fault(system_cause(error)) from None
        return connection

    def try_to_write(self, statements: Iterable[tuple[str, Mapping[str, object]]]) -> None:
        """Store what can be worked out again, if that is quick. A long sync or a full disk is no error."""
        with suppress(sqlite3.Error):
            connection = self.connection()
            connection.execute(f"PRAGMA busy_timeout={_BRIEF_WAIT_MS}")
            try:
                with connection:
                    for statement in statements:
                        connection.execute(*statement)
            finally:
                connection.execute(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000}")

    def fault(self, cause: Message | str) -> InspectorError:
        return InspectorError(say("The index {file} cannot be used: {cause}.", file=str(self.path), cause=cause))

    def close(self) -> None:
        with self._lock:
            while self._connections:
                self._connections.popitem()[1].close()

    def discard(self) -> None:
        """Drop a damaged file. One that the user named may never have been an index, so it is only moved aside."""
        with self._lock:
            self.close()
            try:
                if self._is_ours or self._has_our_mark():
                    self._remove()
                else:
                    self._move_aside()
            except OSError as error:
                raise self.fault(system_cause(error)) from None

    def _remove(self) -> None:
        try:
            for file in (self.path, *self._helper_files()):
                file.unlink(missing_ok=True)
        except PermissionError:
            self._empty_in_place()
        self.notices.append(say("The index {file} was damaged and has been rebuilt.", file=str(self.path)))

    def _empty_in_place(self) -> None:
        """Empty the file without deleting it, which Windows refuses while another instance has it open."""

        def refuse_to_wait_for_ever(status: int, *_: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise sqlite3.OperationalError("database is locked")

        with closing(sqlite3.connect(":memory:")) as empty:
            empty.executescript(f"PRAGMA page_size={_PAGE_BYTES}; VACUUM")
            # First a sound header, so that SQLite opens the file; then its own copying, which the others notice.
            header = bytearray(empty.serialize())
            header[_JOURNAL_MODE] = _WAL_MODE
            self.path.write_bytes(header)
            with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as damaged:
                empty.backup(damaged, progress=refuse_to_wait_for_ever)

    def _move_aside(self) -> None:
        self._refuse_harness_file()
        kept = self.path.rename(self.path.with_name(f"{self.path.name}.{time.time_ns()}.bak"))
        for helper in self._helper_files():
            helper.unlink(missing_ok=True)
        notice = say(
            "{file} was not a readable index. It is kept as {kept}, and the index has been rebuilt.",
            file=str(self.path),
            kept=kept.name,
        )
        self.notices.append(notice)

    def _refuse_harness_file(self) -> None:
        if not self._is_ours and is_harness_file(self.path, self._source):
            raise InspectorError(say("{file} is not an index. Name another with --index.", file=str(self.path)))

    def _has_our_mark(self) -> bool:
        with self.path.open("rb") as file:
            # This is where SQLite's header keeps the application id.
            return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)

    def _open(self) -> sqlite3.Connection:
        # SQLite would take over a file that is too short to have a header.
        if not self.path.exists() or self.path.stat().st_size < _HEADER_BYTES:
            self._refuse_harness_file()
        make_own_folder(self.path.parent)
        # Closing any handle on a file drops the process's locks on it, so an existing one is not touched.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with closing(self._connect()) as probe:
            if not _is_current(probe):
                self._prepare(probe)
        connection = self._connect()
        # On Windows these take their permissions from the folder, and not from the index.
        for helper in self._helper_files():
            with suppress(FileNotFoundError):
                make_private(helper)
        return connection

    def _helper_files(self) -> list[Path]:
        return [self.path.with_name(self.path.name + suffix) for suffix in ("-wal", "-shm")]

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, check_same_thread=False)
        try:
            # A kill cannot damage the file without syncing; a power cut can, and then it is rebuilt.
            connection.execute("PRAGMA synchronous=OFF")
            # The text of a deleted log must not linger in free pages.
            connection.execute("PRAGMA secure_delete=ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        from dsh_engine.index.tables import create_tables

        mark, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        ).fetchone()
        if tables and mark != APPLICATION_ID and not self._is_ours:
            raise self.fault(say("it is another program's database"))
        make_private(self.path)
        connection.execute(f"PRAGMA page_size={_PAGE_BYTES}")
        _enable_wal(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if _is_current(connection):
                return
            if tables:
                self.notices.append(
                    say("The index {file} was of another version and has been rebuilt.", file=str(self.path))
                )
            create_tables(connection)
            connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version={SCHEMA_VERSION}")


def _is_current(connection: sqlite3.Connection) -> bool:
    marks: tuple[int, int] = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    return marks == (APPLICATION_ID, SCHEMA_VERSION)


def _enable_wal(connection: sqlite3.Connection) -> None:
    """Switch to the write-ahead log, trying again while the file is busy.

    SQLite does not wait for this switch as it does for other locks, and two instances can start together.
    """
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
