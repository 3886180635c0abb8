"""Many settings on one session. Each is planned, replayed and audited as a preview is, once for all that are alike."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Ints, flags, ints, numbered
from dsh_engine.history.folds import why_no_folding
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import Event
from dsh_engine.losses.model import Reason
from dsh_engine.losses.pins import Pins
from dsh_engine.replay.account import Account
from dsh_engine.replay.limits import Failure
from dsh_engine.replay.replay import Replay
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.measuring import Sizes
from dsh_engine.shorten.plan import Check, Plan, Version
from dsh_engine.tuning.analyst import Analyst
from dsh_engine.tuning.grid import OFF, Candidate
from dsh_engine.tuning.misses import replies_missing
from dsh_engine.tuning.totals import COST_UNITS_PER_DOLLAR, ToolTotal, Total, TotalsByChoice, counted_as


class _Outcome(NamedTuple):
    """What one choice does to the session.

    `totals` is indexed by `Total`. `resent` and `losses` have an entry for each tool.
    """

    sizes: Sizes
    totals: Ints
    resent: Ints
    losses: Ints


class SessionSweep:
    """Works out the figures of one session under many choices, each applied on top of `settings`."""

    def __init__(self, session: Session, analyst: Analyst, settings: Settings, pins: Pins, check: Check) -> None:
        self._session, self._analyst, self._settings, self._pins, self._check = session, analyst, settings, pins, check
        self._baseline = analyst.replayer.baseline(session, check)
        origins = [message.origin for message in self._baseline.history.messages]
        self._tools, tool_of = numbered(map(_tool_name, (*origins, *(item.event for item in session.items))))
        self._tool_of_message, self._tool_of_item = tool_of[: len(origins)], tool_of[len(origins) :]
        self._origins = ints(origin.position for origin in origins)
        self._is_item = flags(origin.number_in_log for origin in origins)
        self._is_unfoldable = why_no_folding(session.events) is not None
        recorded = _replay_totals(analyst.replayer.recorded(session, analyst.prices, check))
        self._recorded = recorded[[Total.RESENT, Total.COST, Total.WAIT_MS]]
        self._by_choice: dict[Candidate, _Outcome] = {}
        self._by_texts: dict[Hashable, _Outcome] = {}

    def figures(self, choices: Sequence[Candidate]) -> TotalsByChoice:
        totals = np.array([self._outcome(choice).totals for choice in choices])
        return TotalsByChoice(self._tools, totals, np.array([self._by_tool(choice) for choice in choices]))

    def _plan(self, choice: Candidate) -> Plan:
        planner = self._analyst.replayer.previewer.planner
        return planner.plan(self._session, Version.BOTH, choice.applied_to(self._settings), self._check)

    def _outcome(self, choice: Candidate) -> _Outcome:
        if choice not in self._by_choice:
            plan = self._plan(choice)
            # Most budgets cut nothing in a large window, and come to the smallest one in a small window.
            texts = np.array(plan.sizes).tobytes(), self._head_share(choice, plan), plan.overhead.prompt
            key = (*texts, bool(plan.overhead.tools), bool(choice.folding), *plan.records)
            if key not in self._by_texts:
                self._by_texts[key] = self._work_out(plan)
            self._by_choice[choice] = self._by_texts[key]
        return self._by_choice[choice]

    def _head_share(self, choice: Candidate, plan: Plan) -> float | None:
        """The choice's head share, or None if nothing is cut. Two cuts of one size can keep different text."""
        if choice.budget is None:
            return None
        uncut = self._plan(choice._replace(budget=None, folding=None))
        return None if np.array_equal(plan.sizes, uncut.sizes) else choice.budget.head_share

    def _work_out(self, plan: Plan) -> _Outcome:
        replayer, auditor = self._analyst.replayer, self._analyst.auditor
        replay = replayer.replay_of(plan)
        totals = _replay_totals(replayer.account(replay, self._analyst.prices))
        totals[[Total.RECORDED_RESENT, Total.RECORDED_COST, Total.RECORDED_WAIT_MS]] = self._recorded
        found = auditor.all_losses(plan, self._items_at_risk(plan), self._pins, self._check)
        losses = [loss for loss in found if loss.reason is not Reason.STARVED]
        totals[Total.STARVED] = len(found) - len(losses) if plan.records else auditor.count_starved(plan, self._check)
        totals[Total.UNFOLDABLE] = self._is_unfoldable
        totals[Total.DELIVERIES] = sum(1 for one in auditor.reliances(self._session, self._check) if one.evidence)
        totals[Total.MISSED] = len(set(replies_missing(self._session, losses).tolist()))
        np.add.at(totals, ints(Total.USED_LATER + counted_as(loss.reason) for loss in losses), 1)
        tools = len(self._tools)
        resent = np.bincount(self._tool_of_message, replay.sent_by_message() * self._is_item, tools)
        by_tool = np.bincount(self._tool_of_item[ints(loss.number - 1 for loss in losses)], minlength=tools)
        return _Outcome(plan.sizes, totals, np.rint(resent).astype(np.int64), by_tool)

    def _items_at_risk(self, plan: Plan) -> Sequence[Item]:
        """The items that a cut may take something from. The others can lose something only by folding."""
        history = plan.history
        is_changed = plan.sizes.units != self._plan(OFF).sizes.units
        # What dsh pruned or summarised is missed once its last other copy is cut.
        is_hidden_by_dsh = history.pruned | (history.unfolded_last < len(history.requests))
        at_risk = is_changed | (is_hidden_by_dsh & is_changed.any())
        safe = set(self._origins.tolist()) - set(self._origins[at_risk].tolist())
        return [item for item in self._session.items if item.event.position not in safe]

    def _by_tool(self, choice: Candidate) -> Ints:
        """A row of `ToolTotal` for each tool."""
        outcome = self._outcome(choice)
        figures = np.zeros((len(self._tools), len(ToolTotal)), np.int64)
        figures[:, ToolTotal.RESENT], figures[:, ToolTotal.LOSSES] = outcome.resent, outcome.losses
        if choice.folding:
            return figures
        for exempt, losses, failed in (
            (choice._replace(budget=None), ToolTotal.LOSSES_IF_EXCLUDED, ToolTotal.FAILED_IF_EXCLUDED),
            (choice._replace(level=None), ToolTotal.LOSSES_IF_SKIPPED, ToolTotal.FAILED_IF_SKIPPED),
        ):
            exempted = self._outcome(exempt)
            differs = np.isin(
                range(len(self._tools)), self._tool_of_message[exempted.sizes.units != outcome.sizes.units]
            )
            tools = np.flatnonzero(differs & flags(self._tools))
            figures[tools, losses] = (exempted.losses - outcome.losses)[tools]
            if exempted.totals[Total.FAILED] > outcome.totals[Total.FAILED]:
                for tool in tools.tolist():
                    figures[tool, failed] = self._more_failures(choice, exempted.sizes, tool)
        return figures

    def _more_failures(self, choice: Candidate, sizes: Sizes, tool: int) -> int:
        """How many more requests would fail if the results of one tool had these sizes."""
        outcome = self._outcome(choice)
        mixed = Sizes(*np.where(self._tool_of_message == tool, sizes, outcome.sizes))
        plan = self._plan(choice)
        replay = Replay(self._baseline, mixed, plan.settings, plan.overhead, plan.folds)
        return int(np.count_nonzero(replay.failure) - outcome.totals[Total.FAILED])


