"""Sweeping many sessions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from dsh_engine.history.refusals import OVERFLOW_CODE
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.losses.pins import Pins
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Check, carry_on
from dsh_engine.tuning.analyst import Analyst, Progress
from dsh_engine.tuning.cuts import BudgetGrid
from dsh_engine.tuning.grid import GRID, OFF, Candidate, unswept
from dsh_engine.tuning.sweep import SummedTotals, Sweep
from dsh_engine.tuning.totals import SessionTotals

_CACHED_GRIDS = 8


@dataclass(frozen=True)
class _Trial:
    """`choice`, or else the whole grid, on top of `base`."""

    base: Settings
    pins: Pins
    choice: Candidate | None = None

    @property
    def kind(self) -> str:
        return "setting" if self.choice else "grid"

    @property
    def choices(self) -> Sequence[Candidate]:
        return (self.choice,) if self.choice else GRID

    def answer(self, analyst: Analyst, session: Session, check: Check) -> bytes:
        from dsh_engine.tuning.session_sweep import SessionSweep

        sweep = SessionSweep(session, analyst, _budget_grid(self), self.pins, check)
        return sweep.figures(self.base, self.choices).packed()


@lru_cache(maxsize=_CACHED_GRIDS)
def _budget_grid(trial: _Trial) -> BudgetGrid:
    return BudgetGrid(trial.base, [choice.budget for choice in trial.choices])


def sweep_sessions(
    analyst: Analyst,
    entries: Sequence[SessionEntry],
    settings: Settings,
    pins: Pins = (),
    running: Settings | None = None,
    on_progress: Progress = lambda done, total: None,
    check: Check = carry_on,
) -> Sweep:
    """`running` is what the profile runs, if that is known. A sweep that is repeated does only what is new."""
    grid = _Trial(unswept(settings), pins)

    def trial_of(wanted: Settings) -> tuple[_Trial, Candidate]:
        base, choice = unswept(wanted), Candidate.of(wanted)
        return grid if base == grid.base and choice in GRID else _Trial(base, pins, choice), choice

    plain = OFF.applied_to(replace(settings, model=replace(settings.model, live=False)))
    compared = [trial_of(one) for one in (settings, plain, running or settings)]
    sums = {trial: SummedTotals(trial.choices) for trial in (grid, *(trial for trial, _ in compared))}
    results: Counter[str] = Counter()
    stopped = 0
    for entry, answers in analyst.answers(entries, list(sums), on_progress, check):
        for summed, answer in zip(sums.values(), answers, strict=True):
            summed.add(entry, SessionTotals.unpacked(answer))
        results.update({**entry.summary.totals.tool_use, "": entry.summary.totals.assistant_messages})
        if entry.key in sums[grid].by_session and (outcome := entry.summary.last_outcome):
            stopped += outcome.kind == "max-tokens" or outcome.code == OVERFLOW_CODE
    previewed, unshortened, current = (sums[trial].point(choice) for trial, choice in compared)
    tried = [sums[grid], sums[compared[0][0]]]
    return Sweep(
        settings, analyst.prices, tried, previewed, unshortened, current if running else None, results, stopped
    )
