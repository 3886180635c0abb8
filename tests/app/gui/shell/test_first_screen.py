from PySide6.QtWidgets import QLabel

from dsh_resources import DEMO_HOME
from tests.support.logs import LogBuilder


def shown_text(window):
    return "\n".join(label.text() for label in window.findChildren(QLabel) if label.isVisible())


def test_without_a_home_it_says_where_it_looked_and_picks_the_home_up_when_it_appears(visit, private_user):
    app = visit()
    assert "No dsh home found" in shown_text(app.window)
    assert str(private_user / ".dsh") in shown_text(app.window)

    LogBuilder(private_user / ".dsh").tool("bash", "hello", command="echo hello").flush()
    app.wait(lambda: app.inspect.panes.original.view.sheet.text == "hello")
    assert "No dsh home found" not in shown_text(app.window)


def test_the_demo_opens_from_the_first_screen_and_says_that_it_is_scripted(visit):
    app = visit()
    app.trigger("Open the demo")
    app.wait(lambda: app.workspace.source.path == DEMO_HOME.resolve() and app.inspect.panes.content)
    assert "scripted" in app.window.menus.source_name
    assert not app.workspace.problems


def test_the_demo_opens_on_a_conversation_with_its_cost_and_its_folds(visit):
    view = visit(DEMO_HOME).inspect
    assert view.header.facts.text().startswith("scripted/")
    assert view.header.cost.text().startswith("$")
    assert "from the cache" in view.header.cost.text()
    assert any(view.table.rows.passages[place].records for place in view.figures.visible_places())
