import json

from click.testing import CliRunner

from dsh_engine.repair.lock import session_lock
from dsh_inspector.cli.main import cli
from tests.support.broken_logs import Log, save_broken


def doctor(home, *arguments):
    return CliRunner().invoke(cli, ["doctor", "--home", str(home), *arguments], catch_exceptions=False)


def test_the_preview_changes_nothing_and_write_mends(tmp_path):
    Log().save(tmp_path)
    path = save_broken(tmp_path, "packed_as_one_frame", "whole")
    before = path.read_bytes()
    preview = doctor(tmp_path)
    assert (preview.exit_code, path.read_bytes()) == (0, before)
    assert f"Refused: {path}" in preview.stdout
    assert "Logs: 2  Healthy: 1  Refused: 1" in preview.stdout

    (log,) = json.loads(doctor(tmp_path, "--write", "--json").stdout)["logs"]
    assert (log["session"], log["mended"], log["findings"][0]["rule"]) == ("whole", True, "header-frame")
    assert log["backup"] == str(next(path.parent.glob("*.bak")))
    assert json.loads(doctor(tmp_path, "--json").stdout) == {"checked": 2, "logs": []}


def test_the_counts_after_a_mend_say_that_they_are_from_before_it(tmp_path):
    save_broken(tmp_path, "packed_as_one_frame", "whole")
    assert "before the mends" not in doctor(tmp_path).stdout
    assert "Refused: 1  (before the mends)" in doctor(tmp_path, "--write").stdout


def test_an_open_session_fails_the_command_but_not_the_other_mends(tmp_path):
    held = save_broken(tmp_path, "dangling_prune", "held")
    save_broken(tmp_path, "dangling_prune", "idle")
    with session_lock(held.parent):
        result = doctor(tmp_path, "--write", "--json")
    assert result.exit_code == 1
    assert "open" in result.stderr
    assert {log["session"]: log["mended"] for log in json.loads(result.stdout)["logs"]} == {"held": False, "idle": True}


def test_one_session_can_be_named_by_part_of_its_id(tmp_path):
    other = save_broken(tmp_path, "dangling_prune", "alpha-1")
    save_broken(tmp_path, "unknown_event", "alpha-2")
    assert "Mended: 1 in full" in doctor(tmp_path, "a-2", "--write", "--plugin-event", "session/pinned").stdout
    assert list(other.parent.iterdir()) == [other]
    assert [doctor(tmp_path, part).exit_code for part in ("alpha", "beta")] == [1, 1]


def test_many_findings_are_summed_up_and_escapes_stay_out_of_the_terminal(tmp_path):
    log = Log()
    for _ in range(8):
        log.add("plugin:\x1b]0;title\x07\n\ud83d", {})
    log.save(tmp_path)
    output = doctor(tmp_path).stdout
    assert "and 3 more of [plugin-event]" in output
    assert not {"\x1b", "\x07"} & set(output)


def test_a_missing_home_is_an_error(tmp_path):
    result = doctor(tmp_path / "absent")
    assert (result.exit_code, "absent" in result.stderr) == (1, True)
