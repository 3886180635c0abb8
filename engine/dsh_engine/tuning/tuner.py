"""Sweeping many sessions. Each round tries only what the rounds before it show could change the advice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dsh_engine.history.refusals import OVERFLOW_CODE
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.losses.pins import Pins
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Check, never_stop
from dsh_engine.tuning.analyst import Analyst, Progress
from dsh_engine.tuning.choosing import ALLOWANCES, Boldness, choose, gentlest, is_within, too_risky
from dsh_engine.tuning.grid import CUTS, FIRST_LOOK, OFF, SAMPLE_CUTS, Candidate, neighbours, unswept
from dsh_engine.tuning.sweep import Point, SummedTotals, Sweep
from dsh_engine.tuning.totals import TotalsByChoice
from dsh_engine.tuning.tried import Tried


@dataclass(frozen=True)
class _Trial:
    """Some choices on top of `base`. The index keeps the last few answers of each `kind`."""

    kind: str
    base: Settings
    pins: Pins
    choices: tuple[Candidate, ...]

    def answer(self, analyst: Analyst, session: Session, check: Check) -> bytes:
        from dsh_engine.tuning.session_sweep import SessionSweep

        return SessionSweep(session, analyst, self.base, self.pins, check).figures(self.choices).packed()


def sweep_sessions(
    analyst: Analyst,
    entries: Sequence[SessionEntry],
    settings: Settings,
    pins: Pins = (),
    running: Settings | None = None,
    on_progress: Progress = lambda done, total: None,
    check: Check = never_stop,
) -> Sweep:
    """Try settings on the sessions, round by round, and return all the points.

    `running` is what the profile runs, if that is known. A sweep that is repeated does only what is new.
    """
    base = unswept(settings)

    def run(trials: Sequence[_Trial]) -> list[SummedTotals]:
        sums = {trial: SummedTotals(trial.choices) for trial in trials}
        for entry, answers in analyst.answers(entries, list(sums), on_progress, check):
            for summed, answer in zip(sums.values(), answers, strict=True):
                summed.add(entry, TotalsByChoice.unpacked(answer))
        return [sums[trial] for trial in trials]

    def try_new(kind: str, choices: Sequence[Candidate]) -> None:
        if choices:
            sweep.add(*run([_Trial(kind, base, pins, tuple(dict.fromkeys(choices)))]))

    def trial_of(wanted: Settings) -> _Trial:
        own = _Trial("setting", unswept(wanted), pins, (Candidate.of(wanted),))
        return first_look if own.base == base and own.choices[0] in FIRST_LOOK else own

    first_look = _Trial("grid", base, pins, FIRST_LOOK)
    plain = OFF.applied_to(replace(settings, model=replace(settings.model, live=False)))
    current = running or settings
    # A session that ran out of room calls for all the cuts. They cost far less while its texts are at hand.
    ahead = [_Trial("grid", base, pins, CUTS)] if _stopped(entries) else []
    grid, previewed, unshortened, now, *_ = run([first_look, *map(trial_of, (settings, plain, current)), *ahead])
    swept = [entry for entry, _ in grid.by_session.values()]
    running_point = now.point(Candidate.of(current)) if running else None
    sweep = Sweep(settings, analyst.prices, grid, unshortened, running_point, _results(swept), _stopped(swept))
    spared = _leading(sweep)
    if _could_cuts_win(sweep):
        try_new("grid", CUTS)
        try_new("nearby", [near for point in _leading(sweep) for near in neighbours(point.choice)])
        # A cut that is too risky may be safe once it spares the tools that lose by it.
        recommended = choose(sweep, Boldness.RECOMMENDED, sweep.points) or sweep.off
        spared = [*_leading(sweep), *filter(None, [too_risky(sweep, recommended)])]
    while choices := [choice for point in spared if (choice := _with_exemptions(sweep, point))]:
        try_new("nearby", choices)
        spared = list(map(sweep.point, choices))
    # Last, so that what is previewed does not change which settings are tried.
    sweep.add(previewed)
    return sweep


def _could_cuts_win(sweep: Sweep) -> bool:
    """Whether a cut could beat the best folding, so that the whole grid of cuts is worth trying.

    It cannot if all requests fit, and a cut that is too risky saves less than folding: a looser one saves less still.
    """
    best = choose(sweep, Boldness.RECOMMENDED, sweep.points)
    if sweep.off.out_of_room or best is None or best.choice.folding is None or Tried(sweep).objection(best):
        return bool(sweep.off.requests)
    allowance, least = ALLOWANCES[Boldness.RECOMMENDED], gentlest(sweep.points)
    too_risky = (point for point in map(sweep.point, SAMPLE_CUTS) if not is_within(allowance, point, least))
    return all(sweep.saving(point) >= sweep.saving(best) for point in too_risky)


def _leading(sweep: Sweep) -> list[Point]:
    """What would be offered if the table by tool had no say, and the point under which the most requests fit."""
    chosen = (choose(sweep, boldness, sweep.points) for boldness in Boldness)
    return [point for point in (*chosen, gentlest(sweep.points)) if point]


def _with_exemptions(sweep: Sweep, point: Point) -> Candidate | None:
    """The choice with what its table by tool suggests, if anything."""
    rows = sorted((row for row in sweep.tools(point.choice) if row.exemption), key=lambda row: -row.spares)
    # Each is known to let the requests fit, but two together may not.
    taken = rows[:1] if point.failed < sweep.off.failed else rows
    new = [row.exemption for row in taken if row.exemption and row.exemption not in point.choice.exemptions]
    return point.choice._replace(exemptions=tuple(sorted((*point.choice.exemptions, *new)))) if new else None


def _results(entries: Sequence[SessionEntry]) -> Counter[str]:
    """How many results each tool gave. The replies count as the tool ""."""
    by_session = (entry.summary.totals for entry in entries)
    return sum((Counter({**totals.tool_use, "": totals.assistant_messages}) for totals in by_session), Counter())


def _stopped(entries: Sequence[SessionEntry]) -> int:
    """How many sessions ended for lack of room."""
    outcomes = filter(None, (entry.summary.last_outcome for entry in entries))
    return sum(outcome.kind == "max-tokens" or outcome.code == OVERFLOW_CODE for outcome in outcomes)
