"""The rows of the conversation list. Collapsing, sorting and filtering only reorder a list, so it stays virtual."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from dsh_engine.conversation.passages import Conversation, Passage, PassageKind
from dsh_engine.dsh.tools import CHANGING_KINDS
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.views.inspect.columns import Column, ListColumn, list_columns
from dsh_inspector.gui.views.inspect.figures import PassageCounts
from dsh_inspector.gui.views.inspect.labels import RowLabel, label_of
from dsh_inspector.gui.views.inspect.state import InspectState
from dsh_inspector.gui.work.background import Ticket
from dsh_inspector.gui.work.computed import Computed, Job

AnyIndex = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
# Sorted by these, passages stay under their turns.
_ORDERS_OF_TURNS = (Column.NUMBER, Column.TIME, Column.COST)
_SPOKEN_KINDS = (PassageKind.TURN, PassageKind.PROMPT, PassageKind.REPLY, PassageKind.SUMMARY)
_DESCRIBED = (Column.STEP_COST, Column.SENT, Column.LOSSES)


class Show(Enum):
    """Which passages the filter lets through."""

    ALL = auto()
    TURNS = auto()
    REPLIES = auto()
    CALLS = auto()
    EDITS = auto()
    ERRORS = auto()
    SHORTENED = auto()


def is_edit(passage: Passage) -> bool:
    return any(call.kind in CHANGING_KINDS for call in passage.calls)


class ConversationModel(QAbstractTableModel):
    """The conversation's passages as table rows: filtered, sorted, and collapsed by turn.

    `places` holds the place in `passages` of each row.
    The filter, with the words in `sought`, is the transcript's too.
    """

    refreshed = Signal()

    def __init__(self, state: InspectState, figures: PassageCounts, parent: QObject) -> None:
        super().__init__(parent)
        self.passages: list[Passage] = []
        self.places: list[int] = []
        self.columns: dict[Column, ListColumn] = list_columns(state, figures, self.label)
        self.show = Show.ALL
        self.sorting = Column.NUMBER, Qt.SortOrder.AscendingOrder
        self._state, self._figures = state, figures
        self._conversation: Conversation | None = None
        self._labels: dict[int, RowLabel] = {}
        self.sought = ""
        # The prompts and replies that hold the sought words anywhere.
        self._found: set[object] = set()
        self._searching = Computed(self, self._search, self._take_found, after=[state.conversation_changed])
        # The turns that the user has collapsed, or opened where turns start collapsed.
        self._toggled: set[int] = set()

    def label(self, place: int) -> RowLabel:
        if place not in self._labels:
            cwd = self._conversation.session.summary.cwd if self._conversation else ""
            self._labels[place] = label_of(self.passages[place], cwd)
        return self._labels[place]

    def refresh(self) -> None:
        """Bring the rows up to date after the conversation, or what a column shows, has changed."""
        earlier, now = self._conversation, self._state.conversation
        if now is not earlier:
            if not (now and earlier and now.session.summary.id == earlier.session.summary.id):
                self._toggled.clear()
            kept = now.places_in(earlier)[: len(self.passages)] if now else np.empty(0, np.int64)
            is_growth = np.array_equal(kept, np.arange(len(self.passages)))
            if not is_growth:
                self._labels.clear()
            self._conversation, self.passages = now, self._state.passages
            self._arrange(must_reset=not is_growth)
        elif self.show is Show.SHORTENED or self.sorting[0] is not Column.NUMBER:
            self._arrange()
        if self.places:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.places) - 1, len(Column) - 1))
        self.refreshed.emit()

    def set_filter(self, text: str, show: Show) -> None:
        self.sought, self.show, self._found = text.casefold(), show, set()
        self._toggled.clear()
        self._arrange()
        self._searching.refresh()
        self.refreshed.emit()

    def _search(self) -> Job[set[object]] | None:
        conversation, sought = self._state.conversation, self.sought
        if not (conversation and sought):
            return None

        def search(ticket: Ticket) -> set[object]:
            found: set[object] = set()
            for passage in conversation.passages:
                ticket.check()
                if passage.kind in _SPOKEN_KINDS and sought in passage.text(conversation.session).casefold():
                    found.add(passage.identity)
            return found

        return search

    def _take_found(self, found: set[object]) -> None:
        self._found = found
        self._arrange()
        self.refreshed.emit()

    def in_order(self) -> Sequence[int]:
        """The places that pass the filter, under their turns and in the order of time."""
        if self.show is Show.ALL and not self.sought:
            return range(len(self.passages))
        places = []
        turns = self._conversation.turns if self._conversation else []
        for turn in turns:
            if passing := self._passing(turn.places):
                places += [turn.places[0]] if self.show is Show.TURNS else sorted({turn.places[0], *passing})
        return places

    def describe(self, place: int) -> list[str]:
        """A passage's figures in sentences."""
        passage, size = self.passages[place], self._figures.shortened_size(place)
        lines = [tip(place) for column in _DESCRIBED if (tip := self.columns[column].tip)]
        if size is not None:
            sizes = {"before": self._figures.weight(place).original, "after": size}
            if self._state.shows_recorded:
                lines.append(tr("It was cut from {before:,} to {after:,} tokens.", **sizes))
            else:
                lines.append(tr("The previewed settings would cut it from {before:,} to {after:,} tokens.", **sizes))
        if passage.number and passage.folded_from:
            lines.append(tr("folded from request {request}", request=passage.folded_from))
        return [line for line in lines if line]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorting = (Column(column), order) if column >= 0 else (Column.NUMBER, Qt.SortOrder.AscendingOrder)
        self._toggled.clear()
        self._arrange()

    @property
    def has_turns(self) -> bool:
        """Whether the present order keeps passages under their turns."""
        return self.sorting[0] in _ORDERS_OF_TURNS

    def is_collapsed(self, turn: int) -> bool:
        starts_collapsed = self.show is Show.TURNS or self.sorting[0] is Column.COST
        return self.has_turns and starts_collapsed != (turn in self._toggled)

    def toggle(self, turn: int) -> None:
        self._toggled ^= {turn}
        self._arrange()

    def _arrange(self, *, must_reset: bool = False) -> None:
        """Put the rows in order. Rows that only come at the end are inserted, so that the view keeps its place."""
        places, known = self._arranged(), len(self.places)
        if must_reset or places[:known] != self.places:
            self.beginResetModel()
            self.places = places
            self.endResetModel()
        elif len(places) > known:
            self.beginInsertRows(_ROOT, known, len(places) - 1)
            self.places = places
            self.endInsertRows()

    def _arranged(self) -> list[int]:
        column, order = self.sorting
        key, is_falling = self.columns[column].sort_key, order == Qt.SortOrder.DescendingOrder
        if not self.has_turns:
            places = self._passing(range(len(self.passages)))
            if self.show is Show.TURNS:
                places = [place for place in places if self.passages[place].kind is PassageKind.TURN]
            return sorted(places, key=key, reverse=is_falling)
        places = []
        turns = self._conversation.turns if self._conversation else []
        for turn in sorted(turns, key=lambda turn: key(turn.places[0]), reverse=is_falling):
            head, passing = turn.places[0], self._passing(turn.places)
            if not passing:
                continue
            places.append(head)
            if not self.is_collapsed(self.passages[head].turn):
                places += passing[1:] if passing[0] == head else passing
        return places

    def _passing(self, among: range) -> list[int]:
        """The places that pass the filter and hold the sought words."""
        places = list(among)
        if test := self._test():
            places = list(filter(test, places))
        return list(filter(self._holds_sought, places)) if self.sought else places

    def _holds_sought(self, place: int) -> bool:
        return self.passages[place].identity in self._found or self.sought in str(self.label(place)).casefold()

    def _test(self) -> Callable[[int], bool] | None:
        passages = self.passages
        return {
            Show.REPLIES: lambda place: passages[place].kind is PassageKind.REPLY,
            Show.CALLS: lambda place: bool(passages[place].calls),
            Show.EDITS: lambda place: is_edit(passages[place]),
            Show.ERRORS: lambda place: passages[place].failed,
            Show.SHORTENED: self._is_shortened,
        }.get(self.show)

    def _is_shortened(self, place: int) -> bool:
        weight = self._figures.weight(place)
        smallest = min(weight.budgeted, weight.compressed, weight.recorded)
        return bool(self.passages[place].records) or smallest < weight.original

    def rowCount(self, parent: AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def columnCount(self, parent: AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(Column):
            return None
        column = Column(section)
        rising = "" if column is Column.NUMBER else "↑ "
        arrow = "↓ " if self.sorting[1] == Qt.SortOrder.DescendingOrder else rising
        answers: dict[int, object] = {
            _Role.DisplayRole: (arrow if column is self.sorting[0] else "") + self.columns[column].title,
            _Role.ToolTipRole: self.columns[column].about,
            _Role.TextAlignmentRole: column.alignment,
            _Role.InitialSortOrderRole: column.first_order,
        }
        return answers.get(role)

    def data(self, index: AnyIndex, role: int = _Role.DisplayRole) -> Any:
        # While rows are being reset, the passages are already the new ones.
        if role == _Role.DisplayRole and index.isValid() and (place := self.places[index.row()]) < len(self.passages):
            return self.columns[Column(index.column())].text(place)
        return None
