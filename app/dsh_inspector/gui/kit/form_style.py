"""What the pane and the export dialog add to the window's style sheet."""

from dataclasses import asdict

from PySide6.QtWidgets import QApplication

from dsh_inspector.gui.kit.theme import colours

_STYLE = """
QFrame#foot {{ border-top: 1px solid {border}; }}
QLabel#tag, QLabel#help {{ font-size: {small}pt; }}
QLabel#group {{ color: {muted}; font-size: {small}pt; font-weight: 600; padding: 9px 9px 2px 9px; }}
QLabel[role="accent"] {{ color: {accent}; }}
QLineEdit {{ padding: 2px 4px; }}
QLineEdit[invalid="true"] {{ border-color: {error}; }}
QToolButton#fold:checked {{ background: none; }}
QWidget#segments {{ background: {raised}; border-radius: 6px; }}
QWidget#segments QToolButton {{ padding: 1px 0; border-radius: 4px; }}
QWidget#segments QToolButton:hover {{ color: {text}; }}
QWidget#segments QToolButton:checked {{ background: {lit}; }}
QSlider {{ min-height: 18px; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {border}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {budgeted}; }}
QSlider::handle:horizontal {{
    width: 10px; margin: -5px 0; border: 2px solid {budgeted}; border-radius: 7px; background: {base};
}}
QSlider::handle:horizontal:focus {{ border-color: {accent}; background: {accent}; }}
QPlainTextEdit {{ background: {base}; border: 1px solid {border}; border-radius: 6px; padding: 4px; }}
QPlainTextEdit:focus {{ border-color: {accent}; }}
"""


def style_sheet() -> str:
    theme = colours()
    lit = theme.selection if theme.is_dark else theme.base
    return _STYLE.format(**asdict(theme), lit=lit, small=QApplication.font().pointSizeF() - 1)
