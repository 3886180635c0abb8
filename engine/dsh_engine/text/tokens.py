"""dsh-result-budget's token estimate.

The plugin adds one price per character, in order, in doubles. Its rounding error is part of
its answers, so the total must come from `cumsum`: any other way of adding differs.
"""

import json
import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from dsh_engine.text.codes import code_points
from dsh_resources import FOLDER

_PUNCTUATION, _WORD, _DIGIT, _DENSE, _LETTER, _PICTOGRAPH, _BLANK, _PAID_BLANK, _BREAK, _PAID_BREAK = range(10)
_PRICES = np.array([0.8, 1 / 4.5, 1, 0.7, 0.4, 3, 0, 1, 0, 1])

# Pricing a long text piece by piece keeps the arrays in the processor's cache, and off the allocator's slow path.
_PIECE = 15_000
# A price depends on at most this many earlier characters.
_LOOK_BACK = 2
# Every price is a multiple of 1/90, so a sum is either this far from a whole number or off it by rounding alone.
_CLEAR_OF_WHOLE = 1 / 180
_BREAKS = ("\n", "\r")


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
    return _class_table().take(code_points(text))


def character_prices(text: str) -> NDArray[np.float64]:
    """The price of each character: a run of blanks pays at its second, a run of breaks at its first."""
    classes = _classes("." * _LOOK_BACK + text)
    blank, line_break = classes == _BLANK, classes == _BREAK
    # On flags, `a > b` is "a and not b" in one pass.
    is_second_blank = (blank[2:] & blank[1:-1]) > blank[:-2]
    is_first_break = line_break[2:] > line_break[1:-1]
    # Each paid class comes right after its free one.
    paid = is_second_blank | is_first_break
    prices: NDArray[np.float64] = _PRICES.take(classes[2:] + paid.view(np.uint8), mode="wrap")
    return prices


def _running_cost(text: str, start: int, end: int, carry: float) -> NDArray[np.float64]:
    context = min(start, _LOOK_BACK)
    prices = character_prices(text[start - context : end])[context:]
    prices[0] += carry
    return prices.cumsum(out=prices)


def estimate_tokens(text: str) -> int:
    """The number of tokens that dsh-result-budget estimates for a text."""
    return math.ceil(max(_cost_by_piece(text), default=0))


def costs_at_most(text: str, limit: int) -> bool:
    """Whether the estimate is within a limit. It reads no further than the limit reaches."""
    return limit >= 0 and all(cost <= limit for cost in _cost_by_piece(text))


def _cost_by_piece(text: str) -> Iterator[float]:
    cost = 0.0
    for start in range(0, len(text), _PIECE):
        cost = _running_cost(text, start, start + _PIECE, cost)[-1]
        yield cost


class _RunningCost:
    """A text's running cost, worked out only as far as the limits asked for reach."""

    def __init__(self, text: str) -> None:
        self._text = text
        # Python reads single numbers from a view several times as fast as from the array.
        self._costs = np.empty(0).data

    def length_within(self, limit: int) -> int:
        costs = self._costs
        while (done := len(costs)) < len(self._text) and (not done or costs[-1] <= limit):
            more = _running_cost(self._text, done, max(2 * done, 3 * limit + 64), costs[-1] if done else 0.0)
            costs = self._costs = (np.concatenate((costs, more)) if done else more).data
        return bisect_right(costs, limit)

    def cost_of(self, length: int) -> float:
        costs = self._costs
        if length > len(costs):
            costs = self._costs = _running_cost(self._text, 0, length, 0.0).data
        return costs[length - 1] if length else 0.0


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
        """The length of the longest end that costs at most `limit`. The plugin prices it by reading backwards."""
        return self._backward.length_within(limit)

    def tokens_after_cut(self, start: int, end: int, notice: str) -> int:
        """The estimate of the text with `notice` in place of `[start:end]`, mostly without pricing it again.

        The notice must meet the kept text with line breaks, so that no run of blanks crosses a seam.
        """
        text = self.text
        head = self._forward.cost_of(start)
        cost = head + float(character_prices(notice).sum())
        # A run of breaks that crosses a seam pays once, but was priced on both sides.
        if text[start - 1 : start] in _BREAKS:
            cost -= 1
        if end < len(text):
            tail = self._backward.cost_of(len(text) - end)
            cost += tail - 1 if text[end] in _BREAKS else tail
        if _CLEAR_OF_WHOLE < cost % 1 < 1 - _CLEAR_OF_WHOLE:
            return math.ceil(cost)
        # The plugin's own rounding error decides.
        context = text[max(start - _LOOK_BACK, 0) : start]
        rest = context + notice + text[end:]
        return math.ceil(float(_running_cost(rest, len(context), len(rest), head)[-1]))
