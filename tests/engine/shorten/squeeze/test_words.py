import pytest

from dsh_engine.shorten.squeeze.words import split_words


@pytest.mark.parametrize(
    ("line", "words", "frame"),
    [
        ("10:00:01 INFO id=7", ["10:00:01", "INFO", "id", "7"], "w w w=w"),
        ("a.py:120: bad", ["a.py", "120", "bad"], "w:w: w"),
        ("test one ..... ok", ["test", "one", "ok"], "w w ..... w"),
        ("cp ../a ./b", ["cp", "../a", "./b"], "w w w"),
        ("状态：正常\u3000😀\ud83d", ["状态", "正常", "😀\ud83d"], "w：w\u3000w"),
        ("  {}", [], "  {}"),
    ],
)
def test_a_line_is_cut_alike_wherever_it_stands(line, words, frame):
    assert split_words([line, "x", line]) == ([words, ["x"], words], [frame, "w", frame])
