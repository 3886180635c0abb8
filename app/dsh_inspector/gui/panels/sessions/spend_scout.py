"""Keeping what each session spent up to date."""

from PySide6.QtCore import QObject

from dsh_engine.usage.spend import spend_by_session, with_subagents
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Workspace


class SpendScout(QObject):
    """It waits while the index is being filled."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._is_due = True
        self._lane = Lane(self, finish_running=True)
        workspace.sessions_changed.connect(self._note_change)
        workspace.prices_changed.connect(self._note_change)
        workspace.index_state_changed.connect(self._add_up)

    def _note_change(self) -> None:
        self._is_due = True
        self._add_up()

    def _add_up(self) -> None:
        workspace = self._workspace
        if self._is_due and workspace.has_synced and not workspace.progress:
            self._is_due = False
            index, prices = workspace.index, workspace.prices
            summaries = [entry.summary for entry in workspace.entries.values()]
            self._lane.submit(
                lambda _: with_subagents(spend_by_session(index, prices), summaries), workspace.set_spends
            )
