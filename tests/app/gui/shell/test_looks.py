"""Nothing is clipped on a laptop's screen, in either language, and all text can be read in either theme."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QCheckBox, QDialog, QLabel, QPushButton, QToolButton, QWidget

from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.preferences import Preferences, save_preferences
from dsh_inspector.gui.kit.theme import DARK, LIGHT
from dsh_inspector.gui.kit.widgets import ElidedLabel
from dsh_resources import DEMO_HOME

# 1366 by 768, less a title bar and a task bar.
LAPTOP = QSize(1366, 708)


def is_clipped(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    return widget.sizeHint().width() > widget.width() or widget.fontMetrics().height() > widget.height()


def clipped_texts(root):
    """An elided label gives way by design, and has its text as a tip."""
    kinds = QLabel | QPushButton | QToolButton | QCheckBox
    shown = (one for one in root.findChildren(QWidget) if isinstance(one, kinds) and one.isVisible() and one.text())
    return [one.text() for one in shown if not isinstance(one, ElidedLabel) and is_clipped(one)]


def screens(app):
    """Brings up each view, page and dialog in turn."""
    window = app.window
    shortcuts = {action.shortcut().toString(): action for action in window.findChildren(QAction)}
    window.settings_pane.more.button.setChecked(True)
    shortcuts["Ctrl+F"].trigger()
    for name in ("inspect", "overview", "tune", "context"):
        window.show_view(name)
        yield window
    context = window.view("context")
    app.pick("Check the lock file")
    for page in map(context.pages.widget, range(context.pages.count())):
        context.show_page(page)
        yield window
    shortcuts["Ctrl+Shift+M"].trigger()
    yield window
    export = window.settings_pane.export_dialog
    for choice in ("apply", "save", "copy"):
        export.present(choice)
        yield export
    export.reject()
    openers = [shortcuts[keys].trigger for keys in ("Ctrl+Shift+L", "Ctrl+R", "Ctrl+Shift+P", "Ctrl+G", "F1")]
    for open_dialog in (*openers, window.view("overview").edit_prices):
        open_dialog()
        [dialog] = (one for one in window.findChildren(QDialog) if one.isVisible())
        yield dialog
        dialog.reject()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_screen_fits_a_laptop_and_clips_no_text(visit, language):
    save_preferences(Preferences(language=language))
    app = visit(DEMO_HOME, assignments=["fold.keepFiles=9", "host.headroomTokens=4096"])
    app.window.resize(LAPTOP)
    for screen in screens(app):
        app.settle()
        app.qtbot.wait(20)

        def fits(screen=screen):
            assert screen.size().boundedTo(LAPTOP) == screen.size()
            assert clipped_texts(screen) == []

        # A new height reaches each enclosing layout one event later.
        app.qtbot.waitUntil(fits)


def test_the_three_panes_start_on_one_line_in_chinese(visit):
    save_preferences(Preferences(language="zh_CN"))
    app = visit(DEMO_HOME)
    app.pick("Fix the overcharge", 37)
    assert len({pane.heading_height for pane in app.inspect.panes.all}) == 1


def test_panes_of_one_width_have_the_same_room_for_text(visit):
    app = visit(DEMO_HOME)
    app.trigger("Table")
    app.trigger("Keep all three panes open")
    panes = app.inspect.panes.all
    assert len({pane.width() - pane.view.viewport().width() for pane in panes}) == 1


def test_a_clipped_label_is_noticed(qtbot):
    qtbot.addWidget(root := QWidget())
    QLabel("Far too long for its room", root).setFixedWidth(30)
    root.show()
    assert clipped_texts(root) == ["Far too long for its room"]


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_colour_has_the_contrast_that_wcag_asks_on_every_ground(theme):
    inks = theme.text, theme.muted, theme.accent, theme.warning, theme.error, theme.good, *map(theme.of, Version)
    pairs = [(ink, ground) for ink in inks for ground in (theme.base, theme.window, theme.raised, theme.selection)]
    for pair in (*pairs, (theme.on_accent, theme.accent)):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
