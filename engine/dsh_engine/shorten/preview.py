"""Each version of an item, as the plan first sends it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dsh_engine.cache import SharedCache
from dsh_engine.history.recorded import recorded_markers, recorded_rewrite
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event
from dsh_engine.messages import InspectorError, say
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.form_cache import FormCache, Size, measure
from dsh_engine.shorten.output_cap import cap_blocks, shown_cap
from dsh_engine.shorten.plan import Version, first_form, logged_arrival
from dsh_engine.shorten.planner import Planner
from dsh_engine.text.counter_choices import CounterChoices
from dsh_engine.text.counters import TokenCounter
from dsh_engine.text.markers import MARKER, format_marker
from dsh_engine.text.rewrite import Edit, Rewrite, Stage, join_rewrites

if TYPE_CHECKING:
    from dsh_engine.shorten.fold.markers import FoldedTexts

_CACHED_SESSIONS = 8


class Previewer:
    """Gives the text and size of an item in each version.

    It looks at one item at a time, so a huge session need not be planned whole. Any thread may call it.
    """

    def __init__(self, counters: CounterChoices | None = None, prices: Prices | None = None) -> None:
        self.counters = counters or CounterChoices.of_user()
        self.forms = FormCache()
        self._folded_texts = SharedCache["FoldedTexts"](_CACHED_SESSIONS)
        self.planner = Planner(self.forms, self.counters, prices or Prices.of_user_or_listed())

    def blocks(self, session: Session, event: Event, version: Version, settings: Settings) -> Sequence[Rewrite]:
        """One rewrite for each text block. For RECORDED, pass the event that the model got."""
        if cap := shown_cap(event, version, settings):
            return cap_blocks(event, self.forms.priced(session, event), cap)
        return self.forms.stages(session, event, first_form(logged_arrival(session, event), version, settings)).sent

    def size(self, session: Session, event: Event, version: Version, settings: Settings, counter: TokenCounter) -> Size:
        """The size of what `blocks` gives."""
        if shown_cap(event, version, settings):
            return measure(event, self.blocks(session, event, version, settings), counter)
        return self.forms.size(session, event, first_form(logged_arrival(session, event), version, settings), counter)

    def rewrite(self, session: Session, item: Item, version: Version, settings: Settings) -> Rewrite:
        """Rewrite a whole item, with its blocks joined by an empty line."""
        joined = join_rewrites(self.blocks(session, item.event, version, settings), BLOCK_SEPARATOR)
        return recorded_rewrite(session, item, joined.original) if version is Version.RECORDED else joined

    def tokens(self, session: Session, item: Item, version: Version, settings: Settings) -> int:
        """The sum over the item's text blocks, by the counter chosen for its model."""
        event = (item.event, *item.replacements)[-1] if version is Version.RECORDED else item.event
        return self.size(session, event, version, settings, self.counters.for_model(item.event.route.model)).tokens

    def folded_texts(self, session: Session) -> "FoldedTexts":
        """What the markers in records stand for."""
        from dsh_engine.shorten.fold.markers import FoldedTexts

        return self._folded_texts.get(session.entry.log, FoldedTexts)

    def record_rewrite(self, session: Session, record: str) -> Rewrite:
        """A record as a rewrite of the same text with each marker expanded, so that a pane can open them."""
        original, edits, reason = "", [], say("Folded")
        for place, part in enumerate(MARKER.split(record)):
            is_marker_id = place % 2 == 1
            if is_marker_id and (text := self.folded_texts(session).expand(session, part)) is not None:
                start = len(original)
                original += f"\n{text}\n"
                span = start, len(original)
                edits.append(Edit(*span, format_marker(part), Stage.FOLD, reason, removes=True, marker=part))
            else:
                original += format_marker(part) if is_marker_id else part
        return Rewrite(original, tuple(edits))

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
        if (text := self.folded_texts(session).expand(session, identifier)) is not None:
            return text
        whole = format_marker(identifier)
        marked = (event for event in session.events if any(block.marked for block in event.blocks))
        if any(whole in text for event in marked for text in session.texts(event)):
            raise InspectorError(say("{marker} was made before logging, so its text is not in the log.", marker=whole))
        raise InspectorError(say("These settings make no marker {marker} in this session.", marker=whole))
