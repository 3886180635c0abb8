import pytest

from dsh_resources import DEMO_HOME


@pytest.mark.parametrize("later", ["inspect", "tune"])
def test_the_view_asked_for_last_is_shown_and_a_half_built_one_is_finished_later(visit, later):
    app = visit(DEMO_HOME)
    views = app.window.views
    app.workspace.view_requested.emit("context")
    assert views.is_preparing
    assert app.inspect.isVisible()
    app.workspace.view_requested.emit(later)
    app.workspace.change_settings({"budget.ratio": 0.2})
    app.settle()
    assert (views.currentWidget(), app.workspace.preferences.view) == (app.window.view(later), later)
    app.trigger("Context")
    assert views.currentWidget().state.curves.settings.budget.ratio == 0.2


def test_a_request_that_is_asked_for_while_context_is_built_gets_selected(visit):
    app = visit(DEMO_HOME)
    app.workspace.reveal_request(app.workspace.selected_key, 1)
    app.settle()
    context = app.window.views.currentWidget()
    assert (context.state.request, context.pages.currentWidget()) == (1, context.request)
