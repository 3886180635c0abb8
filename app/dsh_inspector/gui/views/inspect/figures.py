"""The token counts of a session's items, worked out in the background with the visible rows first."""

import time
from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal

from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.work.background import Lane, Ticket
from dsh_inspector.gui.workspace import Workspace

VERSIONS = (Version.ORIGINAL, Version.BUDGETED, Version.COMPRESSED)
UNKNOWN = -1
_FIRST_REPORT_SECONDS = 0.03
_REPORT_EVERY_SECONDS = 0.2

Counts = NDArray[np.int64]


class ItemCounts(QObject):
    """`counts` has a row for each item and a column for each of VERSIONS. Old counts stay until new ones arrive."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.counts: Counts = np.empty((0, len(VERSIONS)), np.int64)
        self.visible_places: Callable[[], Iterable[int]] = tuple
        self._workspace = workspace
        self._log: int | None = None
        self._settled = 0
        self._is_awake = False
        self._first: list[int] = []
        self._lane = Lane(self)
        workspace.session_changed.connect(self._follow_session)
        workspace.settings_changed.connect(self._count_all)
        self._follow_session()

    def set_awake(self, is_awake: bool) -> None:
        self._is_awake = is_awake
        self._count()

    def _follow_session(self) -> None:
        session = self._workspace.session
        log, earlier = session.entry.log if session else None, self.counts
        self.counts = np.full((len(session.items) if session else 0, len(VERSIONS)), UNKNOWN, np.int64)
        if log == self._log:
            self.counts[: len(earlier)] = earlier[: len(self.counts)]
        else:
            self._log, self._settled = log, 0
        self._count()
        self.changed.emit()

    def _count_all(self) -> None:
        self._settled = 0
        if self._workspace.counts_sparingly:
            # A row that scrolls away before it is counted again would keep its old figure.
            self.counts.fill(UNKNOWN)
        self._count()

    def count_visible(self) -> None:
        """Call when a row without its counts is on screen."""
        if list(self.visible_places()) != self._first:
            self._count()

    def _count(self) -> None:
        workspace, counts = self._workspace, self.counts.copy()
        session, settings, previewer = workspace.session, workspace.settings, workspace.previewer
        if session is None or not self._is_awake:
            self._lane.cancel()
            return
        wanted = range(self._settled, len(counts))
        self._first = list(self.visible_places())
        is_whole = not workspace.counts_sparingly
        places = chain([place for place in self._first if place in wanted], wanted if is_whole else ())

        def count(ticket: Ticket) -> Counts:
            report_at = time.monotonic() + _FIRST_REPORT_SECONDS
            for place in places:
                ticket.check()
                counts[place] = [
                    previewer.tokens(session, session.items[place], version, settings) for version in VERSIONS
                ]
                if time.monotonic() > report_at:
                    ticket.report(counts.copy())
                    report_at = time.monotonic() + _REPORT_EVERY_SECONDS
            return counts

        self._lane.submit(count, self._finish if is_whole else self._take, on_progress=self._take)

    def _finish(self, counts: Counts) -> None:
        self._settled = len(counts)
        self._take(counts)

    def _take(self, counts: Counts) -> None:
        if not np.array_equal(counts, self.counts):
            self.counts = counts
            self.changed.emit()
