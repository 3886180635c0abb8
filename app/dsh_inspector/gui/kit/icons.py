"""Line icons, drawn in the theme's colour at any scale."""

from functools import cache
from itertools import product

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from dsh_inspector.gui.kit.theme import colours

# SVG paths on a 16 by 16 grid.
_PATHS = {
    "folder": "M2 4h4l1.5 1.5H14V13H2z",
    "search": "M7 2.5a4.5 4.5 0 1 0 .01 0M10.4 10.4L14 14",
    "follow": "M8 2v8.5M4.5 7L8 10.5 11.5 7M3 13.5h10",
    "up": "M4 10l4-4 4 4",
    "down": "M4 6l4 4 4-4",
    "right": "M6 4l4 4-4 4",
    "close": "M4 4l8 8M12 4l-8 8",
    "wrap": "M2 4h12M2 8h9.5a2.25 2.25 0 0 1 0 4.5H8M9.5 11L8 12.5 9.5 14M2 12.5h3",
    "differences": "M2 8h12M5.5 2.5L8 5l2.5-2.5M5.5 13.5L8 11l2.5 2.5",
    "warning": "M8 2.2L14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
    "info": "M8 2a6 6 0 1 0 .01 0M8 7.5V11M8 5.2v.1",
    "check": "M3 8.5l3.2 3.2L13 5",
    "undo": "M3 6.5h6.5a3.25 3.25 0 0 1 0 6.5H6M6 3.5l-3 3 3 3",
    "redo": "M13 6.5H6.5a3.25 3.25 0 0 0 0 6.5H10M10 3.5l3 3-3 3",
    "left-panel": "M2 3h12v10H2zM6 3v10",
    "right-panel": "M2 3h12v10H2zM10 3v10",
    "enlarge": "M9.5 2.5h4v4M13.5 2.5L9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2",
    "live": "M1.5 8h3L6.5 3l3 10 2-5h3",
    "file": "M4 2h5l3 3v9H4zM9 2v3h3",
    "pencil": "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.6 4.1l2.3 2.3",
    "terminal": "M3 4.5L6.5 8 3 11.5M8.5 12H13",
    "branch": "M4 2.5v4a3 3 0 0 0 3 3h6M10.5 7L13 9.5 10.5 12",
    "tool": "M8 2.5l4.8 2.75v5.5L8 13.5l-4.8-2.75v-5.5z",
    "speech": "M2.5 3h11v8H7l-3 2.5V11H2.5z",
    "person": "M8 2.5a2.5 2.5 0 1 0 .01 0M3 13.5a5 4 0 0 1 10 0",
    "three-panes": "M2 3h12v10H2zM6 3v10M10 3v10",
    "filter": "M2.5 3.5h11L9.5 8.5v4l-3 1v-5z",
}
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="{path}" fill="none" stroke="{colour}" '
    'stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def icon(name: str, colour: str | None = None) -> QIcon:
    return _drawn(name, colour or colours().muted)


@cache
def _drawn(name: str, colour: str) -> QIcon:
    renderer = QSvgRenderer(QByteArray(_SVG.format(path=_PATHS[name], colour=colour).encode()))
    drawn = QIcon()
    # Qt would make a disabled icon lighter, which on a dark ground stands out more.
    for size, (mode, opacity) in product((16, 32, 48), ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.35))):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setOpacity(opacity)
            renderer.render(painter)
        drawn.addPixmap(pixmap, mode)
    return drawn
