"""The key to the chart's colours and symbols."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from dsh_engine.history.happenings import Happening
from dsh_engine.history.requests import Source
from dsh_engine.usage.misses import CAUSE_NAMES
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.views.context.look import MISS_SYMBOLS, happening_name, source_colour, source_name
from dsh_inspector.gui.views.context.state import ContextState

_GLYPHS = {
    Happening.TURN: "│",
    Happening.PRUNE: "▼",
    Happening.SUMMARY: "◆",
    Happening.MODEL_SWITCH: "▪",
    Happening.FOLD: "◀",
}


class Legend(QLabel):
    """The sources from the bottom of the stack up, then the marks. What the session lacks is left out."""

    def __init__(self, state: ContextState) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._state = state
        self.setContentsMargins(12, 0, 10, 5)
        self.setStyleSheet(f"QLabel {{ background: {colours().base}; color: {colours().muted}; }}")
        state.curves_changed.connect(self._refresh)
        state.version_changed.connect(self._refresh)
        state.misses_changed.connect(self._refresh)

    def _refresh(self) -> None:
        curves, replay, theme = self._state.curves, self._state.replay, colours()
        if not (curves and replay):
            self.setText(" ")
            return
        keys = [("■", source_colour(one), source_name(one)) for one in Source if replay.by_source[one].max() >= 0.5]
        if replay.history.reported.any():
            keys.append(("•", theme.text, tr("Counted by the provider")))
        happened = {mark.happening for mark in curves.marks}
        keys += [(_GLYPHS[one], theme.muted, happening_name(one)) for one in Happening if one in happened]
        if any(one.failure.any() for one in curves.replays.values()):
            keys.append(("✖", theme.muted, tr("First failure")))
        causes = {miss.cause for miss in self._state.misses.values()}
        keys += [
            (glyph, theme.error, tr("Cache miss: {cause}", cause=translated(CAUSE_NAMES[cause])))
            for cause, (_, glyph) in MISS_SYMBOLS.items()
            if cause in causes
        ]
        entries = (
            f"<span style='color:{colour}'>{glyph}</span>&nbsp;{_unbroken(name)}" for glyph, colour, name in keys
        )
        heading = _unbroken(tr("Tokens in each request:"))
        title = f"<span style='color:{theme.text}'>{heading}</span>"
        self.setText("&nbsp;&nbsp; ".join([title, *entries]))


def _unbroken(name: str) -> str:
    """Chinese may break between any two characters, unless a word joiner stands there."""
    return escape(name if name.isascii() else "\u2060".join(name)).replace(" ", "&nbsp;")
