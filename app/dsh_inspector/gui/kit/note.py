"""A label for remarks that come and go."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from dsh_engine.text.controls import visible


class Note(QLabel):
    """Plain text that takes no room while it is empty, and never widens its parent."""

    def __init__(self, role: str, *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        if wrap:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.setWordWrap(True)
        self.hide()

    def show_text(self, text: str, role: str = "") -> None:
        self.setText(visible(text))
        self.setVisible(bool(text))
        if role:
            restyle(self, "role", role)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
