import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.views.inspect.columns import Column
from dsh_inspector.gui.views.inspect.list_model import Show
from dsh_inspector.gui.views.inspect.transcript.cells import LineCell, MoreCell, TextCell
from tests.support.logs import LogBuilder, server_log

LEFT = Qt.MouseButton.LeftButton
ANSWER = "[The docs](https://example.invalid/a) say **round** up.\n\n```python\nreturn 1\n```"


def priced(home):
    return LogBuilder(home).route(200_000, 8192, model="claude-sonnet-4-5", provider="anthropic")


def opened(visit, home):
    app = visit(home)
    app.window.resize(1366, 768)
    app.wait(app.inspect.transcript.hasFocus)
    app.settle()
    return app, app.inspect.transcript


@pytest.fixture
def short(visit, home):
    log = priced(home).user("Look *around*").tool("bash", server_log(60), command="make")
    log.reply(ANSWER, reasoning="Hm,\nso", usage={"inputTokens": 10_000}).end_turn().next_turn("Change it")
    log.tool("edit", "Updated", file_path="/srv/shop/a.py", old_string="round(x)", new_string="round_up(x)")
    log.reply("Changed", usage={"inputTokens": 100_000}).end_turn().flush()
    return opened(visit, home)


@pytest.fixture
def long_log(home):
    log = priced(home).user("Start")
    for number in range(40):
        log.tool("bash", "ok", command=f"step {number}").reply(f"Answer {number}\n\n" + "word " * 90 + f"end{number}.")
    return log.flush()


def texts(view):
    """What is on screen."""
    shown = []
    for placed in view.placed:
        if isinstance(placed.cell, TextCell):
            shown.append(placed.cell.document.toPlainText())
        elif isinstance(placed.cell, LineCell):
            shown.append("> " + " ".join(placed.cell.rendered.section.headline))
    return shown


def spot(view, kind, words="", x=30):
    cells = (one for one in view.placed if isinstance(one.cell, kind))
    placed = next(one for one in cells if words in getattr(one.cell, "html", words))
    return QPoint(view.columns.text.start + x, placed.top + 12)


def click(app, point):
    QTest.mouseClick(app.inspect.transcript.viewport(), LEFT, pos=point)
    app.settle()


def press(app, key):
    QTest.keyClick(QApplication.focusWidget(), key)
    app.settle()


def test_a_session_reads_as_a_chat_with_each_steps_cost(short):
    app, view = short
    assert texts(view) == [
        "Look around",
        "> bash make",
        "> Reasoning Hm, so",
        "The docs say round up.",
        "return 1",
        "Change it",
        "> edit a.py",
        "- round(x)\n+ round_up(x)",
        "Changed",
    ]
    state, header = app.inspect.state, app.inspect.header
    assert [cost for passage in state.passages if (cost := state.step_cost(passage))] == ["$0.03", "$0.30"]
    assert header.costliest.iconText() == "Costliest step: $0.30"
    header.costliest.trigger()
    assert (state.passage.excerpt, app.inspect.panes.isVisible()) == ("Changed", False)
    assert header.chart.prompts.sizes[Version.RECORDED].max() == 100_000


def test_a_call_opens_to_its_start_then_whole_and_closes_again(short):
    app, view = short
    click(app, spot(view, LineCell))
    assert texts(view)[2] == server_log(14).rstrip()
    click(app, spot(view, MoreCell))
    assert "order 20 " in texts(view)[2]
    press(app, Qt.Key.Key_Left)
    assert texts(view)[2] == "> Reasoning Hm, so"
    press(app, Qt.Key.Key_Down)
    press(app, Qt.Key.Key_Right)
    assert texts(view)[3] == "Hm,\nso"


def test_the_panes_are_one_click_or_key_away_and_show_the_cut_that_the_margin_names(short):
    app, view = short
    panes, figures = app.inspect.panes, app.inspect.figures
    app.workspace.change_settings({"budget.ratio": 0.002, "squeeze.compressToolResults": False})
    click(app, QPoint(view.columns.cost.start, spot(view, LineCell).y()))
    assert (panes.isVisible(), panes.original.view.sheet.text) == (True, server_log(60))
    assert figures.shortened_size(1) == panes.budgeted.shown.tokens + figures.weight(1).arguments
    press(app, Qt.Key.Key_Escape)
    assert not panes.isVisible()
    press(app, Qt.Key.Key_Return)
    assert panes.isVisible()


