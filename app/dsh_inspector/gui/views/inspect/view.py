"""The Inspect view: the conversation as a transcript or a table, and below it the panes of the selected passage."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QStackedWidget, QWidget

from dsh_engine.conversation.passages import Passage, PassageKind
from dsh_inspector.gui.kit.editors import Segments
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.menus import Menus
from dsh_inspector.gui.kit.widgets import action, column, panel, row, splitter, tool_button
from dsh_inspector.gui.views.inspect.columns import Column
from dsh_inspector.gui.views.inspect.details import ItemDetails
from dsh_inspector.gui.views.inspect.exporting import TranscriptSaver
from dsh_inspector.gui.views.inspect.figures import PassageCounts
from dsh_inspector.gui.views.inspect.find import FindBar
from dsh_inspector.gui.views.inspect.header import SessionHeading
from dsh_inspector.gui.views.inspect.list_model import Show, is_edit
from dsh_inspector.gui.views.inspect.list_view import ConversationList
from dsh_inspector.gui.views.inspect.losses import InspectedLosses
from dsh_inspector.gui.views.inspect.panes import Panes
from dsh_inspector.gui.views.inspect.reading import ReadingActions
from dsh_inspector.gui.views.inspect.state import InspectState
from dsh_inspector.gui.views.inspect.transcript.view import TranscriptView
from dsh_inspector.gui.workspace import Workspace

_LEAST_WIDTH = 550


def _is_turn(passage: Passage) -> bool:
    return passage.kind is PassageKind.TURN


class InspectView(QWidget):
    """Builds the parts of the view, connects them, and lists their actions in the menus."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.state = state = InspectState(workspace, self)
        self.figures = PassageCounts(state, self)
        self.table = ConversationList(state, self.figures)
        self.transcript = TranscriptView(state, self.figures, self.table.rows)
        self.header = SessionHeading(state)
        self.panes = Panes(state)
        self.find_bar = FindBar(self.panes)
        self.reading = reading = ReadingActions(self.panes, self.find_bar, workspace.preferences, workspace.source)
        self.enlarge = action(self, tr("Enlarge the panes"), self._enlarge, "F11", icon_name="enlarge", checked=False)
        self.show_table = action(self, tr("Table"), self._choose_mode, "F4", checked=workspace.preferences.table)
        self.show_panes = action(self, tr("Panes"), self._arrange, "F9", icon_name="three-panes", checked=False)
        close = action(self, tr("Close the panes (Esc)"), self._close_panes, icon_name="close")
        self.details = ItemDetails(state, self.panes, (*reading.tools, self.enlarge, close))
        self.saver = TranscriptSaver(workspace, self)
        self.mode = Segments(tr("Show as"), {False: tr("Transcript"), True: tr("Table")})
        self.losses = InspectedLosses(workspace, self.table, self.panes, reading)
        self.filter = QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True)
        self.shown = Segments(tr("Show"), _show_names())
        # These would act on what nobody sees while another view is shown.
        self._own_actions = QActionGroup(self)
        self._own_actions.setExclusive(False)
        self._own_actions.setEnabled(False)
        self._lay_out()
        self._connect()
        self._choose_mode()

    def _connect(self) -> None:
        self.figures.visible_places = lambda: self._conversation.visible_places()
        self.transcript.losses_of = self.losses.findings.count_of
        self.state.spot_selected.connect(self._lift_filter)
        self.mode.edited.connect(self.set_mode)
        self.table.entered_panes.connect(self._enter_panes)
        self.transcript.panes_wanted.connect(self._open_panes)
        self.transcript.zoom_requested.connect(self.reading.zoom)
        self.panes.wanted.connect(self._open_panes)
        self.reading.zoomed.connect(self.transcript.entries.set_zoom)
        self.reading.find_wanted.connect(self._find)
        self.reading.copy_wanted.connect(self._copy)

    def take_over_from(self, old: "InspectView") -> None:
        """Keep what the user chose in the view of a window that this one replaces."""
        self.filter.setText(old.filter.text())
        self._show_only(old.table.rows.show)
        column, order = old.table.rows.sorting
        if (column, order) != self.table.rows.sorting:
            self.table.sortByColumn(column, order)
        self.show_panes.setChecked(old.show_panes.isChecked())
        self._arrange()

    # The transcript or the table, and the panes

    @property
    def _conversation(self) -> ConversationList | TranscriptView:
        return self.table if self.show_table.isChecked() else self.transcript

    def set_mode(self, is_table: bool) -> None:
        if is_table != self.show_table.isChecked():
            self.show_table.setChecked(is_table)
            self._choose_mode()

    def _choose_mode(self) -> None:
        """Show the transcript or the table. The table has no room for text, so it comes with the panes."""
        self._workspace.preferences.table = is_table = self.show_table.isChecked()
        self.mode.show_value(is_table)
        self.show_panes.setChecked(is_table)
        self._pages.setCurrentWidget(self._conversation)
        self._arrange()
        if self.isVisible():
            self._conversation.setFocus()

    def _arrange(self) -> None:
        """Show or hide the panes and the conversation, as the actions say."""
        has_panes = self.show_panes.isChecked()
        self.enlarge.setChecked(is_enlarged := has_panes and self.enlarge.isChecked())
        had_focus = self._item.isAncestorOf(self.focusWidget() or self)
        for part in (self.header, self._list):
            part.setVisible(not is_enlarged)
        self._item.setVisible(has_panes)
        self.setFocusProxy(self.panes.original.view if is_enlarged else self._conversation)
        if had_focus and not has_panes:
            self._conversation.setFocus()
        if self.isVisible():
            self._workspace.room_requested.emit(is_enlarged)
            # At once, since what follows may scroll by the new sizes.
            self._parts.refresh()
            if has_panes:
                self._conversation.keep_selection_in_view()

    def _open_panes(self) -> None:
        if not self.show_panes.isChecked():
            self.show_panes.trigger()

    def _enter_panes(self) -> None:
        self._open_panes()
        self.panes.take_focus()

    def _close_panes(self) -> None:
        if self.show_panes.isChecked():
            self.show_panes.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_panes()
        else:
            super().keyPressEvent(event)

    def _find(self) -> None:
        if self._item.isHidden() or self.transcript.hasFocus():
            self.filter.setFocus()
            self.filter.selectAll()
        else:
            self.find_bar.start()

    def _copy(self) -> None:
        if self._item.isHidden() or self.transcript.hasFocus():
            self.transcript.copy()
        else:
            self.panes.active_view.copy()

    def showEvent(self, event: QShowEvent) -> None:
        self._own_actions.setEnabled(True)
        self._workspace.room_requested.emit(self.enlarge.isChecked())

    def hideEvent(self, event: QHideEvent) -> None:
        self._own_actions.setEnabled(False)
        self._workspace.room_requested.emit(False)

    def _lay_out(self) -> None:
        self.filter.setAccessibleName(tr("Filter the conversation"))
        self.filter.addAction(icon("filter"), QLineEdit.ActionPosition.LeadingPosition)
        self.filter.setMinimumWidth(60)
        self.filter.setMaximumWidth(200)
        self.filter.textChanged.connect(lambda: self._show_only(self.table.rows.show))
        self.shown.show_value(Show.ALL)
        self.shown.edited.connect(self._show_only)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.transcript)
        self._pages.addWidget(self.table)
        panes = tool_button(self.show_panes, with_text=True)
        self._bar = panel(row(self.mode, self.shown, None, self.filter, panes, margins=(6, 2), spacing=10), "bar")
        self._bar.setMinimumWidth(_LEAST_WIDTH)
        self._list = panel(column(self._bar, self._pages))
        self._item = panel(column(self.details, self.losses.bar, self.find_bar, (self.panes, 1)))
        sizes = (self.header, 70), (self._list, 900), (self._item, 960)
        self._parts = splitter("inspect", Qt.Orientation.Vertical, *sizes)
        self._parts.setCollapsible(0, True)
        self.setLayout(column(self._parts))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Hide the lesser filters, one by one, until the bar fits the window."""
        lesser = [self.shown.buttons[show] for show in (Show.CALLS, Show.REPLIES, Show.TURNS, Show.EDITS)]
        for button in lesser:
            button.show()
        for button in lesser:
            self.shown.updateGeometry()
            if self._bar.minimumSizeHint().width() > self.width() and not button.isChecked():
                button.hide()

    def _show_only(self, show: Show) -> None:
        self.shown.show_value(show)
        self.table.set_filter(self.filter.text(), show)

    def _lift_filter(self) -> None:
        """Clear a filter that hides the selection, since a jump must end on a row of the list."""
        is_filtered = self.filter.text() or self.table.rows.show not in (Show.ALL, Show.TURNS)
        if is_filtered and self.state.place not in self.table.rows.places:
            self.filter.clear()
            self._show_only(Show.ALL)
            self.transcript.show_selection()

    def _enlarge(self) -> None:
        if self.enlarge.isChecked():
            self._enter_panes()
        self._arrange()

    def _focus_conversation(self) -> None:
        self._workspace.view_requested.emit("inspect")
        if self.enlarge.isChecked():
            self.enlarge.trigger()
        self._conversation.setFocus()

    def _show_largest(self, column: Column) -> None:
        if not self.show_table.isChecked():
            self.set_mode(True)
            self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self._focus_conversation()
        self.table.show_largest(column)

    def _sort_by(self, column: Column) -> None:
        self.set_mode(True)
        self.table.sortByColumn(column, column.first_order)

    def _toggle_turns(self) -> None:
        self._show_only(Show.ALL if self.table.rows.show is Show.TURNS else Show.TURNS)

    def _ask_for_turn(self) -> None:
        if not (turns := self.state.conversation and self.state.conversation.turns):
            return
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Go to turn…").rstrip("…"))
        dialog.setLabelText(tr("Turn ({first} to {last}):", first=turns[0].number, last=turns[-1].number))
        dialog.setInputMode(QInputDialog.InputMode.IntInput)
        dialog.setIntRange(0, 2**31 - 1)
        dialog.setIntValue(turns[0].number)
        dialog.intValueSelected.connect(self._go_to_turn)
        dialog.open()

    def _go_to_turn(self, number: int) -> None:
        if turns := self.state.conversation and self.state.conversation.turns:
            self._workspace.view_requested.emit("inspect")
            self.state.select(min(turns, key=lambda turn: abs(turn.number - number)).places[0])
            self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtTop)

    def fill_menus(self, menus: Menus) -> None:
        make, table, own = partial(action, self), self.table, menus.joining(self._own_actions)
        conversation = make(tr("Conversation"), self._focus_conversation, "Alt+2")
        menus.add("go", conversation, make(tr("Go to turn…"), self._ask_for_turn, "Ctrl+G"))
        menus.add("file", self.saver.action)
        self.reading.fill_menus(own)
        self.losses.fill_menus(own)
        menus.add("edit", self.losses.edit_pins)
        own.add(
            "go",
            make(tr("Next item"), lambda: self._conversation.go_by(1), "Alt+Down"),
            make(tr("Previous item"), lambda: self._conversation.go_by(-1), "Alt+Up"),
            make(tr("Next turn"), partial(table.go_to_next, _is_turn, 1), "Ctrl+Down"),
            make(tr("Previous turn"), partial(table.go_to_next, _is_turn, -1), "Ctrl+Up"),
            make(tr("Next edit"), partial(table.go_to_next, is_edit, 1), "F6"),
            make(tr("Previous edit"), partial(table.go_to_next, is_edit, -1), "Shift+F6"),
        )
        menus.add("go", self.header.costliest)
        own.add(
            "view",
            self.show_table,
            self.show_panes,
            self.enlarge,
            make(tr("Collapse or open all turns"), self._toggle_turns, "Ctrl+U"),
        )
        menus.add(
            "view",
            make(tr("Costliest turns first"), partial(self._show_largest, Column.COST), "Ctrl+K"),
            make(tr("Costliest results first"), partial(self._show_largest, Column.SENT), "Ctrl+Shift+K"),
        )
        sorting = menus.submenu("view", tr("Sort the table by"))
        for place, one in table.rows.columns.items():
            sorting.addAction(self._own_actions.addAction(make(one.title, partial(self._sort_by, place))))


def _show_names() -> dict[Show, str]:
    return {
        Show.ALL: tr("All"),
        Show.TURNS: tr("Turns"),
        Show.REPLIES: tr("Replies"),
        Show.CALLS: tr("Tool calls"),
        Show.EDITS: tr("Edits"),
        Show.ERRORS: tr("Errors"),
        Show.SHORTENED: tr("Shortened"),
    }
