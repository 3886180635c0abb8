"""What each passage weighs, and what each turn cost."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from dsh_engine.conversation.calls import count_changed_lines
from dsh_engine.conversation.passages import Conversation, Passage, PassageKind, Turn
from dsh_engine.dsh.tools import ToolKind
from dsh_engine.history.folds import SentRecord
from dsh_engine.history.wire import call_text
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Call, Event
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replay import Baseline, Replay, metered_baseline
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Check, Version
from dsh_engine.text.counters import TokenCounter
from dsh_engine.usage.spend import Charge, Spend

WEIGHED_VERSIONS = (Version.ORIGINAL, Version.BUDGETED, Version.COMPRESSED)


class Weight(NamedTuple):
    """A passage's tokens in each version, with the arguments of its calls.

    `sent` adds them up over the `requests` that carried it, each time in the form that the log records, and as the
    provider counted them. `both` is with all savings, and `recorded` as the model first got it.
    """

    original: int
    budgeted: int
    compressed: int
    arguments: int
    sent: int
    requests: int
    added_lines: int
    removed_lines: int
    both: int
    recorded: int


class _Sendings(NamedTuple):
    """For each message: what it adds to all prompts, what each token of its calls does, and its requests."""

    baseline: Baseline
    tokens: list[float]
    per_call_token: list[float]
    requests: list[int]


class PassageWeigher:
    """Weighs one passage at a time. With `is_huge`, the rest of the session is only estimated from its lengths."""

    def __init__(self, conversation: Conversation, replayer: Replayer, *, is_huge: bool = False) -> None:
        self._session, self._replayer, self._is_huge = conversation.session, replayer, is_huge

    def prepare(self, check: Check) -> None:
        """Count the whole session now, in a way that can be paused. `weigh` would else do it at one go."""
        if not self._is_huge:
            self._replayer.baseline(self._session, check)

    @cached_property
    def _sendings(self) -> _Sendings:
        session = self._session
        baseline = metered_baseline(session) if self._is_huge else self._replayer.baseline(session)
        history = baseline.history
        columns = Replay(baseline, baseline.sizes).sent_by_message(), baseline.times_sent(history)
        return _Sendings(baseline, columns[0].tolist(), columns[1].tolist(), (history.last - history.first).tolist())

    def _summed(self, values: Sequence[float], message: Event) -> float:
        """The sum of `values` over a message and what took its place."""
        return sum(values[place] for place in self._sendings.baseline.history.places_of(message))

    def _first_sent(self, message: Event) -> Event:
        """The message, or what took its place before any request carried it."""
        history = self._sendings.baseline.history
        sent = (place for place in history.places_of(message) if self._sendings.requests[place])
        return next((history.messages[place].event for place in sent), message)

    def _records_sent(self, records: Sequence[SentRecord]) -> float:
        baseline = self._sendings.baseline
        times = (baseline.request_factors[record.first : record.last].sum() for record in records)
        return float(np.dot([record.tokens for record in records], list(times)) * baseline.record_factor)

    def weigh(self, passage: Passage, settings: Settings) -> Weight:
        if passage.kind is PassageKind.FOLD:
            tokens = sum(record.tokens for record in passage.records)
            sent = round(self._records_sent(passage.records))
            requests = max(record.last - record.first for record in passage.records)
            return Weight(tokens, tokens, tokens, 0, sent, requests, 0, 0, tokens, tokens)
        session, previewer, sendings = self._session, self._replayer.previewer, self._sendings
        # A prompt is logged before its model is.
        counter = previewer.counters.for_model(passage.event.route.model or session.summary.route.model)
        messages = () if passage.kind is PassageKind.PRUNE else passage.messages
        arguments = sum(_call_tokens(call, counter) for call in passage.calls)

        def tokens_of(events: Sequence[Event], version: Version) -> int:
            sizes = (previewer.size(session, event, version, settings, counter) for event in events)
            return arguments + sum(size.tokens for size in sizes)

        original, budgeted, compressed = (tokens_of(messages, version) for version in WEIGHED_VERSIONS)
        is_unchanged = budgeted == original and compressed == original
        both = original if is_unchanged else tokens_of(messages, Version.BOTH)
        first_sent = tuple(map(self._first_sent, messages))
        recorded = original if first_sent == messages else tokens_of(first_sent, Version.RECORDED)
        as_arguments = arguments * self._summed(sendings.per_call_token, passage.asker) if passage.asker else 0
        sent = round(as_arguments + sum(self._summed(sendings.tokens, message) for message in messages))
        changes = [count_changed_lines(call) for call in passage.calls if call.kind in (ToolKind.EDIT, ToolKind.WRITE)]
        added, removed = (sum(change[side] for change in changes) for side in (0, 1))
        requests = round(max((self._summed(sendings.requests, message) for message in messages), default=0))
        return Weight(original, budgeted, compressed, arguments, sent, requests, added, removed, both, recorded)


@lru_cache(maxsize=4096)
def _call_tokens(call: Call, counter: TokenCounter) -> int:
    return counter.count(call_text(call))


def turn_spend(session: Session, turn: Turn, prices: Prices) -> Spend:
    """What the provider reported for the turn's requests, failed attempts and summaries."""
    spend = Spend()
    for event in session.events[turn.positions.start : turn.positions.stop]:
        if usage := event.usage:
            spend.add(Charge.priced(prices, event.route, event.time, usage))
    return spend
