"""The spend of a home, or of a part of it, by day, project, model and session."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from dsh_engine.index.session import SessionEntry, is_in_project
from dsh_engine.index.store import Index
from dsh_engine.logs.model import Route
from dsh_engine.prices.prices import Prices
from dsh_engine.usage.periods import Period
from dsh_engine.usage.spend import Charge, SessionLabel, Spend, counted_labels, lineage, read_charges, spend_by


class Grouping(StrEnum):
    """What a ledger can be summed by."""

    DAY = "day"
    PROJECT = "project"
    MODEL = "model"
    SESSION = "session"


class UsageFilter(NamedTuple):
    """Which sessions and requests count.

    What is None is not limited. Days are local, and both count. `project` is a folder's path or name.
    """

    since: date | None = None
    until: date | None = None
    project: str | None = None
    model: str | None = None
    sessions: frozenset[str] | None = None

    def takes_session(self, session: SessionLabel) -> bool:
        if self.sessions is not None and session.id not in self.sessions:
            return False
        return is_in_project(session.cwd, self.project)

    def takes_request(self, route: Route, time: int) -> bool:
        return self.takes_time(time) and self.model in (None, route.model)

    def takes_time(self, time: int) -> bool:
        if self.since is None and self.until is None:
            return True
        return (self.since or date.min) <= day_of(time) <= (self.until or date.max)


class Family(NamedTuple):
    """A session with its `subagents`, theirs included."""

    session: SessionLabel
    subagents: int
    spend: Spend


@dataclass(frozen=True)
class Ledger:
    """The charges of a home, or of a part of it, and their sums.

    `sessions` has every session of the home, by log; `charges` only what the filter takes.
    """

    prices: Prices
    sessions: dict[int, SessionLabel]
    charges: list[Charge]
    filter: UsageFilter = UsageFilter()  # noqa: RUF009 (it cannot change)
    narrowed_from: "Ledger | None" = field(default=None, repr=False, compare=False)

    @classmethod
    def read(cls, index: Index, prices: Prices) -> "Ledger":
        charges = read_charges(index, prices)
        sessions = counted_labels(index)
        return cls(prices, sessions, [charge for charge in charges if charge.log in sessions])

    def narrowed(self, wanted: UsageFilter) -> "Ledger":
        if wanted == self.filter:
            return self
        logs = {log for log, session in self.sessions.items() if wanted.takes_session(session)}
        charges = [
            charge for charge in self.charges if charge.log in logs and wanted.takes_request(charge.route, charge.time)
        ]
        return Ledger(self.prices, self.sessions, charges, wanted, self.whole)

    @property
    def whole(self) -> "Ledger":
        """The ledger of the whole home."""
        return self.narrowed_from or self

    @cached_property
    def before(self) -> "Ledger | None":
        """The same project and model in the period before, if this ledger is of a period."""
        today = date.today()
        period = self.filter.since and Period(self.filter.since, self.filter.until or today).before(today)
        return self.whole.narrowed(self.filter._replace(since=period.first, until=period.last)) if period else None

    def among(self, entries: Iterable[SessionEntry]) -> list[SessionEntry]:
        """Keep the `entries` that have a request in this ledger."""
        logs = {charge.log for charge in self.charges}
        return [entry for entry in entries if entry.log in logs]

    @cached_property
    def total(self) -> Spend:
        return spend_by(self.charges, lambda _: None).get(None, Spend())

    @cached_property
    def by_route(self) -> dict[Route, Spend]:
        return spend_by(self.charges, lambda charge: charge.route)

    @cached_property
    def session_count(self) -> int:
        return len({charge.log for charge in self.charges})

    @property
    def is_mostly_priced(self) -> bool:
        """Whether there is a bill, and most paid tokens are in it. If not, tokens say more than money."""
        return bool(self.total.cost) and self.total.unpriced < self.total.paid_tokens

    def weight(self, spend: Spend) -> tuple[float, int]:
        """A sort key for spends: by cost where there is a bill, and then by tokens."""
        return (spend.cost or 0) if self.is_mostly_priced else 0, spend.tokens

    def by(self, grouping: Grouping) -> dict[str, Spend]:
        """Sum the spend by day, project, model or session.

        Days come in their order, as YYYY-MM-DD; the others with the costliest first. A project's key is its path.
        """
        if grouping is Grouping.DAY:
            return {day.isoformat(): spend for day, spend in self.by_day.items()}
        if grouping is Grouping.MODEL:
            sums = spend_by(self.charges, lambda charge: charge.route.model)
        elif grouping is Grouping.PROJECT:
            sums = spend_by(self.charges, lambda charge: self.sessions[charge.log].cwd)
        else:
            sums = spend_by(self.charges, lambda charge: self.sessions[charge.log].id)
        return dict(sorted(sorted(sums.items()), key=lambda pair: self.weight(pair[1]), reverse=True))

    @cached_property
    def by_day(self) -> dict[date, Spend]:
        return dict(sorted(spend_by(self.charges, lambda charge: day_of(charge.time)).items()))

    @cached_property
    def families(self) -> list[Family]:
        """Each session together with its subagents, the costliest first."""
        log_of = {session.id: log for log, session in self.sessions.items()}
        starters = {log: log_of[session.starter] for log, session in self.sessions.items() if session.starter in log_of}
        heads = {log: lineage(log, starters)[-1] for log in {charge.log for charge in self.charges}}
        subagents = Counter(head for log, head in heads.items() if log != head)
        sums = spend_by(self.charges, lambda charge: heads[charge.log])
        families = [Family(self.sessions[head], subagents[head], spend) for head, spend in sums.items()]
        return sorted(families, key=lambda family: (self.weight(family.spend), family.session.id), reverse=True)


def day_of(time: int) -> date:
    return date.fromtimestamp(time / 1000)
