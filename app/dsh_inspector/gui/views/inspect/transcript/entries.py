"""The cells of the passages near the screen, rendered in the background."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from dsh_engine.conversation.passages import Passage
from dsh_engine.index.session import Session
from dsh_inspector.gui.views.inspect.state import InspectState
from dsh_inspector.gui.views.inspect.transcript.cells import Cell, cells_of, waiting_cells
from dsh_inspector.gui.views.inspect.transcript.rendering import Extent, Rendered, render
from dsh_inspector.gui.views.inspect.transcript.style import Style
from dsh_inspector.gui.work.background import Ticket
from dsh_inspector.gui.work.computed import Computed, Job

_KEPT_PASSAGES = 600


class _ToRender(NamedTuple):
    """A passage to render, with the extents that the user chose for its sections."""

    passage: Passage
    extents: dict[int, Extent]

    @property
    def key(self) -> object:
        return self.passage.content, self.extents


class _Entry(NamedTuple):
    """A rendered passage. A draft has no colours in its code."""

    key: object
    is_draft: bool
    sections: list[Rendered]
    cells: list[Cell]


_Results = list[tuple[_ToRender, _Entry]]


class Entries(QObject):
    """Renders passages and keeps their cells. A passage keeps its old cells until the new ones are here."""

    changed = Signal()

    def __init__(self, state: InspectState, view: QWidget) -> None:
        super().__init__(view)
        self._state = state
        self.style = Style(state.workspace.preferences.zoom)
        self._entries: dict[object, _Entry] = {}
        self._extents: dict[object, dict[int, Extent]] = {}
        self._on_screen: list[_ToRender] = []
        self._nearby: list[_ToRender] = []
        # The first screen of a session does not wait for the colours of its code.
        self._is_first_screen = True
        self._first = Computed(
            self, lambda: self._job(self._on_screen, is_draft=self._is_first_screen), self._take, is_urgent=True
        )
        self._later = Computed(self, lambda: self._job(self._nearby, is_draft=False), self._take)

    def clear(self) -> None:
        """Forget all passages, as another session is shown."""
        self._entries, self._extents, self._on_screen, self._nearby = {}, {}, [], []
        self._is_first_screen = True
        self._first.cancel()
        self._later.cancel()

    def set_zoom(self, zoom: int) -> None:
        self.style = Style(zoom)
        for entry in self._entries.values():
            entry.cells.clear()
        self.changed.emit()

    def cells(self, passage: Passage) -> Sequence[Cell]:
        if (entry := self._entries.get(passage.identity)) is None:
            return waiting_cells(passage, self.style)
        if not entry.cells:
            entry.cells.extend(cells_of(passage, entry.sections, self.style))
        return entry.cells

    def set_extent(self, passage: Passage, section: int, extent: Extent) -> None:
        self._extents[passage.identity] = self._extents.get(passage.identity, {}) | {section: extent}
        self.changed.emit()

    def prepare(self, on_screen: Sequence[Passage], nearby: Sequence[Passage]) -> None:
        """Render those that need it. The ones `nearby` wait until the screen is complete."""
        if (missing := self._missing(on_screen, will_drafts_do=True)) != self._on_screen:
            self._on_screen = missing
            self._first.refresh()
        if not missing:
            self._is_first_screen = False
            # Drafts on screen get their colours before the rest is begun.
            later = self._missing(on_screen, will_drafts_do=False) or self._missing(nearby, will_drafts_do=False)
            if later != self._nearby and not self._later.is_busy:
                self._nearby = later
                self._later.refresh()

    def _missing(self, passages: Sequence[Passage], *, will_drafts_do: bool) -> list[_ToRender]:
        missing = []
        for passage in passages:
            wanted = _ToRender(passage, self._extents.get(passage.identity, {}))
            entry = self._entries.get(passage.identity)
            if entry is None or entry.key != wanted.key or (entry.is_draft and not will_drafts_do):
                missing.append(wanted)
        return missing

    def _job(self, passages: Sequence[_ToRender], *, is_draft: bool) -> Job[_Results] | None:
        conversation = self._state.conversation
        return partial(_render_all, conversation.session, passages, is_draft) if conversation and passages else None

    def _take(self, results: _Results) -> None:
        for wanted, entry in results:
            if wanted.extents == self._extents.get(wanted.passage.identity, {}):
                self._entries.pop(wanted.passage.identity, None)
                self._entries[wanted.passage.identity] = entry
        for oldest in list(self._entries)[:-_KEPT_PASSAGES]:
            del self._entries[oldest]
        self.changed.emit()


def _render_all(session: Session, passages: Sequence[_ToRender], is_draft: bool, ticket: Ticket) -> _Results:
    results = []
    for wanted in passages:
        ticket.check()
        sections = render(session, *wanted, is_coloured=not is_draft)
        results.append((wanted, _Entry(wanted.key, is_draft, sections, [])))
    return results
