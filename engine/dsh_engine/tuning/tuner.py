"""Sweeping sessions, and keeping what was found for the next sweep."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.history.arrays import Ints
from dsh_engine.history.refusals import OVERFLOW_CODE
from dsh_engine.index.session import SessionEntry
from dsh_engine.index.store import Index, StaleSessionError
from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.pins import Pins
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.cuts import BudgetGrid
from dsh_engine.tuning.grid import Budget, Candidate, choices_around, unswept
from dsh_engine.tuning.session_sweep import SessionSweep
from dsh_engine.tuning.sweep import Sweep
from dsh_engine.tuning.totals import SessionTotals, ToolTotal, Total

_CACHED_BYTES = 128 << 20


def _weight(figures: SessionTotals) -> int:
    return figures.totals.nbytes + figures.by_tool.nbytes + 64 * len(figures.choices)


class Tuner:
    """Each finished session is kept, so a sweep that was stopped, widened or repeated does only what is new."""

    def __init__(self, index: Index, replayer: Replayer, auditor: Auditor) -> None:
        self.index, self.replayer, self.auditor = index, replayer, auditor
        self._finished = SharedCache[SessionTotals](_CACHED_BYTES, _weight)

    def sweep(
        self,
        entries: Sequence[SessionEntry],
        settings: Settings,
        pins: Pins = (),
        on_progress: Callable[[int, int], None] = lambda done, total: None,
        check: Callable[[], None] = lambda: None,
    ) -> Sweep:
        """`on_progress` is told of each session. `check` is called between messages; both may raise to stop."""
        choices, base = choices_around(settings), unswept(settings)
        context = (repr(base), pins, self.replayer.previewer.counters.revision)
        grids: dict[tuple[Budget | None, ...], BudgetGrid] = {}
        by_tool: dict[str, Ints] = {}
        results: Counter[str] = Counter()
        by_session: dict[str, Ints] = {}
        for done, entry in enumerate(entries):
            on_progress(done, len(entries))
            key = (entry.log, entry.summary.events, context)
            figures = self._finished.peek(key)
            known = set(figures.choices) if figures else set()
            if missing := [choice for choice in choices if choice not in known]:
                budgets = tuple(dict.fromkeys(choice.budget for choice in missing))
                if budgets not in grids:
                    grids[budgets] = BudgetGrid(base, budgets)
                try:
                    figures = _joined(figures, self._sweep_one(entry, base, grids[budgets], missing, pins, check))
                except StaleSessionError:
                    continue
                self._finished.put(key, figures)
            assert figures
            rows = _rows_of(choices, figures)
            for place, tool in enumerate(figures.tools):
                by_tool.setdefault(tool, np.zeros((len(choices), len(ToolTotal)), np.int64))
                by_tool[tool] += figures.by_tool[rows, place]
            results.update({**entry.summary.totals.tool_use, "": entry.summary.totals.assistant_messages})
            if figures.totals[0, Total.REQUESTS]:
                by_session[entry.key] = figures.totals[rows]
        on_progress(len(entries), len(entries))
        outcomes = (entry.summary.last_outcome for entry in entries if entry.key in by_session)
        stopped = sum(outcome.kind == "max-tokens" or outcome.code == OVERFLOW_CODE for outcome in outcomes if outcome)
        return Sweep(settings, by_session, choices, by_tool, results, stopped)

    def _sweep_one(
        self,
        entry: SessionEntry,
        base: Settings,
        grid: BudgetGrid,
        choices: Sequence[Candidate],
        pins: Pins,
        check: Callable[[], None],
    ) -> SessionTotals:
        sweep = SessionSweep(self.index.load(entry), self.replayer, self.auditor, grid, pins, check)
        return sweep.figures(base, [choice.level for choice in choices])


def _rows_of(choices: Sequence[Candidate], figures: SessionTotals) -> slice | list[int]:
    if figures.choices == choices:
        return slice(None)
    places = {choice: place for place, choice in enumerate(figures.choices)}
    return [places[choice] for choice in choices]


def _joined(earlier: SessionTotals | None, later: SessionTotals) -> SessionTotals:
    if earlier is None:
        return later
    totals, by_tool = np.concatenate((earlier.totals, later.totals)), np.concatenate((earlier.by_tool, later.by_tool))
    return SessionTotals(earlier.choices + later.choices, later.tools, totals, by_tool)
