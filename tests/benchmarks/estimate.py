"""The token estimate beside the plain Python loop that the plugin's rule describes."""

import math
import random

from dsh_engine import estimate_tokens, fit_content
from dsh_engine.text import tokens
from tests.benchmarks.homes import varied_text
from tests.benchmarks.timing import Row, best_of

CLASSES, PRICES = tokens._class_table().tobytes(), tokens._PRICES.tolist()


def plain_loop(text):
    blank, line_break = tokens._BLANK, tokens._BREAK
    cost, previous, run = 0.0, None, 0
    for character in text:
        kind = CLASSES[ord(character)]
        run = run + 1 if kind == previous else 1
        previous = kind
        if kind == blank:
            cost += run == 2
        elif kind == line_break:
            cost += run == 1
        else:
            cost += PRICES[kind]
    return math.ceil(cost)


def measure_text(name, text):
    assert estimate_tokens(text) == plain_loop(text)
    loop = best_of(5, lambda: plain_loop(text))
    yield Row(f"`estimate_tokens`, {name}", best_of(50, lambda: estimate_tokens(text)), "plain loop", loop)


def measure():
    text = varied_text(random.Random(1), 500_000)
    yield from measure_text("460 characters", text[:460])
    yield from measure_text("50 KB", text[:50_000])
    yield from measure_text(
        "50 KB with Chinese", text.replace("cart", "购物车").encode()[:50_000].decode(errors="ignore")
    )
    yield from measure_text("500 KB", text)
    blocks = [{"type": "text", "text": text[:50_000]}]
    cut = best_of(50, lambda: fit_content(blocks, 922, "bash", 0.75))
    yield Row("`fit_content`, 50 KB", cut, "plain loop's estimate alone", best_of(5, lambda: plain_loop(text[:50_000])))
