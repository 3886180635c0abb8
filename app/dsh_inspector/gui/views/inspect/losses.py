"""Losses in the Inspect view: the column, the marks, stepping through them, and pinning."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from dsh_engine.losses.model import REASON_NAMES, Loss
from dsh_engine.losses.pins import Pin
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.menus import Menus
from dsh_inspector.gui.kit.textview.marks import Marks, MarkStyle
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import LOSS_SIGN, action
from dsh_inspector.gui.tuning import Tuning
from dsh_inspector.gui.views.inspect.columns import Column
from dsh_inspector.gui.views.inspect.list_view import ConversationList
from dsh_inspector.gui.views.inspect.loss_bar import LossBar, describe, quote
from dsh_inspector.gui.views.inspect.panes import Panes
from dsh_inspector.gui.views.inspect.reading import ReadingActions
from dsh_inspector.gui.views.inspect.session_losses import Lost, SessionLosses
from dsh_inspector.gui.workspace import Spot, Workspace

_LINES_IN_A_TIP = 8


def _place_of(loss: Loss) -> tuple[int, int, str]:
    return loss.number, loss.start, loss.reason


class InspectedLosses(QObject):
    """Shows the session's losses in the table, the panes and the bar, and offers the actions on them."""

    def __init__(self, workspace: Workspace, table: ConversationList, panes: Panes, reading: ReadingActions) -> None:
        super().__init__(panes)
        self._workspace, self._table, self._panes = workspace, table, panes
        self._tuning = Tuning.of(workspace)
        self.findings = SessionLosses(self._tuning, self)
        # The loss that was last gone to, and the one that the bar names.
        self._visited: Loss | None = None
        self._named: Loss | None = None
        self._wanted_key = ""
        make = partial(action, panes)
        self.previous = make(tr("Previous loss"), partial(self._step, -1), "Shift+F7", icon_name="up")
        self.next = make(tr("Next loss"), partial(self._step, 1), "F7", icon_name="down")
        self.jump = make(tr("Go between a loss and its use"), self._jump, "Ctrl+J")
        self.pin = make(tr("Pin the selection"), self._pin_selection, "Ctrl+P")
        self.edit_pins = make(tr("Pins…"), self._tuning.pins_requested.emit, "Ctrl+Shift+P")
        self.bar = LossBar((self.previous, self.next), self.jump)
        table.rows.columns[Column.LOSSES] = table.rows.columns[Column.LOSSES]._replace(
            text=self._cell, sort_key=self._count, colour=lambda _: colours().error, tip=self._tip
        )
        panes.original.view.explainers.append(self._explain)
        panes.original.view.caret_moved.connect(self._follow_caret)
        panes.content_changed.connect(self._show_item)
        reading.context_menu_opening.connect(self._add_to_menu)
        self.findings.changed.connect(self._show_column)
        self.findings.changed.connect(self._show_item)
        self.findings.changed.connect(self._go_to_first)
        self._tuning.losses_wanted.connect(self._open_session)

    def fill_menus(self, menus: Menus) -> None:
        menus.add("edit", self.pin)
        menus.add("go", self.next, self.previous, self.jump)

    # The column

    def _show_column(self) -> None:
        self._table.show_losses(self.findings.total() > 0)

    def _count(self, place: int) -> int:
        return self.findings.count_of(self._table.rows.passages[place].number)

    def _cell(self, place: int) -> str:
        return f"{LOSS_SIGN} {count:,}" if (count := self._count(place)) else ""

    def _tip(self, place: int) -> str:
        lost = self.findings.of(self._table.rows.passages[place].number).lost
        lines = [f"{translated(REASON_NAMES[loss.reason])}: {quote(loss)}" for loss, _ in lost[:_LINES_IN_A_TIP]]
        if len(lost) > _LINES_IN_A_TIP:
            lines.append("…")
        return "\n".join(lines)

    # The shown item

    @property
    def _number(self) -> int:
        """The number of the item in the panes, or 0 if they show none of this session."""
        content, session = self._panes.content, self._workspace.session
        return (
            content.request.item.number
            if content and session and content.request.identity[0] == session.entry.log
            else 0
        )

    def _show_item(self) -> None:
        found = self.findings.of(self._number)
        if self._panes.content:
            spans = ((loss.start, loss.end) for loss, _ in found.lost if loss.end > loss.start)
            self._panes.mark_original("pins", Marks.of(found.pinned, colours().accent, MarkStyle.BOX))
            self._panes.mark_original("losses", Marks.of(spans, colours().error, MarkStyle.UNDERLINE))
        self._show_bar()

    def _show_bar(self) -> None:
        number = self._number
        concerned = self.findings.concerning(number)
        self._named = None
        if self.findings.fault:
            self.bar.show_fault(translated(self.findings.fault))
        elif not concerned:
            self.bar.hide()
        else:
            visited = self._visited and _place_of(self._visited)
            lost = next((one for one in concerned if _place_of(one[0]) == visited), concerned[0])
            self._named = lost[0]
            if self._named.number == number:
                place = self.findings.total(before=number) + self.findings.of(number).lost.index(lost)
                self.bar.show_loss(lost, place, self.findings.total())
            else:
                self.bar.show_use(lost)

    def _lost_at(self, offset: int) -> list[Lost]:
        """The losses at an offset in the Original pane, the narrowest first."""
        position = self._panes.original.view.sheet.to_original(offset)
        here = (lost for lost in self.findings.of(self._number).lost if lost[0].start <= position < lost[0].end)
        return sorted(here, key=lambda lost: lost[0].end - lost[0].start)

    def _explain(self, offset: int) -> str:
        return "\n".join(f"{LOSS_SIGN} {describe(lost)}" for lost in self._lost_at(offset)[:2])

    def _follow_caret(self) -> None:
        here = [loss for loss, _ in self._lost_at(self._panes.original.view.caret)]
        if here and self._visited not in here:
            self._visited = here[0]
            self._show_bar()

    # Moving

    def _step(self, step: int) -> None:
        """Go to the session's next or previous loss, round at the ends. The first step shows the one in the bar."""
        named, number = self._named, self._workspace.item_number
        if named and named.number == number and named != self._visited:
            self._go_to(named)
        elif first := next(self.findings.all_lost(step=step), None):
            here = _place_of(named) if named and named.number == number else (number, 0, "")
            losses = (loss for loss, _ in self.findings.all_lost(number, step))
            later = (loss for loss in losses if (_place_of(loss) > here if step > 0 else _place_of(loss) < here))
            self._go_to(next(later, first[0]))

    def _open_session(self, key: str) -> None:
        self._wanted_key = key
        self._workspace.reveal(key, 0)
        self._go_to_first()

    def _go_to_first(self) -> None:
        """Go to the first loss, once the session that was asked for is loaded and audited."""
        session = self._workspace.session
        if session and session.entry.key == self._wanted_key and self.findings.is_complete:
            self._wanted_key = ""
            if first := next((loss for loss, versions in self.findings.all_lost() if Version.BOTH in versions), None):
                self._go_to(first)

    def _go_to(self, loss: Loss) -> None:
        self._visited = loss
        # What is lost from a call's arguments has no span in the text.
        spot = Spot((loss.start, loss.end)) if loss.end > loss.start else Spot(words=quote(loss))
        self._workspace.reveal(self._workspace.selected_key, loss.number, spot)

    def _jump(self) -> None:
        """Go from the named loss to its use, or back."""
        if (loss := self._named) is None or loss.use is None:
            return
        if loss.number != self._number:
            self._go_to(loss)
            return
        self._visited = loss
        spot = Spot(loss.use.span) if loss.use.tool is None else Spot(words=quote(loss))
        self._workspace.reveal(self._workspace.selected_key, loss.use.number, spot)

    # Pins

    def _selection(self) -> str:
        """The selected text as the original has it, whichever pane it was selected in."""
        view = self._panes.active_view
        start, end = (round(view.sheet.to_original(offset)) for offset in view.selection)
        return view.sheet.original[start:end].strip()

    def _pin_selection(self) -> None:
        if text := self._selection():
            self._tuning.pin(Pin(text))
        else:
            self.edit_pins.trigger()

    def _add_to_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        if self._named and self._named.use:
            menu.addAction(action(menu, self.bar.jump.text(), self._jump))
        if (pin := Pin(self._selection())) in self._tuning.pins:
            menu.addAction(action(menu, tr("Unpin the selection"), partial(self._tuning.unpin, pin)))
        elif pin.text:
            menu.addAction(self.pin)
        menu.addAction(self.edit_pins)
