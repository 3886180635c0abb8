"""The status bar."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QStatusBar

from dsh_engine.text.controls import visible
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import label, tool_button
from dsh_inspector.gui.shell.totals import ResentTotals
from dsh_inspector.gui.workspace import Workspace

_PROGRESS_STEPS = 1000
_MESSAGE_MILLISECONDS = 8000


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, show_problems: QAction) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setContentsMargins(0, 0, 6, 0)
        self._workspace = workspace
        self._show_problems = show_problems
        show_problems.setIconVisibleInMenu(False)
        self._state = label(role="muted")
        self._state.setContentsMargins(8, 0, 6, 0)
        self._progress = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self._progress.setFixedWidth(120)
        self._progress.setAccessibleName(tr("Indexing progress"))
        self.totals = ResentTotals(workspace)
        self.addWidget(self._state)
        self.addWidget(self._progress)
        self.addWidget(self.totals, 1)
        self.addPermanentWidget(tool_button(show_problems, with_text=True))
        workspace.index_state_changed.connect(self._refresh)
        workspace.session_lost.connect(self._tell_of_loss)
        self._refresh()

    def _tell_of_loss(self, title: str) -> None:
        self.showMessage(tr("The log of “{title}” was moved or deleted.", title=visible(title)), _MESSAGE_MILLISECONDS)

    def _refresh(self) -> None:
        workspace, progress = self._workspace, self._workspace.progress
        if progress or not workspace.has_synced:
            state = tr("Reading logs")
        else:
            state = tr("Checking for changes now and then") if workspace.is_polling else tr("Up to date")
        self._state.setText(tr("{state} · sessions: {count:,}", state=state, count=len(workspace.entries)))
        self._progress.setVisible(progress is not None)
        if progress:
            self._progress.setValue(progress.done_bytes * _PROGRESS_STEPS // max(progress.total_bytes, 1))
        count = len(workspace.problems)
        self._show_problems.setIconText(tr("Problems: {count:,}", count=count) if count else tr("No problems"))
        self._show_problems.setIcon(icon("warning", colours().warning) if count else icon("check"))
