"""Predictions and advice, put to the real dsh."""

import base64

from dsh_engine.shorten.plan import Version
from tests.support.indexing import command_json, load
from tests.support.live import live_row
from tests.support.logs import server_log
from tests.support.replaying import rebuilt_requests, replayed, sent_request
from tests.support.scripted_model import Reply, call, read

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"


def advised_patch(harness, turn, cause):
    found = {one["cause"]: one["fix"] for one in command_json("diagnose", turn.session, "--home", harness.home)}
    path = harness.root / "advised.yml"
    path.write_text(found[cause]["patch"], encoding="utf-8")
    return list(found), path


def test_a_roomy_run_predicts_runs_at_tight_windows(harness, open_index):
    harness.write("app.log", server_log(60))
    harness.write("说明.txt", "订单已发货 😀\r\n" * 150)
    harness.write("empty.txt", "")
    (harness.workspace / "dot.png").write_bytes(base64.b64decode(PIXEL))
    script = [
        Reply("First the log.", [("read", {"file_path": "app.log"})], reasoning="Logs tell. " * 20),
        Reply(calls=[("read", {"file_path": "说明.txt"}), ("read", {"file_path": "empty.txt"})]),
        call("read_image", file_path="dot.png"),
        read("app.log"),
        Reply("All is well. " * 10),
    ]
    roomy = harness.run("Look around.", script)
    session = load(open_index(harness.home), roomy.session)
    assert rebuilt_requests(session, Version.RECORDED) == [sent_request(step.body) for step in roomy.steps]
    for window, fails in ((9000, True), (11000, False)):
        harness.window = window
        tight = harness.run("Look around.", script)
        predicted = replayed(session, Version.ORIGINAL, f"model.window={window}")
        limits = [step.output_limit for step in tight.steps]
        assert predicted.output_limit.tolist()[: len(limits)] == limits
        assert len(set(limits)) >= 4
        assert (tight.steps[-1].finish == "length") is fails
        assert predicted.first_failure == (len(limits) - 1 if fails else None)


def test_a_plain_run_predicts_shortened_runs_at_tight_windows(harness, open_index):
    harness.write("app.log", server_log(300))
    harness.write("说明.txt", "订单已发货 😀\r\n" * 700)
    script = [read("app.log"), read("说明.txt"), read("app.log", offset=100), "All is well."]
    plain = harness.run("Look around.", script)
    session = load(open_index(harness.home), plain.session)
    harness.rows = [live_row(harness)]
    for window, reserved in ((8192, 2048), (10000, 4096)):
        harness.window, harness.max_tokens = window, reserved
        steps = harness.run("Look around.", script).steps
        what_if = f"model.window={window}", f"model.reserved={reserved}", "model.live=true"
        predicted = rebuilt_requests(session, Version.BOTH, *what_if)
        assert [one["messages"][1:] for one in predicted] == [sent_request(step.body)["messages"][1:] for step in steps]
        assert [one["limit"] for one in predicted] == [step.output_limit for step in steps]
        assert len({step.output_limit for step in steps}) == 4


def test_the_advice_gives_an_8k_model_its_whole_reply(harness):
    harness.window, harness.max_tokens, harness.tools = 8192, 2048, "stock"
    harness.write("notes.txt", "Nothing to do.")
    before = harness.run("Read the notes.", [read("notes.txt")])
    causes, patch = advised_patch(harness, before, "fixed-overhead")
    assert ([step.output_limit for step in before.steps], causes) == ([1], ["fixed-overhead"])
    harness.patches = [patch]
    after = harness.run("Read the notes.", [read("notes.txt")])
    assert after.steps[0].output_limit == 2048
    assert "Nothing to do." in after.steps[1].results[0]
    assert {"bash", "read", "write", "edit"} <= set(after.steps[0].tool_names)


def test_the_advice_lets_a_16k_session_finish(harness):
    harness.window, harness.max_tokens, harness.tools = 16384, 4096, "stock"
    harness.write("a.log", server_log(170))
    harness.write("b.log", server_log(270))
    script = [read("a.log"), read("b.log"), read("a.log"), "Both logs are quiet."]
    before = harness.run("Read the logs.", script)
    causes, patch = advised_patch(harness, before, "compaction-never-runs")
    assert (before.exit_code, causes) == (1, ["output-clamp", "compaction-never-runs"])
    harness.patches = [patch]
    after = harness.run("Read the logs.", script)
    assert (after.exit_code, after.stdout.strip()) == (0, "Both logs are quiet.")
    assert command_json("diagnose", after.session, "--home", harness.home) == []
