import json
import os
import stat

import pytest

from dsh_engine.logs.sources import LogSource, stat_log
from dsh_engine.messages import InspectorError
from dsh_engine.repair.examine import examine, examine_source
from dsh_engine.repair.lock import session_lock
from dsh_engine.repair.mend import mend
from tests.support.broken_logs import FAULTS, PLAIN, Log, broken, frame, unpack


def check(path):
    return examine(stat_log(str(path)))


def rows_of(path):
    return unpack(path.read_bytes()).splitlines(keepends=True)


@pytest.mark.parametrize("name", [name for name, fault in FAULTS.items() if fault.mendable])
def test_a_mend_keeps_a_backup_and_every_message(name, tmp_path):
    path = broken(name).save(tmp_path)
    before = path.read_bytes()
    backup = mend(check(path))
    assert backup.read_bytes() == before
    assert [report.findings for report in examine_source(LogSource(tmp_path))] == [()]
    contents = [event["data"].get("message", event["data"]).get("content") for event in Log().events]
    mended = [json.loads(row)["data"] for row in rows_of(path)[1 : len(contents) + 1]]
    assert [data.get("message", data).get("content") for data in mended] == contents
    if os.name == "posix":
        assert {stat.S_IMODE(file.stat().st_mode) for file in (path, backup)} == {0o600}


def test_only_the_mended_row_changes_and_it_keeps_half_an_emoji(tmp_path):
    log = broken("plugin_event")
    path = log.save(tmp_path)
    mend(check(path))
    assert rows_of(path)[:-1] == log.rows()[:-1]
    assert json.loads(rows_of(path)[-1]) == log.events[-1] | {"ignorable": True}


@pytest.mark.parametrize(
    ("plugin", "kind"),
    [("plan-mode", "plan-mode"), ("tools-ptc", "ptc-mode"), ("dsh-notes", "plugin:dsh-notes")],
)
def test_an_old_source_gets_the_kind_that_dsh_would_give_it(plugin, kind, tmp_path):
    log = Log()
    seq = log.add("agent/inbox/spliced", {"inserted": [{"source": {"kind": "plugin", "plugin": plugin, "form": "x"}}]})
    path = log.save(tmp_path)
    mend(check(path))
    assert json.loads(rows_of(path)[seq + 1])["data"]["inserted"] == [{"source": {"kind": kind, "form": "x"}}]


def test_an_unfinished_last_frame_is_kept_for_dsh_to_recover(tmp_path):
    log = Log()
    torn = frame(log.rows()[-1])[:-3]
    log.encode = lambda rows: frame(b"".join(rows[:-1])) + torn
    path = log.save(tmp_path)
    mend(check(path))
    assert path.read_bytes().endswith(torn)
    assert check(path).findings == ()


def test_a_plain_log_stays_plain(tmp_path):
    log = broken("plugin_event")
    log.name, log.encode = PLAIN, lambda rows: b"".join(rows) + b'{"type":"tu'
    path = log.save(tmp_path)
    mend(check(path))
    assert path.read_bytes().endswith(b'"ignorable":true}\n{"type":"tu')


def test_a_plain_log_under_a_packed_name_keeps_a_last_row_without_a_line_end(tmp_path):
    log = Log()
    log.encode = lambda rows: b"".join(rows).rstrip()
    path = log.save(tmp_path)
    mend(check(path))
    assert rows_of(path) == log.rows()


def test_an_older_log_gets_its_header_frame_and_no_other_change(tmp_path):
    log = broken("old_source")
    FAULTS["packed_as_one_frame"].apply(log)
    log.header["version"], log.name = 3, "session.v3.jsonl.zstd"
    path = log.save(tmp_path)
    mend(check(path))
    assert (rows_of(path), check(path).findings) == (log.rows(), ())


def test_a_log_that_changed_after_the_preview_is_left_alone(tmp_path):
    path = broken("dangling_prune").save(tmp_path)
    report = check(path)
    path.write_bytes(grown := path.read_bytes() + frame(b"{}\n"))
    with pytest.raises(InspectorError, match="has changed"):
        mend(report)
    assert (path.read_bytes(), list(path.parent.glob("*.bak"))) == (grown, [])


def test_a_locked_session_is_left_alone(tmp_path):
    path = broken("dangling_prune").save(tmp_path)
    with session_lock(path.parent), pytest.raises(InspectorError, match="open"):
        mend(check(path))
    assert check(path).mendable


def test_checking_writes_nothing(tmp_path):
    path = broken("dangling_prune").save(tmp_path)
    assert check(path).mendable
    assert list(path.parent.iterdir()) == [path]
