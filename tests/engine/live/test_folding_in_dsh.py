"""Folding in the real dsh: a small window works without end, and each request is the one that was previewed."""

import json
import struct
import threading
import zlib
from itertools import pairwise

import pytest

from dsh_engine.shorten.fold.records import HEADING
from dsh_engine.text.markers import MARKER
from tests.support.indexing import command_json
from tests.support.live import FAULTY_ENGINE, live_row, reported_failures
from tests.support.messages_model import use_deepseek_adapter
from tests.support.replaying import sent_request
from tests.support.scripted_model import Reply, call, message_text, read
from tests.support.web_harness import WebHarness

WINDOW = 14_336
FOLDING = {"fold": {"enabled": True}}
COMPACTION = {"id": "compaction-basic", "disabled": False, "config": {"headroomTokens": 2048}}


def source(number):
    return "".join(f"def handler_{number}_{line}(order):\n    return order.total * {line}\n" for line in range(40))


def prepare(harness, count, **row):
    harness.window, harness.max_tokens = WINDOW, 4096
    harness.rows += [live_row(harness, **FOLDING, **row), COMPACTION]
    for number in range(count):
        harness.write(f"part_{number}.py", source(number))
    return [Reply(calls=read(f"part_{n}.py").calls, reasoning=f"Now part {n}.") for n in range(count)]


def as_sent(request):
    """In the form of the command `requests`."""
    for role, text, reasoning, calls in sent_request(request.body)["messages"]:
        written = (f"{name} {json.dumps(arguments, separators=(',', ':'))}" for name, arguments in calls)
        yield role, "\n\n".join(filter(None, [reasoning, text, *written])).replace('": "', '":"')


def previewed(harness, session, version):
    listed = command_json("requests", session, "--only", version, "--home", harness.home, "--set", "fold.enabled=true")
    messages = ([one for one in request["messages"] if one["role"] != "tools"] for request in listed)
    return [
        [(one["role"], one["text"].partition('\nImage "')[0].replace('": "', '":"')) for one in request]
        for request in messages
    ]


def assert_roomy_and_as_previewed(harness, session, steps):
    assert [request.purpose for request in harness.model.requests].count("compaction") == 0
    assert min(request.output_limit for request in steps) >= 1024
    assert max(request.prompt_tokens for request in steps) <= harness.window - 1024
    assert any(text.startswith(HEADING) for text in steps[-1].texts("user"))
    sent = [list(as_sent(request)) for request in steps]
    for version in ("recorded", "both"):
        for number, (ours, theirs) in enumerate(zip(previewed(harness, session, version), sent, strict=True)):
            assert ours == theirs, (version, number)
    assert command_json("doctor", "--home", harness.home)["logs"] == []


def test_150_reads_fit_a_14k_window_and_the_session_resumes_with_and_without_the_plugin(harness):
    first = harness.run("Read them all.", [*prepare(harness, 150), "All read."])
    assert (first.exit_code, first.stdout.strip(), reported_failures(harness)) == (0, "All read.", {})
    assert_roomy_and_as_previewed(harness, first.session, first.steps)

    def list_calls(request):
        record = next(text for text in request.texts("user") if text.startswith(HEADING))
        return call("inspector", action="expand", id=MARKER.search(record)[1])

    def expand_first(request):
        return call("inspector", action="expand", id=MARKER.search(request.results[-1])[1])

    second = harness.run("What was in the first?", [list_calls, expand_first, "Handlers."], session=first.session)
    assert second.steps[1].results[-1].startswith("read part_0.py ⟦TS:")
    original = first.steps[1].results[0]
    assert (
        second.steps[2].results[-1].startswith(f'[result]\n{original}\n\n[call of read]\n{{"file_path":"part_0.py"}}')
    )
    assert second.steps[2].results[-1].endswith("[reasoning]\nNow part 0.")
    assert_roomy_and_as_previewed(harness, first.session, first.steps + second.steps)
    assert len(previewed(harness, first.session, "original")[150]) > 300

    harness.rows = []
    third = harness.run("Still there?", ["Yes."], session=first.session)
    assert (third.exit_code, third.steps[0].texts("user")[:2]) == (0, second.steps[-1].texts("user")[:2])


