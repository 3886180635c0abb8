import json

import pytest
import yaml

from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder
from tests.support.profiles import TEMPLATE, make_profile, put_dsh_on_path, write

RATIO = ("--set", "budget.ratio=0.2")


@pytest.fixture
def path(home):
    return make_profile(home)


def patch(home, *arguments):
    return run_command("patch", "--home", home, "--profile", "headless", *arguments)


def test_preview_write_and_revert(home, path):
    assert "+    ratio: 0.2\n" in patch(home, *RATIO).stdout
    assert path.read_bytes() == TEMPLATE
    assert "Restart dsh" in patch(home, *RATIO, "--write").stdout
    assert yaml.safe_load(path.read_bytes())[0]["config"]["ratio"] == 0.2
    assert "Nothing to change" in patch(home, *RATIO, "--write").stdout
    assert patch(home, "--revert").exit_code == 0
    assert path.read_bytes() == TEMPLATE


def test_a_value_that_is_in_effect_writes_no_row_unless_the_row_is_faulty(home, path):
    patch(home, "--set", "budget.ratio=0.15", "--set", "model.window=8k", "--write")
    assert path.read_bytes() == TEMPLATE
    write(path, "- id: result-budget\n  config: {ratio: 15%}\n")
    assert "runs without" in patch(home, "--set", "budget.ratio=0.15", "--write").stderr
    assert b"ratio: 0.15" in path.read_bytes()


def test_an_obstacle_fails_the_write_and_names_the_way_out(home, path):
    write(home / "cordis.patch.yml", "- {id: result-budget, config: {}}\n")
    result = patch(home, *RATIO, "--write")
    assert (result.exit_code, path.read_bytes()) == (1, TEMPLATE)
    assert "--home-patch" in result.stderr
    assert patch(home, *RATIO, "--write", "--home-patch").exit_code == 0


def test_a_broken_file_is_named_and_left_alone(home, path):
    write(path, "[]\n- id: a\n")
    result = patch(home, *RATIO, "--write")
    assert (result.exit_code, path.read_bytes()) == (1, b"[]\n- id: a\n")
    assert f"{path} is not a valid patch, at line 2" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("--set", "budget.ratio=2"),
        ("--set", "budget.rato=1"),
        ("--write", "--revert"),
        ("--revert", *RATIO),
        ("--check",),
    ],
)
def test_bad_usage(home, path, arguments):
    assert patch(home, *arguments).exit_code == 2


def test_an_export_needs_no_profile_and_no_home(tmp_path):
    text = run_command("patch", "--home", tmp_path / "none", "--preset", "small", "--output", "-").stdout
    assert [entry["id"] for entry in yaml.safe_load(text)] == ["result-budget", "tokensqueezer"]
    assert "dsh plugin --profile NAME add" in text


def test_old_logs_are_pointed_out(home, path):
    log = LogBuilder(home, version=3)
    log.path = log.path.with_name("session.v3.jsonl.zstd")
    log.user("Hello").flush()
    assert "format v3" in command_json("patch", "--home", path.parent, *RATIO)["notes"][0]


def test_the_real_dsh_takes_an_exported_file_without_a_warning(harness, tmp_path, monkeypatch):
    put_dsh_on_path(monkeypatch)
    make_profile(harness.home)
    harness.patches = [tmp_path / "out.yml"]
    result = patch(harness.home, *RATIO, "--set", "host.disable=tool-web", "--output", *harness.patches, "--check")
    assert result.stderr == "dsh --dump-config shows these settings.\n"
    dump = harness.dump_config()
    assert (dump.row("result-budget")["config"]["ratio"], dump.row("tool-web")["disabled"]) == (0.2, True)
    assert dump.stderr == ""


def test_profiles_lists_states_sources_and_a_broken_profile(home, path):
    make_profile(home, "web", "")
    sound, broken = command_json("profiles", "--home", home)
    assert sound["plugins"]["result-budget"] == {"state": "installed", "version": "0.2.1"}
    assert "not a valid patch" in broken["faults"][0]
    lines = run_command("profiles", "--home", path.parent).stdout.splitlines()
    assert ["budget.ratio", "0.15", "bundle"] in [line.split()[:3] for line in lines]


def test_schema():
    assert json.loads(run_command("schema", "budget").stdout)["properties"]["ratio"]["exclusiveMinimum"] == 0
    assert json.loads(run_command("schema", "patch").stdout)["type"] == "array"
    assert run_command("schema", "--markdown").stdout.startswith("# Settings")


@pytest.mark.parametrize("value", ["*hunter2", "!hunter2", "hunter2"])
def test_a_misplaced_or_unquoted_password_is_not_printed(home, value):
    make_profile(home, patch=f"- id: result-budget\n  config:\n    password: {value}\n")
    result = run_command("patch", "--home", home, "--profile", "headless", "--set", "budget.ratio=0.1")
    assert "line 3" in result.output
    assert "hunter2" not in result.output


@pytest.mark.parametrize("default", ["budget.ratio=0.15", "squeeze.level=1"])
def test_the_default_of_a_plugin_that_is_not_installed_is_not_said_to_hold(home, default):
    make_profile(home, bundles={})
    result = patch(home, "--set", default, "--write")
    assert (result.exit_code, "is not installed" in result.stderr) == (1, True)


@pytest.mark.parametrize(("window", "is_warned"), [("4k", True), ("16k", False)])
def test_a_window_that_leaves_no_room_for_a_reply_is_pointed_out(home, window, is_warned):
    make_profile(home)
    result = patch(home, "--model", "local/small", "--set", f"model.window={window}")
    assert ("no room for a reply" in result.stderr) == is_warned
