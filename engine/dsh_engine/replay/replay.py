"""The cheap step: from the size of each message to each request's prompt, output limit and failure."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.dsh.host import CLAMP_MARGIN
from dsh_engine.history.arrays import Flags, Floats, Ints, ints
from dsh_engine.history.folds import Folds
from dsh_engine.history.requests import History, Source
from dsh_engine.history.server import Overflow
from dsh_engine.history.wire import ToolSchema
from dsh_engine.index.session import Session
from dsh_engine.replay import anchor
from dsh_engine.replay.limits import (
    Failure,
    Limits,
    needed_output,
    recorded_failures,
    recorded_limits,
)
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.live_prompt import Overhead
from dsh_engine.shorten.measuring import Sizes
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN, host_tokens

# Counts a text that many requests share, for the model that is named first.
CountFixed = Callable[[str, str], int]
# The tools that are declared on each of a history's routes.
Schemas = list[list[ToolSchema]]


class Baseline:
    """A session as recorded, counted and anchored on its usage. It changes with the counters, not with settings."""

    def __init__(self, history: History, sizes: Sizes, call_tokens: Ints, count_fixed: CountFixed) -> None:
        self.history, self.sizes, self.call_tokens, self.count_fixed = history, sizes, call_tokens, count_fixed
        self.limits = recorded_limits(history)
        self.failure = recorded_failures(history, self.limits)
        self.needed = needed_output(history, self.limits)
        messages = self.message_sum(history, sizes, np.ones(len(history.messages)))
        self.unlogged_tokens = anchor.unlogged_tokens(history, messages)
        fixed = self.schema_tokens(self.limits.schemas)
        self.counted = messages + fixed
        self.message_factors = anchor.message_factors(history, self.counted)
        self.schema_factor = anchor.schema_factor(history, self.counted)
        self.record_factor = anchor.usual_factor(history, self.counted)
        weighted = self.message_sum(history, sizes, self.message_factors) + fixed * self.schema_factor
        self.request_factors = anchor.request_factors(history, weighted)
        self.prompt = _whole(weighted * self.request_factors)

    def schema_tokens(self, by_route: Schemas) -> Ints:
        """The counted tokens of the tool schemas in each request, with those that the log lacks."""
        routes = zip(self.history.routes, by_route, strict=True)
        totals = ints(
            sum(self.count_fixed(route.model, schema.text) for schema in schemas) for route, schemas in routes
        )
        return totals[self.history.route_of] + self.unlogged_tokens

    def body_tokens(self, sizes: Sizes) -> Ints:
        """The tokens of each message, without its reasoning and calls."""
        return sizes.tokens - sizes.reasoning + self.history.image_units // UNITS_PER_HOST_TOKEN

    def message_sum(self, history: History, sizes: Sizes, factors: Floats) -> Floats:
        """The tokens of the messages in each request, with each message scaled by its factor."""
        always = history.per_request((self.body_tokens(sizes) + self.call_tokens) * factors)
        return always + history.reasoning_per_request(sizes.reasoning * factors)

    def times_sent(self, history: History, counted: Flags | bool = True) -> Floats:
        """What one counted token of each message adds to the `counted` prompts together."""
        sums = np.concatenate(([0], (self.request_factors * counted).cumsum()))
        return np.asarray((sums[history.last] - sums[history.first]) * self.message_factors)


# The window's costs, counts and alarms all want that of the shown session at once, and a huge one takes 50 MB.
_LAST_METERED = SharedCache[Baseline](1)


def metered_baseline(session: Session) -> Baseline:
    """A baseline at dsh's four characters a token, which needs no text from the index."""
    return _LAST_METERED.get_once(session, lambda: _metered(History(session)))


def _metered(history: History) -> Baseline:
    thoughts = ints(
        sum(block.length + block.astral for block in message.event.blocks if block.type == "reasoning")
        for message in history.messages
    )
    tokens, reasoning, calls = (
        np.ceil(units / UNITS_PER_HOST_TOKEN).astype(np.int64)
        for units in (history.text_units, thoughts, history.call_units)
    )
    sizes = Sizes(tokens, tokens, reasoning, history.text_units)
    return Baseline(history, sizes, calls, lambda _, text: host_tokens(text))


