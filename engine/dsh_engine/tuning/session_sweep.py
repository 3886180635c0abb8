"""Every choice of a grid on one session."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, ints, numbered
from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Route
from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.model import Reason
from dsh_engine.losses.pins import Pins
from dsh_engine.losses.tracking import Tracker
from dsh_engine.replay.replay import Sizes
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.budget.fit import uses_head_share
from dsh_engine.shorten.preview import Size, Version
from dsh_engine.shorten.stages import budget_for
from dsh_engine.text.rewrite import Rewrite, join_rewrites
from dsh_engine.tuning.cuts import Allowances, Cuts, cut_to_all
from dsh_engine.tuning.grid import Budget, Candidate
from dsh_engine.tuning.needs import NeedTable
from dsh_engine.tuning.stacked import SizeRows, StackedReplays

SIMULATED_REASONS = (Reason.USED_LATER, Reason.ERROR_LINE, Reason.PINNED)


class Total(IntEnum):
    """A `CRAMPED` request has less than half of the output limit that it asked for. The last three are losses."""

    RESENT = 0
    REQUESTS = 1
    FAILED = 2
    CRAMPED = 3
    USED_LATER = 4
    ERROR_LINE = 5
    PINNED = 6


class ToolTotal(IntEnum):
    """The last four say by how much the session's totals would change with the tool in `exclude` or `toolSkip`."""

    RESENT = 0
    LOSSES = 1
    LOSSES_IF_EXCLUDED = 2
    FAILED_IF_EXCLUDED = 3
    LOSSES_IF_SKIPPED = 4
    FAILED_IF_SKIPPED = 5


class SessionTotals(NamedTuple):
    """`totals[choice, Total]` and `by_tool[choice, tool, ToolTotal]`. The model's own replies are the tool ``""``."""

    choices: list[Candidate]
    tools: list[str]
    totals: Ints
    by_tool: Ints


class BudgetGrid:
    """The budgets of a sweep, no budget first, and what they come to for each tool and model."""

    def __init__(self, settings: Settings, budgets: Sequence[Budget | None]) -> None:
        self.budgets = list(dict.fromkeys((None, *budgets)))
        self._settings = [Candidate(budget, None).applied_to(settings) for budget in self.budgets]
        self._allowances: dict[tuple[str, int | None, int | None], Allowances] = {}

    def allowances(self, tool: str, route: Route) -> Allowances:
        key = (tool, route.window, route.reserved)
        if key not in self._allowances:
            pairs = [
                (tokens, one.budget.head_share if uses_head_share(tool) else 0.0)
                if (tokens := budget_for(tool, route, one)) is not None
                else None
                for one in self._settings
            ]
            distinct = sorted({pair for pair in pairs if pair}, reverse=True)
            self._allowances[key] = Allowances(distinct, ints(distinct.index(pair) if pair else -1 for pair in pairs))
        return self._allowances[key]


class _Level(NamedTuple):
    """One level under every budget. `hidden` has a row for each budget and a column for each appearance."""

    settings: Settings
    uncut: Sizes
    rows: SizeRows
    hidden: Flags

    def is_like(self, other: "_Level") -> bool:
        mine, theirs = ((*one.rows, one.uncut.reasoning, one.hidden) for one in (self, other))
        return self is other or all(map(np.array_equal, mine, theirs))


class _Shortened(NamedTuple):
    """`texts` is a hash: a large session's texts do not all stay in memory."""

    texts: int
    size: Size
    cuts: Cuts | None


