"""The transcript's answers to mouse and keys."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from dsh_engine.text.controls import visible
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.widgets import action, tooltip
from dsh_inspector.gui.views.inspect.figures import PassageCounts
from dsh_inspector.gui.views.inspect.list_model import ConversationModel
from dsh_inspector.gui.views.inspect.state import InspectState
from dsh_inspector.gui.views.inspect.transcript.canvas import TextPoint, TranscriptCanvas
from dsh_inspector.gui.views.inspect.transcript.cells import LineCell, MoreCell, TextCell, is_open
from dsh_inspector.gui.views.inspect.transcript.painting import Link
from dsh_inspector.gui.views.inspect.transcript.rendering import Extent, opened_extent
from dsh_inspector.gui.views.inspect.transcript.scroller import Anchor, Placed
from dsh_inspector.gui.work.background import Lane

_Key = Qt.Key
_SHOWN_ADDRESS = 90


class TranscriptView(TranscriptCanvas):
    """The transcript as the user works it: opening sections, moving, following links and copying."""

    panes_wanted = Signal()
    zoom_requested = Signal(int)

    def __init__(self, state: InspectState, figures: PassageCounts, model: ConversationModel) -> None:
        super().__init__(state, figures, model)
        self._copying = Lane(self)
        self.setAccessibleName(tr("Transcript"))
        self.viewport().setMouseTracking(True)
        state.selection_changed.connect(self._describe_selection)

    def _describe_selection(self) -> None:
        row = self.selected_row
        self.setAccessibleDescription("" if row is None else str(self._model.label(self.places[row])))

    # Opening and closing

    def _set_extent(self, row: int, cell: LineCell | MoreCell, extent: Extent) -> None:
        self.hold_still()
        self.marked = None
        self.entries.set_extent(self.passage(row), cell.number, extent)

    def _activate(self, row: int, cell: LineCell | MoreCell) -> None:
        if isinstance(cell, LineCell) and cell.rendered.section.read:
            self._set_extent(row, cell, Extent.CLOSED if is_open(cell) else opened_extent(cell.rendered.section.role))
        elif isinstance(cell, MoreCell) and cell.rendered.extent is Extent.START:
            self._set_extent(row, cell, Extent.WHOLE)
        else:
            self.panes_wanted.emit()

    def _open_further(self, row: int) -> None:
        for cell in self.cells(row):
            if isinstance(cell, MoreCell) or (isinstance(cell, LineCell) and not is_open(cell)):
                self._activate(row, cell)
                return

    def _close(self, row: int) -> None:
        for cell in self.cells(row):
            if isinstance(cell, LineCell) and is_open(cell):
                self.show_selection()
                self._activate(row, cell)

    def _open_subagent(self, row: int) -> bool:
        if subagent := self._state.subagent_of(self.passage(row)):
            self._state.workspace.select_session(subagent.key)
        return subagent is not None

    # Keys

    def go_by(self, step: int) -> None:
        """Select the next or the previous passage or, if the selection has scrolled away, one on screen."""
        row, shown = self.selected_row, self.visible_rows
        if shown and self._state.is_of_shown_session:
            wanted = row + step if row is not None and row in shown else shown[0 if step > 0 else -1]
            self._state.select(self.places[min(max(wanted, 0), self.row_count() - 1)])
            self.show_selection()

    def _read_on(self, step: int) -> None:
        """Scroll through a passage that is taller than the screen, and then go to the next."""
        edge, height = self.placed[-1 if step > 0 else 0], self.viewport().height()
        if step > 0:
            goes_on = edge.bottom > height or edge.place < len(self.cells(edge.row)) - 1
        else:
            goes_on = edge.top < self.inset() or edge.place > 0
        if edge.row == self.selected_row and goes_on:
            self.scroll_by(step * 3 * self.inset())
        else:
            self.go_by(step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self.selected_row
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif not self.placed:
            event.ignore()
        elif key in (_Key.Key_Down, _Key.Key_Up):
            self._read_on(1 if key == _Key.Key_Down else -1)
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp, _Key.Key_Space):
            self.scroll_by(-self.page if key == _Key.Key_PageUp or is_shifted else self.page)
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.select_in_place(0 if key == _Key.Key_Home else self.row_count() - 1)
            self.show_from(Anchor(0, 0, self.inset()) if key == _Key.Key_Home else None)
        elif row is not None and key == _Key.Key_Right:
            self._open_further(row)
        elif row is not None and key == _Key.Key_Left:
            self._close(row)
        elif row is not None and key in (_Key.Key_Return, _Key.Key_Enter):
            if not self._open_subagent(row):
                self.panes_wanted.emit()
        else:
            event.ignore()

    # The mouse

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turned := event.angleDelta().y():
            self.zoom_requested.emit(1 if turned > 0 else -1)

    def _placed_at(self, point: QPoint) -> Placed | None:
        is_below_heading = point.y() >= self.inset()
        return next((one for one in self.placed if one.top <= point.y() < one.bottom and is_below_heading), None)

    def _inside(self, placed: Placed, point: QPoint) -> QPoint:
        return point - QPoint(self.columns.text.start, placed.top)

    def _text_point(self, placed: Placed, point: QPoint) -> TextPoint:
        position = placed.cell.position_at(self._inside(placed, point)) if isinstance(placed.cell, TextCell) else 0
        return TextPoint(placed.row, placed.place, position)

    def _address_at(self, point: QPoint) -> str:
        placed = self._placed_at(point)
        return placed.cell.link_at(self._inside(placed, point)) if placed and isinstance(placed.cell, TextCell) else ""

    def _link_at(self, point: QPoint) -> Link | None:
        is_in_heading = point.y() < self.inset()
        here = (link for box, link in self._links if box.contains(point))
        return next((link for link in here if is_in_heading == (link is Link.OTHER_CUTS)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (link := self._link_at(point)) is Link.OTHER_CUTS:
            self._state.switch_cuts()
        if (placed := self._placed_at(point)) is None:
            return
        self.select_in_place(placed.row)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.marked = None
        if link is Link.PANES:
            self.panes_wanted.emit()
        elif link is Link.SUBAGENT:
            self._open_subagent(placed.row)
        elif isinstance(placed.cell, LineCell | MoreCell) and point.x() in self.columns.text:
            self._activate(placed.row, placed.cell)
        else:
            self.marked = (start := self._text_point(placed, point)), start
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (placed := self._placed_at(point)) and isinstance(placed.cell, TextCell) and point.x() in self.columns.text:
            here = self._text_point(placed, point)
            word = placed.cell.cursor(here.position, here.position)
            word.select(QTextCursor.SelectionType.WordUnderCursor)
            self.marked = here._replace(position=word.selectionStart()), here._replace(position=word.selectionEnd())
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.marked and self.placed and event.buttons() & Qt.MouseButton.LeftButton:
            inside = QPoint(point.x(), min(max(point.y(), self.inset()), self.viewport().height() - 1))
            if beyond := point.y() - inside.y():
                self.scroll_by(beyond)
            self.marked = self.marked[0], self._text_point(self._placed_at(inside) or self.placed[-1], inside)
            self.viewport().update()
            return
        placed, shapes = self._placed_at(point), Qt.CursorShape
        cell = placed.cell if placed and point.x() in self.columns.text else None
        if isinstance(cell, LineCell | MoreCell) or self._link_at(point) or self._address_at(point):
            self.viewport().setCursor(shapes.PointingHandCursor)
        else:
            self.viewport().setCursor(shapes.IBeamCursor if isinstance(cell, TextCell) else shapes.ArrowCursor)
        self._point_at(placed)

    def _point_at(self, placed: Placed | None) -> None:
        if (pointed_at := (placed.row, placed.place) if placed else None) != self._pointed_at:
            self._pointed_at = pointed_at
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = self.marked is not None and self.marked[0] == self.marked[1]
        if is_click and (address := self._address_at(event.position().toPoint())):
            self._offer_link(address, event.globalPosition().toPoint())

    def _offer_link(self, address: str, point: QPoint) -> None:
        """Show a link's address before opening it, since its words can hide where it leads."""
        shown = visible(address[:_SHOWN_ADDRESS]).replace("&", "&&") + ("…" if len(address) > _SHOWN_ADDRESS else "")
        menu = self._menu()
        menu.addAction(tr("Open {address}", address=shown), lambda: QDesktopServices.openUrl(QUrl(address)))
        menu.addAction(tr("Copy the address"), partial(QApplication.clipboard().setText, address))
        menu.popup(point)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selected_row is not None:
            menu = self._menu()
            menu.addAction(action(menu, tr("Copy") if self.marked_text() else tr("Copy this message"), self.copy))
            menu.addAction(action(menu, tr("Show it in the panes"), self.panes_wanted.emit))
            menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._tip_at(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def _tip_at(self, point: QPoint) -> str:
        if self._link_at(point) is Link.OTHER_CUTS:
            return tr("Switch between what live mode did and what the previewed settings would do")
        if (placed := self._placed_at(point)) is None:
            return ""
        if self._link_at(point) is Link.PANES:
            about = self._model.describe(self.places[placed.row])
            return "\n".join([*about, tr("Click to compare it in the panes (Enter)")])
        if isinstance(placed.cell, LineCell) and (headline := placed.cell.rendered.section.headline):
            return headline.text
        return self._address_at(point)

    # Copying

    def marked_text(self) -> str:
        if self.marked is None:
            return ""
        start, end = sorted(self.marked)
        texts = []
        for row in range(start.row, end.row + 1):
            for place, cell in enumerate(self.cells(row)):
                if (span := self.marked_span(row, place)) and isinstance(cell, TextCell):
                    texts.append(cell.cursor(*span).selection().toPlainText())
                elif span and isinstance(cell, LineCell):
                    texts.append(" ".join(cell.rendered.section.headline or ()))
        return "\n".join(texts)

    def copy(self) -> None:
        """Copy the selected text, or else the selected message as it was logged."""
        conversation, passage = self._state.conversation, self._state.passage
        if text := self.marked_text():
            QApplication.clipboard().setText(text)
        elif conversation and passage:
            self._copying.submit(lambda _: passage.text(conversation.session), QApplication.clipboard().setText)
