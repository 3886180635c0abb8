"""One card for each version: its line, what it sends and costs, and whether it fits. The chosen one is stacked."""

from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from dsh_engine.prices.prices import Prices
from dsh_engine.replay.cost import MoneySaved
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.sentences import verdict
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.charts import version_pen
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours, tint
from dsh_inspector.gui.kit.widgets import change, row, short_count, tooltip, version_name
from dsh_inspector.gui.views.context.state import VERSIONS, ContextState

_PADDING = 8
_LEADING = 2
_SYMBOL_WIDTH = 22


class VersionCard(QAbstractButton):
    def __init__(self, version: Version) -> None:
        super().__init__(text=version_name(version), checkable=True, autoExclusive=True)
        self.version = version
        self.resent = self.cost = self.outcome = ""
        self._fails = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def sizeHint(self) -> QSize:
        return QSize(120, (4 if self.cost else 3) * (self.fontMetrics().height() + _LEADING) + 12)

    def show_cost(self, bills: MoneySaved | None, prices: Prices) -> None:
        self.cost = f"{prices.money(bills.after)}  {change(*bills)}" if bills else ""
        self.updateGeometry()

    def show_replay(self, replay: Replay | None, original: Replay | None) -> None:
        self.resent = self.outcome = told = ""
        if replay and len(replay.prompt):
            saving = change(original.resent, replay.resent) if original else ""
            self.resent = tr("{count} sent", count=short_count(replay.resent)) + f"  {saving}"
            self._fails, self.outcome = replay.first_failure is not None, _outcome(replay)
            total = tr("{count:,} tokens in all prompts together", count=replay.resent)
            told = f"{translated(verdict(replay))}\n{total}\n{self.cost}".strip()
        self.setAccessibleDescription(told)
        self.setToolTip(tooltip((f"{told}\n" + tr("Choose it to see what fills its requests.")).strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = colours(), self.fontMetrics().height() + _LEADING
        colour = theme.of(self.version)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = theme.accent if self.hasFocus() else colour if self.isChecked() else theme.border
            painter.setPen(QPen(QColor(edge), 2 if self.isChecked() else 1))
            painter.setBrush(tint(colour, 0.09) if self.isChecked() or self.underMouse() else QColor(theme.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            rows = [QRect(_PADDING, 6 + line * place, self.width() - 2 * _PADDING, line) for place in range(4)]
            self._paint_key(painter, rows[0], colour)
            self._write(painter, rows[1], self.resent or "…", theme.muted)
            self._write(painter, rows[2], self.cost, theme.text)
            if self.outcome:
                last = rows[3 if self.cost else 2]
                signal = theme.error if self._fails else theme.good
                icon("close" if self._fails else "check", signal).paint(painter, _PADDING - 1, last.top(), 14, line)
                self._write(painter, last.adjusted(16, 0, 0, 0), self.outcome, signal)
            bold = QFont(self.font())
            bold.setWeight(QFont.Weight.DemiBold)
            painter.setFont(bold)
            self._write(painter, rows[0].adjusted(_SYMBOL_WIDTH, 0, 4, 0), self.text(), colour)

    def _paint_key(self, painter: QPainter, box: QRect, colour: str) -> None:
        middle = box.center().y() + 1
        if self.isChecked():
            for place, height in enumerate((5, 8, 11)):
                painter.fillRect(box.left() + 6 * place, middle + 5 - height, 4, height, QColor(colour))
        else:
            painter.setPen(version_pen(self.version, 1.8))
            painter.drawLine(QPointF(box.left() + 1, middle), QPointF(box.left() + _SYMBOL_WIDTH - 6, middle))

    @staticmethod
    def _write(painter: QPainter, box: QRect, text: str, colour: str) -> None:
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)


def _outcome(replay: Replay) -> str:
    if replay.first_failure is not None:
        return tr("Request {request} fails", request=replay.first_failure + 1)
    return tr("Fits; dsh summarises") if replay.compacts.any() else tr("Fits")


class VersionCards(QWidget):
    def __init__(self, state: ContextState) -> None:
        super().__init__()
        self._state = state
        self.cards = {version: VersionCard(version) for version in VERSIONS}
        self.setLayout(row(*self.cards.values(), spacing=5))
        for version, card in self.cards.items():
            card.clicked.connect(partial(self._choose, version))
        state.curves_changed.connect(self._refresh)
        state.version_changed.connect(self._refresh)
        self._refresh()

    def _choose(self, version: Version, _: bool = False) -> None:
        self._state.show_version(version)

    def _refresh(self) -> None:
        replays = self._state.curves.replays if self._state.curves else {}
        money = self._state.curves.money if self._state.curves else {}
        self.cards[self._state.version].setChecked(True)
        for version, card in self.cards.items():
            card.show_cost(money.get(version), self._state.workspace.prices)
            card.show_replay(replays.get(version), replays.get(Version.ORIGINAL))
