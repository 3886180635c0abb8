"""The three panes, kept in line with each other and with the selection and the settings."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from dsh_engine.shorten.plan import Version
from dsh_engine.text.rewrite import Rewrite, Stage
from dsh_engine.text.sheet import Region, Sheet, Span
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.textview.marks import Marks, MarkStyle
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import ElidedLabel, column, row, splitter
from dsh_inspector.gui.views.inspect.captions import caveat
from dsh_inspector.gui.views.inspect.content import ItemContent, PaneRequest, prepare
from dsh_inspector.gui.views.inspect.pane import Pane
from dsh_inspector.gui.work.background import Lane, Ticket
from dsh_inspector.gui.workspace import Workspace

_THIRD_VERSIONS = (Version.COMPRESSED, Version.BOTH, Version.RECORDED)
_SLOW_MILLISECONDS = 250
# Compressing more than this takes long enough to be worth showing the other two panes first.
_HUGE_CHARACTERS = 500_000


class Panes(QWidget):
    """`active` is the pane that last had the focus."""

    content_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._preferences = workspace, workspace.preferences
        self.content: ItemContent | None = None
        self._opened: dict[Version, frozenset[Span]] = {}
        self._layers: dict[str, Marks] = {}
        self._wanted_span: Span | None = None
        self._lane = Lane(self, finish_running=True, is_urgent=True)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(lambda: self._show_nothing(tr("Working…")))
        third = next((one for one in _THIRD_VERSIONS if one == self._preferences.third_version), Version.COMPRESSED)
        self.original, self.budgeted = (Pane([version], version) for version in (Version.ORIGINAL, Version.BUDGETED))
        self.third = Pane(_THIRD_VERSIONS, third)
        self.all = self.original, self.budgeted, self.third
        self.active = self._leader = self.original
        for pane in self.all:
            pane.view.scrolled.connect(partial(self._align_to, pane, at_caret=False))
            pane.view.caret_moved.connect(partial(self._align_to, pane, at_caret=True))
            pane.view.focused.connect(partial(setattr, self, "active", pane))
            pane.view.fold_toggled.connect(partial(self._toggle, pane))
        self.third.version_chosen.connect(self.refresh)
        self._lay_out()
        workspace.item_changed.connect(self._start_item)
        workspace.settings_changed.connect(self.refresh)
        workspace.span_requested.connect(self.reveal)
        self._start_item()

    def _lay_out(self) -> None:
        self.caveat = ElidedLabel(role="footnote")
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        whole = column()
        whole.addWidget(splitter("panes", Qt.Orientation.Horizontal, *((pane, 1000) for pane in self.all)), 1)
        whole.addLayout(row(self.caveat, margins=(8, 1)))
        self.setLayout(whole)

    def _start_item(self) -> None:
        if not self._shows_selected_item():
            self._opened, self._wanted_span, self._leader = {}, None, self.original
            self._slow.start()
        self.refresh()

    def _shows_selected_item(self) -> bool:
        return self.content is not None and self._is_selected(self.content.request)

    def _is_selected(self, request: PaneRequest) -> bool:
        session, item = self._workspace.session, self._workspace.item
        return session is not None and item is not None and request.identity == (session.entry.log, item.event.position)

    def refresh(self) -> None:
        workspace, earlier, previewer = self._workspace, self.content, self._workspace.previewer
        self._preferences.third_version = self.third.version.value
        self.caveat.show_text(caveat(self.third.version))
        if workspace.session is None or workspace.item is None:
            self._lane.cancel()
            self._show_nothing(tr("This session has no results or replies yet.") if workspace.session else "")
            return
        request = PaneRequest(
            workspace.session,
            workspace.item,
            workspace.settings,
            self.third.version,
            dict(self._opened),
            self._preferences.only_differences,
        )
        is_new_and_huge = not self._shows_selected_item() and request.item.length > _HUGE_CHARACTERS

        def work(ticket: Ticket) -> ItemContent:
            if not is_new_and_huge:
                return prepare(request, previewer, earlier)
            ticket.report(partial_content := prepare(request._replace(third=Version.ORIGINAL), previewer, None))
            return prepare(request, previewer, partial_content)

        self._lane.submit(work, self._show, on_progress=self._show_while_compressing)

    def _show_while_compressing(self, content: ItemContent) -> None:
        if self._is_selected(content.request):
            self._show(content)
            self.third.show_nothing(tr("Working…"), Sheet(Rewrite("")))

    def _show_nothing(self, placeholder: str) -> None:
        self._slow.stop()
        self.content, self._layers = None, {}
        for pane in self.all:
            pane.show_nothing(placeholder if pane is self.budgeted else "", Sheet(Rewrite("")))
        self.content_changed.emit()

    def _show(self, content: ItemContent) -> None:
        if not self._is_selected(content.request):
            return
        self._slow.stop()
        if not self._shows_selected_item():
            self._layers = {}
            self.original.view.marks.clear()
        self.content = content
        for pane, text in zip(self.all, content.panes, strict=True):
            pane.show_text(content, text)
        for text, style in zip(content.panes[1:], (MarkStyle.LEFT_STRIPE, MarkStyle.RIGHT_STRIPE), strict=True):
            removed = ((edit.start, edit.end) for edit in text.rewrite.removals)
            self._layers[style.name] = Marks.of(removed, colours().of(text.version), style)
        for name, marks in self._layers.items():
            self.mark_original(name, marks)
        self._align_to(self._leader, at_caret=self._leader.view.hasFocus())
        self.content_changed.emit()
        if self._wanted_span:
            self.reveal(self._wanted_span)

    def mark_original(self, name: str, marks: Marks) -> None:
        """Lay marks over the Original pane and its overview, by positions in the original. They go with the item."""
        self._layers[name] = marks
        self.original.view.set_marks(name, marks.shown_in(self.original.view.sheet))

    def _align_to(self, leader: Pane, *, at_caret: bool) -> None:
        self._leader, view = leader, leader.view
        place = view.place_of(view.caret, view.caret) if at_caret else None
        for pane in self.all:
            if pane is not leader:
                pane.view.align_with(view, view.anchor_height() if place is None else max(place.top(), 0))

    def _toggle(self, pane: Pane, region: Region) -> None:
        owner = Version.ORIGINAL if region.edit.stage is Stage.VIEW else pane.version
        self._opened[owner] = self._opened.get(owner, frozenset()) ^ {(region.edit.start, region.edit.end)}
        self._leader = pane
        self.refresh()

    def reveal(self, span: Span) -> None:
        """Select a span of the original text, once the selected item is shown."""
        self._wanted_span = span
        if not self._shows_selected_item():
            return
        sheet = self.original.view.sheet
        if gaps := {
            (one.edit.start, one.edit.end)
            for one in sheet.regions
            if one.edit.start < span[1] and one.edit.end > span[0]
        }:
            self._opened[Version.ORIGINAL] = self._opened.get(Version.ORIGINAL, frozenset()) | gaps
            self.refresh()
            return
        self._wanted_span = None
        self.original.view.select(round(sheet.from_original(span[0])), round(sheet.from_original(span[1])))

    def go_to_cut(self, step: int) -> None:
        """The next or the previous removal of either shortened version, going round at the ends."""
        if self.content is None:
            return
        cuts = sorted(
            (region.edit.start, place, region.label_start)
            for place, pane in enumerate(self.all[1:], 1)
            for region in pane.view.sheet.regions
            if region.edit.removes and region.edit.stage is not Stage.VIEW
        )[::step]
        if not cuts:
            return
        view = self.active.view
        inside = [region.edit.start for region in view.sheet.regions_in(view.caret, view.caret + 1)]
        here = (inside[0] if inside else view.sheet.to_original(view.caret), self.all.index(self.active))
        _, place, offset = next((cut for cut in cuts if (cut[:2] > here if step > 0 else cut[:2] < here)), cuts[0])
        self.active = self.all[place]
        self.active.view.setFocus()
        self.active.view.select(offset, offset)