def _replay_totals(account: Account) -> Ints:
    """The figures of `Total` that an account gives: all but the losses."""
    replay, totals = account.replay, np.zeros(len(Total), np.int64)
    totals[Total.RESENT] = replay.resent
    totals[Total.COST] = round((account.bill or 0) * COST_UNITS_PER_DOLLAR)
    totals[Total.UNPRICED] = replay.prompt[~account.priced].sum()
    if account.waiting is not None:
        totals[Total.WAIT_MS] = round(account.waiting * 1000)
        totals[Total.TIMED] = replay.prompt[account.timed].sum()
    totals[Total.REQUESTS] = len(replay.prompt)
    totals[Total.FAILED] = np.count_nonzero(replay.failure)
    totals[Total.CAPPED] = np.count_nonzero(replay.failure == Failure.CAPPED)
    is_overstated = replay.limits.capacity < replay.limits.window
    totals[Total.WRONG_WINDOW] = np.count_nonzero((replay.failure == Failure.OVERFLOW) & is_overstated)
    totals[Total.CRAMPED] = np.count_nonzero(2 * replay.output_limit < replay.limits.asked)
    totals[Total.REPLIES] = replay.history.answered.sum()
    return totals


def _tool_name(event: Event) -> str:
    return event.call.name if event.call else ""