class SessionSweep:
    def __init__(
        self,
        session: Session,
        replayer: Replayer,
        auditor: Auditor,
        columns: BudgetGrid,
        pins: Pins,
        check: Callable[[], None],
    ) -> None:
        self._session, self._previewer, self._columns, self._check = session, replayer.previewer, columns, check
        self._stack = stack = StackedReplays(replayer, session, check)
        messages = stack.history.messages
        origins = [message.origin for message in messages]
        items = [item.event for item in session.items]
        self._tools, tool_of = numbered(map(_tool_name, (*origins, *items)))
        self._tool_of_message = np.where([one.ordinal > 0 for one in origins], tool_of[: len(origins)], -1)
        self._needs = NeedTable(session, auditor, pins, tool_of[len(origins) :], check)
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        for place, origin in enumerate(origins):
            self._places[origin.position].append(place)
        events = {event.position: event for event in (*origins, *items) if event.ordinal and event.text_blocks}
        self._events = [events[position] for position in sorted(events)]
        self._last: dict[int, _Shortened] = {}

    def figures(self, settings: Settings, levels: Sequence[int | None]) -> SessionTotals:
        tried = {
            level: self._try(Candidate(None, level).applied_to(settings)) for level in dict.fromkeys((None, *levels))
        }
        # In many sessions several levels come to the same sizes, and a replay sees no more of a level than those.
        alike = [next(other for other in tried.values() if other.is_like(level)) for level in tried.values()]
        distinct = {id(level): level for level in alike}
        totals = {key: self._totals(level) for key, level in distinct.items()}
        can_fail = any(total[:, Total.FAILED].any() for total in totals.values())
        by_tool = {key: self._by_tool(level, tried[None], totals[key], can_fail) for key, level in distinct.items()}
        choices = [Candidate(budget, level) for level in tried for budget in self._columns.budgets]
        return SessionTotals(
            choices, self._tools, *(np.concatenate([part[id(level)] for level in alike]) for part in (totals, by_tool))
        )

    def _try(self, settings: Settings) -> _Level:
        version = Version.ORIGINAL if Candidate.of(settings).level is None else Version.COMPRESSED
        count, budgeted = len(self._columns.budgets), self._stack.budgeted_places
        hidden = np.zeros((count, self._needs.appearance_count), np.bool_)
        uncut = np.array(self._stack.baseline.sizes)
        rows = SizeRows(*(np.tile(sizes, (count, 1)) for sizes in (Sizes(*uncut).tokens, Sizes(*uncut).units)))
        for event in self._events:
            self._check()
            blocks = self._previewer.blocks(self._session, event, version, settings)
            _, size, cuts = self._shorten(event, blocks, version, settings)
            for place in self._places[event.position]:
                sent = cuts if cuts and place in budgeted else size
                uncut[:, place], rows.tokens[:, place], rows.units[:, place] = size, sent.tokens, sent.units
            self._hide(event, blocks, cuts, hidden)
        return _Level(settings, Sizes(*uncut), self._stack.as_pruned(rows), hidden)

    def _shorten(self, event: Event, blocks: Sequence[Rewrite], version: Version, settings: Settings) -> _Shortened:
        """The next level often leaves the same text, which is then neither counted nor cut again."""
        texts = [block.text for block in blocks]
        if (last := self._last.get(event.position)) is None or last.texts != hash(tuple(texts)):
            counter = self._previewer.counters.for_model(event.route.model)
            size, cuts = self._previewer.size(self._session, event, version, settings, counter), None
            if call := event.call:
                allowances = self._columns.allowances(call.name, event.route)
                if allowances.distinct and size.estimate > allowances.distinct[-1][0]:
                    cuts = cut_to_all(texts, call.name, allowances, counter, size.estimate)
            last = self._last[event.position] = _Shortened(hash(tuple(texts)), size, cuts)
        return last

    def _hide(self, event: Event, blocks: Sequence[Rewrite], cuts: Cuts | None, hidden: Flags) -> None:
        appearances = self._needs.appearances_in.get(self._session.number_of(event) or 0)
        if not appearances:
            return
        places, spans = appearances
        if any(block.edits for block in blocks):
            tracker = Tracker(join_rewrites(blocks, BLOCK_SEPARATOR))
            spans = np.array([tracker.follow(start, end) or (-1, -1) for start, end in spans.tolist()])
        removed = spans[:, 0] < 0
        hidden[:, places] = (cuts.hide(spans).T | removed) if cuts else removed

    def _totals(self, level: _Level) -> Ints:
        replay = self._stack.replay(level.uncut, level.rows, level.settings)
        totals = np.empty((len(level.hidden), len(Total)), np.int64)
        totals[:, Total.RESENT] = replay.prompt.sum(axis=1)
        totals[:, Total.REQUESTS] = len(self._stack.history.requests)
        totals[:, Total.FAILED] = np.count_nonzero(replay.failure, axis=1)
        totals[:, Total.CRAMPED] = np.count_nonzero(2 * replay.output_limit < replay.limits.asked, axis=1)
        totals[:, Total.USED_LATER :] = self._needs.by_reason(self._needs.lost(level.hidden), SIMULATED_REASONS)
        return totals

    def _by_tool(self, level: _Level, uncompressed: _Level, totals: Ints, can_fail: bool) -> Ints:
        count, tools = len(totals), np.arange(len(self._tools))
        figures = np.zeros((count, len(tools), len(ToolTotal)), np.int64)
        weights = (self._tool_of_message[:, None] == tools) * self._stack.times_sent()[:, None]
        figures[:, :, ToolTotal.RESENT] = np.rint(np.einsum("bm,mt->bt", level.rows.tokens, weights))
        figures[:, :, ToolTotal.LOSSES] = self._needs.by_tool(self._needs.lost(level.hidden), len(tools))
        losses = totals[:, Total.USED_LATER :].sum(axis=1)
        unbudgeted = level._replace(rows=SizeRows(level.rows.tokens[:1], level.rows.units[:1]), hidden=level.hidden[:1])
        for spared, column in ((unbudgeted, ToolTotal.LOSSES_IF_EXCLUDED), (uncompressed, ToolTotal.LOSSES_IF_SKIPPED)):
            for tool in (tool for tool, name in enumerate(self._tools) if name and spared is not level):
                if (own := self._needs.tool_of_appearance == tool).any():
                    lost = self._needs.lost(np.where(own, spared.hidden, level.hidden))
                    figures[:, tool, column] = lost.sum(axis=1) - losses
                own = self._tool_of_message == tool
                if can_fail and (spared.rows.units[:, own] != level.rows.units[:, own]).any():
                    rows = SizeRows(*(np.where(own, *pair) for pair in zip(spared.rows, level.rows, strict=True)))
                    failed = np.count_nonzero(self._stack.replay(level.uncut, rows, level.settings).failure, axis=1)
                    figures[:, tool, column + 1] = failed - totals[:, Total.FAILED]
        return figures


def _tool_name(event: Event) -> str:
    return event.call.name if event.call else ""
