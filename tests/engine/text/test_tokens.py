import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_engine import estimate_tokens, fit_content
from dsh_engine.text.tokens import PricedText, character_prices, costs_at_most


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("", 0),
        ("a" * 9, 3),
        ("中" * 10, 8),
        (" ", 0),
        ("  \t ", 1),
        ("\r\n\r\n", 1),
        ("👨‍👩‍👧‍👦", 15),
        ("\ud83d", 1),
        ("12", 2),
    ],
)
def test_prices_and_the_plugins_rounding(text, tokens):
    assert estimate_tokens(text) == tokens


@pytest.mark.parametrize("shift", range(4))
def test_a_long_text_adds_up_as_if_priced_in_one_go(shift):
    text = "x" * shift + "ab   中\r\n." * 20_000
    assert estimate_tokens(text) == math.ceil(character_prices(text).cumsum()[-1])


@given(st.text("ab 1\n中", max_size=900), st.lists(st.integers(0, 300), min_size=1, max_size=4))
def test_a_prefix_is_the_longest_within_its_limit_in_any_order_of_asking(text, limits):
    priced = PricedText(text)
    for limit in limits:
        length = priced.prefix_length(limit)
        assert estimate_tokens(text[:length]) <= limit
        assert length == len(text) or estimate_tokens(text[: length + 1]) > limit


def test_a_cut_keeps_head_and_tail_but_read_keeps_whole_lines():
    (block,) = fit_content([{"type": "text", "text": " " + "1234567890" * 8}], 72, "grep", 0.75)
    assert block["text"].startswith(" 123456\n\n[... 72 characters omitted")
    assert block["text"].endswith("omitted part. ...]\n\n90")
    lines = "".join(f"{number}: line\n" for number in range(1, 99)) + "</content>"
    (block,) = fit_content([{"type": "text", "text": lines}], 80, "read", 0.75)
    assert block["text"].endswith(
        "4: line\n\n(Trimmed to fit this model's context window. Showing up to line 4. "
        "Use offset=5 to continue.)\n</content>"
    )
    assert fit_content([{"type": "text", "text": "short"}], 72, "bash", 0.75) is None


@pytest.mark.parametrize("text", ["", "a" * 9, "中 word\n" * 9000], ids=len)
def test_a_limit_holds_from_the_estimate_up(text):
    assert costs_at_most(text, estimate_tokens(text))
    assert not costs_at_most(text, estimate_tokens(text) - 1)
