"""The two parts of dsh's config that decide when to fold. Live mode reads them from dsh; no log names them."""

from typing import NamedTuple

import numpy as np

from dsh_engine.dsh.host import DEFAULT_HEADROOM, compaction_threshold
from dsh_engine.history.arrays import ints
from dsh_engine.history.requests import History
from dsh_engine.logs.model import NEWEST_FORMAT, Author, Kind
from dsh_engine.prices.caches import ANTHROPIC

# What `cacheRetention: long` buys from Anthropic.
LONG_CACHE_MS = 3_600_000
# A request's time is that of its end, so a pause between two includes the writing of the second reply.
_LONGEST_REPLY_MS = 30_000


class DshConfig(NamedTuple):
    """How dsh is set up. `headroom` is that of its compaction, or None if it never summarises."""

    headroom: int | None = DEFAULT_HEADROOM
    has_long_cache: bool = False

    @classmethod
    def shown_by(cls, history: History) -> "DshConfig":
        """Infer the config from a log: dsh's defaults, unless the session did what they rule out."""
        return cls(_headroom(history), _has_long_cache(history))


def _headroom(history: History) -> int | None:
    """Infer the headroom. Prompts that passed the threshold unsummarised show that it is lower, or not in force."""
    if any(event.kind is Kind.SUMMARY or event.author is Author.PRUNER for event in history.session.events):
        return DEFAULT_HEADROOM
    sizes = np.where(history.reported > 0, history.reported, history.metered.whole)
    for headroom in (DEFAULT_HEADROOM, 1):
        by_route = ints(
            compaction_threshold(NEWEST_FORMAT, route.window or 0, route.reserved or 0, headroom) or 0
            for route in history.routes
        )
        thresholds = by_route[history.route_of]
        if not ((thresholds > 0) & (sizes > thresholds)).any():
            return headroom
    return None


def _has_long_cache(history: History) -> bool:
    """Whether nearly all of a prompt was still cached after a pause that the usual cache does not outlast."""
    pauses = np.diff([request.time for request in history.requests]).tolist()
    was_kept = (history.cached[1:] > 0.9 * history.reported[:-1]).tolist()
    return any(
        kept and ANTHROPIC.has_expired(pause - _LONGEST_REPLY_MS) for pause, kept in zip(pauses, was_kept, strict=True)
    )
