"""A shortened text as its original plus edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from dsh_engine.messages import Message


class Stage(StrEnum):
    LOSSLESS = "lossless"
    NORMALISE = "normalise"
    SEMANTIC = "semantic"
    LEGEND = "legend"
    BUDGET = "budget"
    OUTPUT_CAP = "output-cap"
    RECORDED = "recorded"
    # Not a change to the text: unchanged lines that a pane has folded away.
    VIEW = "view"


class Edit(NamedTuple):
    """`original[start:end]` becomes `replacement`.

    An edit either reformats, and nothing is lost, or `removes`. A `marker` is the id of the
    `⟦TS:id⟧` in the replacement, and stands for exactly `original[start:end]`.
    """

    start: int
    end: int
    replacement: str
    stage: Stage
    reason: Message
    removes: bool = False
    marker: str | None = None


class PlacedEdit(NamedTuple):
    """An edit, and where its replacement lies in the rewritten text."""

    edit: Edit
    start: int
    end: int


@dataclass(frozen=True)
class Rewrite:
    """`edits` are sorted and do not overlap. `kinds` names what the compressor took the text for."""

    original: str
    edits: tuple[Edit, ...] = ()
    kinds: tuple[str, ...] = ()

    @cached_property
    def text(self) -> str:
        pieces: list[str] = []
        position = 0
        for edit in self.edits:
            pieces += (self.original[position : edit.start], edit.replacement)
            position = edit.end
        pieces.append(self.original[position:])
        return "".join(pieces)

    @cached_property
    def removals(self) -> tuple[Edit, ...]:
        return tuple(edit for edit in self.edits if edit.removes)

    @property
    def markers(self) -> dict[str, str]:
        """The text behind each marker, by id."""
        return {edit.marker: self.original[edit.start : edit.end] for edit in self.removals if edit.marker}

    def placed(self) -> Iterator[PlacedEdit]:
        growth = 0
        for edit in self.edits:
            start = edit.start + growth
            growth += len(edit.replacement) - (edit.end - edit.start)
            yield PlacedEdit(edit, start, edit.end + growth)

    def then(self, later: "Rewrite") -> "Rewrite":
        """Compose with a rewrite of this one's text.

        A later edit that reaches into an earlier replacement takes over that edit's whole span,
        and keeps what is left of the replacement, so half a marker still expands to something.
        """
        if not later.edits:
            return self
        edits = tuple(_compose(list(self.placed()), later.edits, later.original)) if self.edits else later.edits
        return Rewrite(self.original, edits, self.kinds or later.kinds)


def _compose(earlier: Sequence[PlacedEdit], later: Sequence[Edit], middle: str) -> Iterator[Edit]:
    """Sweep both lists along the middle text, and fuse each cluster of edits that overlap."""
    i = j = growth = 0
    while j < len(later):
        while i < len(earlier) and earlier[i].end <= later[j].start:
            yield earlier[i].edit
            growth = earlier[i].end - earlier[i].edit.end
            i += 1
        first_earlier, first_later = i, j
        start, end = later[j].start, later[j].end
        j += 1
        while True:
            if i < len(earlier) and earlier[i].start < end:
                start, end = min(start, earlier[i].start), max(end, earlier[i].end)
                i += 1
            elif j < len(later) and later[j].start < end:
                end = max(end, later[j].end)
                j += 1
            else:
                break
        original_start = start - growth
        if i > first_earlier:
            growth = earlier[i - 1].end - earlier[i - 1].edit.end
        inner = later[first_later:j]
        shifted = tuple(edit._replace(start=edit.start - start, end=edit.end - start) for edit in inner)
        involved = [*inner, *(placed.edit for placed in earlier[first_earlier:i])]
        leader = next((edit for edit in involved if edit.removes), inner[0])
        replacement = Rewrite(middle[start:end], shifted).text
        yield leader._replace(start=original_start, end=end - growth, replacement=replacement)
    yield from (placed.edit for placed in earlier[i:])


def join_rewrites(rewrites: Sequence[Rewrite], separator: str) -> Rewrite:
    """One rewrite of the originals joined by `separator`."""
    if len(rewrites) == 1:
        return rewrites[0]
    edits: list[Edit] = []
    offset = 0
    for rewrite in rewrites:
        edits += (edit._replace(start=edit.start + offset, end=edit.end + offset) for edit in rewrite.edits)
        offset += len(rewrite.original) + len(separator)
    kinds = dict.fromkeys(kind for rewrite in rewrites for kind in rewrite.kinds)
    return Rewrite(separator.join(rewrite.original for rewrite in rewrites), tuple(edits), tuple(kinds))
