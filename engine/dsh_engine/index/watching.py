"""Noticing that the logs of a source have changed."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from dsh_engine.logs.names import is_log_name
from dsh_engine.logs.sources import LogSource
from dsh_resources import FOLDER

# Opening and closing are left out, or the index's own reading would set off the next sync.
_WANTED: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]
_SETTLE_SECONDS = 0.03
_POLL_SECONDS = 0.7


class Watcher(events.FileSystemEventHandler):
    """Calls `on_change` on a thread of its own: once at the start, then after each burst of changes.

    It passes the files that were written to, or None if anything may have changed.
    When the system allows no more watches, it polls instead, and `is_polling` says so.
    """

    def __init__(self, source: LogSource, on_change: Callable[[set[str] | None], None]) -> None:
        self.is_polling = False
        self._source = source
        self._on_change = on_change
        self._observer: BaseObserver | None = None
        self._root = source.log_root
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._written: set[str] | None = None
        self._must_rearm = True
        self._has_new_folder = False
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._wake.set()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()

    def rescan(self) -> None:
        with self._lock:
            self._written, self._must_rearm = None, True
        self._wake.set()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [Path(str(path)) for path in (event.src_path, event.dest_path) if path]
        inside = [path for path in paths if path.is_relative_to(self._root)]
        with self._lock:
            if event.is_directory and any((self._source.path / "sessions").is_relative_to(path) for path in paths):
                self._written, self._must_rearm = None, True
            elif event.is_directory and inside:
                self._written, self._has_new_folder = None, True
            elif not any(path == self._root or is_log_name(path.name) for path in inside):
                return
            elif event.event_type != events.EVENT_TYPE_MODIFIED:
                self._written = None
            elif self._written is not None:
                self._written.add(str(inside[0]))
        self._wake.set()

    def _run(self) -> None:
        try:
            while True:
                self._wake.wait(_POLL_SECONDS if self.is_polling else None)
                if self._stopping.wait(_SETTLE_SECONDS):
                    return
                with self._lock:
                    self._wake.clear()
                    written, self._written = self._written, set()
                    must_rearm, self._must_rearm = self._must_rearm, False
                    has_new_folder, self._has_new_folder = self._has_new_folder, False
                if self._stopping.is_set():
                    return
                if must_rearm:
                    self._arm()
                elif has_new_folder and not self.is_polling:
                    self._check_watch_limit()
                self._on_change(None if self.is_polling else written)
        finally:
            self._disarm()

    def _arm(self) -> None:
        """Watch the logs, and the nearest folder above them: that is where a home appears, moves or goes."""
        self._disarm()
        self._observer = observer = Observer()
        observer.start()
        self.is_polling = False
        try:
            # From the top down, so that a folder which appears meanwhile is either seen here or reported.
            above = self._source.path.parents
            top = next((folder for folder in above if folder.is_dir()), self._source.path)
            for folder in reversed((self._source.path, *above)):
                with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                    if folder.is_relative_to(top) and folder.is_dir():
                        observer.schedule(self, str(folder), event_filter=_WANTED)
            self._root = self._source.log_root
            if self._root.is_dir():
                # Sessions may be linked in from another disk. Outside a home, links could lead anywhere.
                follow = self._source.is_home
                observer.schedule(self, str(self._root), recursive=True, event_filter=_WANTED, follow_symlink=follow)
        except OSError:
            self._fall_back_to_polling()

    def _check_watch_limit(self) -> None:
        """watchdog says nothing when it cannot watch a new folder, so try whether one more watch is to be had."""
        probe = Observer()
        probe.start()
        try:
            probe.schedule(events.FileSystemEventHandler(), str(FOLDER), event_filter=[events.DirDeletedEvent])
        except OSError:
            self._fall_back_to_polling()
        finally:
            probe.stop()
            probe.join()

    def _fall_back_to_polling(self) -> None:
        self._disarm()
        self.is_polling = True

    def _disarm(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join()
            self._observer = None
