import shlex

import pytest

from dsh_engine.losses.pins import load_pins
from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder, server_log
from tests.support.profiles import make_profile


@pytest.fixture
def shop(home):
    text = server_log(400) + "\x1b]0;x\x07ERROR saved as snap-7f3a91\nkeep me\n" + server_log(400)
    LogBuilder(home, "one", window=131072).tool("bash", text, command="deploy").reply("It is snap-7f3a91.").flush()
    LogBuilder(home, "two", cwd="/srv/blog").reply("Hello.").flush()
    return "--home", home


def test_losses(shop):
    assert command_json("losses", "one", *shop, "--only", "budgeted", "--set", "budget.ratio=1") == []
    losses = command_json("losses", "one", *shop, "--only", "budgeted", "--set", "model.window=8k")
    assert [(one["number"], one["version"], one["reason"]) for one in losses] == [
        (2, "budgeted", "error-line"),
        (2, "budgeted", "used-later"),
    ]
    assert (losses[1]["text"], losses[1]["use"]["number"]) == ("snap-7f3a91", 3)
    printed = run_command("losses", "one", *shop, "--set", "model.window=8k").output
    assert "snap-7f3a91" in printed
    assert "\x1b" not in printed


def test_pins_count_in_the_audit(shop):
    assert command_json("pins", "--add", "ke+p me", "--pattern") == [{"text": "ke+p me", "pattern": True}]
    losses = command_json("losses", "one", *shop, "--only", "budgeted", "--set", "model.window=8k")
    assert (losses[-1]["reason"], losses[-1]["text"]) == ("pinned", "keep me")
    assert run_command("pins", "--add", "(", "--pattern", "--remove", "ke+p me").exit_code == 2
    assert run_command("pins", "--remove", "other").exit_code == 1
    assert len(load_pins()) == 1
    assert command_json("pins", "--remove", "ke+p me") == []


def test_tune_prints_a_patch_command_that_works(shop):
    result = command_json("tune", "one", *shop, "--set", "model.window=8k")
    assert (result["verdict"], result["sessions"], result["off"]["failed"]) == ("shorten", 1, 1)
    assert result["recommended"]["failed"] == 0
    printed = run_command("tune", "one", *shop, "--set", "model.window=8k").output
    assignments = shlex.split(printed.partition("--profile NAME")[2])
    again = command_json("tune", "one", *shop, "--set", "model.window=8k", *assignments)
    assert again["current"] == result["recommended"]


def test_tune_scopes(shop):
    assert command_json("tune", *shop)["sessions"] == 2
    assert command_json("tune", "two", "--scope", "model", *shop)["sessions"] == 2
    assert command_json("tune", "--project", "blog", *shop)["verdict"] == "leave-off"
    assert run_command("tune", "--model", "none", *shop).exit_code == 1
    assert run_command("tune", "--scope", "project", *shop).exit_code == 2


def test_current_is_what_the_profile_really_runs(shop, home):
    def points(*more):
        result = command_json("tune", "one", *shop, "--profile", "headless", "--set", "model.window=8k", *more)
        return result["current"], result["off"], result["previewed"]

    make_profile(home, bundles={})
    current, off, previewed = points("--set", "budget.ratio=0.2")
    assert (current, previewed["ratio"]) == (off, 0.2)
    installing = "live", "install", *shop, "--profile", "headless", "--set", "budget.ratio=0.11"
    assert run_command(*installing).exit_code == 0
    current, off, previewed = points()
    assert (current, current["ratio"]) == (previewed, 0.11)