class Replay:
    """One version of a session. `prompt`, `output_limit` (0: not known) and `failure` have an entry for each request.

    `compacts` marks the requests before which dsh would compact though the log does not. What that would leave is
    not known: their figures are those without it, and they do not count as failing for lack of room.

    Without `settings` it is the recorded version, whose failures are those in the log. `schemas` are those of the
    settings, unless others are given.
    """

    def __init__(
        self,
        baseline: Baseline,
        sizes: Sizes,
        settings: Settings | None = None,
        overhead: Overhead | None = None,
        folds: Folds | None = None,
        schemas: Schemas | None = None,
    ) -> None:
        self.folds = folds or Folds(baseline.history)
        history = self.history = self.folds.history
        self.baseline, self.sizes, self.overhead = baseline, sizes, overhead or Overhead()
        self.limits = Limits(self.folds, sizes.units, settings, self.overhead) if settings else baseline.limits
        self.output_limit = self.limits.output
        added = ints(baseline.count_fixed(route.model, self.overhead.prompt) for route in history.routes)
        self._added_prompt = added[history.route_of] * baseline.schema_factor
        self.schemas = self.limits.schemas if schemas is None else schemas
        self._schemas = baseline.schema_tokens(self.schemas) * baseline.schema_factor
        # In the provider's tokens, before each request is scaled to its usage.
        self.fixed_tokens = self._schemas + self._added_prompt
        self.message_tokens = (baseline.body_tokens(sizes) + baseline.call_tokens) * baseline.message_factors
        self.reasoning_tokens = sizes.reasoning * baseline.message_factors
        self.record_tokens = np.array([record.tokens * baseline.record_factor for record in self.folds.records])
        self._records = self.folds.per_request(self.record_tokens)
        messages = history.per_request(self.message_tokens) + history.reasoning_per_request(self.reasoning_tokens)
        self.prompt = _whole((messages + self.fixed_tokens + self._records) * baseline.request_factors)
        self.compacts = self._predict_compactions() if settings else np.zeros(len(self.prompt), np.bool_)
        self.failure = self._predict_failures() if settings else baseline.failure

    def _predict_compactions(self) -> Flags:
        threshold, recorded = self.limits.threshold, self.baseline.limits.threshold
        # The log shows what compaction made of a request that was as far over its threshold, or that fitted.
        did_fit: Flags = (self.baseline.failure == 0) & (threshold >= recorded)
        was_over = (recorded > 0) & (self.baseline.prompt > recorded)
        is_known = was_over & (did_fit | (self.prompt >= self.baseline.prompt))
        return (threshold > 0) & (self.prompt > threshold) & ~is_known & ~self.limits.has_no_room

    def _predict_failures(self) -> Ints:
        """The `Failure` of each request.

        Where the log has already shown how a prompt of this size fares, that outweighs the arithmetic.
        """
        baseline, limits, window = self.baseline, self.limits, self.limits.capacity
        wanted, logged = self.prompt + limits.set_aside, baseline.prompt + baseline.limits.set_aside
        no_better = (wanted >= logged) & (window <= baseline.limits.capacity)
        no_worse = (wanted <= logged) & (window >= baseline.limits.capacity)
        did_fit = self.history.answered & ~self.history.overflowed
        wanted = wanted + np.where(self.history.server.overflow == Overflow.FILLED, baseline.needed, 0)
        overflows = (window > 0) & (wanted > window) & ~(no_worse & did_fit)
        overflows |= no_better & self.history.overflowed
        is_cut_off = (limits.output > 0) & (limits.output < baseline.needed)
        clamped = limits.output < limits.asked
        is_cut_off &= np.where(clamped, ~self.compacts, self.history.answered)
        overflows &= ~(self.compacts & (limits.threshold < window))
        cut_off = np.where(clamped, Failure.STARVED, Failure.CAPPED)
        failures: Ints = np.where(overflows, Failure.OVERFLOW, np.where(is_cut_off, cut_off, Failure.NONE))
        return failures

    @property
    def is_recorded(self) -> bool:
        baseline = self.baseline
        has_its_messages = self.sizes is baseline.sizes and self.history is baseline.history
        return has_its_messages and self.schemas is baseline.limits.schemas

    @property
    def resent(self) -> int:
        """The tokens of all prompts together."""
        return int(self.prompt.sum())

    @property
    def first_failure(self) -> int | None:
        return int(np.argmax(self.failure > 0)) if self.failure.any() else None

    @cached_property
    def by_source(self) -> Floats:
        """The prompt tokens by where they come from: a row for each `Source`, and a column for each request."""
        baseline, history, factors = self.baseline, self.history, self.baseline.message_factors
        body = baseline.body_tokens(self.sizes) * factors
        rows = np.array([history.per_request(body * (history.source == source)) for source in Source])
        rows[Source.SYSTEM] += self._added_prompt
        rows[Source.RECORDS] += self._records
        rows[Source.SCHEMAS] = self._schemas
        rows[Source.REASONING] = history.reasoning_per_request(self.sizes.reasoning * factors)
        rows[Source.CALLS] = history.per_request(baseline.call_tokens * factors)
        return np.maximum(rows * baseline.request_factors, 0)

    def sent_by_message(self, counted: Flags | bool = True) -> Floats:
        """What each message adds to the `counted` prompts together, with its reasoning and without its calls."""
        baseline, history = self.baseline, self.history
        sent = baseline.body_tokens(self.sizes) * baseline.times_sent(history, counted)
        for model in range(len(history.models)):
            thoughts = self.sizes.reasoning * (history.author_model == model)
            sent += thoughts * baseline.times_sent(history, (history.model_of == model) & counted)
        return np.asarray(sent, np.float64)

    @cached_property
    def starving_prompt(self) -> Floats:
        """The prompt size at which the clamp leaves one token, or NaN. It varies: the clamp has its own count."""
        limits = self.limits
        edge = np.maximum(limits.window - CLAMP_MARGIN, 0)
        reached = self.prompt * np.minimum(edge / np.maximum(limits.estimate, 1), 1)
        return np.where(limits.clamps, np.minimum(reached + np.maximum(limits.room, 0), limits.window), np.nan)


def _whole(tokens: Floats) -> Ints:
    return np.rint(tokens).astype(np.int64)
