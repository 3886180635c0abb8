import random
import re

from dsh_engine.shorten.squeeze.looks import Sample, line_runs


def test_runs_in_a_huge_text_are_found_whole():
    chance, pattern = random.Random(1), re.compile(r"(?:\n\+[^\n]*+){3,}+")
    blocks = (chance.choice(["+added\n", "other\n"]) * chance.choice([1, 2, 3, 9, 90_000]) for _ in range(200))
    text = "".join(blocks)
    assert len(text) > 10_000_000
    assert list(line_runs(pattern, text)) == [found.span() for found in pattern.finditer("\n" + text)]


def test_a_huge_text_is_sampled_from_start_to_end():
    sample = Sample("first half\n" * 200_000 + "second half\n" * 200_000 + "the end")
    assert set(sample.lines) == {"first half", "second half", "the end"}
    assert 0.35 < sample.share(re.compile("\nfirst")) < 0.55
