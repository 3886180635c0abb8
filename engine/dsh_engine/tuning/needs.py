"""A session's needs as arrays, to test them against many settings at once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, flags, ints
from dsh_engine.losses.model import Need
from dsh_engine.losses.sight import Sight
from dsh_engine.tuning.totals import SIMULATED_REASONS, counted_as


class NeedTable:
    """Appearances are numbered fact by fact. `appearances_in` gives an item's, and their spans, by its number.

    `original` is the sight of the session's original version.
    """

    def __init__(self, needs: Sequence[Need], original: Sight, tool_of_item: Ints, reply_of_need: Ints) -> None:
        facts = [fact for need in needs for fact in need.facts]
        timed = [(appearance, fact.due) for fact in facts for appearance in fact.appearances]
        appearances = np.array([appearance for appearance, _ in timed], np.int64).reshape(-1, 3)
        self.appearance_count = len(appearances)
        self.tool_of_appearance = tool_of_item[appearances[:, 0] - 1]
        columns: defaultdict[int, list[int]] = defaultdict(list)
        for column, number in enumerate(appearances[:, 0].tolist()):
            columns[number].append(column)
        self.appearances_in = {number: (ints(own), appearances[own, 1:]) for number, own in columns.items()}
        places = [original.place_of(*one) for one in timed]
        self._carried = np.flatnonzero([place is not None for place in places])
        self._carriers = ints(place for place in places if place is not None)
        self._summarised = flags(original.is_summarised(*one) for one in timed)
        self._hidden_anyway = flags(original.hides(*one) for one in timed)
        self._fact_counts = ~flags(map(original.hides_all, facts))
        self._first_appearances = _starts([len(fact.appearances) for fact in facts])
        self._first_facts = _starts([len(need.facts) for need in needs])
        self._reason_of_need = ints(counted_as(need.reason) for need in needs)
        self._by_reply = reply_of_need.argsort()
        self._first_of_reply = np.unique(reply_of_need[self._by_reply], return_index=True)[1]
        self._tool_of_need = tool_of_item[ints(need.number - 1 for need in needs)]

    def after_compaction(self, hidden: Flags, pruned: Flags) -> Flags:
        """What first forms hide, corrected for summaries and for the messages that are sent as dsh `pruned` them."""
        as_logged = np.tile(self._summarised, (len(hidden), 1))
        as_logged[:, self._carried] = pruned[:, self._carriers]
        return np.where(as_logged, self._hidden_anyway, hidden)

    def lost(self, hidden: Flags) -> Flags:
        """From a column for each appearance to a column for each need."""
        if not self.appearance_count:
            return hidden
        facts = np.logical_and.reduceat(hidden, self._first_appearances, axis=1) & self._fact_counts
        return np.logical_or.reduceat(facts, self._first_facts, axis=1)

    def by_reason(self, lost: Flags) -> Ints:
        return _count(lost, self._reason_of_need, len(SIMULATED_REASONS))

    def replies_missing(self, lost: Flags) -> Ints:
        by_reply = np.logical_or.reduceat(lost[:, self._by_reply], self._first_of_reply, axis=1)
        return np.asarray(by_reply.sum(axis=1))

    def by_tool(self, lost: Flags, tools: int) -> Ints:
        return _count(lost, self._tool_of_need, tools)


def _starts(lengths: list[int]) -> Ints:
    return np.cumsum([0, *lengths])[:-1]


def _count(lost: Flags, group_of: Ints, groups: int) -> Ints:
    return (
        np.array([lost[:, group_of == group].sum(axis=1) for group in range(groups)], np.int64)
        .reshape(groups, len(lost))
        .T
    )
