"""Where the tokens and the losses are, tool by tool."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem

from dsh_engine.text.controls import visible
from dsh_engine.tuning.exemptions import exemption_for
from dsh_engine.tuning.sweep import ToolRow
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import LOSS_SIGN, change, panel, row

_NUMBERS = range(1, 6)
_CHANGE, _LOSSES, _SUGGESTION = 4, 5, 6
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ToolTable(QTreeWidget):
    exemption_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Tokens and losses by tool"))
        self.setHeaderLabels(
            [tr("Tool"), tr("Items"), tr("Sent uncut"), tr("Sent"), tr("Change"), tr("Losses"), tr("Suggestion")]
        )
        self.headerItem().setToolTip(2, tr("The tokens that this tool's results add to all prompts, with nothing cut"))
        self.headerItem().setToolTip(3, tr("The same under the previewed setting"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setStyleSheet("QTreeView::item { padding: 3px 4px; }")
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("0" * 9))
        self.header().setMaximumSectionSize(self.fontMetrics().horizontalAdvance("0" * 120))
        for place in _NUMBERS:
            self.headerItem().setTextAlignment(place, _RIGHT)

    def show_tools(self, tools: Sequence[ToolRow]) -> None:
        self.clear()
        for tool in tools:
            name = visible(tool.tool[:40]) or tr("(replies)")
            counts = (f"{count:,}" for count in (tool.results, tool.uncut, tool.resent))
            losses = f"{LOSS_SIGN} {tool.losses:,}" if tool.losses else ""
            line = QTreeWidgetItem([name, *counts, change(tool.uncut, tool.resent), losses, ""])
            for place in _NUMBERS:
                line.setTextAlignment(place, _RIGHT)
            line.setForeground(_CHANGE, QColor(colours().muted))
            line.setForeground(_LOSSES, QColor(colours().error))
            self.addTopLevelItem(line)
            if exemption := exemption_for(tool):
                button = QPushButton(translated(exemption.describe()))
                button.setStyleSheet("padding: 0 8px;")
                button.setToolTip(tr("In the replay, this makes no further request fail."))
                button.clicked.connect(partial(self.exemption_chosen.emit, exemption))
                self.setItemWidget(line, _SUGGESTION, panel(row(button, None)))
