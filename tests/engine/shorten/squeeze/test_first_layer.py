import pytest

from dsh_engine import squeeze_text
from dsh_engine.settings.validation import SettingError
from dsh_engine.shorten.squeeze import legend
from dsh_engine.text.markers import MARKER, format_marker
from dsh_engine.text.rewrite import Stage
from tests.support.outputs import compress, lines, log, planted

WAITING = "waiting for the database to accept connections\n"


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\x1b[1;31mred\x1b[0m and \x1b]8;;https://example.org\x1b\\a link\x1b]8;;\x1b\\", "red and a link"),
        ("get 10%\rget 50%\rget 100%\ndone", "get 100%\ndone"),
        ("get 10%\x1b[1Gget 100%\n", "get 100%\n"),
        ("get 10%\rget 90%\r        \r\n", "get 90%\r        \r\n"),
        ("get 1%\rerror at 20%\rget 30%\rget 40%", "get 1%\rerror at 20%\rget 40%"),
        ("下载 10%\r    \r下载 90%\r\n", "下载 90%\r\n"),
    ],
)
def test_what_a_terminal_would_not_show_goes_without_a_marker(text, clean):
    assert compress(text, level=0).text == clean


@pytest.mark.parametrize("level", [0, 1])
@pytest.mark.parametrize(
    "text",
    [
        "a.txt\x00b.txt\x00",
        "bell\x07 and a\x0cpage",
        "old  \rmac  \rlines",
        "one  \r\ntwo\t\r\n\r\n\r\n\r\nthree\r\n",
        "10%\r\n20%\r\n30%\r\n",
        "sda1 10%\rsda2 20%\rsda3 30%\r",
        "disk 1 90%\rdisk 2 20%",
        "\r".join(f"volume,{n}%,{n * 3} MB" for n in range(40)),
        "the same words with another ending of the line, which is what was asked\r\n"
        "the same words with another ending of the line, which is what was asked\n",
    ],
)
def test_blanks_controls_and_rows_that_end_in_a_return_stay(text, level):
    assert compress(text, level=level).edits == ()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_repeated_line_is_counted_and_expands(ending):
    line = WAITING.replace("\n", ending)
    rewrite = compress(f"start{ending}{line * 40}end", level=0)
    [(identifier, hidden)] = rewrite.markers.items()
    assert hidden == line * 39
    marker = f"{format_marker(identifier)} the line above, 39 more times"
    assert rewrite.text.startswith(f"start{ending}{line}{marker}{ending}end\n")
    assert rewrite.edits[-1].stage is Stage.LEGEND
    assert "expand" in rewrite.edits[-1].replacement


def test_a_marker_holds_the_original_with_its_escapes():
    rewrite = compress(f"\x1b[2m{WAITING[:-1]}\x1b[0m  \n" * 40, level=0)
    [hidden] = rewrite.markers.values()
    assert hidden.count("\x1b[0m  \n") == 39


def test_a_repeated_block_is_shown_once():
    assert "the 2 lines above, 19 more times" in compress((WAITING + "retrying\n") * 20, level=0).text


def test_level_0_hides_nothing_that_differs():
    rewrite = compress(log(), level=0)
    assert (rewrite.edits, rewrite.kinds) == ((), ("log",))


def test_a_fold_that_does_not_pay_for_its_legend_is_not_made():
    assert compress(WAITING * 3).edits == ()


def test_a_quoted_marker_stays_while_the_rest_folds():
    rewrite = compress(lines(f"note {n} is in ⟦TS:0123abcd⟧ of this session" for n in range(30)) + log())
    assert rewrite.text.count("⟦TS:0123abcd⟧") == 30
    assert rewrite.markers


def test_two_texts_with_one_id_do_not_share_a_marker(monkeypatch):
    monkeypatch.setattr(legend, "marker_id", lambda removed: "0123abcd")
    text = planted(log(), 60, "the only odd line")
    rewrite = compress(text)
    assert MARKER.findall(rewrite.text) == ["0123abcd"]
    assert text.splitlines()[90] in rewrite.text


def test_a_text_whose_only_id_is_taken_gets_no_legend():
    assert compress(WAITING * 40, avoid=set(compress(WAITING * 40).markers)).edits == ()


@pytest.mark.parametrize("level", [-1, 3, 1.5, True, "1", None, [1]])
def test_a_bad_level_is_refused(level):
    with pytest.raises(SettingError, match="level must be"):
        squeeze_text("text", level=level)
