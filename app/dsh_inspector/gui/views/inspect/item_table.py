"""The table of a session's items."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QToolTip

from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.kit.widgets import tooltip
from dsh_inspector.gui.views.inspect.figures import UNKNOWN, VERSIONS, ItemCounts
from dsh_inspector.gui.views.inspect.item_model import LABEL_COLUMN, ItemColumn, ItemModel, alignment_of
from dsh_inspector.gui.workspace import Workspace

_PADDING = 6
_SORT_ARROW = 14


class ItemTable(QTableView):
    def __init__(self, workspace: Workspace, figures: ItemCounts) -> None:
        super().__init__()
        self._workspace, self._figures = workspace, figures
        self._log: int | None = None
        self._session_id: str | None = None
        self._is_following_workspace = False
        self._scroll_before_reset = self._number = 0
        self.rows = ItemModel(figures, self)
        self.setModel(self.rows)
        self.setAccessibleName(tr("Items of the session"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self._size_columns()
        self.rows.modelAboutToBeReset.connect(self._note_scroll)
        self.rows.modelReset.connect(self._restore_place)
        figures.visible_places = self._visible_places
        figures.changed.connect(self._refresh)
        workspace.item_changed.connect(self._follow_item)
        self._refresh()

    def add_column(self, column: ItemColumn) -> None:
        self.rows.add_column(column)
        self._size_columns()

    def _size_columns(self) -> None:
        for place, column in enumerate(self.rows.columns):
            fitting = self.fontMetrics().horizontalAdvance(column.title) + 2 * _PADDING + _SORT_ARROW
            self.setColumnWidth(place, max(column.width * self.fontMetrics().height() // 16, fitting))
        self.horizontalHeader().setSectionResizeMode(LABEL_COLUMN, QHeaderView.ResizeMode.Stretch)

    def _visible_rows(self) -> range:
        first = max(self.rowAt(0), 0)
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return range(first, min(first + count, len(self.rows.places)))

    def _visible_places(self) -> list[int]:
        return [self._workspace.item_number - 1, *(self.rows.places[row] for row in self._visible_rows())]

    def _refresh(self) -> None:
        session = self._workspace.session
        log, self._log = self._log, session.entry.log if session else None
        self.rows.show_items(session.items if session else (), is_same_session=log == self._log)
        self._show_selection(scroll=False)
        session_id, self._session_id = self._session_id, session.summary.id if session else None
        if session_id != self._session_id:
            self._centre_selection()

    def _centre_selection(self) -> None:
        self.updateGeometries()
        self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def _note_scroll(self) -> None:
        self._scroll_before_reset = self.verticalScrollBar().value()

    def _restore_place(self) -> None:
        self._show_selection(scroll=False)
        self.updateGeometries()
        self.verticalScrollBar().setValue(self._scroll_before_reset)

    def _follow_item(self) -> None:
        """When a session grows, its new item is selected before this, along with the new rows."""
        self._show_selection()
        number, self._number = self._number, self._workspace.item_number
        if number != self._number and self._number - 1 in self.rows.places:
            self.updateGeometries()
            self.scrollTo(self.currentIndex())

    def _show_selection(self, *, scroll: bool = True) -> None:
        place, places, current = self._workspace.item_number - 1, self.rows.places, self.currentIndex()
        if (current.isValid() and places[current.row()] == place) or place not in places:
            return
        self._is_following_workspace = True
        self.setAutoScroll(scroll)
        self.setCurrentIndex(self.rows.index(places.index(place), LABEL_COLUMN))
        self.setAutoScroll(True)
        self._is_following_workspace = False

    def selectionChanged(self, selected: object, deselected: object) -> None:
        self.viewport().update()
        if not self._is_following_workspace and (rows := self.selectionModel().selectedRows()):
            self._workspace.select_item(self.rows.places[rows[0].row()] + 1)

    def go_by(self, step: int) -> None:
        if 0 <= (row := self.currentIndex().row() + step) < len(self.rows.places):
            self.setCurrentIndex(self.rows.index(row, LABEL_COLUMN))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Painted here in one go: Qt's own way asks the model seven questions a cell, which a dragged slider feels."""
        theme, columns, metrics = colours(), self.rows.columns, self.fontMetrics()
        spans = [
            (self.columnViewportPosition(n) + _PADDING, self.columnWidth(n) - 2 * _PADDING) for n in range(len(columns))
        ]
        height, largest = self.verticalHeader().defaultSectionSize(), int(self._figures.counts.max(initial=1))
        with QPainter(self.viewport()) as painter:
            for row in self._visible_rows():
                place, y = self.rows.places[row], self.rowViewportPosition(row)
                if place + 1 == self._workspace.item_number:
                    painter.fillRect(0, y, self.viewport().width(), height, QColor(theme.selection))
                    if self.hasFocus():
                        painter.fillRect(0, y, 2, height, QColor(theme.accent))
                for (x, width), count, version in zip(
                    spans[LABEL_COLUMN + 1 :], self.rows.counts(place), VERSIONS, strict=False
                ):
                    bar = max(count, 0) * width / largest
                    painter.fillRect(QRectF(x + width - bar, y + height - 3, bar, 2), tint(theme.of(version), 0.7))
                for column, (x, width) in zip(columns, spans, strict=True):
                    text = column.text(place)
                    painter.setPen(QColor(column.colour(place) if column.colour else theme.text))
                    line = text if column.is_numeric else metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
                    painter.drawText(QRect(x, y, width, height), alignment_of(column), line)
                if UNKNOWN in self.rows.counts(place):
                    self._figures.count_visible()
            if self.rows.items and not self.rows.places:
                painter.setPen(QColor(theme.muted))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, tr("No item matches the filter.")
                )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index: QModelIndex = self.indexAt(event.pos())
            tip = self.rows.columns[index.column()].tip if index.isValid() else None
            QToolTip.showText(event.globalPos(), tooltip(tip(self.rows.places[index.row()]) if tip else ""), self)
            return True
        return super().viewportEvent(event)
