"""What a sweep found."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Ints
from dsh_engine.index.session import SessionEntry
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.grid import OFF, Candidate
from dsh_engine.tuning.totals import COST_UNITS_PER_DOLLAR, SessionTotals, ToolTotal, Total

Figure = Callable[["Point"], float]


class Point(NamedTuple):
    """One choice over all swept sessions. The figures are those of `Total`, in its order."""

    choice: Candidate
    resent: int
    cost: int
    unpriced: int
    requests: int
    failed: int
    capped: int
    wrong_window: int
    cramped: int
    replies: int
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


class SummedTotals:
    """The figures of some choices, over sessions. `by_session` has those with a request, by key."""

    def __init__(self, choices: Sequence[Candidate]) -> None:
        self.places = {choice: place for place, choice in enumerate(choices)}
        self.by_session: dict[str, tuple[SessionEntry, Ints]] = {}
        self.by_tool: dict[str, Ints] = {}
        self._totals = np.zeros((len(choices), len(Total)), np.int64)

    def add(self, entry: SessionEntry, figures: SessionTotals) -> None:
        for place, tool in enumerate(figures.tools):
            self.by_tool[tool] = self.by_tool.get(tool, 0) + figures.by_tool[:, place]
        if figures.totals[0, Total.REQUESTS]:
            self.by_session[entry.key] = entry, figures.totals
            self._totals += figures.totals

    def point(self, choice: Candidate) -> Point:
        return Point(choice, *self._totals[self.places[choice]].tolist())


class Sweep:
    """`settings` are the ones that the choices vary, and `previewed` is their own point.

    Savings are against `plain`, which has no live mode either. `running` is what the profile runs, if that is known.
    `stopped` counts the sessions that ended for lack of room.
    """

    def __init__(
        self,
        settings: Settings,
        prices: Prices,
        tried: Sequence[SummedTotals],
        previewed: Point,
        plain: Point,
        running: Point | None,
        results: Mapping[str, int],
        stopped: int,
    ) -> None:
        self.settings, self.prices, self.sessions, self.stopped = settings, prices, len(tried[0].by_session), stopped
        self.previewed, self.plain, self.running = previewed, plain, running
        self._sums_of = {choice: sums for sums in tried for choice in sums.places}
        self._results = results
        self.points = list(map(self.point, self._sums_of))
        self.off = self.point(OFF)
        # Where most tokens have no price, money would say little.
        self.is_in_money = plain.cost > 0 and 2 * plain.unpriced < plain.resent

    def point(self, choice: Candidate) -> Point:
        return self._sums_of[choice].point(choice)

    def in_each_session(self, choice: Candidate) -> dict[str, Point]:
        sums = self._sums_of[choice]
        return {key: Point(choice, *rows[sums.places[choice]].tolist()) for key, (_, rows) in sums.by_session.items()}

    def worst_session(self, point: Point, figure: str) -> SessionEntry:
        """The one with the most of a figure, which is named as a `Point`'s attribute."""
        points = self.in_each_session(point.choice)
        worst = max(points, key=lambda key: (getattr(points[key], figure), key))
        return self._sums_of[point.choice].by_session[worst][0]

    def holds(self, settings: Settings) -> bool:
        """Whether these settings are one of the points."""
        choice = Candidate.of(settings)
        return choice in self._sums_of and choice.applied_to(self.settings) == choice.applied_to(settings)

    def spent(self, point: Point) -> float:
        """What is to be saved: money in the user's currency, or else tokens."""
        return self.prices.shown_amount(point.dollars) if self.is_in_money else point.resent

    def cost_text(self, point: Point) -> str:
        return self.prices.money(point.dollars, point.unpriced)

    def saving(self, point: Point) -> float:
        """As a share; negative where the point spends more."""
        return 1 - self.spent(point) / whole if (whole := self.spent(self.plain)) else 0.0

    def frontier(self, harm: Figure, spent: Figure = attrgetter("resent")) -> list[Point]:
        """The points that no other beats on both figures, the least spent first."""
        frontier: list[Point] = []
        for point in sorted(self.points, key=lambda point: (spent(point), harm(point))):
            if not frontier or harm(point) < harm(frontier[-1]):
                frontier.append(point)
        return frontier

    def tools(self, choice: Candidate) -> list[ToolRow]:
        """The tool that costs most without any cut comes first."""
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
