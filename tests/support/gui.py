"""Opening the real window in a test."""

import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction

from dsh_engine.logs.sources import LogSource
from dsh_inspector.gui.kit.language import install_language
from dsh_inspector.gui.shell.application import Inspector, Launch
from dsh_inspector.gui.work.background import all_lanes_idle

PATIENCE = 30_000


class Visit:
    """One run of the app."""

    def __init__(self, qtbot, inspector):
        self.qtbot, self.inspector = qtbot, inspector

    @property
    def window(self):
        return self.inspector.window

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def inspect(self):
        return self.window.view("inspect")

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        """Wait until the index is read and no job is left."""
        self.wait(lambda: self.workspace.has_synced and all_lanes_idle() and not self.window.views.is_preparing)

    def pick(self, part, number=None):
        """Select the session with `part` in its id or title, and maybe an item."""
        entries = self.workspace.entries.values()
        self.workspace.select_session(next(one.key for one in entries if part in one.summary.id + one.summary.title))
        self.settle()
        if number:
            self.workspace.select_item(number)
            self.settle()

    def trigger(self, text):
        """Choose a menu entry by its label."""
        next(action for action in self.window.findChildren(QAction) if action.text() == text).trigger()
        self.settle()

    def close(self):
        self.window.close()


@pytest.fixture
def visit(qtbot, qapp):
    """Gives a function that opens the window on a path, and waits for it to settle."""
    visits = []

    def opened(path=None, *, profile=None, assignments=()):
        launch = Launch(LogSource.named(path) if path else None, None, profile, assignments)
        visits.append(Visit(qtbot, Inspector(qapp, launch)))
        visits[-1].window.resize(1280, 720)
        visits[-1].window.activateWindow()
        visits[-1].settle()
        return visits[-1]

    # As in the app: the collector must not destroy Qt objects on a worker thread.
    gc.disable()
    yield opened
    for one in visits:
        one.close()
        one.window.deleteLater()
        one.inspector.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    install_language("en")
    visits.clear()
    gc.collect(1)
    gc.enable()
