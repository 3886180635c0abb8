"""What live mode really saved, over all the sessions that ran in it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.index.store import Index
from dsh_engine.messages import Message, say
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replayer import Replayer
from dsh_engine.text.units import short_count
from dsh_engine.usage.details import counted_sessions
from dsh_engine.usage.ledger import Ledger
from dsh_engine.usage.live_savings import Savings, live_savings

_CACHED_SESSIONS = 20_000


class LiveTotals(NamedTuple):
    """`best_key` names the session that saved the most."""

    sessions: int
    savings: Savings
    best_key: str

    def verdict(self, prices: Prices) -> Message:
        saved, share = self.savings.saved, abs(self.savings.share)
        if saved < 0:
            return say("It sent {count} tokens more ({share:.0%})", count=short_count(-saved), share=share)
        return say("It sent {count} tokens fewer ({share:.0%})", count=short_count(saved), share=share)

    def basis(self) -> Message:
        return say(
            "Sessions in live mode: {count:,}. Its own {added} tokens for instructions and look-ups are counted in.",
            count=self.sessions,
            added=short_count(self.savings.added),
        )


class LiveTotalsReader:
    def __init__(self, index: Index, replayer: Replayer) -> None:
        self._index, self._replayer = index, replayer
        self._known = SharedCache[Savings](_CACHED_SESSIONS)

    def read(self, ledger: Ledger, logs: Collection[int], check: Callable[[], None]) -> LiveTotals | None:
        """`logs` are those that show signs of live mode."""
        found: dict[str, Savings] = {}
        for entry, key in counted_sessions(self._index, ledger, logs):
            savings = self._known.peek(key) or live_savings(self._replayer, self._index.load(entry), check)
            if savings:
                self._known.put(key, savings)
                found[entry.key] = savings
        if not found:
            return None
        total = Savings(*map(sum, zip(*found.values(), strict=True)))
        return LiveTotals(len(found), total, max(found, key=lambda key: found[key].saved))
