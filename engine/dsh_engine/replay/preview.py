"""Each version of an item, and its size, behind bounded caches."""

import threading
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from dsh_engine.budget.fit import fit_texts
from dsh_engine.config.schema import Saves, declared
from dsh_engine.config.settings import Settings, SqueezeSettings
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.messages import InspectorError, say
from dsh_engine.replay.recorded import recorded_markers, recorded_rewrite
from dsh_engine.replay.shorten import MarkerBook, block_origins, budget_blocks, budget_for, cap_blocks
from dsh_engine.text.counter_choices import CounterChoices
from dsh_engine.text.counters import ESTIMATOR, TokenCounter
from dsh_engine.text.host import utf16_length
from dsh_engine.text.markers import MARKER, format_marker
from dsh_engine.text.rewrite import Rewrite, join_rewrites
from dsh_engine.text.tokens import PricedText, estimate_tokens

T = TypeVar("T")

# A cached character can cost 20 bytes once its running cost is worked out from both ends.
_CACHED_CHARACTERS = 12_000_000
_CACHED_FIGURES = 200_000
_CACHED_BOOKS = 256


class Version(StrEnum):
    ORIGINAL = "original"
    BUDGETED = "budgeted"
    COMPRESSED = "compressed"
    BOTH = "both"
    RECORDED = "recorded"


class Size(NamedTuple):
    """A message's text: by the budget's estimator, by the display counter (`reasoning` included), and in UTF-16."""

    estimate: int
    tokens: int
    reasoning: int
    units: int


class _Blocks(NamedTuple):
    """A message's blocks before the budget: as logged, or compressed."""

    rewrites: Sequence[Rewrite]
    priced: Sequence[PricedText]

    @classmethod
    def of(cls, rewrites: Sequence[Rewrite]) -> "_Blocks":
        return cls(rewrites, [PricedText(rewrite.text) for rewrite in rewrites])

    def weight(self) -> int:
        return min(100 + sum(len(one.original) + 10 * len(one.edits) for one in self.rewrites), _CACHED_CHARACTERS)


