"""One result under every budget of a sweep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, ints
from dsh_engine.logs.model import BLOCK_SEPARATOR
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.budget.fit import find_cuts
from dsh_engine.shorten.plan import Arrival, Version, first_form
from dsh_engine.text.counters import ESTIMATOR, TokenCounter
from dsh_engine.text.tokens import PricedText
from dsh_engine.text.units import utf16_length
from dsh_engine.tuning.grid import Budget, Candidate


class Allowances(NamedTuple):
    """What the budgets come to for one tool on one model: many are the same number of tokens.

    `distinct` holds pairs of tokens and headShare, the largest first. `place_of` has each budget's place in it,
    or -1 where the tool is not cut.
    """

    distinct: list[tuple[int, float]]
    place_of: Ints


class BudgetGrid:
    """The budgets of a sweep, no budget first, and what the plan makes of each."""

    def __init__(self, settings: Settings, budgets: Sequence[Budget | None]) -> None:
        self.budgets = list(dict.fromkeys((None, *budgets)))
        self._settings = [Candidate(budget, None).applied_to(settings) for budget in self.budgets]
        self._allowances: dict[Arrival, Allowances] = {}

    def allowances(self, arrival: Arrival) -> Allowances:
        if arrival not in self._allowances:
            forms = (first_form(arrival, Version.BOTH, settings) for settings in self._settings)
            pairs = [None if form.budget is None else (form.budget, form.head_share) for form in forms]
            distinct = sorted({pair for pair in pairs if pair}, reverse=True)
            places = ints(distinct.index(pair) if pair else -1 for pair in pairs)
            self._allowances[arrival] = Allowances(distinct, places)
        return self._allowances[arrival]


class Cuts(NamedTuple):
    """A column for each budget. `starts` and `ends` have a row for each block, and count in the joined text."""

    tokens: Ints
    units: Ints
    starts: Ints
    ends: Ints

    def hide(self, spans: Ints) -> Flags:
        """For each span and budget, whether a cut reaches into the span."""
        reached = (self.starts[:, None] < spans[:, 1, None]) & (self.ends[:, None] > spans[:, 0, None])
        return np.asarray(reached.any(axis=0))


def cut_to_all(
    texts: Sequence[str], tool: str, allowances: Allowances, counter: TokenCounter, estimate: int
) -> Cuts | None:
    """`estimate` is that of all the texts. None if no budget cuts them."""
    if estimate <= allowances.distinct[-1][0]:
        return None
    priced = [PricedText(text) for text in texts]
    whole_units = sum(map(utf16_length, texts))
    is_plain = whole_units == sum(map(len, texts))
    whole_tokens = estimate if counter is ESTIMATOR else sum(map(counter.count, texts))
    uncut = [whole_tokens, whole_units, *(0, 0) * len(texts)]
    figures: list[int] = []
    for budget, share in allowances.distinct:
        if estimate <= budget:
            figures += uncut
            continue
        tokens, units, offset = 0, whole_units, 0
        spans: list[int] = []
        for block, cut in zip(priced, find_cuts(priced, budget, tool, share), strict=True):
            text = block.text
            if cut is None:
                tokens += block.tokens if counter is ESTIMATOR else counter.count(text)
                spans += (0, 0)
            else:
                start, end, notice = cut
                if counter is ESTIMATOR:
                    tokens += block.tokens_after_cut(start, end, notice)
                else:
                    tokens += counter.count(text[:start] + notice + text[end:])
                units += len(notice) - (end - start if is_plain else utf16_length(text[start:end]))
                spans += (offset + start, offset + end)
            offset += len(text) + len(BLOCK_SEPARATOR)
        figures += (tokens, units, *spans)
    table = np.array(figures + uncut, np.int64).reshape(-1, len(uncut))[allowances.place_of].T
    return Cuts(table[0], table[1], table[2::2], table[3::2])
