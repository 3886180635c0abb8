import pytest

from tests.support.billing import shop_and_blog, store_price
from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder
from tests.support.systems import is_private


@pytest.fixture
def chat(home):
    log = LogBuilder(home).user("Fix **it**\nnow").tool("bash", "```\nbuilt", command="make").reply("Done").end_turn()
    return log.next_turn("Thanks").replace("pruned").reply("Welcome").flush()


def test_json_has_each_turn_once_and_no_cost_without_a_price(home, chat):
    assert command_json("transcript", "session-1", "--home", home) == [
        {"turn": 1, "prompt": "Fix **it**\nnow", "cost_usd": None},
        {"turn": 2, "prompt": "Thanks", "cost_usd": None},
    ]


def test_the_turns_add_up_to_what_usage_gives_for_the_session(home):
    shop_and_blog(home)
    store_price()
    for session in command_json("usage", "--home", home, "--by", "session"):
        turns = command_json("transcript", session["key"], "--home", home)
        assert sum(turn["cost_usd"] for turn in turns) == pytest.approx(session["cost_usd"])


def test_it_prints_markdown_or_saves_the_form_that_the_ending_names(home, chat, tmp_path):
    printed = run_command("transcript", "session-1", "--home", home).stdout
    assert "## Turn 1\n\n> Fix **it**\n> now\n" in printed
    assert "<summary>bash make</summary>\n\n````\n```\nbuilt\n````" in printed
    for name in ("a.md", "a.HTML"):
        assert run_command("transcript", "session-1", "--home", home, "--output", tmp_path / name).stdout == ""
        assert is_private(tmp_path / name)
    assert (tmp_path / "a.md").read_text("utf-8") == printed
    assert "Fix <strong>it</strong>" in (tmp_path / "a.HTML").read_text("utf-8")


def test_another_ending_and_a_place_in_dshs_home_are_refused(home, chat, tmp_path):
    for path, code in ((tmp_path / "a.txt", 2), (home / "sessions" / "a.md", 1)):
        result = run_command("transcript", "session-1", "--home", home, "--output", path)
        assert (result.exit_code, str(path) in result.stderr, path.exists()) == (code, True, False)
