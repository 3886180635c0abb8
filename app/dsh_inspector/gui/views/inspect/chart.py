"""The session's tokens, added up passage by passage, in the three versions. A click picks the passage."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from dsh_engine.conversation.weights import WEIGHED_VERSIONS
from dsh_inspector.gui.kit.charts import themed_plot, version_pen
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.kit.widgets import column
from dsh_inspector.gui.views.inspect.figures import PassageCounts
from dsh_inspector.gui.views.inspect.state import InspectState

# Beyond the chart's width in pixels, more points only cost time.
_MOST_POINTS = 600
_LEAST_HEIGHT = 40


class TokenChart(QWidget):
    def __init__(self, state: InspectState, figures: PassageCounts) -> None:
        super().__init__()
        self._state, self._figures = state, figures
        self.plot = themed_plot(tr("Tokens, added up over the conversation"))
        self.plot.setToolTip(tr("Tokens, added up over the conversation"))
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.disableAutoRange()
        self.plot.getAxis("left").setWidth(38)
        self.plot.hideAxis("bottom")
        self.plot.getPlotItem().setContentsMargins(0, 6, 0, 4)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setMinimumHeight(_LEAST_HEIGHT)
        self.curves = [self.plot.plot(pen=version_pen(version, 1.6), antialias=True) for version in WEIGHED_VERSIONS]
        self.curves[0].setFillLevel(0)
        self.curves[0].setFillBrush(tint(colours().original, 0.1))
        self._cursor = pg.InfiniteLine(pen=pg.mkPen(colours().accent))
        self.plot.addItem(self._cursor)
        self.plot.scene().sigMouseClicked.connect(self._pick)
        self.setLayout(column(self.plot))
        figures.changed.connect(self._draw)
        state.selection_changed.connect(self._move_cursor)
        self._draw()

    def _draw(self) -> None:
        counts = np.maximum(self._figures.sizes(), 0)
        totals = np.vstack([np.zeros(len(WEIGHED_VERSIONS)), counts.cumsum(axis=0)])
        numbers = np.linspace(0, len(counts), min(len(totals), _MOST_POINTS)).round().astype(int)
        for place, curve in enumerate(self.curves):
            curve.setData(numbers, totals[numbers, place])
        self.plot.setRange(xRange=(0, max(len(counts), 1) * 1.005), yRange=(0, max(totals.max(), 1) * 1.05), padding=0)
        self._move_cursor()

    def _move_cursor(self) -> None:
        self._cursor.setPos((self._state.place or 0) + 1)

    def _pick(self, event: Any) -> None:
        if self._state.is_of_shown_session and (count := len(self._figures.counts)):
            number = round(self.plot.getViewBox().mapSceneToView(event.scenePos()).x())
            self._state.select(min(max(number, 1), count) - 1)
