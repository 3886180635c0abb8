import gc

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from dsh_inspector.gui.kit.widgets import short_count
from dsh_inspector.gui.workspace import Workspace
from dsh_resources import DEMO_HOME


@pytest.mark.parametrize(
    ("count", "text"),
    [(999, "999"), (999.7, "1k"), (9_960, "10k"), (999_400, "999k"), (999_700, "1M"), (999_700_000, "1B")],
)
def test_a_short_count_rounds_up_into_the_next_unit(count, text):
    assert (short_count(count), short_count(-count)) == (text, f"-{text}")


def test_a_charts_tooltip_stays_while_the_pointer_rests(visit, qtbot):
    app = visit(DEMO_HOME)
    app.window.show_view("context")
    app.settle()
    plot = app.window.view("context").chart.plot
    middle = plot.viewport().rect().center()
    plot.scene().sigMouseMoved.emit(plot.mapToScene(middle))
    QApplication.sendEvent(plot.viewport(), QHelpEvent(QEvent.Type.ToolTip, middle, QPoint()))
    # Qt takes 300 ms to hide a tip.
    qtbot.wait(450)
    assert QToolTip.isVisible()


def test_a_change_of_theme_leaves_nothing_of_the_old_window_behind(visit):
    app, left = visit(DEMO_HOME), []
    for theme in ("Dark", "Light", "Dark"):
        old = app.window
        app.trigger(theme)
        app.wait(lambda old=old: app.window is not old and app.inspect.panes.content and app.inspect.header.chart)
        app.settle()
        del old
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        left.append((len(QApplication.allWidgets()), sum(type(one) is Workspace for one in gc.get_objects())))
    assert left[1] == left[2]
