"""What a sweep found."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dsh_engine.history.arrays import Ints
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.grid import OFF, Candidate
from dsh_engine.tuning.totals import ToolTotal, Total


class Point(NamedTuple):
    """One choice over all swept sessions. The figures are those of `Total`, in its order."""

    choice: Candidate
    resent: int
    requests: int
    failed: int
    cramped: int
    used_later: int
    error_lines: int
    pinned: int

    @property
    def losses(self) -> int:
        return self.used_later + self.error_lines + self.pinned


class ToolRow(NamedTuple):
    """One tool's results under one choice; the tool "" stands for the model's own replies.

    `exclude_spares` and `skip_spares` are the losses that an entry in `exclude` or `toolSkip` would prevent. They are
    0 unless that entry would make no further request fail.
    """

    tool: str
    results: int
    uncut: int
    resent: int
    losses: int
    exclude_spares: int
    skip_spares: int


class Sweep:
    """`settings` are the ones that the choices vary. `by_session` has the totals of those with a request, by key.

    `stopped` counts the sessions that ended for lack of room.
    """

    def __init__(
        self,
        settings: Settings,
        by_session: Mapping[str, Ints],
        choices: Sequence[Candidate],
        by_tool: Mapping[str, Ints],
        results: Mapping[str, int],
        stopped: int,
    ) -> None:
        self.settings, self.sessions, self._by_session = settings, len(by_session), by_session
        self.stopped = stopped
        totals = sum(by_session.values(), np.zeros((len(choices), len(Total)), np.int64))
        self.points = [Point(choice, *row) for choice, row in zip(choices, totals.tolist(), strict=True)]
        self._places = {choice: place for place, choice in enumerate(choices)}
        self._by_tool, self._results = by_tool, results

    def point(self, choice: Candidate) -> Point:
        return self.points[self._places[choice]]

    def in_each_session(self, choice: Candidate) -> dict[str, Point]:
        return {key: Point(choice, *rows[self._places[choice]].tolist()) for key, rows in self._by_session.items()}

    def holds(self, settings: Settings) -> bool:
        """Whether these settings are one of the points."""
        choice = Candidate.of(settings)
        return choice in self._places and choice.applied_to(self.settings) == choice.applied_to(settings)

    @property
    def current(self) -> Point:
        return self.point(Candidate.of(self.settings))

    @property
    def off(self) -> Point:
        return self.point(OFF)

    def frontier(self, cost: Callable[[Point], int]) -> list[Point]:
        """The points that no other beats on both tokens resent and `cost`, the fewest tokens first."""
        frontier: list[Point] = []
        for point in sorted(self.points, key=lambda point: (point.resent, cost(point))):
            if not frontier or cost(point) < cost(frontier[-1]):
                frontier.append(point)
        return frontier

    def staircase(self, cost: Callable[[Point], int]) -> list[tuple[int, int]]:
        """The corners of the frontier's line: the least `cost` for each number of tokens."""
        first, *others = self.frontier(cost)
        corners = [(first.resent, cost(first))]
        for point in others:
            corners += ((point.resent, corners[-1][1]), (point.resent, cost(point)))
        return [*corners, (max(point.resent for point in self.points), corners[-1][1])]

    def tools(self, choice: Candidate) -> list[ToolRow]:
        """The tool that costs most without any cut comes first."""
        rows = []
        for tool, table in self._by_tool.items():
            own = table[self._places[choice]].tolist()
            spares = (
                max(-own[losses], 0) if own[failed] <= 0 else 0
                for losses, failed in (
                    (ToolTotal.LOSSES_IF_EXCLUDED, ToolTotal.FAILED_IF_EXCLUDED),
                    (ToolTotal.LOSSES_IF_SKIPPED, ToolTotal.FAILED_IF_SKIPPED),
                )
            )
            uncut, results = int(table[self._places[OFF], ToolTotal.RESENT]), self._results.get(tool, 0)
            if uncut or results:
                rows.append(ToolRow(tool, results, uncut, own[ToolTotal.RESENT], own[ToolTotal.LOSSES], *spares))
        return sorted(rows, key=lambda row: (-row.uncut, row.tool))
