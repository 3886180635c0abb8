"""What the live plugin notes under `inspector` on a prune.

Logs keep a tag for good, so fields are only ever added. Offsets count code points, and `block` counts a result's text
blocks. A tag holds no text, because some providers are sent the log.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from dsh_engine.logs.model import Author
from dsh_engine.text.rewrite import Rewrite


class TaggedMarker(msgspec.Struct):
    """A marker stands for `[start:end]` of the original's text block number `block`."""

    id: str
    block: int
    start: int
    end: int


class TaggedRemoval(NamedTuple):
    """One removal that live mode noted in the log.

    `[start:end]` of the original block is gone, and `[new_start:new_end]` of the new block stands for it.
    """

    block: int
    start: int
    end: int
    new_start: int
    new_end: int


class LiveTag(msgspec.Struct):
    """What live mode changed in one result.

    `markers` includes those that the budget then cut. Outside `removals`, if given, only the layout changed.

    `folded` is set on a fold, which has neither.
    """

    author: str = Author.LIVE.value
    format: int = 1
    markers: list[TaggedMarker] = []
    removals: list[TaggedRemoval] | None = None
    folded: bool = False

    @classmethod
    def of(cls, compressed: Sequence[Rewrite], sent: Sequence[Rewrite]) -> "LiveTag":
        return cls(
            markers=[
                TaggedMarker(edit.marker, block, edit.start, edit.end)
                for block, rewrite in enumerate(compressed)
                for edit in rewrite.removals
                if edit.marker
            ],
            removals=[
                TaggedRemoval(block, edit.start, edit.end, start, end)
                for block, rewrite in enumerate(sent)
                for edit, start, end in rewrite.placed()
                if edit.removes
            ],
        )

    @classmethod
    def read(cls, logged: str | bytes) -> "LiveTag":
        """Parse a logged tag. A missing or damaged tag reads as an empty one."""
        try:
            return msgspec.json.decode(logged or "{}", type=cls)
        except msgspec.DecodeError:
            return cls()

    def hidden_texts(self, originals: Sequence[str]) -> dict[str, str]:
        """The text behind each marker, by id."""
        inside = (marker for marker in self.markers if 0 <= marker.block < len(originals))
        return {marker.id: originals[marker.block][marker.start : marker.end] for marker in inside}
