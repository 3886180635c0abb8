import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton, QToolTip

from dsh_engine.history.happenings import MarkKind
from dsh_engine.history.requests import Source
from dsh_engine.logs.model import Kind
from dsh_engine.shorten.plan import Version
from dsh_engine.text.units import change, short_count
from dsh_engine.usage.live_savings import live_savings
from dsh_resources import DEMO_HOME
from tests.support.logs import LogBuilder, server_log, text_blocks
from tests.support.profiles import make_profile
from tests.support.replaying import tool_schema, word_tokenizer

LOG = server_log(1000)


def starved(home, session="session-starved"):
    log = LogBuilder(home, session, window=16384, reserved=4096, tools=[tool_schema("bash", 900)])
    return log.user("Look.").tool("bash", LOG, command="cat log").reply("T").end_turn("max-tokens").flush()


@pytest.fixture
def context(visit):
    """Gives a function from a home to the visit and its Context view."""

    def opened(home):
        app = visit(home)
        app.trigger("Context")
        return app, app.window.view("context")

    return opened


def words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel))


def buttons(widget, text):
    return [button for button in widget.findChildren(QPushButton) if button.text() == text]


def point_of(view, request):
    return view.chart.plot.mapFromScene(view.chart.box.mapViewToScene(QPointF(request, 10)))


def test_badges_follow_the_logs_without_the_view_being_opened(home, visit):
    stopped = starved(home)
    growing = LogBuilder(home, "session-growing").user("Hi.").reply("Hello.").flush()
    app = visit(home)
    alarms = app.workspace.alarms
    assert [str(one) for one in alarms[str(stopped.path)]] == [
        "No room was left for the reply",
        "dsh never summarises the conversation",
    ]
    assert alarms[str(growing.path)] == []
    growing.tool("bash", LOG).reply("T").end_turn("max-tokens").flush()
    app.wait(lambda: alarms[str(growing.path)])


def cards(view):
    return [card.text() for card in view.versions.cards.values() if card.isVisible()]


def folds_drawn(view):
    return [point.pos().x() + 0.5 for point in view.chart.marks.symbols[MarkKind.FOLD].points()]


def test_a_healthy_session_has_its_name_one_card_and_nothing_red(home, context):
    LogBuilder(home, window=16384).user("Read it").tool("read", "line\n" * 2000, file_path="a").reply("Ok").flush()
    app, view = context(home)
    app.workspace.change_settings({"budget.ratio": 1})
    app.settle()
    assert (view.title.text(), cards(view)) == ("Read it", ["As recorded"])
    assert "in a window of 16k. Its biggest part: Tool results" in view.answer.text()
    assert not any(curve.isVisible() for curve in view.chart.lines.curves.values())
    assert not view.chart.limits.starving.name.isVisible()
    app.workspace.change_settings({"budget.ratio": 0.05})
    app.wait(lambda: cards(view) == ["As recorded", "Budgeted"])


def test_a_session_that_ran_live_shows_what_happened_until_a_setting_changes(context):
    app, view = context(DEMO_HOME)
    app.pick("Fix the overcharge")
    assert cards(view) == ["As recorded", "Without live mode"]
    history, totals = view.state.replay.history, app.window.statusBar().totals
    records = (event for event in history.session.events if event.kind is Kind.RECORD and event.replaces)
    real_folds = sorted({history.request_after(event) + 1 for event in records})
    live = live_savings(app.workspace.replayer, history.session)
    saving = change(live.sent + live.saved, live.sent)
    assert folds_drawn(view) == real_folds != []
    assert view.versions.cards[Version.RECORDED].resent.endswith(saving)
    assert totals.text().startswith(f"This session ran live: {short_count(live.sent)} tokens sent {saving}")
    shown = QTextDocumentFragment.fromHtml(view.legend.text()).toPlainText()
    assert view.legend.fontMetrics().horizontalAdvance(shown) <= view.legend.width()

    app.workspace.change_settings({"fold.enabled": True, "fold.keepSteps": 1})
    app.settle()
    assert ("All savings" in cards(view), folds_drawn(view)) == (True, real_folds)
    assert totals.text().startswith("This session, simulated")


