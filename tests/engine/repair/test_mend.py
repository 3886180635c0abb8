import hashlib
import json
import os

import pytest

from dsh_engine.logs.sources import LogSource, stat_log
from dsh_engine.messages import InspectorError
from dsh_engine.repair.examine import examine, examine_source
from dsh_engine.repair.lock import semaphore_names, session_lock
from dsh_engine.repair.mend import mend
from tests.support.broken_logs import FAULTS, PLAIN, Log, broken, frame, unpack
from tests.support.systems import is_private, link_folder, lock_as_dsh_does, long_form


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
    assert is_private(path)
    assert is_private(backup)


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


@pytest.mark.parametrize("padding", [0, 1, 4096])
def test_a_frame_torn_at_any_byte_loses_only_its_zeros(tmp_path, padding):
    log = Log()
    whole, last = b"".join(map(frame, log.rows()[:-1])), frame(log.rows()[-1])
    path = log.save(tmp_path)
    mended = 0
    for cut in range(len(last.rstrip(b"\0"))):
        path.write_bytes(whole + last[:cut].ljust(len(last) + padding, b"\0"))
        if (report := check(path)).findings:
            assert [finding.rule for finding in report.mendable] == ["zero-tail"], cut
            mend(report).unlink()
            kept = last[:cut].rstrip(b"\0")
            assert path.read_bytes().endswith(kept)
            assert unpack(path.read_bytes().removesuffix(kept)) == unpack(whole)
            assert check(path).findings == ()
            mended += 1
    assert mended > len(last) - 15


def test_a_flipped_bit_is_no_power_cut_though_the_checksum_ends_in_a_zero(tmp_path):
    log = Log()
    rows = (json.dumps(log.events[-1] | {"time": time}).encode() + b"\n" for time in range(9999))
    last = bytearray(next(packed for packed in map(frame, rows) if packed[-1] == 0))
    last[-2] ^= 1
    log.encode = lambda rows: b"".join(map(frame, rows[:-1])) + last
    assert [(one.rule, one.mend) for one in check(log.save(tmp_path)).findings] == [("damaged-frame", None)]


def test_the_semaphore_is_taken_under_each_name_of_the_home(tmp_path, monkeypatch):
    real, typed, configured, other = (tmp_path / name for name in ("real", "Typed", "configured", "other"))
    folder = Log().save(real).parent
    Log().save(other)
    for link in (typed, configured):
        link_folder(link, real)
    monkeypatch.setenv("DSH_HOME", str(configured))

    def name_in(home):
        path = str(home / folder.relative_to(real) / "session.lock").lower()
        return "Local\\dsh-session-lock-" + hashlib.sha256(path.encode()).hexdigest()

    for named in (typed, typed / "profiles" / "web", typed / folder.relative_to(real)):
        assert semaphore_names(folder, named) == {name_in(real), name_in(typed), name_in(configured)}
    assert semaphore_names(folder, other) == {name_in(real), name_in(configured)}


def test_a_session_that_is_open_under_an_alias_of_its_home_is_left_alone(tmp_path):
    path = broken("dangling_prune").save(tmp_path / "real")
    alias = link_folder(tmp_path / "alias", tmp_path / "real")
    (report,) = examine_source(LogSource.named(alias))
    with (
        lock_as_dsh_does(alias / path.parent.relative_to(tmp_path / "real")),
        pytest.raises(InspectorError, match="open"),
    ):
        mend(report)
    assert mend(report).exists()


def test_a_log_with_a_path_of_over_260_characters_is_mended(tmp_path):
    log = broken("dangling_prune", "/srv/" + "订" * 45)
    log.project = "--srv-" + "~8BA2" * 45 + "--"
    log.save(long_form(tmp_path))
    (report,) = examine_source(LogSource.named(tmp_path))
    assert len(report.log.path) > 260
    assert str(mend(report).parent) == os.path.dirname(report.log.path)  # noqa: PTH120
    assert [report.findings for report in examine_source(LogSource.named(tmp_path))] == [()]
