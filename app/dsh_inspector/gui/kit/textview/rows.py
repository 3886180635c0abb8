"""One row of a sheet, laid out. Qt counts UTF-16 units and Python code points; this is where they are converted."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from dsh_engine.text.units import utf16_length

_UNBOUNDED = 1e6
_TAB_COLUMNS = 4
_CONTROL_PICTURES = range(0x2400, 0x2422)
_PICTURE = re.compile("[␀-␡]")


class RowStyle(NamedTuple):
    """The font and measures that all rows of a view share."""

    font: QFont
    option: QTextOption
    line_height: int
    ascent: float
    character_width: float

    @classmethod
    def of(cls, font: QFont, *, show_blanks: bool) -> "RowStyle":
        metrics, option = QFontMetricsF(font), QTextOption()
        width = metrics.horizontalAdvance("0")
        option.setTabStopDistance(_TAB_COLUMNS * width)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if show_blanks:
            option.setFlags(QTextOption.Flag.ShowTabsAndSpaces)
        return cls(font, option, round(metrics.height()) + 3, round(metrics.ascent()) + 1, width)


def _coloured(colour: str) -> QTextCharFormat:
    form = QTextCharFormat()
    form.setForeground(QColor(colour))
    return form


@cache
def _stand_ins() -> dict[int, str]:
    """Substitutes for the pictures of control characters that no font has, which would all show as one box."""
    metrics, known = QFontMetricsF(QFont()), {"␍": "↵", "␛": "←", "␈": "⌫"}
    return {code: known.get(chr(code), "¤") for code in _CONTROL_PICTURES if not metrics.inFontUcs4(code)}


class TextRow:
    """One row, laid out for painting.

    `text` lacks the line end. Offsets given and returned are the sheet's.
    `label` stands in the gutter. A row that `wraps` does not scroll sideways.
    """

    def __init__(
        self,
        text: str,
        start: int,
        end: int,
        style: RowStyle,
        wrap_at: float | None,
        spans: Iterable[tuple[int, int, str]],
        label: str,
    ) -> None:
        self.text, self.start, self.end = text, start, end
        self.label, self.wraps = label, wrap_at is not None
        self._line_height = style.line_height
        self._has_only_single_units = utf16_length(text) == len(text)
        self.layout = QTextLayout(text.translate(_stand_ins()) if _PICTURE.search(text) else text, style.font)
        self.layout.setCacheEnabled(True)
        self.layout.setTextOption(style.option)
        if formats := [self._format(*span) for span in spans]:
            self.layout.setFormats(formats)
        self.height, self.width = 0, 0.0
        self.layout.beginLayout()
        while (line := self.layout.createLine()).isValid():
            line.setLineWidth(wrap_at or _UNBOUNDED)
            # A fallback font, as for Chinese, may be taller; the baselines stay level.
            line.setPosition(QPointF(0, self.height + style.ascent - line.ascent()))
            self.height += style.line_height
            self.width = max(self.width, line.naturalTextWidth())
        self.layout.endLayout()

    def _format(self, start: int, end: int, colour: str) -> QTextLayout.FormatRange:
        span = QTextLayout.FormatRange()
        span.start = first = self._units(start)
        span.length = self._units(end) - first
        span.format = _coloured(colour)
        return span

    def _units(self, column: int) -> int:
        column = min(max(column, 0), len(self.text))
        return column if self._has_only_single_units else utf16_length(self.text[:column])

    def offset_at(self, point: QPointF) -> int:
        line = self.layout.lineAt(min(max(int(point.y() // self._line_height), 0), self.layout.lineCount() - 1))
        units = line.xToCursor(point.x())
        return self.start + len(self.text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))

    def rectangles(self, start: int, end: int) -> Iterator[QRectF]:
        """What a span covers, one rectangle for each wrapped line. An empty span gives one without width."""
        first, last = self._units(start - self.start), self._units(end - self.start)
        for number in range(self.layout.lineCount()):
            line = self.layout.lineAt(number)
            left, right = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
            if left < right or left == right == first == last:
                (x, _), (end_x, _) = line.cursorToX(left), line.cursorToX(right)  # type: ignore[misc]
                yield QRectF(x, number * self._line_height, end_x - x, self._line_height)  # type: ignore[has-type]
