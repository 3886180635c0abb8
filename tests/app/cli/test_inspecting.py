import re
import subprocess
import sys
from pathlib import Path

import pytest

from dsh_engine import estimate_tokens, fit_content
from dsh_engine.shorten.squeeze import pipeline
from dsh_engine.text.markers import MARKER, marker_id
from dsh_inspector.cli.main import COMMANDS
from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder, server_log, text_blocks

LONG = server_log(300)


@pytest.fixture
def ask(home):
    log = LogBuilder(home, "session-abc").tool("bash", LONG, command="cat server.log").replace("what it got")
    log.reply("word " * 100, reasoning="hmm " * 100, usage={"inputTokens": 5, "outputTokens": 200}).flush()
    return lambda command, *words: command_json(command, "abc", *words, "--home", home)


def test_items_are_numbered_and_counted_in_each_version(ask):
    call, result, reply = ask("items")
    assert [(one["number"], one["kind"], one["tool"]) for one in (call, result, reply)] == [
        (1, "assistant", None),
        (2, "tool_result", "bash"),
        (3, "assistant", None),
    ]
    assert result["tokens"]["original"] == estimate_tokens(LONG)
    assert result["tokens"]["compressed"] < result["tokens"]["budgeted"] <= 922
    assert ask("items", "--set", "budget.exclude=ba*")[1]["tokens"]["budgeted"] == estimate_tokens(LONG)


def test_show_gives_five_versions_whose_counts_are_those_of_their_texts(ask):
    shown = ask("show", 2, "--set", "model.window=4k", "--set", "model.reserved=1024", "--set", "squeeze.level=0")
    assert shown["budgeted"]["text"] == fit_content(text_blocks(LONG), 461, "bash", 0.75)[0]["text"]
    assert shown["both"]["text"] == fit_content(text_blocks(shown["compressed"]["text"]), 461, "bash", 0.75)[0]["text"]
    assert (shown["original"]["text"], shown["recorded"]["text"]) == (LONG, "what it got")
    assert all(version["tokens"] == estimate_tokens(version["text"]) for version in shown.values())


def test_a_reply_is_not_budgeted_but_stops_at_the_output_cap(ask):
    whole = "hmm " * 100 + "\n\n" + "word " * 100
    assert (
        ask("show", 3)["budgeted"]["text"]
        == ask("show", 3, "--set", "squeeze.outputTokenCap=200")["budgeted"]["text"]
        == whole
    )
    capped = ask("show", 3, "--set", "squeeze.outputTokenCap=100")["budgeted"]["text"]
    assert whole.startswith(capped)
    assert 0.4 < len(capped) / len(whole) < 0.6


def test_every_marker_expands_to_the_text_that_it_names(ask):
    markers = MARKER.findall(ask("show", 2)["compressed"]["text"])
    assert markers
    for marker in markers:
        text = ask("expand", marker)["text"]
        assert text in LONG
        assert marker_id(text) == marker


def test_two_texts_with_one_id_never_share_a_marker(home, monkeypatch):
    for module in [module for name, module in sys.modules.items() if name.startswith(pipeline.__package__)]:
        if hasattr(module, "marker_id"):
            monkeypatch.setattr(module, "marker_id", lambda _: "00000000")
    LogBuilder(home).tool("bash", "first line of many\n" * 200).tool("bash", "second line of many\n" * 200).flush()
    first, second = (command_json("show", "1", number, "--home", home)["compressed"]["text"] for number in (2, 4))
    assert (MARKER.findall(first), MARKER.findall(second)) == (["00000000"], [])
    assert "first" in command_json("expand", "1", "00000000", "--home", home)["text"]


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["items", "nothing"], 1, "No session"),
        (["items", "session"], 1, "2 sessions"),
        (["show", "one", "9"], 1, "no item 9"),
        (["expand", "one", "12345678"], 1, "not in the log"),
        (["expand", "one", "87654321"], 1, "no marker"),
        (["items", "one", "--set", "budget.ratio=2"], 2, "at most 1"),
        (["items", "one", "--set", "budget.ration=1"], 2, "nearest is budget.ratio"),
        (["sesions"], 2, "Did you mean 'sessions'"),
    ],
)
def test_a_failure_has_its_exit_code_and_cause(home, words, code, cause):
    LogBuilder(home, "session-one").tool("bash", "⟦TS:12345678⟧").flush()
    LogBuilder(home, "session-two").flush()
    result = run_command(*words, "--home", home)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr


def test_a_missing_home_is_named(tmp_path):
    result = run_command("sessions", "--home", tmp_path / "absent")
    assert result.exit_code == 1
    assert str(tmp_path / "absent") in result.stderr


@pytest.mark.parametrize(
    "words", [["sessions"], ["items", "1"], ["show", "1", "2"], ["search", "red"], ["show", "1", "2", "--json"]]
)
def test_no_escape_from_a_log_reaches_the_terminal(home, words):
    hostile = "\x1b]0;title\x07 red \x9b31m \u202e"
    LogBuilder(home).user(hostile).tool("bash", hostile, command=hostile).flush()
    output = run_command(*words, "--home", home).stdout
    assert "red" in output
    assert not re.search("[\x1b\x07\x9b\u202e]", output)


def test_commands_load_no_qt_and_pipe_utf8_whatever_the_code_page(home, monkeypatch):
    LogBuilder(home).user("订单").flush()
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    script = "import sys; sys.modules['PySide6'] = None; from dsh_inspector.__main__ import main; main()"
    for words in (["--help"], ["sessions", "--home", home]):
        done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=True)
    assert "订单".encode() in done.stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_in_the_manual_and_has_an_example(name):
    assert f"`{name}" in (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert "dsh-inspector " in run_command(name, "--help").stdout.partition("\n")[2]


def test_a_what_if_window_smaller_than_the_logged_reserve_reserves_a_quarter(home):
    LogBuilder(home, window=1_000_000, reserved=256_000).tool("bash", LONG).flush()
    shown = command_json("show", "1", 2, "--home", home, "--set", "model.window=8k")
    assert shown["budgeted"]["text"] == fit_content(text_blocks(LONG), 922, "bash", 0.75)[0]["text"]


def test_a_search_without_a_hit_says_so_and_prints_no_row(home, ask):
    missing, found = (run_command("search", text, "--home", home) for text in ("no such text", "order 12"))
    assert (missing.exit_code, missing.stdout, missing.stderr.strip()) == (0, "", "No match.")
    assert not found.stderr
