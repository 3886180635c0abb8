"""Each version of an item, and its size, behind bounded caches."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.history.recorded import recorded_markers, recorded_rewrite
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.messages import InspectorError, say
from dsh_engine.settings.schema import Saves, declared
from dsh_engine.settings.sections import Settings, SqueezeSettings
from dsh_engine.shorten.budget.fit import find_cuts, uses_head_share
from dsh_engine.shorten.stages import MarkerBook, budget_blocks, budget_for, cap_blocks
from dsh_engine.text.counter_choices import CounterChoices
from dsh_engine.text.counters import ESTIMATOR, TokenCounter
from dsh_engine.text.markers import MARKER, format_marker
from dsh_engine.text.rewrite import Edit, Rewrite, join_rewrites
from dsh_engine.text.tokens import PricedText, estimate_tokens
from dsh_engine.text.units import utf16_length

# A cached character can cost 20 bytes once its running cost is worked out from both ends.
_CACHED_CHARACTERS = 12_000_000
_CACHED_EDITS = 300_000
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


_NO_TEXT = Size(0, 0, 0, 0)
_DEFAULTS = Settings()


class _Compression(NamedTuple):
    """A block's rewrite without its original, so that the cache holds the edits of far more text than would fit."""

    edits: tuple[Edit, ...]
    kinds: tuple[str, ...]


def _compressions_weight(blocks: Sequence[_Compression]) -> int:
    return 3 + sum(len(block.edits) for block in blocks)


def _priced_weight(texts: Sequence[PricedText]) -> int:
    return 500 + sum(len(one.text) for one in texts)


class Previewer:
    """Each stage is cached under its own settings, so a new ratio compresses nothing again. Any thread may call it."""

    def __init__(self, counters: CounterChoices | None = None) -> None:
        self.counters = counters or CounterChoices.of_user()
        self._compressions = SharedCache[Sequence[_Compression]](_CACHED_EDITS, _compressions_weight)
        self._priced_texts = SharedCache[Sequence[PricedText]](_CACHED_CHARACTERS, _priced_weight)
        self._figures = SharedCache[Size](_CACHED_FIGURES)
        self._books = SharedCache[MarkerBook](_CACHED_BOOKS)

    def _priced(self, session: Session, event: Event, compressed_by: Settings | None = None) -> Sequence[PricedText]:
        def price() -> list[PricedText]:
            if compressed_by is None:
                return list(map(PricedText, session.texts(event)))
            return [PricedText(rewrite.text) for rewrite in self._compressed(session, event, compressed_by)]

        return self._priced_texts.get_once(_key(session, event, compressed_by), price)

    def _compressed(self, session: Session, event: Event, settings: Settings) -> Sequence[Rewrite]:
        texts = [priced.text for priced in self._priced(session, event)]

        def compress() -> list[_Compression]:
            book = self._books.get((session.entry.log, compression_key(settings.squeeze)), MarkerBook)
            rewrites = book.squeeze_blocks(event, texts, session.summary.cwd, settings.squeeze)
            return [_Compression(rewrite.edits, rewrite.kinds) for rewrite in rewrites]

        blocks = self._compressions.get_once(_key(session, event, settings), compress)
        return [Rewrite(text, *block) for text, block in zip(texts, blocks, strict=True)]

    def blocks(self, session: Session, event: Event, version: Version, settings: Settings) -> Sequence[Rewrite]:
        """One rewrite for each text block. For RECORDED, pass the event that the model got."""
        if version in (Version.COMPRESSED, Version.BOTH):
            compressed = self._compressed(session, event, settings)
            if version is Version.COMPRESSED or not event.call:
                return compressed
            cuts = budget_blocks(self._priced(session, event, settings), event.call.name, event.route, settings)
            return [first.then(cut) for first, cut in zip(compressed, cuts, strict=True)]
        logged = self._priced(session, event)
        if version is Version.BUDGETED and event.call:
            return budget_blocks(logged, event.call.name, event.route, settings)
        if version is Version.BUDGETED and event.kind is Kind.ASSISTANT:
            return cap_blocks(event, logged, settings.squeeze.output_token_cap)
        return [Rewrite(priced.text) for priced in logged]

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
        compressed_by, uncut = None, self._uncut_size(session, event, None, counter)
        if version in (Version.COMPRESSED, Version.BOTH):
            compressed = self._uncut_size(session, event, settings, counter)
            # Compression only takes what is shorter, so the same size is the same text, and has the same cuts.
            if compressed != uncut:
                compressed_by, uncut = settings, compressed
        if version in (Version.BUDGETED, Version.BOTH) and (call := event.call):
            budget, share = budget_for(call.name, event.route, settings), settings.budget.head_share
            if budget is not None and uncut.estimate > budget:
                return self._figures.get(
                    (_key(session, event, compressed_by), counter.key, budget, uses_head_share(call.name) and share),
                    lambda: _measure_cut(
                        self._priced(session, event, compressed_by), budget, call.name, share, counter
                    ),
                )
        elif version is Version.BUDGETED and (cap := settings.squeeze.output_token_cap):
            return self._figures.get(
                (_key(session, event), counter.key, cap),
                lambda: _measure(event, self.blocks(session, event, version, settings), counter),
            )
        return uncut

    def _uncut_size(
        self, session: Session, event: Event, compressed_by: Settings | None, counter: TokenCounter
    ) -> Size:
        def measure() -> Size:
            version = Version.COMPRESSED if compressed_by else Version.ORIGINAL
            rewrites = self.blocks(session, event, version, compressed_by or _DEFAULTS)
            if compressed_by and not any(rewrite.edits for rewrite in rewrites):
                return self._uncut_size(session, event, None, counter)
            # Priced now, so that a new budget need not compress it again.
            self._priced(session, event, compressed_by)
            return _measure(event, rewrites, counter)

        if not event.text_blocks:
            return _NO_TEXT
        return self._figures.get((_key(session, event, compressed_by), counter.key), measure)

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


def _measure(event: Event, rewrites: Sequence[Rewrite], counter: TokenCounter) -> Size:
    texts = [rewrite.text for rewrite in rewrites]
    estimates = list(map(estimate_tokens, texts))
    counts = estimates if counter is ESTIMATOR else list(map(counter.count, texts))
    reasoning = sum(count for count, block in zip(counts, event.text_blocks, strict=True) if block.type == "reasoning")
    return Size(sum(estimates), sum(counts), reasoning, sum(map(utf16_length, texts)))


def _measure_cut(texts: Sequence[PricedText], budget: int, tool: str, head_share: float, counter: TokenCounter) -> Size:
    estimate = tokens = units = 0
    for priced, cut in zip(texts, find_cuts(texts, budget, tool, head_share), strict=True):
        text = priced.text[: cut[0]] + cut[2] + priced.text[cut[1] :] if cut else priced.text
        estimate += priced.tokens_after_cut(*cut) if cut else priced.tokens
        tokens += 0 if counter is ESTIMATOR else counter.count(text)
        units += utf16_length(text)
    return Size(estimate, estimate if counter is ESTIMATOR else tokens, 0, units)
