"""What the log says that the model really got."""

import msgspec

from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Author, Event
from dsh_engine.messages import Message, say
from dsh_engine.text.alignment import align_by_ends
from dsh_engine.text.rewrite import Rewrite

_REPLACED_BY: dict[Author | None, Message] = {
    Author.BUDGET: say("Cut by dsh-result-budget"),
    Author.PRUNER: say("Pruned by dsh"),
    Author.LIVE: say("Shortened by dsh-inspector's live plugin"),
}


class TaggedMarker(msgspec.Struct):
    """A marker stands for `[start:end]`, in code points, of the original's text block number `block`."""

    id: str
    block: int
    start: int
    end: int


class LiveTag(msgspec.Struct):
    """What the live plugin notes under `inspector` on a prune. Logs keep it for good, so fields are only added."""

    markers: list[TaggedMarker] = []


def replaced_by(replacement: Event) -> Message:
    return _REPLACED_BY.get(replacement.author, say("Replaced by another plugin"))


def recorded_rewrite(session: Session, item: Item, original: str) -> Rewrite:
    """The item's last recorded form."""
    if not item.replacements:
        return Rewrite(original)
    last = item.replacements[-1]
    return align_by_ends(original, BLOCK_SEPARATOR.join(session.texts(last)), replaced_by(last))


def recorded_markers(session: Session, item: Item) -> dict[str, str]:
    """The text behind each marker that the live plugin put into this item."""
    markers = [marker for replacement in item.replacements for marker in _tagged_markers(replacement)]
    texts = session.texts(item.event) if markers else ()
    return {one.id: texts[one.block][one.start : one.end] for one in markers if 0 <= one.block < len(texts)}


def _tagged_markers(replacement: Event) -> list[TaggedMarker]:
    try:
        return msgspec.json.decode(replacement.tag or "{}", type=LiveTag).markers
    except msgspec.DecodeError:
        return []
