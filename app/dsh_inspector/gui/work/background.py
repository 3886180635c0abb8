"""The one place for background work. Jobs hold data, never widgets; their results come back on the GUI thread."""

import gc
import sys
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from dsh_engine.index.store import StaleSessionError
from dsh_inspector.gui.work.scheduler import Pace, Scheduler

T = TypeVar("T")
_lanes: "weakref.WeakSet[Lane]" = weakref.WeakSet()
_scheduler = Scheduler()
_COLLECT_EVERY_MS, _COLLECT_WHILE_BUSY_MS = 400, 100
_LULL_SECONDS = 3
_NEW_OBJECTS_TO_COLLECT = 700
# A full collection comes after so many of the young generations.
_FULL_AFTER, _FULL_AFTER_IF_UNSEEN = 1000, 50


class Cancelled(Exception):
    """Raised inside a job whose result is no longer wanted."""


@dataclass(eq=False)
class Ticket:
    """A job's link to its lane."""

    job: "Callable[[Ticket], Any]"
    on_done: Callable[[Any], object] | None
    on_progress: Callable[[Any], object] | None
    on_error: Callable[[Exception], object] | None
    post: "Callable[[Ticket, object, object], None]"
    pace: Pace | None
    cancelled: bool = False

    def check(self) -> None:
        """Raise Cancelled if the job is no longer wanted. Call it between pieces of work; it may pause the job."""
        if self.pace:
            self.pace.keep(lambda: self.cancelled)
        if self.cancelled:
            raise Cancelled

    def report(self, value: object) -> None:
        """Send a partial result to `on_progress`. The check comes after, since it may wait for other jobs' turns."""
        self.post(self, self.on_progress, value)
        self.check()


class Lane(QObject):
    """Runs one job at a time, and the newest request wins: it replaces the waiting one and cancels the running one.

    With `finish_running`, the running job is left to finish and deliver, which keeps a dragged slider's preview moving.
    While an urgent lane is busy, other jobs pause at their checks.
    An error goes to `on_error`, or else to the application's handler, which shows it.
    """

    busy_changed = Signal(bool)
    _posted = Signal(object)

    def __init__(self, parent: QObject, *, finish_running: bool = False, is_urgent: bool = False) -> None:
        super().__init__(parent)
        self._finish_running, self._is_urgent = finish_running, is_urgent
        self._changed = threading.Condition()
        self._waiting: Ticket | None = None
        self._undelivered: set[Ticket] = set()
        self._thread: threading.Thread | None = None
        self._stopped = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        if is_urgent:
            self.busy_changed.connect(_claim_way)
        _lanes.add(self)

    @property
    def is_busy(self) -> bool:
        return bool(self._undelivered)

    def submit(
        self,
        job: Callable[[Ticket], T],
        on_done: Callable[[T], object] | None = None,
        *,
        on_progress: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `job` in the background, in place of earlier ones. The callbacks run on the GUI thread."""
        if self._stopped:
            return
        was_busy = self.is_busy
        with self._changed:
            self._drop([self._waiting] if self._finish_running else list(self._undelivered))
            self._waiting = Ticket(
                job, on_done, on_progress, on_error, self._post, None if self._is_urgent else Pace(_scheduler)
            )
            self._undelivered.add(self._waiting)
            self._changed.notify()
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="lane", daemon=True)
            self._thread.start()
        if not was_busy:
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self.is_busy:
            self._drop(list(self._undelivered))
            self.busy_changed.emit(False)

    def _drop(self, tickets: list[Any]) -> None:
        for ticket in filter(None, tickets):
            ticket.cancelled = True
            self._undelivered.discard(ticket)
        _scheduler.wake()

    def _stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._drop(list(self._undelivered))
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stopped)
                ticket, self._waiting = self._waiting, None
            if ticket is None:
                return
            self._run(ticket)
            del ticket

    def _run(self, ticket: Ticket) -> None:
        try:
            ticket.check()
            outcome = ticket.on_done, ticket.job(ticket)
        except (Cancelled, StaleSessionError):
            # After a rewritten log the watcher's next report starts the work again.
            outcome = None, None
        except Exception as error:
            outcome = ticket.on_error or _raise, error
        _scheduler.leave(ticket.pace)
        self._post(ticket, *outcome, last=True)

    def _post(self, ticket: Ticket, receiver: object, value: object, *, last: bool = False) -> None:
        if not ticket.cancelled:
            self._posted.emit((ticket, receiver, value, last))

    def _deliver(self, parcel: tuple[Ticket, Callable[[Any], object] | None, object, bool]) -> None:
        ticket, receiver, value, last = parcel
        if ticket.cancelled:
            return
        stand_aside()
        if last:
            self._undelivered.discard(ticket)
            if not self.is_busy:
                self.busy_changed.emit(False)
        if receiver:
            receiver(value)


def _claim_way() -> None:
    """Tell the scheduler whether any urgent lane is busy."""
    _scheduler.set_claimed(any(lane._is_urgent and lane.is_busy for lane in _lanes))


def stand_aside() -> None:
    """Pause the jobs until the GUI thread has done what it is doing. Each call into Qt would let one of them in."""
    _scheduler.set_gui_at_work(True)
    QTimer.singleShot(0, lambda: _scheduler.set_gui_at_work(False))


def give_way() -> None:
    """Wait while the GUI thread is at work. A thread outside the lanes calls this between pieces of its work."""
    _scheduler.wait_for_gui()


def _raise(error: Exception) -> None:
    raise error


def all_lanes_idle() -> bool:
    return not any(lane.is_busy for lane in _lanes)


def stop_all_lanes(only_within: QObject | None = None) -> None:
    """Cancel every job and wait for it, so that none outlives the index or is cut off in the middle of a write."""
    lanes = only_within.findChildren(Lane) if only_within else list(_lanes)
    _lanes.difference_update(lanes)
    _claim_way()
    for lane in lanes:
        lane._stop()
    for lane in lanes:
        if lane._thread:
            lane._thread.join()


def favour_gui_thread(parent: QObject) -> None:
    """Keep the window fluid while jobs run, and Qt objects safe from them."""
    sys.setswitchinterval(0.0002)
    # Python's collector runs on whichever thread allocates, and must not destroy Qt objects on a worker.
    gc.freeze()
    gc.disable()
    _GarbageCollector(parent).start(_COLLECT_EVERY_MS)


class _GarbageCollector(QTimer):
    """Collects on the GUI thread, in portions that are too small to be noticed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last_busy = 0.0
        self.timeout.connect(self._collect)

    def _collect(self) -> None:
        is_busy = not all_lanes_idle()
        self.setInterval(_COLLECT_WHILE_BUSY_MS if is_busy else _COLLECT_EVERY_MS)
        if is_busy:
            self._last_busy = time.monotonic()
        if self._is_time_for_everything():
            gc.collect()
        elif gc.get_count()[0] > _NEW_OBJECTS_TO_COLLECT:
            # Both young generations at once, so that neither piles up during a long job.
            gc.collect(1)

    def _is_time_for_everything(self) -> bool:
        """Whether a full collection is due. It takes long, so it waits for a lull in the user's work."""
        is_lull = time.monotonic() - self._last_busy > _LULL_SECONDS
        is_unseen = QGuiApplication.applicationState() != Qt.ApplicationState.ApplicationActive
        young_collections = gc.get_count()[2]
        return is_lull and young_collections > (_FULL_AFTER_IF_UNSEEN if is_unseen else _FULL_AFTER)
