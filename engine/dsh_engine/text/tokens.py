"""dsh-result-budget's token estimate.

The plugin adds one price per character, in order, in doubles. Its rounding error is part of
its answers, so the total must come from `cumsum`: any other way of adding differs.
"""

import json
import math
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from dsh_resources import FOLDER

_PUNCTUATION, _WORD, _DIGIT, _DENSE, _LETTER, _PICTOGRAPH, _BLANK, _PAID_BLANK, _BREAK, _PAID_BREAK = range(10)
_PRICES = np.array([0.8, 1 / 4.5, 1, 0.7, 0.4, 3, 0, 1, 0, 1])

# Pricing a long text piece by piece keeps the arrays in the processor's cache.
_PIECE = 1 << 16
# A price depends on at most this many earlier characters.
_LOOK_BACK = 2


@cache
def _class_table() -> NDArray[np.uint8]:
    table = np.full(0x110000, _PUNCTUATION, np.uint8)
    ranges = json.loads((FOLDER / "unicode-classes.json").read_bytes())
    for name, kind in (("dense", _DENSE), ("letter", _LETTER), ("pictograph", _PICTOGRAPH)):
        for first, last in ranges[name]:
            table[first : last + 1] = kind
    table[ord("A") : ord("Z") + 1] = table[ord("a") : ord("z") + 1] = _WORD
    table[ord("0") : ord("9") + 1] = _DIGIT
    table[[ord(" "), ord("\t")]] = _BLANK
    table[[ord("\n"), ord("\r")]] = _BREAK
    return table


@cache
def _ascii_table() -> bytes:
    return _class_table()[:256].tobytes()


def _classes(text: str) -> NDArray[np.uint8]:
    if text.isascii():
        return np.frombuffer(text.encode("ascii").translate(_ascii_table()), np.uint8)
    return _class_table().take(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32))


def character_prices(text: str) -> NDArray[np.float64]:
    """The price of each character: a run of blanks pays at its second, a run of breaks at its first."""
    classes = _classes("." * _LOOK_BACK + text)
    blank, line_break = classes == _BLANK, classes == _BREAK
    paid = ((blank[2:] & blank[1:-1]) > blank[:-2]) | (line_break[2:] > line_break[1:-1])
    prices: NDArray[np.float64] = _PRICES.take(classes[2:] + paid.view(np.uint8), mode="wrap")
    return prices


def _running_cost(text: str, start: int, end: int, carry: float) -> NDArray[np.float64]:
    context = min(start, _LOOK_BACK)
    prices = character_prices(text[start - context : end])[context:]
    prices[0] += carry
    return prices.cumsum(out=prices)


def estimate_tokens(text: str) -> int:
    """The number of tokens that dsh-result-budget estimates for a text."""
    cost = 0.0
    for start in range(0, len(text), _PIECE):
        cost = _running_cost(text, start, start + _PIECE, cost)[-1]
    return math.ceil(cost)


class _RunningCost:
    """A text's running cost, worked out only as far as the limits asked for reach."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._costs: NDArray[np.float64] = np.empty(0)

    def length_within(self, limit: int) -> int:
        while (done := len(self._costs)) < len(self._text) and (not done or self._costs[-1] <= limit):
            end = max(2 * done, 3 * limit + 64)
            more = _running_cost(self._text, done, end, self._costs[-1] if done else 0.0)
            self._costs = np.concatenate((self._costs, more)) if done else more
        return int(self._costs.searchsorted(limit, "right"))


class PricedText:
    """A text that remembers its prices, so that cutting it to many budgets costs little more than to one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._forward = _RunningCost(text)

    @cached_property
    def _backward(self) -> _RunningCost:
        return _RunningCost(self.text[::-1])

    @cached_property
    def tokens(self) -> int:
        return estimate_tokens(self.text)

    def fits(self, limit: int) -> bool:
        return self.prefix_length(limit) == len(self.text)

    def prefix_length(self, limit: int) -> int:
        """The length of the longest start that costs at most `limit`."""
        return self._forward.length_within(limit)

    def suffix_length(self, limit: int) -> int:
        """The same for the end, which the plugin prices by reading backwards."""
        return self._backward.length_within(limit)
