"""Every swept setting as a point: tokens resent against one cost."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from dsh_engine.tuning.advice import preference
from dsh_engine.tuning.sweep import Point, Sweep
from dsh_inspector.gui.kit.charts import themed_plot
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.kit.widgets import column, label, row

_REACH_PIXELS = 14
_STEPS = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}


class Scatter(QFrame):
    """A click chooses a point. So do the arrow keys, along the frontier."""

    hovered = Signal(object)  # a Point, or None
    chosen = Signal(object)

    def __init__(self, title: str, about: str, cost: Callable[[Point], int]) -> None:
        super().__init__()
        self._cost = cost
        self._sweep: Sweep | None = None
        self._current: Point | None = None
        self._points: list[Point] = []
        self.plot = themed_plot(tr("{cost} against tokens resent", cost=title))
        self._draw_layers()
        self.plot.setMouseEnabled(False, False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.plot.installEventFilter(self)
        heading, foot = label(title, "heading"), label(tr("Tokens resent"), "muted")
        heading.setToolTip(about)
        self._remark = label(tr("none under any setting"), "muted")
        foot.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(row(heading, None, self._remark, margins=(6, 0)), self.plot, foot, margins=(5, 6)))
        self.setProperty("role", "card")
        self.setObjectName("scatter")
        self.setStyleSheet(f"#scatter:focus {{ border-color: {colours().accent}; }}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.plot.accessibleName())
        self.setMinimumHeight(150)

    def _draw_layers(self) -> None:
        theme = colours()
        self._line = pg.PlotCurveItem(pen=pg.mkPen(theme.accent, width=1.5), antialias=True)
        self._dots = pg.ScatterPlotItem(size=6, pen=None, brush=tint(theme.original, 0.4), antialias=True)
        self._corners = pg.ScatterPlotItem(size=7, pen=None, brush=theme.accent, antialias=True)
        self._off = pg.ScatterPlotItem(symbol="s", size=9, pen=pg.mkPen(theme.text, width=1.5), brush=theme.base)
        self._best = pg.ScatterPlotItem(symbol="star", size=17, pen=None, brush=theme.good)
        self._now = pg.ScatterPlotItem(size=18, pen=pg.mkPen(theme.budgeted, width=2.5), brush=None)
        self._pointed = pg.ScatterPlotItem(size=13, pen=pg.mkPen(theme.text), brush=None)
        for layer in (self._dots, self._line, self._corners, self._off, self._best, self._now, self._pointed):
            layer.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
            self.plot.addItem(layer)

    def show_sweep(self, sweep: Sweep, recommended: Point | None) -> None:
        self._sweep = sweep
        # Many settings come to the same figures; the one that would be advised stands for them.
        ranked = sorted(sweep.points, key=lambda point: preference(point, sweep.current.choice), reverse=True)
        self._points = list({self._spot(point): point for point in ranked}.values())
        self._put(self._dots, *self._points)
        self._put(self._corners, *sweep.frontier(self._cost))
        self._put(self._off, sweep.off)
        self._put(self._best, recommended)
        self._line.setData(*np.array(sweep.staircase(self._cost), float).T)
        spots = np.array(list(map(self._spot, self._points)), float)
        left, (right, top) = spots[:, 0].min(), spots.max(axis=0)
        self._remark.setVisible(not top)
        margin, top = max((right - left) * 0.06, right * 0.005, 1), max(top, 1)
        self.plot.setRange(xRange=(left - margin, right + margin), yRange=(-0.08 * top, 1.1 * top), padding=0)

    def mark_current(self, point: Point) -> None:
        self._current = point
        self._put(self._now, point)

    def mark_hovered(self, point: Point | None) -> None:
        self._put(self._pointed, point)

    def _spot(self, point: Point) -> tuple[int, int]:
        return point.resent, self._cost(point)

    def _put(self, layer: Any, *points: Point | None) -> None:
        spots = [self._spot(point) for point in points if point]
        layer.setData([x for x, _ in spots], [y for _, y in spots])

    def scene_position(self, point: Point) -> QPointF:
        position: QPointF = self.plot.getViewBox().mapViewToScene(QPointF(*self._spot(point)))
        return position

    def _point_near(self, position: QPointF) -> Point | None:
        def distance(point: Point) -> float:
            return (self.scene_position(point) - position).manhattanLength()

        nearest = min(self._points, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= _REACH_PIXELS else None

    def _hover(self, position: QPointF) -> None:
        point = self._point_near(position)
        self.plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)
        self.hovered.emit(point)

    def _click(self, event: Any) -> None:
        self.setFocus()
        if event.button() == Qt.MouseButton.LeftButton and (point := self._point_near(event.scenePos())):
            self.chosen.emit(point)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, sweep, current = _STEPS.get(event.key()), self._sweep, self._current
        if not (step and sweep and current):
            event.ignore()
            return
        corners = {self._spot(point) for point in (*sweep.frontier(self._cost), sweep.off)}
        ahead = [one for one in self._points if self._spot(one) in corners and (one.resent - current.resent) * step > 0]
        if ahead:
            self.hovered.emit(None)
            self.chosen.emit(min(ahead, key=lambda point: point.resent * step))
