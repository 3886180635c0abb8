"""The settings pane."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from dsh_inspector.gui.widgets import column, label
from dsh_inspector.gui.workspace import Workspace


class SettingsPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        ratio = QSlider(Qt.Orientation.Horizontal)
        ratio.setRange(1, 100)
        ratio.setValue(round(workspace.settings.budget.ratio * 100))
        ratio.valueChanged.connect(lambda value: workspace.change_settings({"budget.ratio": value / 100}))
        self.setLayout(column(label("ratio", "heading"), ratio, None, margins=(12, 12), spacing=6))