def test_results_that_fold_together_get_one_mark_and_keep_their_names(home, context):
    log = LogBuilder(home, window=200_000).user("Look.").tool("read", LOG, file_path="a.log")
    first = log.last_result
    log.tool("read", LOG, file_path="b.log").reply("Seen.")
    for seq in (first, log.last_result):
        log.replace("short", seq, inspector={"format": 1, "folded": True})
    recall = {"role": "user", "content": text_blocks("a line"), "source": {"kind": "dsh-inspector"}}
    log.reply("Folded.").add("user/message", recall, surfaceOp="append").reply("Recalled.").flush()
    app, view = context(home)
    view.state.select(3)
    app.settle()
    folded = [(part.number, part.label) for part in view.request.rows.parts if part.source is Source.RECORDS]
    assert (folds_drawn(view), sorted(folded)) == ([4], [(2, "read a.log"), (4, "read b.log")])
    assert cards(view) == ["As recorded", "Without live mode"]


def test_a_stopped_session_opens_on_why_and_on_what_would_have_saved_it(home, context):
    starved(home)
    _, view = context(home)
    assert view.pages.currentWidget() is view.diagnosis
    assert "request 2 could have only 1 of its 4,096 tokens" in words(view.diagnosis)
    outcomes = {version: card.outcome for version, card in view.versions.cards.items()}
    assert (outcomes[Version.RECORDED], outcomes[Version.BUDGETED]) == ("Request 2 failed", "Fits")
    assert view.chart.limits.window.name.toPlainText() == "window 16k"
    assert view.state.request == 1


def test_the_whole_fix_is_previewed_and_goes_to_the_export(home, context):
    starved(home)
    make_profile(home, bundles={})
    app, view = context(home)
    (preview,) = buttons(view.diagnosis, "Preview the fix")
    preview.click()
    app.settle()
    assert app.workspace.changes == {"host.headroomTokens": 4096, "model.live": True}
    assert view.versions.cards[Version.ORIGINAL].outcome == "Fits; dsh summarises"
    assert view.chart.limits.compaction.name.toPlainText() == "dsh summarises at 8.2k"
    buttons(view.diagnosis, "Apply the fix…")[0].click()
    app.settle()
    dialog = app.window.live_dialog
    assert (dialog.isVisible(), dialog.chosen) == (True, "live")
    dialog.run_button.click()
    app.settle()
    dialog.reject()
    assert ("Your profile has this fix." in words(view.diagnosis), app.workspace.changes) == (True, {})


def test_a_setting_moves_the_curves_to_their_exact_place(home, context):
    starved(home)
    app, view = context(home)
    curve = view.chart.lines.curves[Version.BUDGETED]
    before = curve.getData()[1][-1]
    app.workspace.change_settings({"budget.ratio": 0.05})
    app.settle()
    exact = app.workspace.replayer.replay(app.workspace.session, Version.BUDGETED, app.workspace.settings)
    assert curve.getData()[1][-1] == exact.prompt[-1] < before


def test_a_click_lists_a_request_and_its_parts_open(home, context, qtbot):
    starved(home)
    app, view = context(home)
    qtbot.mouseClick(view.chart.plot.viewport(), Qt.MouseButton.LeftButton, pos=point_of(view, 1))
    app.settle()
    assert view.pages.currentWidget() is view.request
    assert [part.source for part in view.request.rows.parts] == [Source.SCHEMAS, Source.USER]
    assert '"name": "bash"' in view.request.text.sheet.text
    qtbot.keyClick(view.chart.plot, Qt.Key.Key_Right)
    view.versions.cards[Version.BUDGETED].click()
    app.settle()
    assert "characters omitted" in view.request.text.sheet.text
    qtbot.keyClick(view.request.table, Qt.Key.Key_Return)
    app.settle()
    assert (app.inspect.isVisible(), app.workspace.item_number) == (True, 2)


