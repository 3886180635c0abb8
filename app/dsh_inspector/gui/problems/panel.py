"""The Problems panel."""

from PySide6.QtWidgets import QListWidget

from dsh_inspector.gui.language import translated
from dsh_inspector.gui.workspace import Workspace


class ProblemsPanel(QListWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        workspace.index_state_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.clear()
        self.addItems([f"{problem.file}: {translated(problem.message)}" for problem in self._workspace.problems])
