"""The size of the prompt, request by request. A click goes to that step."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from dsh_engine.history.arrays import Floats, Ints
from dsh_engine.logs.model import Position
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.views.inspect.state import InspectState
from dsh_inspector.gui.work.background import Ticket
from dsh_inspector.gui.work.computed import Computed, Job

# Beyond the chart's width in pixels, more points only cost time.
_MOST_POINTS = 400
# A second line that never gets this share of the chart's height away from the first would only blur it.
_LEAST_DIFFERENCE = 0.05
_INSET = 4


class Prompts(NamedTuple):
    """The prompt's size at each request of one log.

    `positions` are those of the requests' events. `sizes` has the recorded version, and maybe a simulated one.
    """

    log: int
    positions: list[Position]
    sizes: dict[Version, Ints]


class PromptChart(QWidget):
    """A small line chart of the prompt's size, with a mark at the selected step."""

    changed = Signal()

    def __init__(self, state: InspectState) -> None:
        super().__init__()
        self._state, workspace = state, state.workspace
        self.prompts: Prompts | None = None
        self._lines: dict[Version, QPolygonF] = {}
        self.setAccessibleName(tr("The prompt's size at each request"))
        self.setToolTip(self.accessibleName())
        self.setMinimumHeight(36)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._replaying = Computed(
            self,
            self._replay,
            self._take,
            after=(workspace.settings_changed, state.third_changed),
            shown_in=self,
            once=workspace.session_is_read,
        )
        workspace.session_changed.connect(self._follow_session)
        state.selection_changed.connect(self.update)

    def _follow_session(self) -> None:
        session = self._state.workspace.session
        if session and self.prompts and session.entry.log == self.prompts.log:
            self._replaying.catch_up()
        else:
            self._take(None)
            self._replaying.refresh()

    def _replay(self) -> Job[Prompts | None] | None:
        workspace = self._state.workspace
        session, settings, replayer = workspace.session, workspace.settings, workspace.replayer
        if session is None or workspace.counts_sparingly:
            return None
        # What live mode did is measured against no savings; any other session against the previewed ones.
        compared = Version.ORIGINAL if self._state.ran_live and self._state.shows_recorded else Version.BOTH

        def replay(ticket: Ticket) -> Prompts:
            recorded, simulated = (
                replayer.replay(session, version, settings, ticket.check) for version in (Version.RECORDED, compared)
            )
            sizes = {Version.RECORDED: recorded.prompt}
            gap = np.abs(simulated.prompt - recorded.prompt).max(initial=0)
            if gap > _LEAST_DIFFERENCE * recorded.prompt.max(initial=0):
                sizes[compared] = simulated.prompt
            return Prompts(session.entry.log, [event.position for event in recorded.history.requests], sizes)

        return replay

    def _take(self, prompts: Prompts | None) -> None:
        self.prompts, self._lines = prompts, {}
        if prompts and prompts.positions:
            top = max(int(sizes.max()) for sizes in prompts.sizes.values()) or 1
            self._lines = {version: _line(sizes / top) for version, sizes in prompts.sizes.items()}
        self.update()
        self.changed.emit()

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, _INSET, -1, -_INSET)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.prompts and self._lines):
            return
        area, positions = self._area, self.prompts.positions
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(area.bottomLeft())
            painter.scale(area.width(), -area.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(line_colour(Version.RECORDED), 0.13))
            painter.drawPolygon(QPolygonF([*self._lines[Version.RECORDED].toList(), QPointF(1, 0), QPointF(0, 0)]))
            for version, line in self._lines.items():
                painter.setPen(_pen(line_colour(version), 1.5, is_dashed=version is not Version.RECORDED))
                painter.drawPolyline(line)
            if passage := self._state.passage:
                request = min(bisect_left(positions, (passage.asker or passage.event).position), len(positions) - 1)
                share = request / max(len(positions) - 1, 1)
                painter.setPen(_pen(colours().accent, 1, is_dashed=False))
                painter.drawLine(QPointF(share, 0), QPointF(share, 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        conversation = self._state.conversation
        if self.prompts and self._lines and conversation and self._state.is_of_shown_session:
            share = min(max((event.position().x() - self._area.left()) / self._area.width(), 0), 1)
            position = self.prompts.positions[round(share * (len(self.prompts.positions) - 1))]
            self._state.select(conversation.place_from(position))


def line_colour(version: Version) -> str:
    return {Version.RECORDED: colours().original, Version.ORIGINAL: colours().budgeted}.get(version, colours().both)


def _line(heights: Floats) -> QPolygonF:
    """A line through these heights, thinned out and drawn within a square of side 1."""
    requests = np.linspace(0, len(heights) - 1, min(max(len(heights), 2), _MOST_POINTS)).round().astype(int)
    return QPolygonF(list(map(QPointF, np.linspace(0, 1, len(requests)).tolist(), heights[requests].tolist())))


def _pen(colour: str, width: float, *, is_dashed: bool) -> QPen:
    pen = QPen(QColor(colour), width, Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine)
    pen.setCosmetic(True)
    return pen
