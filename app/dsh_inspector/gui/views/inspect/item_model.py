"""The rows of the item table. Sorting and filtering only reorder an array, so the table stays virtual."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from dsh_engine.index.session import Item
from dsh_engine.text.controls import visible
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import version_name
from dsh_inspector.gui.views.inspect.figures import UNKNOWN, VERSIONS, ItemCounts

AnyIndex = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
LABEL_COLUMN = 2


class Show(Enum):
    ALL = auto()
    RESULTS = auto()
    REPLIES = auto()
    SHORTENED = auto()


class ItemColumn(NamedTuple):
    """Each function takes an item's place in the session. A column without `width` takes the room that is left."""

    title: str
    text: Callable[[int], str]
    order: Callable[[int], Any]
    width: int = 0
    colour: Callable[[int], str] | None = None
    tip: Callable[[int], str] | None = None
    is_numeric: bool = True


class ItemModel(QAbstractTableModel):
    def __init__(self, figures: ItemCounts, parent: QObject) -> None:
        super().__init__(parent)
        self.items: Sequence[Item] = ()
        self.places: list[int] = []
        self._figures = figures
        self._labels: dict[int, str] = {}
        self._filter = "", Show.ALL
        self._sorting = 0, Qt.SortOrder.AscendingOrder
        muted = colours().muted
        self.columns = [
            ItemColumn("#", lambda place: str(place + 1), lambda place: place, 46, lambda _: muted),
            ItemColumn(tr("Step"), self._step, lambda place: place, 56, lambda _: muted),
            ItemColumn(tr("Item"), self.label, self.label, colour=self._label_colour, tip=self.label, is_numeric=False),
            *(self._count_column(column) for column in range(len(VERSIONS))),
        ]

    def _step(self, place: int) -> str:
        return f"{self.items[place].event.turn}.{self.items[place].event.step}"

    def label(self, place: int) -> str:
        if place not in self._labels:
            item = self.items[place]
            text = item.label if item.is_result else tr("reply") + item.label.removeprefix("assistant")
            self._labels[place] = visible(f"✕ {text}" if item.event.is_error else text)
        return self._labels[place]

    def _label_colour(self, place: int) -> str:
        item = self.items[place]
        return colours().error if item.event.is_error else colours().text if item.is_result else colours().muted

    def counts(self, place: int) -> list[int]:
        known = self._figures.counts
        counts: list[int] = known[place].tolist() if place < len(known) else [UNKNOWN] * len(VERSIONS)
        return counts

    def _count_column(self, column: int) -> ItemColumn:
        def text(place: int) -> str:
            return "…" if (count := self.counts(place)[column]) == UNKNOWN else f"{count:,}"

        def colour(place: int) -> str:
            counts = self.counts(place)
            return (
                colours().text
                if not column
                else colours().of(VERSIONS[column])
                if counts[column] != counts[0]
                else colours().muted
            )

        return ItemColumn(version_name(VERSIONS[column]), text, lambda place: self.counts(place)[column], 72, colour)

    def add_column(self, column: ItemColumn) -> None:
        self.beginInsertColumns(_ROOT, len(self.columns), len(self.columns))
        self.columns.append(column)
        self.endInsertColumns()

    def show_items(self, items: Sequence[Item], *, is_same_session: bool) -> None:
        if not is_same_session:
            self.beginResetModel()
            self._labels.clear()
            self.items = items
            self.places = self._arranged()
            self.endResetModel()
        self.items = items
        self.arrange()

    def set_filter(self, text: str, show: Show) -> None:
        self._filter = text.casefold(), show
        self.arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = max(column, 0), order
        self.arrange()

    def arrange(self) -> None:
        """Call when what a column shows has changed."""
        places, known = self._arranged(), len(self.places)
        if places[:known] != self.places:
            self.beginResetModel()
            self.places = places
            self.endResetModel()
        elif len(places) > known:
            self.beginInsertRows(_ROOT, known, len(places) - 1)
            self.places = places
            self.endInsertRows()
        if places:
            self.dataChanged.emit(self.index(0, 0), self.index(len(places) - 1, len(self.columns) - 1))

    def _arranged(self) -> list[int]:
        (text, show), (column, order) = self._filter, self._sorting
        places = list(range(len(self.items)))
        if show is Show.SHORTENED:
            counts = self._figures.counts[: len(places)]
            places = np.flatnonzero((counts[:, 1:] != counts[:, :1]).any(axis=1)).tolist()
        elif show is not Show.ALL:
            places = [place for place in places if self.items[place].is_result == (show is Show.RESULTS)]
        if text:
            places = [place for place in places if text in self.label(place).casefold()]
        if column or order == Qt.SortOrder.DescendingOrder:
            places.sort(key=self.columns[column].order, reverse=order == Qt.SortOrder.DescendingOrder)
        return places

    def rowCount(self, parent: AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def columnCount(self, parent: AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            if role == _Role.DisplayRole:
                return self.columns[section].title
            if role == _Role.TextAlignmentRole:
                return alignment_of(self.columns[section])
        return None

    def data(self, index: AnyIndex, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole and index.isValid():
            return self.columns[index.column()].text(self.places[index.row()])
        return None


def alignment_of(column: ItemColumn) -> Qt.AlignmentFlag:
    return (
        Qt.AlignmentFlag.AlignRight if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    ) | Qt.AlignmentFlag.AlignVCenter
