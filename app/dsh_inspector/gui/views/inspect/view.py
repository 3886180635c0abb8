"""The Inspect view: chart and table above, the selected item below."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QWidget

from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.menus import Menus
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import (
    ElidedLabel,
    action,
    column,
    label,
    panel,
    row,
    short_count,
    splitter,
    version_name,
)
from dsh_inspector.gui.views.inspect.details import ItemDetails
from dsh_inspector.gui.views.inspect.figures import UNKNOWN, VERSIONS, ItemCounts
from dsh_inspector.gui.views.inspect.find import FindBar
from dsh_inspector.gui.views.inspect.item_model import Show
from dsh_inspector.gui.views.inspect.item_table import ItemTable
from dsh_inspector.gui.views.inspect.losses import InspectedLosses
from dsh_inspector.gui.views.inspect.panes import Panes
from dsh_inspector.gui.views.inspect.reading import ReadingActions
from dsh_inspector.gui.workspace import Workspace

if TYPE_CHECKING:
    from dsh_inspector.gui.views.inspect.chart import TokenChart

_LINE_SAMPLES = "━", "╍", "━"


class InspectView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.figures = ItemCounts(workspace, self)
        self.count_all = QPushButton(tr("Count all"))
        self.count_all.clicked.connect(workspace.count_whole_session)
        huge = tr(
            "This session is huge, so only the rows on screen are counted, and losses are not looked for. "
            "Counting all of it can take minutes."
        )
        notice = row(self.count_all, margins=(10, 0), spacing=12)
        notice.insertWidget(0, label(huge, "muted", wrap=True), 1)
        self._huge_notice, self._chart_slot = panel(notice), column()
        self._chart_holder = panel(self._chart_slot)
        self._chart_frame = panel(column(self._huge_notice, self._chart_holder), "sheet")
        self._chart_frame.setMinimumHeight(56)
        self.table = ItemTable(workspace, self.figures)
        self.panes = Panes(workspace)
        self.find_bar = FindBar(self.panes)
        self.reading = reading = ReadingActions(self.panes, self.find_bar, workspace.preferences, workspace.source)
        self.enlarge = action(self, tr("Enlarge the panes"), self._enlarge, "F11", icon_name="enlarge", checked=False)
        tools = reading.previous_cut, reading.next_cut, reading.differences, reading.wrap, reading.find, self.enlarge
        self.details = ItemDetails(workspace, self.panes, tools)
        self.losses = InspectedLosses(workspace, self.table, self.panes, reading, self.details.show_calls)
        self.filter = QLineEdit(placeholderText=tr("Filter items"), clearButtonEnabled=True)
        self.shown = QComboBox()
        self.totals = [label() for _ in VERSIONS]
        self._lay_out()
        self.setFocusProxy(self.table)
        self.table.activated.connect(lambda: self.panes.original.view.setFocus())
        self.figures.changed.connect(self._show_totals)
        self.panes.original.view.painted.connect(self._add_chart_soon)
        self._show_totals()

    @cached_property
    def chart(self) -> "TokenChart":
        """Built once the panes are on screen: importing pyqtgraph takes as long as the rest of the start."""
        from dsh_inspector.gui.views.inspect.chart import TokenChart

        chart = TokenChart(self._workspace, self.figures)
        self._chart_slot.addWidget(chart)
        return chart

    def _add_chart_soon(self) -> None:
        if self.panes.content:
            self.panes.original.view.painted.disconnect(self._add_chart_soon)
            QTimer.singleShot(0, self, lambda: self.chart)

    def showEvent(self, event: QShowEvent) -> None:
        self.figures.set_awake(True)
        self._workspace.room_requested.emit(self.enlarge.isChecked())

    def hideEvent(self, event: QHideEvent) -> None:
        self.figures.set_awake(False)
        self._workspace.room_requested.emit(False)

    def _lay_out(self) -> None:
        self.filter.setAccessibleName(tr("Filter items"))
        self.filter.setMinimumWidth(60)
        self.filter.setMaximumWidth(116)
        self.filter.textChanged.connect(self._apply_filter)
        self.shown.setAccessibleName(tr("Which items to show"))
        self.shown.addItems([tr("All items"), tr("Tool results"), tr("Replies"), tr("Shortened")])
        self.shown.currentIndexChanged.connect(self._apply_filter)
        for total, version in zip(self.totals, VERSIONS, strict=True):
            total.setStyleSheet(f"QLabel {{ color: {colours().of(version)}; }}")
        title = ElidedLabel(role="muted")
        title.show_text(tr("Tokens, added up"), tr("Tokens added up over the session's items"))
        bar = row(title, *self.totals, row(self.shown, self.filter), margins=(10, 5), spacing=10)
        self._bar = panel(bar, "bar")
        item = column(self.details, self.losses.bar, self.find_bar)
        item.addWidget(self.panes, 1)
        parts = splitter(
            "inspect", Qt.Orientation.Vertical, (self._chart_frame, 140), (self.table, 290), (panel(item), 770)
        )
        parts.setCollapsible(0, True)
        whole = column(self._bar)
        whole.addWidget(parts, 1)
        self.setLayout(whole)

    def _enlarge(self) -> None:
        is_enlarged = self.enlarge.isChecked()
        if is_enlarged:
            self.panes.active.view.setFocus()
        for part in (self._bar, self._chart_frame, self.table):
            part.setVisible(not is_enlarged)
        self.setFocusProxy(self.panes.original.view if is_enlarged else self.table)
        self._workspace.room_requested.emit(is_enlarged)

    def _focus_table(self) -> None:
        if self.enlarge.isChecked():
            self.enlarge.trigger()
        self.table.setFocus()

    def fill_menus(self, menus: Menus) -> None:
        make = partial(action, self)
        menus.add("go", make(tr("Item table"), self._focus_table, "Alt+2"))
        self.reading.fill_menus(menus)
        self.losses.fill_menus(menus)
        later, earlier = partial(self.table.go_by, 1), partial(self.table.go_by, -1)
        menus.add("go", make(tr("Next item"), later, "Alt+Down"), make(tr("Previous item"), earlier, "Alt+Up"))
        menus.add("view", self.enlarge, self.details.show_calls)
        order = menus.submenu("view", tr("Sort items by"))
        for place, one in enumerate(self.table.rows.columns):
            direction = Qt.SortOrder.DescendingOrder if place > 2 else Qt.SortOrder.AscendingOrder
            order.addAction(make(one.title, partial(self.table.sortByColumn, place, direction)))

    def _apply_filter(self) -> None:
        self.table.rows.set_filter(self.filter.text(), list(Show)[self.shown.currentIndex()])

    def _show_totals(self) -> None:
        counts, is_sparing = self.figures.counts, self._workspace.counts_sparingly
        self._huge_notice.setVisible(is_sparing)
        self._chart_holder.setVisible(not is_sparing)
        for place, (total, version) in enumerate(zip(self.totals, VERSIONS, strict=True)):
            tokens = int(counts[:, place].clip(0).sum())
            size = "…" if (counts[:, place] == UNKNOWN).any() else short_count(tokens)
            tip = tr("{count:,} tokens in all the session's results and replies", count=tokens)
            total.setText(f"{_LINE_SAMPLES[place]} {version_name(version)} {size}")
            total.setToolTip("" if size == "…" else tip)