class Previewer:
    """Each stage is cached under its own settings, so a new ratio compresses nothing again. Any thread may call it."""

    def __init__(self, counters: CounterChoices | None = None) -> None:
        self.counters = counters or CounterChoices.of_user()
        self._lock = threading.Lock()
        self._blocks: LRUCache[Hashable, Any] = LRUCache(_CACHED_CHARACTERS, _Blocks.weight)
        self._figures: LRUCache[Hashable, Any] = LRUCache(_CACHED_FIGURES)
        self._books: LRUCache[Hashable, Any] = LRUCache(_CACHED_BOOKS)

    def _cached(self, cache: LRUCache[Hashable, Any], key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            value: T | None = cache.get(key)
        if value is None:
            value = compute()
            with self._lock:
                value = cache.setdefault(key, value)
        return value

    def _logged(self, session: Session, event: Event) -> _Blocks:
        key = _key(session, event)
        return self._cached(self._blocks, key, lambda: _Blocks.of([Rewrite(text) for text in session.texts(event)]))

    def _compressed(self, session: Session, event: Event, settings: Settings) -> _Blocks:
        def compress() -> _Blocks:
            book = self._cached(self._books, (session.entry.log, compression_key(settings.squeeze)), MarkerBook)
            texts = (rewrite.original for rewrite in self._logged(session, event).rewrites)
            blocks = zip(texts, block_origins(event, session.summary.cwd), strict=True)
            return _Blocks.of([book.squeeze(text, origin, settings.squeeze) for text, origin in blocks])

        return self._cached(self._blocks, _key(session, event, settings), compress)

    def blocks(self, session: Session, event: Event, version: Version, settings: Settings) -> Sequence[Rewrite]:
        """One rewrite for each text block. For RECORDED, pass the event that the model got."""
        compressed = version in (Version.COMPRESSED, Version.BOTH)
        base = self._compressed(session, event, settings) if compressed else self._logged(session, event)
        if version in (Version.BUDGETED, Version.BOTH) and event.call:
            cuts = budget_blocks(base.priced, event.call.name, event.route, settings)
            return [first.then(cut) for first, cut in zip(base.rewrites, cuts, strict=True)]
        if version is Version.BUDGETED and event.kind is Kind.ASSISTANT:
            return cap_blocks(event, base.priced, settings.squeeze.output_token_cap)
        return base.rewrites

    def rewrite(self, session: Session, item: Item, version: Version, settings: Settings) -> Rewrite:
        """The whole item: its blocks joined by an empty line."""
        joined = join_rewrites(self.blocks(session, item.event, version, settings), BLOCK_SEPARATOR)
        return recorded_rewrite(session, item, joined.original) if version is Version.RECORDED else joined

    def tokens(self, session: Session, item: Item, version: Version, settings: Settings) -> int:
        """The sum over the item's text blocks, by the counter chosen for its model."""
        event = (item.event, *item.replacements)[-1] if version is Version.RECORDED else item.event
        return self.size(session, event, version, settings, self.counters.for_model(item.event.route.model)).tokens

    def size(self, session: Session, event: Event, version: Version, settings: Settings, counter: TokenCounter) -> Size:
        """The size of what `blocks` gives."""
        compressed = version in (Version.COMPRESSED, Version.BOTH)
        key = (*_key(session, event, settings if compressed else None), counter.key)

        def base() -> _Blocks:
            return self._compressed(session, event, settings) if compressed else self._logged(session, event)

        def measure_uncut() -> Size:
            priced = base().priced
            return _measure(event, [one.text for one in priced], [one.tokens for one in priced], counter)

        def measure(cuts: Sequence[Rewrite]) -> Size:
            texts = [cut.text for cut in cuts]
            return _measure(event, texts, list(map(estimate_tokens, texts)), counter)

        uncut = self._cached(self._figures, key, measure_uncut)
        if version in (Version.BUDGETED, Version.BOTH) and (call := event.call):
            budget = budget_for(call.name, event.route, settings)
            if budget is not None and uncut.estimate > budget:
                share = settings.budget.head_share
                return self._cached(
                    self._figures,
                    (*key, budget, share),
                    lambda: measure(fit_texts(base().priced, budget, call.name, share)),
                )
        elif (
            version is Version.BUDGETED and event.kind is Kind.ASSISTANT and (cap := settings.squeeze.output_token_cap)
        ):
            return self._cached(self._figures, (*key, cap), lambda: measure(cap_blocks(event, base().priced, cap)))
        return uncut

    def settle_markers(self, session: Session, last: Item, settings: Settings) -> None:
        """Compress in the log's order up to an item, so that a contested marker id goes to the earlier text."""
        for item in session.items[: last.number]:
            self.tokens(session, item, Version.COMPRESSED, settings)

    def expand(self, session: Session, marker: str, settings: Settings) -> str:
        """The text behind a marker, given whole or as its id: a recorded one, or one that `settings` would make."""
        identifier = found[1] if (found := MARKER.search(marker)) else marker.removeprefix("TS:")
        for item in session.items:
            if (text := recorded_markers(session, item).get(identifier)) is not None:
                return text
        for item in session.items:
            if (text := self.rewrite(session, item, Version.COMPRESSED, settings).markers.get(identifier)) is not None:
                return text
        whole = format_marker(identifier)
        marked = (event for event in session.events if any(block.marked for block in event.blocks))
        if any(whole in text for event in marked for text in session.texts(event)):
            raise InspectorError(say("{marker} was made before logging, so its text is not in the log.", marker=whole))
        raise InspectorError(say("These settings make no marker {marker} in this session.", marker=whole))


@lru_cache(maxsize=1024)
def compression_key(settings: SqueezeSettings) -> str:
    """Equal for settings that compress alike. A string, because it keeps its hash."""
    return repr(
        [
            getattr(settings, name)
            for name, setting in declared(SqueezeSettings).items()
            if setting.previewed and setting.saves is Saves.RESENDING
        ]
    )


def _key(session: Session, event: Event, compressed_by: Settings | None = None) -> tuple[int, int, str]:
    return session.entry.log, event.position, compression_key(compressed_by.squeeze) if compressed_by else ""


def _measure(event: Event, texts: Sequence[str], estimates: Sequence[int], counter: TokenCounter) -> Size:
    counts = estimates if counter is ESTIMATOR else list(map(counter.count, texts))
    reasoning = sum(count for count, block in zip(counts, event.text_blocks, strict=True) if block.type == "reasoning")
    return Size(sum(estimates), sum(counts), reasoning, sum(map(utf16_length, texts)))