def test_the_cached_tokens_of_a_folded_session_are_predicted_from_an_unfolded_one(harness):
    reads = prepare(harness, 40)
    harness.window, harness.model.has_cache = 200_000, True
    folded = harness.run("Read.", reads)
    harness.rows = []
    plain = harness.run("Read.", reads)

    def predicted(turn, version):
        options = "--home", harness.home, "--counter", "four-characters", "--set", "fold.enabled=true"
        listed = command_json("replay", turn.session, *options)["requests"]
        return [request[version]["cached_tokens"] for request in listed][1:]

    served, unfolded = ([request.cached_tokens for request in turn.steps][1:] for turn in (folded, plain))
    assert sum(after < before for before, after in pairwise(served)) >= 2
    # The size of a record is an estimate.
    assert predicted(plain, "both") == pytest.approx(served, rel=0.05)
    assert sum(predicted(plain, "both")) == pytest.approx(sum(served), rel=0.02)
    assert predicted(folded, "original") == pytest.approx(unfolded, rel=0.03, abs=250)


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header, pixels = struct.pack(">IIBBBBB", 8, 8, 8, 0, 0, 0, 0), zlib.compress(bytes(72))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def test_parallel_calls_and_images_fold(harness):
    reads = prepare(harness, 40)
    (harness.workspace / "chart.png").write_bytes(png())
    script = [Reply(calls=one.calls + other.calls) for one, other in zip(reads[::2], reads[1::2], strict=True)]
    script[3:3] = script[9:9] = [call("read_image", file_path="chart.png")]
    turn = harness.run("Look.", script)
    assert "image_url" in json.dumps(turn.steps[4].body)
    assert "image_url" not in json.dumps(turn.steps[-1].body)
    assert_roomy_and_as_previewed(harness, turn.session, turn.steps)


def test_a_subagent_folds_its_own_steps(harness):
    harness.tools = "stock"
    reads = prepare(harness, 30)
    harness.window = 20_480
    start = call("subagent", description="Read", prompt="Read every part.")
    turn = harness.run("Delegate.", [start], subagents={"Read every part.": reads})
    child = [request for request in turn.steps if request.session != turn.session]
    assert len(child) == 31
    assert_roomy_and_as_previewed(harness, child[0].session, child)


def test_deepseeks_own_adapter_takes_folds(harness):
    reads = prepare(harness, 30)
    use_deepseek_adapter(harness)
    turn = harness.run("Read.", [*reads, "All read."])
    assert (turn.exit_code, turn.stdout.strip()) == (0, "All read."), turn.stderr
    [session] = command_json("sessions", "--home", harness.home)
    assert_roomy_and_as_previewed(harness, session["id"], turn.steps)


def test_the_web_profile_folds_over_several_turns(tmp_path):
    with WebHarness(tmp_path / "dsh") as web:
        reads = prepare(web, 30)
        web.window = 24_576
        web.serve()
        session = web.new_session()
        steps = [
            request for part in (reads[:12], reads[12:20], reads[20:]) for request in web.chat(session, replies=part)
        ]
        web.stop()
        assert_roomy_and_as_previewed(web, session, steps)


@pytest.mark.parametrize("victim", ["engine", "dsh"])
def test_a_kill_in_the_middle_of_a_fold_loses_nothing(harness, victim):
    reads = prepare(harness, 20, engine={"command": [*FAULTY_ENGINE, str(harness.root)]})
    (harness.root / f"stop-at-fold-{victim}").touch()
    running = harness.start("Read.", reads)
    if victim == "engine":
        steps = running.wait().steps
    else:
        while not (harness.root / "hanging").exists():
            assert running.process.poll() is None
            threading.Event().wait(0.02)
        steps = running.kill().steps
        steps += harness.run("Go on.", reads[len(steps) :], session=steps[0].session).steps
    assert not (harness.root / f"stop-at-fold-{victim}").exists()
    assert message_text(steps[-1].messages[-1]).count("handler_19_") == 40
    assert_roomy_and_as_previewed(harness, steps[0].session, steps)
