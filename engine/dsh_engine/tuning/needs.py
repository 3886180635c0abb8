"""A session's needs as arrays, to test them against many settings at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, ints
from dsh_engine.index.session import Session
from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.model import Need, Reason
from dsh_engine.losses.pins import Pins


class NeedTable:
    """Appearances are numbered fact by fact. `appearances_in` gives an item's, and their spans, by its number."""

    def __init__(
        self, session: Session, auditor: Auditor, pins: Pins, tool_of_item: Ints, check: Callable[[], None]
    ) -> None:
        needs: list[Need] = []
        for item in session.items:
            check()
            needs += auditor.needs(session, item, pins, check)
        facts = [fact for need in needs for fact in need.facts]
        appearances = np.array([one for fact in facts for one in fact.appearances], np.int64).reshape(-1, 3)
        self.appearance_count = len(appearances)
        self.tool_of_appearance = tool_of_item[appearances[:, 0] - 1]
        places: defaultdict[int, list[int]] = defaultdict(list)
        for place, number in enumerate(appearances[:, 0].tolist()):
            places[number].append(place)
        self.appearances_in = {number: (ints(own), appearances[own, 1:]) for number, own in places.items()}
        self._first_appearances = _starts([len(fact.appearances) for fact in facts])
        self._first_facts = _starts([len(need.facts) for need in needs])
        self._reasons = [need.reason for need in needs]
        self._tool_of_need = tool_of_item[ints(need.number - 1 for need in needs)]

    def lost(self, hidden: Flags) -> Flags:
        """From a column for each appearance to a column for each need."""
        if not self.appearance_count:
            return hidden
        facts = np.logical_and.reduceat(hidden, self._first_appearances, axis=1)
        return np.logical_or.reduceat(facts, self._first_facts, axis=1)

    def by_reason(self, lost: Flags, reasons: Sequence[Reason]) -> Ints:
        return _count(lost, ints(map(reasons.index, self._reasons)), len(reasons))

    def by_tool(self, lost: Flags, tools: int) -> Ints:
        return _count(lost, self._tool_of_need, tools)


def _starts(lengths: list[int]) -> Ints:
    return np.cumsum([0, *lengths])[:-1]


def _count(lost: Flags, group_of: Ints, groups: int) -> Ints:
    return np.asarray(lost @ (group_of[:, None] == np.arange(groups)).astype(np.int64))
