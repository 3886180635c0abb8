"""What a sweep found."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Ints
from dsh_engine.index.session import SessionEntry
from dsh_engine.messages import Message, say
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.sentences import duration
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.exemptions import NEVER_COMPRESSED, NEVER_CUT, Exemption
from dsh_engine.tuning.grid import OFF, Candidate
from dsh_engine.tuning.totals import COST_UNITS_PER_DOLLAR, ToolTotal, Total, TotalsByChoice

Figure = Callable[["Point"], float]
# Shorter waits for a reply bother nobody, and say little about how fast the model reads.
_TELLING_WAIT_MS = 1000
_TELLING_SAVING = 0.01


class Measure(StrEnum):
    """What is to be saved."""

    BILL = "bill"
    WAITING = "waiting"
    TOKENS = "tokens"


class Point(NamedTuple):
    """One choice over all swept sessions. The figures are those of `Total`, in its order."""

    choice: Candidate
    resent: int
    cost: int
    unpriced: int
    wait_ms: int
    timed: int
    requests: int
    failed: int
    capped: int
    wrong_window: int
    cramped: int
    replies: int
    unfoldable: int
    deliveries: int
    starved: int
    recorded_resent: int
    recorded_cost: int
    recorded_wait_ms: int
    missed: int
    used_later: int
    error_lines: int
    pinned: int

    @property
    def losses(self) -> int:
        return self.used_later + self.error_lines + self.pinned

    @property
    def dollars(self) -> float:
        return self.cost / COST_UNITS_PER_DOLLAR

    @property
    def as_recorded(self) -> "Point":
        """The point with the tokens, cost and waiting of the sessions as they ran."""
        return self._replace(resent=self.recorded_resent, cost=self.recorded_cost, wait_ms=self.recorded_wait_ms)

    @property
    def out_of_room(self) -> int:
        return self.failed - self.capped

    @property
    def risk(self) -> float:
        """The share of replies that would miss something."""
        return min(self.missed / max(self.replies, 1), 1)


class ToolRow(NamedTuple):
    """One tool's results under one choice; the tool "" stands for the model's own replies.

    `exclude_spares` and `skip_spares` are the losses that an entry in `exclude` or `toolSkip` would prevent. They are
    0 unless that entry would make no further request fail, and are not tried with folding.
    """

    tool: str
    results: int
    uncut: int
    resent: int
    losses: int
    exclude_spares: int
    skip_spares: int

    @property
    def spares(self) -> int:
        return max(self.exclude_spares, self.skip_spares)

    @property
    def exemption(self) -> Exemption | None:
        """The exemption that spares the most losses, if any. Each was tried alone, so only one is suggested."""
        setting = NEVER_CUT if self.exclude_spares >= self.skip_spares else NEVER_COMPRESSED
        return Exemption(setting, self.tool) if self.spares else None

    @property
    def suggestion(self) -> Message | None:
        if self.exemption is None:
            return None
        if self.exemption.setting == NEVER_CUT:
            return say("Never cut it: {count:,} fewer lost", count=self.spares)
        return say("Never compress it: {count:,} fewer lost", count=self.spares)


class SummedTotals:
    """The figures of some choices, over sessions. `by_session` has those with a request, by key."""

    def __init__(self, choices: Sequence[Candidate]) -> None:
        self.places = {choice: place for place, choice in enumerate(choices)}
        self.by_session: dict[str, tuple[SessionEntry, Ints]] = {}
        self.by_tool: dict[str, Ints] = {}
        self._totals = np.zeros((len(choices), len(Total)), np.int64)

    def add(self, entry: SessionEntry, figures: TotalsByChoice) -> None:
        for place, tool in enumerate(figures.tools):
            self.by_tool[tool] = self.by_tool.get(tool, 0) + figures.by_tool[:, place]
        if figures.totals[0, Total.REQUESTS]:
            self.by_session[entry.key] = entry, figures.totals
            self._totals += figures.totals

    def point(self, choice: Candidate) -> Point:
        return Point(choice, *self._totals[self.places[choice]].tolist())

    def in_each_session(self, choice: Candidate) -> dict[str, Point]:
        return {key: Point(choice, *rows[self.places[choice]].tolist()) for key, (_, rows) in self.by_session.items()}


class Sweep:
    """The points that were tried on some sessions, and what each of them saves.

    `settings` are the ones that the choices vary, and `previewed` is their own point.
    Savings are against `plain`, which has no live mode either. `running` is what the profile runs, if that is known.
    `stopped` counts the sessions that ended for lack of room.
    """

    def __init__(
        self,
        settings: Settings,
        prices: Prices,
        first: SummedTotals,
        plain: SummedTotals,
        running: Point | None,
        results: Mapping[str, int],
        stopped: int,
    ) -> None:
        self.settings, self.prices, self.sessions, self.stopped = settings, prices, len(first.by_session), stopped
        self.plain, self.running = plain.point(OFF), running
        routes = (entry.summary.route for entry, _ in first.by_session.values())
        self.models = {(route.provider, route.model) for route in routes}
        self._plain_sums, self._results = plain, results
        self._sums_of: dict[Candidate, SummedTotals] = {}
        self.points: list[Point] = []
        self.add(first)
        self.off = self.point(OFF)
        self.measure = _measure_of(self.plain)

    def add(self, tried: SummedTotals) -> None:
        new = [choice for choice in tried.places if choice not in self._sums_of]
        self._sums_of |= dict.fromkeys(new, tried)
        self.points += map(tried.point, new)

    @property
    def previewed(self) -> Point:
        return self.point(Candidate.of(self.settings))

    @property
    def is_in_money(self) -> bool:
        return self.measure is Measure.BILL

    @property
    def has_saved_already(self) -> bool:
        """Whether the sessions ran with savings of their own, and so sent clearly less than `plain`."""
        return self.plain.recorded_resent < (1 - _TELLING_SAVING) * self.plain.resent

    def point(self, choice: Candidate) -> Point:
        return self._sums_of[choice].point(choice)

    def point_of(self, settings: Settings) -> Point | None:
        """The point that these settings are, if they were tried."""
        own = Candidate.of(settings)
        alike = (point for point in self.points if point.choice._replace(exemptions=()) == own)
        same = (point for point in alike if point.choice.applied_to(self.settings) == own.applied_to(settings))
        return next(same, None)

    def in_each_session(self, choice: Candidate) -> dict[str, Point]:
        return self._sums_of[choice].in_each_session(choice)

    def plain_in_each_session(self) -> dict[str, Point]:
        """What each session's saving is measured against."""
        return self._plain_sums.in_each_session(OFF)

    def worst_session(self, point: Point, figure: str) -> SessionEntry:
        """The session with the most of a figure, which is named as a `Point`'s attribute."""
        points = self.in_each_session(point.choice)
        worst = max(points, key=lambda key: (getattr(points[key], figure), key))
        return self._sums_of[point.choice].by_session[worst][0]

    def spent(self, point: Point) -> float:
        """What is to be saved: money in the user's currency, ms of waiting, or tokens."""
        if self.measure is Measure.BILL:
            return self.prices.shown_amount(point.dollars)
        return point.wait_ms if self.measure is Measure.WAITING else point.resent

    @property
    def cost_name(self) -> Message | None:
        """The title of a column of `cost_text`. None where only tokens are known."""
        return {Measure.BILL: say("Cost"), Measure.WAITING: say("Waiting")}.get(self.measure)

    def cost_text(self, point: Point) -> Message | str:
        if self.measure is Measure.WAITING:
            return duration(point.wait_ms / 1000)
        return self.prices.money(point.dollars, point.unpriced)

    def saving(self, point: Point) -> float:
        """The share that a point saves against `plain`. It is negative where the point spends more."""
        whole = self.spent(self.plain)
        return 1 - self.spent(point) / whole if whole else 0.0

    def frontier(self, harm: Figure, spent: Figure = attrgetter("resent")) -> list[Point]:
        """The points that no other beats on both figures, the least spent first."""
        frontier: list[Point] = []
        for point in sorted(self.points, key=lambda point: (spent(point), harm(point))):
            if not frontier or harm(point) < harm(frontier[-1]):
                frontier.append(point)
        return frontier

    def tools(self, choice: Candidate) -> list[ToolRow]:
        """A row for each tool under a choice. The tool that costs most without any cut comes first."""
        rows, sums, off = [], self._sums_of[choice], self._sums_of[OFF]
        for tool, table in sums.by_tool.items():
            own = table[sums.places[choice]].tolist()
            spares = (
                max(-own[losses], 0) if own[failed] <= 0 else 0
                for losses, failed in (
                    (ToolTotal.LOSSES_IF_EXCLUDED, ToolTotal.FAILED_IF_EXCLUDED),
                    (ToolTotal.LOSSES_IF_SKIPPED, ToolTotal.FAILED_IF_SKIPPED),
                )
            )
            uncut, results = int(off.by_tool[tool][off.places[OFF], ToolTotal.RESENT]), self._results.get(tool, 0)
            if uncut or results:
                rows.append(ToolRow(tool, results, uncut, own[ToolTotal.RESENT], own[ToolTotal.LOSSES], *spares))
        return sorted(rows, key=lambda row: (-row.uncut, row.tool))


def _measure_of(plain: Point) -> Measure:
    """Money or time, whichever is known for most of the tokens."""
    if plain.cost > 0 and 2 * plain.unpriced < plain.resent:
        return Measure.BILL
    if 2 * plain.timed > plain.resent and plain.wait_ms >= _TELLING_WAIT_MS * plain.requests:
        return Measure.WAITING
    return Measure.TOKENS
