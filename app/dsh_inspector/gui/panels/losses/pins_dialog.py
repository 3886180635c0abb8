"""Seeing, adding and removing pins."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from dsh_engine.losses.pins import Pin, pins_path
from dsh_engine.messages import InspectorError
from dsh_engine.text.controls import visible
from dsh_inspector.gui.kit.form_style import style_sheet
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.widgets import ElidedLabel, action, column, label, panel, row, tooltip, with_role
from dsh_inspector.gui.tuning import Tuning


class PinsDialog(QDialog):
    def __init__(self, tuning: Tuning, parent: QWidget) -> None:
        super().__init__(parent)
        self._tuning = tuning
        self.entry = QLineEdit(placeholderText=tr("Text that must be kept"))
        self.is_pattern = QCheckBox(tr("Regular expression"))
        self.add = with_role(QPushButton(tr("Pin")), "primary")
        self.remove = QPushButton(tr("Remove"))
        self.listing = QTreeWidget()
        self.fault = label(role="error", wrap=True)
        self._lay_out()
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)
        self.entry.textChanged.connect(self._enable)
        self.listing.itemSelectionChanged.connect(self._enable)
        tuning.reload_pins()
        tuning.pins_changed.connect(self._show_pins)
        self._show_pins()

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Pins"))
        self.setStyleSheet(style_sheet())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.entry.setAccessibleName(self.entry.placeholderText())
        self.listing.setAccessibleName(tr("Pins"))
        self.listing.setHeaderLabels([tr("Kind"), tr("Pinned text")])
        self.listing.setRootIsDecorated(False)
        delete = action(self.listing, tr("Remove"), self._remove, "Del")
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.listing.addAction(delete)
        close = QPushButton(tr("Close"))
        close.clicked.connect(self.reject)
        self.add.setDefault(True)
        about = tr(
            "Removing pinned text counts as a loss, in every session. A pin does not change what the plugins cut."
        )
        self.setLayout(
            column(
                label(about, "muted", wrap=True),
                row(self.entry, self.is_pattern, self.add),
                self.fault,
                panel(column(self.listing, margins=(4, 4)), "card"),
                row(self.remove, ElidedLabel(str(pins_path()), "muted"), close),
                margins=(14, 12),
                spacing=8,
            )
        )
        self.resize(560, 380)

    def _show_pins(self) -> None:
        self.listing.clear()
        for pin in self._tuning.pins:
            line = QTreeWidgetItem(
                [tr("Pattern") if pin.is_pattern else tr("Text"), visible(" ".join(pin.text[:300].split()))]
            )
            line.setToolTip(1, tooltip(pin.text))
            self.listing.addTopLevelItem(line)
        self._show_fault(translated(self._tuning.pins_fault) if self._tuning.pins_fault else "")
        self._enable()

    def _show_fault(self, text: str) -> None:
        self.fault.setText(visible(text))
        self.fault.setVisible(bool(text))

    def _enable(self) -> None:
        self.add.setEnabled(bool(self.entry.text().strip()))
        self.remove.setEnabled(bool(self.listing.selectedItems()))

    def _add(self) -> None:
        if self._change(self._tuning.pin, Pin(self.entry.text(), self.is_pattern.isChecked())):
            self.entry.clear()

    def _remove(self) -> None:
        for index in self.listing.selectionModel().selectedRows():
            self._change(self._tuning.unpin, self._tuning.pins[index.row()])

    def _change(self, change: Callable[[Pin], None], pin: Pin) -> bool:
        try:
            change(pin)
        except InspectorError as error:
            self._show_fault(translated(error.message))
            return False
        self._show_fault("")
        return True
