"""How much of each prompt is the start of the one before, in any version of a session, and what of that can hit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, ints, numbered
from dsh_engine.history.requests import History, Source
from dsh_engine.prices.caches import CacheRule, RequestEnd, update_request_ends
from dsh_engine.replay.replay import Replay

_LONGEST_TEXT = 2**32


class BilledRequests:
    """The facts about a session's requests that no version changes.

    `places` are those of the billed requests. One without usage was not billed, and leaves the cache as it is.
    """

    def __init__(self, history: History) -> None:
        self.places = np.flatnonzero(history.reported)
        self.times = ints(request.time for request in history.requests)
        self.positions = ints(message.position for message in history.messages)
        self.blocks = ints(1 if message.event.call else len(message.event.blocks) for message in history.messages)


class _Texts(NamedTuple):
    """A version's messages and then its records. Two that have one place and one length have one `identity`."""

    position: Ints
    first: Ints
    last: Ints
    identity: Ints

    def carried_by(self, request: int) -> Flags:
        return (self.first <= request) & (request < self.last)


class Prefixes:
    """How much of each prompt repeats the start of the one before, in one version of a session.

    For each request: its `opening` of tools and system prompt, and the tokens `unchanged` since the request before.
    `before` is that request: the last billed one if it had the same model and tools, and else -1. `is_rewritten` marks
    the requests that do not begin with the whole of the last prompt.
    """

    def __init__(self, replay: Replay, billed: BilledRequests) -> None:
        self._billed, self._replay = billed, replay
        history, records = replay.history, replay.folds.records
        # Whole tokens, before each request is scaled to its usage: the ends of requests can then be compared exactly.
        sizes = (replay.message_tokens, replay.reasoning_tokens, replay.record_tokens, replay.fixed_tokens)
        self._bodies, self._reasoning, self._records, fixed = (np.rint(size).astype(np.int64) for size in sizes)
        sent = history.per_request(self._bodies) + history.reasoning_per_request(self._reasoning)
        self._sizes = (sent + replay.folds.per_request(self._records.astype(np.float64)) + fixed).astype(np.int64)
        system = history.per_request(self._bodies * (history.source == Source.SYSTEM))
        self._opening = system.astype(np.int64) + fixed
        self._blocks = history.per_request(billed.blocks) + replay.folds.per_request([1] * len(records))
        self.before = self._requests_before()
        self._unchanged = np.where(self.before >= 0, self._sizes[self.before], 0)
        self.is_rewritten = self.before < 0
        for request, changed in self._changed_tokens():
            self._unchanged[request] -= changed
            self.is_rewritten[request] = changed > 0
        self.unchanged = self._scaled(self._unchanged)
        self.opening = np.minimum(np.rint(self._opening * replay.baseline.request_factors), replay.prompt)

    def hits(self, rules: Sequence[CacheRule]) -> Ints:
        """The cached tokens of each request by its rule alone, whatever the log says."""
        billed, hits = self._billed, np.zeros_like(self._unchanged)
        columns = (self._unchanged, self._opening, self._sizes, self._blocks.astype(np.int64), billed.times)
        earlier: list[RequestEnd] = []
        for request, unchanged, opening, *figures in (
            np.array([np.arange(len(hits)), *columns]).T[billed.places].tolist()
        ):
            end = RequestEnd(*figures)
            hits[request] = rules[request].hit_tokens(unchanged, opening, earlier, end)
            update_request_ends(earlier, unchanged, end)
        return self._scaled(hits)

    def _requests_before(self) -> Ints:
        """For each request, the last billed one if that had the same model and tools, and else -1."""
        history, places = self._replay.history, self._billed.places
        routes = zip(history.routes, self._replay.schemas, strict=True)
        _, header_of_route = numbered((route.provider, route.model, *schemas) for route, schemas in routes)
        follows = np.diff(header_of_route[history.route_of[places]]) == 0
        before = np.full(len(history.requests), -1)
        before[places[1:][follows]] = places[:-1][follows]
        return before

    def _scaled(self, tokens: Ints) -> Ints:
        """Convert the size of a start of the previous prompt to the provider's count of it."""
        prompt, before = self._replay.prompt, self.before
        scaled = np.rint(tokens / np.maximum(self._sizes[before], 1) * prompt[before]).astype(np.int64)
        return np.asarray(np.clip(scaled, 0, prompt))

    def _changed_tokens(self) -> Iterator[tuple[int, int]]:
        """Each request before which a text went or a record came, with the last prompt's tokens from there on."""
        texts, history, billed = self._texts(), self._replay.history, self._billed
        changes_at = np.concatenate((texts.last[texts.first < texts.last], texts.first[len(history.messages) :]))
        next_billed = np.unique(billed.places.searchsorted(changes_at))
        for request in billed.places[next_billed[next_billed < len(billed.places)]].tolist():
            if (before := int(self.before[request])) < 0:
                continue
            was_sent, is_sent = texts.carried_by(before), texts.carried_by(request)
            moved = np.flatnonzero(was_sent != is_sent)
            # What replaced a result in the log may be the same text in this version. Its identity then comes twice.
            _, places, counts = np.unique(texts.identity[moved], return_index=True, return_counts=True)
            if len(changed := moved[places[counts == 1]]):
                is_own_reasoning = history.author_model == history.model_of[before]
                tokens = np.concatenate((self._bodies + self._reasoning * is_own_reasoning, self._records))
                yield request, int(tokens[was_sent & (texts.position >= texts.position[changed].min())].sum())

    def _texts(self) -> _Texts:
        history, records, billed = self._replay.history, self._replay.folds.records, self._billed
        identities = (billed.positions + 1) * _LONGEST_TEXT + self._replay.sizes.units + history.image_units
        return _Texts(
            np.concatenate((billed.positions, ints(record.position for record in records))),
            np.concatenate((history.first, ints(record.first for record in records))),
            np.concatenate((history.last, ints(record.last for record in records))),
            np.concatenate((identities, -1 - np.arange(len(records)))),
        )