def test_a_link_opens_only_after_its_address_was_shown_and_chosen(short, monkeypatch):
    app, view = short
    visited = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: visited.append(url.toString()))
    click(app, spot(view, TextCell, "The docs"))
    offer = (menu := view.findChild(QMenu)).actions()[0]
    assert (visited, offer.text()) == ([], "Open https://example.invalid/a")
    offer.trigger()
    menu.close()
    assert visited == ["https://example.invalid/a"]


def test_dragging_selects_across_pieces_and_without_that_a_copy_is_the_message_as_logged(short):
    app, view = short
    QTest.mousePress(view.viewport(), LEFT, pos=spot(view, TextCell, "The docs", x=0))
    QTest.mouseMove(view.viewport(), end := spot(view, TextCell, "return", x=400))
    QTest.mouseRelease(view.viewport(), LEFT, pos=end)
    app.trigger("Copy")
    assert QApplication.clipboard().text() == "The docs say round up.\nreturn 1"
    click(app, end)
    app.trigger("Copy")
    assert QApplication.clipboard().text() == f"Hm,\nso\n\n{ANSWER}"


def test_the_menu_saves_it(short, tmp_path):
    app, _ = short
    app.trigger("Save the transcript…")
    dialog = app.inspect.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "chat.md"))
    dialog.reject()
    app.settle()
    assert "## Turn 2 · $0.30" in (tmp_path / "chat.md").read_text("utf-8")


def test_paging_from_end_to_end_skips_nothing_and_the_bar_reaches_both_ends(visit, home, long_log):
    app, view = opened(visit, home)
    bar, seen = view.verticalScrollBar(), texts(view)
    while not view.shows_end:
        before = bar.value()
        press(app, Qt.Key.Key_PageDown)
        assert bar.value() > before
        seen += texts(view)
    assert (len(set(seen)), bar.value()) == (81, bar.maximum())
    bar.setValue(bar.maximum() // 2)
    app.settle()
    assert "> bash step 20" in texts(view)
    bar.setValue(0)
    assert view.shows_start


def test_a_growing_log_moves_the_view_only_at_its_end_or_when_followed(visit, home, long_log):
    app, view = opened(visit, home)

    def append(text):
        long_log.reply(text).flush()
        app.wait(lambda: app.inspect.state.passages[-1].excerpt == text)
        app.settle()

    view.scroll_by(777)
    app.settle()
    before = [placed[:2] + placed[3:] for placed in view.placed]
    append("Unseen")
    assert [placed[:2] + placed[3:] for placed in view.placed] == before
    press(app, Qt.Key.Key_End)
    append("At the end")
    assert texts(view)[-1] == "At the end"
    press(app, Qt.Key.Key_Home)
    app.trigger("Follow the newest item")
    append("Followed")
    assert texts(view)[-1] == "Followed"


def test_the_filter_finds_words_deep_in_an_answer_and_outlasts_a_change_of_theme(visit, home, long_log):
    app, view = opened(visit, home)
    app.trigger("Find")
    QTest.keyClicks(QApplication.focusWidget(), "END33")
    app.settle()
    assert [text[:9] for text in texts(view)] == ["Start", "Answer 33"]
    app.inspect.shown.edited.emit(Show.REPLIES)
    app.inspect.table.sortByColumn(Column.SENT, Qt.SortOrder.DescendingOrder)
    old = app.window
    app.trigger("Dark")
    app.wait(lambda: app.window is not old and len(app.inspect.transcript.places) == 2)
    assert (app.inspect.table.rows.show, app.inspect.table.rows.sorting[0]) == (Show.REPLIES, Column.SENT)


def test_a_session_that_ran_live_shows_its_real_folds_whatever_is_previewed(visit, home):
    log = priced(home).user("Go").tool("bash", server_log(80), command="first")
    folded = [log.last_result - 2, log.last_result]
    log.tool("bash", server_log(80, "other"), command="second").fold(folded, "The record").reply("Done").flush()
    app = visit(home, assignments=["fold.enabled=true"])
    state = app.inspect.state
    assert [one.folded_from for one in state.passages if one.number] == [3, None, None]
    assert (state.third, app.inspect.panes.third.view.sheet.text) == (Version.RECORDED, "The record")
    assert list(app.inspect.header.chart.prompts.sizes) == [Version.RECORDED, Version.ORIGINAL]
    state.switch_cuts()
    app.settle()
    assert state.folding is Version.BOTH