def test_hovering_gives_figures_and_keeps_log_text_as_text(home, context):
    LogBuilder(home).route(8192, 2048, model="<img src=x>").user("Hi.").reply("Hello.").flush()
    _, view = context(home)
    view.chart.plot.scene().sigMouseMoved.emit(view.chart.box.mapViewToScene(QPointF(1, 1)))
    assert "2,048" in QToolTip.text()
    assert "&lt;img src=x&gt;" in QToolTip.text()
    QToolTip.hideText()


def test_a_long_session_is_thinned_without_losing_its_peak_and_zooms_by_keyboard(home, context, qtbot):
    log = LogBuilder(home, window=1_000_000).user("Go.")
    for number in range(700):
        log.tool("bash", LOG if number == 333 else "ok")
        if number == 334:
            log.last_result -= 4
            log.replace("gone")
    log.flush()
    _, view = context(home)
    bars = view.chart.stack.bars[Source.RESULTS]
    assert len(bars.opts["height"]) < 300
    assert bars.opts["height"].max() == view.state.replay.by_source[Source.RESULTS].max()
    assert len(view.chart.marks.symbols[MarkKind.PRUNE].data) == 1
    for _ in range(12):
        qtbot.keyClick(view.chart.plot, Qt.Key.Key_Plus)
    qtbot.keyClick(view.chart.plot, Qt.Key.Key_End)
    assert bars.opts["x"].tolist() == [698, 699, 700]


def test_the_view_follows_a_growing_log_from_no_request_on(home, context):
    log = LogBuilder(home).user("Hi.").flush()
    app, view = context(home)
    assert view.answer.text() == "This session has made no request yet."
    log.reply("Hello.").next_turn("More.").reply("Yes.").flush()
    app.wait(lambda: len(view.chart.stack.bars[0].opts["x"]) == 2)
    assert "New turn" in view.legend.text()


def test_a_tokenizer_changes_the_counts_in_every_view(home, context, tmp_path, monkeypatch):
    starved(home)
    app, view = context(home)
    view.show_page(view.counters)
    counter = view.counters.models["small"]
    view.counters.choose("small", str(tmp_path / "missing.json"))
    app.settle()
    assert "Cannot read" in counter.note.text()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (str(word_tokenizer(tmp_path)), ""))
    counter.choice.activated.emit(counter.choice.findText("A tokenizer.json file…"))
    app.settle()
    assert "tokenizer.json" in counter.note.text()
    assert view.state.replay.by_source[Source.RESULTS, 1] == len(LOG.split())
    app.trigger("Inspect")
    weight = app.inspect.figures.weight(1)
    assert weight.original - weight.arguments == len(LOG.split())
    assert f"{len(LOG.split()):,}" in app.inspect.panes.original.size_label.text()


def test_savings_and_the_audit_on_the_demo(context):
    app, view = context(DEMO_HOME)
    view.show_page(view.savings)
    app.pick("请阅读说明文档")
    assert "Results replaced by dsh-result-budget: 1." in view.savings.audit.text()
    assert view.savings.cells[Version.RECORDED][0].text() == view.savings.cells[Version.BUDGETED][0].text() != "0"
    assert "no length limit" in view.savings.generation.text()


def test_copy_request_gives_the_chosen_version_of_the_chosen_request(home, context):
    starved(home)
    app, view = context(home)
    view.state.show_version(Version.BUDGETED)
    view.request.copy.trigger()
    app.wait(lambda: "--- user\nLook.\n--- assistant\nbash" in QApplication.clipboard().text())
    assert "characters omitted" in QApplication.clipboard().text()
