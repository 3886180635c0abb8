"""Keeping a sweep in step with the sessions, the settings, the profile, the prices and the pins."""

from PySide6.QtCore import QObject, Signal

from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.running import running_settings
from dsh_engine.tuning.sweep import Sweep
from dsh_engine.tuning.tuner import sweep_sessions
from dsh_inspector.gui.kit.language import reason_of
from dsh_inspector.gui.tuning import Tuning
from dsh_inspector.gui.work.background import Lane, Ticket


class Sweeper(QObject):
    """Once stopped, it rests until `resume`. `sweep` may be out of date: see `is_current`."""

    changed = Signal()
    advanced = Signal(object)  # sessions done, and in all

    def __init__(self, tuning: Tuning, parent: QObject) -> None:
        super().__init__(parent)
        self._tuning, self._workspace = tuning, tuning.workspace
        self._lane = Lane(self)
        self.sweep: Sweep | None = None
        self.fault = ""
        self.is_stopped = False
        self._swept: tuple[object, object] = (None, None)
        self._running: object = None

    @property
    def is_busy(self) -> bool:
        return self._lane.is_busy

    @property
    def is_current(self) -> bool:
        """Whether the sweep answers the question that is being asked, if perhaps not on the newest events."""
        return bool(self.sweep and self._swept[0] == self._question() and self.sweep.holds(self._workspace.settings))

    def _question(self) -> object:
        tuning, workspace = self._tuning, self._workspace
        members = frozenset(entry.key for entry in tuning.entries(tuning.scope))
        return members, tuning.pins, workspace.previewer.counters.revision, workspace.prices, self._profile_runs()

    def _profile_runs(self) -> Settings | None:
        return running_settings(self._workspace.profile_reading, self._workspace.settings)

    def update(self) -> None:
        tuning, settings, question = self._tuning, self._workspace.settings, self._question()
        entries = tuning.entries(tuning.scope)
        extent = {(entry.log, entry.summary.events) for entry in entries}
        is_settled = self.is_current and self._swept[1] == extent
        # A growing log does not start a running sweep afresh, or it might never end.
        is_under_way = self.is_busy and self._running == (question, settings)
        if is_settled:
            self._lane.cancel()
        elif not (is_under_way or self.is_stopped):
            analyst, pins, self._running = tuning.analyst, tuning.pins, (question, settings)
            base = self.sweep.settings if self.sweep and self.sweep.holds(settings) else settings
            running = self._profile_runs()

            def sweep(ticket: Ticket) -> Sweep:
                return sweep_sessions(
                    analyst, entries, base, pins, running, lambda *done: ticket.report(done), ticket.check
                )

            def finish(result: Sweep) -> None:
                self.sweep, self._swept = result, (question, extent)
                self.update()

            self.fault = ""
            self._lane.submit(sweep, finish, on_progress=self.advanced.emit, on_error=self._fail)
        self.changed.emit()

    def rest(self) -> None:
        self._lane.cancel()

    def stop(self) -> None:
        self.is_stopped = True
        self._lane.cancel()
        self.changed.emit()

    def resume(self) -> None:
        self.is_stopped = False
        self.update()

    def _fail(self, error: Exception) -> None:
        self.sweep, self.fault = None, reason_of(error)
        self.changed.emit()
