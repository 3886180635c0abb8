"""The session's tokens, added up item by item, in the three versions. A click picks the item."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from dsh_inspector.gui.kit.charts import themed_plot, version_pen
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.kit.widgets import column
from dsh_inspector.gui.views.inspect.figures import VERSIONS, ItemCounts
from dsh_inspector.gui.workspace import Workspace

# Beyond the chart's width in pixels, more points only cost time.
_MOST_POINTS = 600


class TokenChart(QWidget):
    def __init__(self, workspace: Workspace, figures: ItemCounts) -> None:
        super().__init__()
        self._workspace, self._figures = workspace, figures
        self.plot = themed_plot(tr("Tokens added up over the session's items"))
        self.plot.setToolTip(tr("Tokens added up over the session's items"))
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.disableAutoRange()
        self.plot.getAxis("left").setWidth(38)
        self.curves = [self.plot.plot(pen=version_pen(version, 1.6), antialias=True) for version in VERSIONS]
        self.curves[0].setFillLevel(0)
        self.curves[0].setFillBrush(tint(colours().original, 0.1))
        self._cursor = pg.InfiniteLine(pen=pg.mkPen(colours().accent))
        self.plot.addItem(self._cursor)
        self.plot.scene().sigMouseClicked.connect(self._pick)
        self.setLayout(column(self.plot))
        figures.changed.connect(self._draw)
        workspace.item_changed.connect(self._move_cursor)
        self._draw()

    def _draw(self) -> None:
        counts = np.maximum(self._figures.counts, 0)
        totals = np.vstack([np.zeros(len(VERSIONS)), counts.cumsum(axis=0)])
        numbers = np.linspace(0, len(counts), min(len(totals), _MOST_POINTS)).round().astype(int)
        for place, curve in enumerate(self.curves):
            curve.setData(numbers, totals[numbers, place])
        self.plot.setRange(xRange=(0, max(len(counts), 1) * 1.005), yRange=(0, max(totals.max(), 1) * 1.05), padding=0)
        self._move_cursor()

    def _move_cursor(self) -> None:
        self._cursor.setPos(self._workspace.item_number)

    def _pick(self, event: Any) -> None:
        if count := len(self._figures.counts):
            number = round(self.plot.getViewBox().mapSceneToView(event.scenePos()).x())
            self._workspace.select_item(min(max(number, 1), count))
