"""Every candidate of a grid on one session. The plan is made once a level, and all budgets are then cut at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Flags, Ints, numbered
from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event
from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.pins import Pins
from dsh_engine.losses.sight import Sight
from dsh_engine.losses.tracking import Tracker
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Check, Plan, Version, first_form, logged_arrival, stays_pruned
from dsh_engine.text.rewrite import Rewrite, join_rewrites
from dsh_engine.tuning.cuts import BudgetGrid, Cuts, cut_to_all
from dsh_engine.tuning.grid import Candidate
from dsh_engine.tuning.needs import NeedTable
from dsh_engine.tuning.totals import SIMULATED_REASONS, SessionTotals, ToolTotal, Total


class _Level(NamedTuple):
    """One level, with a row for each budget. `hidden` has a column for each appearance, the others for each message."""

    plan: Plan
    tokens: Ints
    units: Ints
    hidden: Flags

    def is_like(self, other: "_Level") -> bool:
        mine, theirs = ((*one[1:], one.plan.sizes.reasoning) for one in (self, other))
        return all(map(np.array_equal, mine, theirs))

    def without_budget(self) -> "_Level":
        return _Level(self.plan, self.tokens[:1], self.units[:1], self.hidden[:1])


class SessionSweep:
    def __init__(
        self, session: Session, replayer: Replayer, auditor: Auditor, grid: BudgetGrid, pins: Pins, check: Check
    ) -> None:
        self._session, self._previewer, self._grid, self._check = session, replayer.previewer, grid, check
        self._baseline = replayer.baseline(session, check)
        self._history = self._baseline.history
        origins = [message.origin for message in self._history.messages]
        items = [item.event for item in session.items]
        self._tools, tool_of = numbered(map(_tool_name, (*origins, *items)))
        self._tool_of_message = np.where([one.ordinal > 0 for one in origins], tool_of[: len(origins)], -1)
        needs = []
        for item in session.items:
            check()
            needs += auditor.needs(session, item, pins, check)
        original = self._previewer.planner.plan(session, Version.ORIGINAL, Settings(), check)
        self._needs = NeedTable(needs, Sight(original), tool_of[len(origins) :])
        events = {event.position: event for event in (*origins, *items) if event.ordinal and event.text_blocks}
        self._events = [events[position] for position in sorted(events)]
        # By the hash of the texts: the next level often leaves the same ones, and they do not all stay in memory.
        self._last_cuts: dict[int, tuple[int, Cuts]] = {}

    def figures(self, settings: Settings, levels: Sequence[int | None]) -> SessionTotals:
        tried = {
            level: self._try(Candidate(None, level).applied_to(settings)) for level in dict.fromkeys((None, *levels))
        }
        # In many sessions several levels come to the same sizes, and a replay sees no more of a level than those.
        alike = [next(key for key, other in tried.items() if other.is_like(level)) for level in tried.values()]
        totals = {key: self._totals(tried[key]) for key in set(alike)}
        can_fail = any(total[:, Total.FAILED].any() for total in totals.values())
        by_tool = {key: self._by_tool(tried[key], tried[None], totals[key], can_fail) for key in totals}
        return SessionTotals(
            [Candidate(budget, level) for level in tried for budget in self._grid.budgets],
            self._tools,
            np.concatenate([totals[key] for key in alike]),
            np.concatenate([by_tool[key] for key in alike]),
        )

    def _try(self, settings: Settings) -> _Level:
        """`settings` have no budget."""
        plan = self._previewer.planner.plan(self._session, Version.BOTH, settings, self._check)
        rows, recorded = (len(self._grid.budgets), 1), self._baseline.sizes
        tokens, units = np.tile(plan.sizes.tokens, rows), np.tile(plan.sizes.units, rows)
        hidden = np.zeros((len(tokens), self._needs.appearance_count), np.bool_)
        for event in self._events:
            self._check()
            blocks, cuts = self._shorten(event, settings)
            if cuts:
                for place in self._history.places_of(event):
                    tokens[:, place], units[:, place] = cuts.tokens, cuts.units
            self._hide(event, blocks, cuts, hidden)
        pruned = stays_pruned(self._history, units)
        tokens, units = np.where(pruned, recorded.tokens, tokens), np.where(pruned, recorded.units, units)
        return _Level(plan, tokens, units, self._needs.after_compaction(hidden, pruned))

    def _shorten(self, event: Event, settings: Settings) -> tuple[Sequence[Rewrite], Cuts | None]:
        session, forms, arrival = self._session, self._previewer.forms, logged_arrival(self._session, event)
        form = first_form(arrival, Version.BOTH, settings)
        counter = self._previewer.counters.for_model(event.route.model)
        blocks = forms.stages(session, event, form).compressed
        estimate = forms.size(session, event, form, counter).estimate
        allowances = self._grid.allowances(arrival)
        if not allowances.distinct or estimate <= allowances.distinct[-1][0]:
            return blocks, None
        texts = tuple(block.text for block in blocks)
        if (last := self._last_cuts.get(event.position)) is None or last[0] != hash(texts):
            cuts = cut_to_all(texts, arrival.tool, allowances, counter, estimate)
            last = self._last_cuts[event.position] = hash(texts), cuts
        return blocks, last[1]

    def _hide(self, event: Event, blocks: Sequence[Rewrite], cuts: Cuts | None, hidden: Flags) -> None:
        appearances = self._needs.appearances_in.get(self._session.number_of(event) or 0)
        if not appearances:
            return
        columns, spans = appearances
        if any(block.edits for block in blocks):
            tracker = Tracker(join_rewrites(blocks, BLOCK_SEPARATOR))
            spans = np.array([tracker.follow(start, end) or (-1, -1) for start, end in spans.tolist()])
        removed = spans[:, 0] < 0
        hidden[:, columns] = (cuts.hide(spans).T | removed) if cuts else removed

    def _replay(self, plan: Plan, tokens: Ints, units: Ints) -> Replay:
        """Its `prompt`, `output_limit` and `failure` have a row for each budget."""
        return Replay(
            self._baseline, plan.sizes._replace(tokens=tokens, units=units), plan.settings, plan.overhead, plan.folds
        )

    def _totals(self, level: _Level) -> Ints:
        replay = self._replay(level.plan, level.tokens, level.units)
        totals = np.empty((len(level.hidden), len(Total)), np.int64)
        totals[:, Total.RESENT] = replay.prompt.sum(axis=1)
        totals[:, Total.REQUESTS] = len(self._history.requests)
        totals[:, Total.FAILED] = np.count_nonzero(replay.failure, axis=1)
        totals[:, Total.CRAMPED] = np.count_nonzero(2 * replay.output_limit < replay.limits.asked, axis=1)
        totals[:, Total.USED_LATER :] = self._needs.by_reason(self._needs.lost(level.hidden), SIMULATED_REASONS)
        return totals

    def _by_tool(self, level: _Level, uncompressed: _Level, totals: Ints, can_fail: bool) -> Ints:
        tools = np.arange(len(self._tools))
        figures = np.zeros((len(totals), len(tools), len(ToolTotal)), np.int64)
        weights = (self._tool_of_message[:, None] == tools) * self._baseline.times_sent(level.plan.history)[:, None]
        figures[:, :, ToolTotal.RESENT] = np.rint(np.einsum("bm,mt->bt", level.tokens, weights))
        figures[:, :, ToolTotal.LOSSES] = self._needs.by_tool(self._needs.lost(level.hidden), len(tools))
        exemptions = (
            (level.without_budget(), ToolTotal.LOSSES_IF_EXCLUDED, ToolTotal.FAILED_IF_EXCLUDED),
            (uncompressed, ToolTotal.LOSSES_IF_SKIPPED, ToolTotal.FAILED_IF_SKIPPED),
        )
        for exempt, losses_column, failed_column in exemptions:
            for tool, name in enumerate(self._tools):
                if name and exempt is not level:
                    figures[:, tool, losses_column] = self._more_losses(level, exempt, tool, totals)
                    if can_fail:
                        figures[:, tool, failed_column] = self._more_failures(level, exempt, tool, totals)
        return figures

    def _more_losses(self, level: _Level, exempt: _Level, tool: int, totals: Ints) -> Ints | int:
        """If the results of one tool were as in `exempt`."""
        own = self._needs.tool_of_appearance == tool
        if not own.any():
            return 0
        lost = self._needs.lost(np.where(own, exempt.hidden, level.hidden))
        return np.asarray(lost.sum(axis=1) - totals[:, Total.USED_LATER :].sum(axis=1))

    def _more_failures(self, level: _Level, exempt: _Level, tool: int, totals: Ints) -> Ints | int:
        own = self._tool_of_message == tool
        if (exempt.units[:, own] == level.units[:, own]).all():
            return 0
        tokens, units = np.where(own, exempt.tokens, level.tokens), np.where(own, exempt.units, level.units)
        failed: Ints = np.count_nonzero(self._replay(level.plan, tokens, units).failure, axis=1)
        return failed - totals[:, Total.FAILED]


def _tool_name(event: Event) -> str:
    return event.call.name if event.call else ""
