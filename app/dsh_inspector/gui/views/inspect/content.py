"""Everything that the panes show of one item. It is worked out off the GUI thread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR
from dsh_engine.logs.notices import early_cuts
from dsh_engine.messages import say
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.markers import MARKER
from dsh_engine.text.rewrite import Edit, Rewrite, Stage
from dsh_engine.text.sheet import Sheet, Span, line_starts, unchanged_stretches
from dsh_inspector.gui.kit.language import tr, translated


class PaneRequest(NamedTuple):
    """`opened` holds each version's open folds; those of unchanged lines are under ORIGINAL and hold for all."""

    session: Session
    item: Item
    settings: Settings
    third: Version
    opened: Mapping[Version, frozenset[Span]]
    only_differences: bool

    @property
    def identity(self) -> tuple[int, int]:
        return self.session.entry.log, self.item.event.position


class PaneText(NamedTuple):
    version: Version
    rewrite: Rewrite
    tokens: int
    sheet: Sheet
    made_from: object


@dataclass(frozen=True)
class LoggedText:
    """What does not depend on a setting. `lost_markers` were made before logging, as were the `early_cuts`."""

    text: str
    lines: NDArray[np.intp]
    reasoning: list[Span]
    lost_markers: list[Span]
    early_cuts: list[tuple[int, int, str | None]]

    @classmethod
    def of(cls, item: Item, text: str) -> "LoggedText":
        has_markers = any(block.marked for block in item.event.blocks)
        markers = [found.span() for found in MARKER.finditer(text)] if has_markers else []
        return cls(
            text, line_starts(text), list(_reasoning_spans(item)), markers, early_cuts(text) if item.is_result else []
        )


class ItemContent(NamedTuple):
    request: PaneRequest
    logged: LoggedText
    panes: Sequence[PaneText]


def _reasoning_spans(item: Item) -> Iterator[Span]:
    start = 0
    for block in item.event.text_blocks:
        if block.type == "reasoning":
            yield start, start + block.length
        start += block.length + len(BLOCK_SEPARATOR)


def prepare(request: PaneRequest, previewer: Previewer, earlier: ItemContent | None) -> ItemContent:
    """Whatever `earlier` content of the same item still holds is used again."""
    session, item, settings = request[:3]
    if earlier and earlier.request.identity != request.identity:
        earlier = None
    versions = (Version.ORIGINAL, Version.BUDGETED, request.third)
    rewrites = [previewer.rewrite(session, item, version, settings) for version in versions]
    logged = earlier.logged if earlier else LoggedText.of(item, rewrites[0].original)
    gaps = (
        _gaps(logged, rewrites, request.opened.get(Version.ORIGINAL, frozenset())) if request.only_differences else []
    )
    panes = []
    for place, (version, rewrite) in enumerate(zip(versions, rewrites, strict=True)):
        opened = request.opened.get(version, frozenset())
        made_from = (rewrite.edits, gaps, opened)
        if earlier and earlier.panes[place].made_from == made_from:
            sheet = earlier.panes[place].sheet
        else:
            sheet = Sheet(Rewrite(logged.text, _shown_edits(rewrite, gaps)), opened, logged.lines)
        panes.append(PaneText(version, rewrite, previewer.tokens(session, item, version, settings), sheet, made_from))
    return ItemContent(request, logged, panes)


def _gaps(logged: LoggedText, rewrites: Sequence[Rewrite], opened: frozenset[Span]) -> list[Edit]:
    stretches = unchanged_stretches(logged.lines, len(logged.text), (edit for one in rewrites for edit in one.edits))
    reason = say("The same in all three panes")
    return [
        Edit(start, end, tr("⋯ {count:,} unchanged lines", count=count) + "\n", Stage.VIEW, reason, removes=True)
        for start, end, count in stretches
        if (start, end) not in opened
    ]


def _shown_edits(rewrite: Rewrite, gaps: Sequence[Edit]) -> tuple[Edit, ...]:
    """A removal that leaves nothing behind gets a label, or there would be nothing to click."""
    edits = [
        edit._replace(replacement=f"⟨{translated(edit.reason)}⟩")
        if edit.removes and not edit.replacement.strip()
        else edit
        for edit in rewrite.edits
    ]
    return tuple(sorted([*edits, *gaps], key=lambda edit: (edit.start, edit.end)) if gaps else edits)
