"""The names, colours and symbols of the chart's parts."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from dsh_engine.history.happenings import MarkKind
from dsh_engine.history.requests import Source
from dsh_engine.replay.sentences import SOURCE_NAMES
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import version_name

# Neighbours in the stack differ in lightness as well as in hue, and all are quieter than the versions' lines.
_LIGHT = ("#7d8aa1", "#c9cfda", "#3f7fd6", "#aecbf2", "#3f9a63", "#b5dfbe", "#b98f25", "#f1dfa9", "#9a7bd0")
_DARK = ("#7c889e", "#4d576b", "#5b97ea", "#3a5f96", "#53ad77", "#38704f", "#cfa53a", "#7d6c3a", "#a98be0")

# As pyqtgraph names them.
MARK_SYMBOLS = {MarkKind.PRUNE: "t", MarkKind.SUMMARY: "d", MarkKind.MODEL_SWITCH: "s", MarkKind.FOLD: "t3"}
MISS_SYMBOL = "t1"
# The same, as characters. Where marks meet, only the one that comes first here is drawn.
MARK_GLYPHS = {
    MarkKind.SUMMARY: "◆",
    MarkKind.MODEL_SWITCH: "▪",
    MarkKind.FOLD: "◀",
    MarkKind.PRUNE: "▼",
    MarkKind.TURN: "╵",
}
MISS_GLYPH = "▲"


def source_colour(source: Source) -> str:
    return (_DARK if colours().is_dark else _LIGHT)[source]


def source_name(source: Source) -> str:
    return translated(SOURCE_NAMES[source])


def card_name(version: Version, *, ran_live: bool) -> str:
    return tr("Without live mode") if ran_live and version is Version.ORIGINAL else version_name(version)


def happening_name(happening: MarkKind) -> str:
    return {
        MarkKind.TURN: tr("New turn"),
        MarkKind.PRUNE: tr("Result shortened"),
        MarkKind.SUMMARY: tr("Summary"),
        MarkKind.MODEL_SWITCH: tr("Model switch"),
        MarkKind.FOLD: tr("Fold"),
    }[happening]


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(6, 6, 20, 20), 4, 4)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
