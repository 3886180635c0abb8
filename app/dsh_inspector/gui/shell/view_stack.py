"""Holding the views, and building each when it is first wanted."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from dsh_inspector.gui.shell.view_list import ViewSpec
from dsh_inspector.gui.work.background import Lane, stand_aside
from dsh_inspector.gui.workspace import Workspace


class ViewStack(QStackedWidget):
    """Shows one view at a time.

    A view with many widgets adds them in a generator `build`, and the window answers the user at each `yield`.
    """

    built = Signal(QWidget)
    prepared = Signal(str)

    def __init__(self, workspace: Workspace, specs: Mapping[str, ViewSpec]) -> None:
        super().__init__()
        self._workspace, self._specs = workspace, specs
        self.built_views: dict[str, QWidget] = {}
        self._steps: dict[str, Iterator[bool]] = {}
        self._wanted = ""
        self._next_step = QTimer(self, singleShot=True, interval=1)
        self._next_step.timeout.connect(self._go_on)
        self._importing = Lane(self)

    @property
    def is_preparing(self) -> bool:
        return self._next_step.isActive() or self._importing.is_busy

    def view(self, name: str) -> QWidget:
        """Return a view, building all that is left of it at once."""
        for _ in self._steps_left(name):
            pass
        return self.built_views[name]

    def bring_up(self, name: str) -> None:
        self._stop_preparing()
        self.setCurrentWidget(self.view(name))

    def prepare(self, name: str) -> None:
        """Build a view step by step, and then emit `prepared`."""
        self._wanted = name
        self._stop_preparing()
        if self._specs[name].uses_pyqtgraph and not self._has_pyqtgraph:
            # The import takes a tenth of a second, and makes no Qt object that is bound to its thread.
            self._importing.submit(lambda _: import_module("pyqtgraph"), lambda _: self._go_on())
        else:
            self._go_on()

    @property
    def _has_pyqtgraph(self) -> bool:
        return any(self._specs[name].uses_pyqtgraph for name in self.built_views)

    def _stop_preparing(self) -> None:
        self._next_step.stop()
        self._importing.cancel()

    def _go_on(self) -> None:
        stand_aside()
        if next(self._steps_left(self._wanted), False):
            self._next_step.start()
        else:
            self.prepared.emit(self._wanted)

    def _steps_left(self, name: str) -> Iterator[bool]:
        return self._steps.setdefault(name, self._build(name))

    def _build(self, name: str) -> Iterator[bool]:
        self.built_views[name] = view = self._specs[name].make(self._workspace)
        self.addWidget(view)
        yield True
        if build := getattr(view, "build", None):
            for _ in build():
                yield True
        self.built.emit(view)
        view.ensurePolished()
        yield True
