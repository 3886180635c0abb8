import json

import pytest

from dsh_engine.live.install import install
from dsh_engine.live.status import report_path
from dsh_engine.profiles.profiles import read_profile
from dsh_inspector.launcher import engine_command
from tests.support.live import repeated_lines
from tests.support.logs import LogBuilder, server_log
from tests.support.profiles import TEMPLATE, make_profile, write


@pytest.fixture
def log(home):
    return LogBuilder(home).user("Look").reply(repeated_lines("answer")).flush()


def test_export_installs_updates_and_removes(visit, home, log):
    patch = make_profile(home)
    app = visit(home, profile="headless", assignments=["budget.ratio=0.25"])
    readout = app.window.live_readout
    app.trigger("Export settings…")
    dialog = app.window.settings_pane.export_dialog

    def press(button):
        assert (button.isVisible(), button.isEnabled()) == (True, True)
        button.click()
        app.settle()

    press(dialog.choice.buttons["live"])
    assert ("ratio: 0.25" in dialog.view.toPlainText(), patch.read_bytes()) == (True, TEMPLATE)
    assert "dsh-result-budget is turned off" in dialog.notes.text()
    assert (dialog.run_button.text(), readout.isVisible()) == ("Turn on live mode", False)
    press(dialog.run_button)
    assert (app.workspace.changes, app.workspace.settings.model.live) == ({}, True)
    assert readout.text() == "Live mode: no figure yet"

    dialog.reject()
    app.workspace.change_settings({"squeeze.level": 2})
    press(readout)
    assert dialog.run_button.text() == "Update live mode"
    press(dialog.run_button)
    assert read_profile(home, "headless").settings.squeeze.level == 2

    press(dialog.choice.buttons["remove-live"])
    assert "-    - id: inspector-live" in dialog.view.toPlainText()
    press(dialog.run_button)
    assert (patch.read_bytes(), readout.isVisible()) == (TEMPLATE, False)


def test_the_readout_follows_the_log_and_names_a_failed_part(visit, home, log):
    make_profile(home)
    install(home, "headless", {}, engine_command())
    app = visit(home)
    readout = app.window.live_readout
    assert readout.text() == "Live mode: no figure yet"
    log.route(8192, 2048, [{"name": "inspector"}]).tool("bash", server_log(100)).flush()
    app.wait(lambda: "no saving yet" in readout.text())

    report = report_path(read_profile(home, "headless"))
    report.parent.mkdir(parents=True)
    write(report, json.dumps({"pid": 1, "started": 0, "failures": {"tool": "<b>taken</b>"}}))
    log.replace("short", inspector={"format": 1}).reply("Seen.").flush()
    app.wait(lambda: "tokens saved" in readout.text())
    assert readout.text().endswith("failed: the model's tool")
    assert "&lt;b&gt;taken" in readout.toolTip()


def test_the_panes_say_when_a_reply_is_not_shortened_live(visit, home, log):
    app = visit(home)

    def captions():
        return [pane.why.text() if pane.is_slim else pane.origin.text() for pane in app.inspect.panes.all]

    app.workspace.change_settings({"model.live": True})
    app.wait(lambda: ["sends replies whole" in caption for caption in captions()] == [False, False, True])
    app.workspace.change_settings({"live.shortenReplies": True})
    app.wait(lambda: "sends replies whole" not in captions()[2])
