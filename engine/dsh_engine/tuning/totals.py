"""The figures that a sweep gives for each candidate."""

from enum import IntEnum
from typing import NamedTuple

import msgspec
import numpy as np

from dsh_engine.history.arrays import Ints
from dsh_engine.losses.model import Reason

SIMULATED_REASONS = (Reason.USED_LATER, Reason.ERROR_LINE, Reason.PINNED)
# Costs are whole numbers like the other figures.
COST_UNITS_PER_DOLLAR = 10**9


class Total(IntEnum):
    """The columns of a session's figures under one choice.

    The last three are losses, and `MISSED` counts the replies that would have lacked any of those.
    A `CAPPED` request failed on its own output limit. A `CRAMPED` one has less than half of the limit it asked for.
    One with the `WRONG_WINDOW` overflowed a server that holds less than dsh was told.
    `DELIVERIES` are the edits and answers after much reading. A `STARVED` one lacks much of it.
    `UNFOLDABLE` counts the sessions whose provider allows no folding.
    `UNPRICED` is the part of `RESENT` that is not in `COST`, and `TIMED` the part that is in `WAIT_MS`.
    The `RECORDED` ones are those of the session as it ran, whatever the choice.
    """

    RESENT = 0
    COST = 1
    UNPRICED = 2
    WAIT_MS = 3
    TIMED = 4
    REQUESTS = 5
    FAILED = 6
    CAPPED = 7
    WRONG_WINDOW = 8
    CRAMPED = 9
    REPLIES = 10
    UNFOLDABLE = 11
    DELIVERIES = 12
    STARVED = 13
    RECORDED_RESENT = 14
    RECORDED_COST = 15
    RECORDED_WAIT_MS = 16
    MISSED = 17
    USED_LATER = 18
    ERROR_LINE = 19
    PINNED = 20


class ToolTotal(IntEnum):
    """The columns of one tool's figures under one choice.

    The last four say by how much the session's totals would change with the tool in `exclude` or `toolSkip`.
    """

    RESENT = 0
    LOSSES = 1
    LOSSES_IF_EXCLUDED = 2
    FAILED_IF_EXCLUDED = 3
    LOSSES_IF_SKIPPED = 4
    FAILED_IF_SKIPPED = 5


class TotalsByChoice(NamedTuple):
    """The figures of one session under several choices.

    `totals[choice, Total]` and `by_tool[choice, tool, ToolTotal]`. The model's own replies are the tool ``""``.
    """

    tools: list[str]
    totals: Ints
    by_tool: Ints

    def packed(self) -> bytes:
        return msgspec.msgpack.encode((self.tools, self.totals.tobytes(), self.by_tool.tobytes()))

    @classmethod
    def unpacked(cls, packed: bytes) -> "TotalsByChoice":
        tools, totals, by_tool = msgspec.msgpack.decode(packed)
        rows = np.frombuffer(totals, np.int64).reshape(-1, len(Total))
        return cls(tools, rows, np.frombuffer(by_tool, np.int64).reshape(len(rows), len(tools), len(ToolTotal)))


def counted_as(reason: Reason) -> int:
    """A reason's place in `SIMULATED_REASONS`. A minority value is most often a failure in words we do not know."""
    return SIMULATED_REASONS.index(Reason.ERROR_LINE if reason is Reason.MINORITY else reason)
