"""Each rule and each mend, tried on the real dsh."""

import threading

import pytest

from dsh_engine.logs.sources import LogSource, stat_log
from dsh_engine.messages import InspectorError
from dsh_engine.repair.examine import examine, examine_source
from dsh_engine.repair.mend import mend
from tests.support.broken_logs import FAULTS, PLAIN, Log, broken, frame
from tests.support.harness import Harness
from tests.support.shared import DATA


def conversation(turn):
    """What the model was sent, without the system prompt and notes that name the scratch folder."""
    assert turn.exit_code == 0, turn.stderr
    return [one for one in turn.steps[0].messages if one["role"] != "system" and "runtime context" not in str(one)]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    with Harness(tmp_path_factory.mktemp("healthy")) as harness:
        log = Log(harness.workspace)
        log.save(harness.home)
        messages = conversation(harness.run(session=log.id))
    assert [message["role"] for message in messages[:8]] == ["user", "assistant", "tool", "assistant"] * 2
    return messages


@pytest.mark.parametrize("name", FAULTS)
def test_dsh_refuses_the_fault_and_resumes_the_mend(name, harness, whole):
    log = broken(name, harness.workspace)
    path = log.save(harness.home)
    refused = harness.run(session=log.id)
    assert (refused.exit_code, refused.steps) == (1, [])
    assert FAULTS[name].dsh_says in refused.stderr
    if FAULTS[name].mendable:
        mend(examine(stat_log(str(path))))
        assert conversation(harness.run(session=log.id)) == whole
        assert examine(stat_log(str(path))).findings == ()


def test_a_later_replacement_survives_the_undoing_of_an_earlier_one(harness):
    log = Log(harness.workspace)
    undone = log.replace_result(log.first("tool/result")["seq"], "between turns")
    log.in_a_turn(lambda: log.replace_result(undone, "within a turn"))
    mend(examine(stat_log(str(log.save(harness.home)))))
    assert harness.run(session=log.id).steps[0].results[0] == "within a turn"


def test_one_unpacked_log_stops_the_other_sessions_too(harness):
    healthy, unpacked = Log(harness.workspace), Log(harness.workspace)
    unpacked.id = unpacked.header["id"] = "unpacked"
    unpacked.save(harness.home)
    unpacked.name, unpacked.encode = PLAIN, b"".join
    unpacked.save(harness.home)
    healthy.save(harness.home)
    assert PLAIN in harness.run(session=healthy.id).stderr
    rules = {
        report.session: [one.rule for one in report.findings] for report in examine_source(LogSource(harness.home))
    }
    assert rules == {healthy.id: [], "unpacked": ["mixed-packing"]}


def test_dsh_cuts_a_plain_log_at_a_bad_row_in_its_last_turn(harness):
    harness.rows = [
        {"id": "session-persistence-jsonl", "config": {"root": str(harness.home / "sessions"), "compression": "none"}}
    ]
    log = Log(harness.workspace)
    del log.events[log.all("tool/result")[1]["seq"] + 1 :]
    log.name, log.encode = PLAIN, lambda rows: b"".join([*rows[:-1], b"{oops\n", rows[-1]])
    path = log.save(harness.home)
    assert [finding.verdict for finding in examine(stat_log(str(path))).findings] == ["truncated"]
    assert harness.run(session=log.id).exit_code == 0
    assert b"48 routes restored\\n" not in path.read_bytes()


def test_a_session_that_dsh_has_open_is_left_alone_until_dsh_is_gone(harness):
    log = Log(harness.workspace)
    path = log.save(harness.home)
    asked, release = threading.Event(), threading.Event()

    def held(_):
        asked.set()
        release.wait(60)
        return "Done."

    running = harness.start(replies=[held], session=log.id)
    assert asked.wait(60)
    broken("dangling_prune", harness.workspace).save(harness.home)
    before = path.read_bytes()
    with pytest.raises(InspectorError, match="open"):
        mend(examine(stat_log(str(path))))
    assert path.read_bytes() == before
    running.kill()
    release.set()
    assert mend(examine(stat_log(str(path)))).read_bytes() == before


@pytest.mark.parametrize("cut", [2, 5, 9, 60, -6, -4, -1])
def test_dsh_resumes_whatever_is_left_of_a_torn_frame(harness, whole, cut):
    log = Log(harness.workspace)
    last = frame(b"".join(log.rows()[-2:]))
    log.encode = lambda rows: b"".join(map(frame, rows[:-2])) + last[:cut] + bytes(4096)
    if (report := examine(stat_log(str(log.save(harness.home))))).findings:
        mend(report)
    assert conversation(harness.run(session=log.id)) == whole


def test_every_kind_of_message_gets_an_id_and_a_replacement_keeps_its_results(harness):
    log = Log(harness.workspace)
    first, second = (event["seq"] for event in log.all("tool/result"))
    log.in_a_turn(lambda: [log.replace_result(first, "one"), log.replace_result(second, "two")])
    for kind in ("system/message", "assistant/message"):
        log.first(kind)["data"]["message"]["id"] = None
    results = log.all("tool/result")
    for result in (results[0], results[3]):
        result["data"]["message"]["id"] = ""
    splice = log.first("agent/inbox/spliced")["data"]
    del splice["inserted"][0]["id"], log.first("user/message")["data"]["id"]
    report = examine(stat_log(str(log.save(harness.home))))
    assert report.remaining == []
    mend(report)
    assert harness.run(session=log.id).steps[0].results == ["one", "two"]


def test_two_waiting_messages_without_ids_are_mended(harness):
    log = Log(harness.workspace)
    notes = [{"role": "user", "source": {"kind": "user"}, "content": [{"type": "text", "text": t}]} for t in "ab"]
    for place, note in enumerate(notes):
        log.add("agent/inbox/spliced", {"target": "next-step", "start": place, "inserted": [note]})
    path = log.save(harness.home)
    assert "invalid persisted inbox splice" in harness.run(session=log.id).stderr
    mend(examine(stat_log(str(path))))
    assert harness.run(session=log.id).exit_code == 0


def test_a_recorded_message_without_an_id_is_mended(harness):
    (recorded,) = (DATA / "faults" / "message-without-id").glob("sessions/*/*/*")
    log = Log(harness.workspace, recorded)
    path = log.save(harness.home)
    assert harness.run(session=log.id).exit_code == 1
    mend(examine(stat_log(str(path))))
    assert "The last ferry leaves at nine." in str(conversation(harness.run(session=log.id)))
