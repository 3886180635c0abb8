"""Noticing that the logs of a source have changed."""

import threading
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from dsh_engine.logs.names import is_log_name
from dsh_engine.logs.sources import LogSource, stat_log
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
    events.EventsLostEvent,
]
_SETTLE_SECONDS = 0.03
_POLL_SECONDS = 0.7
_LOOK_SECONDS = 0.25


class Watcher(events.FileSystemEventHandler):
    """Calls `on_change` on a thread of its own: once at the start, then after each burst of changes.

    It passes the files that were written to, or None if anything may have changed.
    When the system allows no more watches, it polls instead, and `is_polling` says so.

    Only the folder of the logs is watched. That it appears, moves or goes is seen by looking: the folder above it is
    usually the user's own, and macOS would report every change to everything in that.
    """

    def __init__(self, source: LogSource, on_change: Callable[[set[str] | None], None]) -> None:
        self.is_polling = False
        self._source = source
        self._on_change = on_change
        self._observer: BaseObserver | None = None
        self._root, self._is_home = source.log_root, False
        self._armed_for: object = None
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
        names_a_log = any(is_log_name(path.name) for path in paths)
        with self._lock:
            if self._root in paths:
                # The folder itself went, or the system lost events in it.
                self._written, self._must_rearm = None, True
            elif event.event_type == events.EVENT_TYPE_MODIFIED:
                if not names_a_log:
                    return
                if self._written is not None:
                    self._written.add(str(paths[0]))
            # Windows calls a folder a file once it has gone, and also if its path is too long.
            elif names_a_log or event.is_directory or self._is_home or event.event_type == events.EVENT_TYPE_DELETED:
                self._written = None
                self._has_new_folder |= event.is_directory
            else:
                return
        self._wake.set()

    def _run(self) -> None:
        try:
            is_new_watch = False
            while True:
                self._wait_for_change(briefly=is_new_watch)
                if self._stopping.wait(_SETTLE_SECONDS):
                    return
                with self._lock:
                    self._wake.clear()
                    written, self._written = self._written, set()
                    must_rearm, self._must_rearm = self._must_rearm, False
                    has_new_folder, self._has_new_folder = self._has_new_folder, False
                if self._stopping.is_set():
                    return
                # On Windows a watch misses what happens until its own thread has got going, so look once more.
                written = None if is_new_watch else written
                is_new_watch = must_rearm or self._look_at_root() != self._armed_for
                if is_new_watch:
                    self._arm()
                    written = None
                elif has_new_folder and not self.is_polling:
                    self._check_watch_limit()
                self._on_change(None if self.is_polling else written)
        finally:
            self._disarm()

    def _wait_for_change(self, *, briefly: bool) -> None:
        while not self._wake.wait(_POLL_SECONDS if self.is_polling else _LOOK_SECONDS):
            if briefly or self.is_polling or self._look_at_root() != self._armed_for:
                return

    def _look_at_root(self) -> object:
        """A value that differs once the folder of the logs is another, or a single log has changed."""
        root = self._source.log_root
        try:
            found = stat_log(str(root))
            return root, found.inode if root.is_dir() else found.stamp
        except OSError:
            return root, None

    def _arm(self) -> None:
        self._disarm()
        # Taken first, so that a change during the rest is seen at the next look.
        self._armed_for = self._look_at_root()
        self._root, self._is_home, self.is_polling = self._source.log_root, self._source.is_home, False
        try:
            if self._root.is_dir():
                self._observer = observer = Observer()
                observer.start()
                # Sessions may be linked in from another disk. Outside a home, links could lead anywhere.
                follow = self._is_home
                observer.schedule(self, str(self._root), recursive=True, event_filter=_WANTED, follow_symlink=follow)
        except OSError:
            self._fall_back_to_polling()

    def _check_watch_limit(self) -> None:
        """Fall back to polling if the system has no watch left. watchdog itself would fail silently."""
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
