"""The figures that a sweep gives for each candidate."""

from enum import IntEnum
from typing import NamedTuple

from dsh_engine.history.arrays import Ints
from dsh_engine.losses.model import Reason
from dsh_engine.tuning.grid import Candidate

SIMULATED_REASONS = (Reason.USED_LATER, Reason.ERROR_LINE, Reason.PINNED)


class Total(IntEnum):
    """A `CRAMPED` request has less than half of the output limit that it asked for. The last three are losses."""

    RESENT = 0
    REQUESTS = 1
    FAILED = 2
    CRAMPED = 3
    USED_LATER = 4
    ERROR_LINE = 5
    PINNED = 6


class ToolTotal(IntEnum):
    """The last four say by how much the session's totals would change with the tool in `exclude` or `toolSkip`."""

    RESENT = 0
    LOSSES = 1
    LOSSES_IF_EXCLUDED = 2
    FAILED_IF_EXCLUDED = 3
    LOSSES_IF_SKIPPED = 4
    FAILED_IF_SKIPPED = 5


class SessionTotals(NamedTuple):
    """`totals[choice, Total]` and `by_tool[choice, tool, ToolTotal]`. The model's own replies are the tool ``""``."""

    choices: list[Candidate]
    tools: list[str]
    totals: Ints
    by_tool: Ints
