"""Spend over time, in as many columns as a chart can show."""

from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from dsh_engine.messages import say
from dsh_engine.usage.ledger import Ledger, day_of
from dsh_engine.usage.spend import Spend, spend_by

_MOST_COLUMNS = 92
_DAY = timedelta(days=1)


class TimeUnit(Enum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    YEAR = auto()

    def start_of(self, day: date) -> date:
        if self is TimeUnit.WEEK:
            return day - timedelta(day.weekday())
        if self is TimeUnit.DAY:
            return day
        return day.replace(day=1) if self is TimeUnit.MONTH else day.replace(month=1, day=1)


TIME_TITLES = {
    TimeUnit.DAY: say("By day"),
    TimeUnit.WEEK: say("By week"),
    TimeUnit.MONTH: say("By month"),
    TimeUnit.YEAR: say("By year"),
}
_LONGEST_DAYS = {TimeUnit.DAY: 1, TimeUnit.WEEK: 7, TimeUnit.MONTH: 31, TimeUnit.YEAR: 366}


class Stretch(NamedTuple):
    first: date
    last: date
    spend: Spend


def stretches(ledger: Ledger) -> tuple[TimeUnit, list[Stretch]]:
    """From the first day with requests to the last, the idle ones between included."""
    if not ledger.by_day:
        return TimeUnit.DAY, []
    first, last = min(ledger.by_day), max(ledger.by_day)
    fitting = (unit for unit, days in _LONGEST_DAYS.items() if (last - first).days < _MOST_COLUMNS * days)
    unit = next(fitting, TimeUnit.YEAR)
    sums = (
        ledger.by_day if unit is TimeUnit.DAY else spend_by(ledger.charges, lambda one: unit.start_of(day_of(one.time)))
    )
    start, found = unit.start_of(first), []
    while start <= last:
        following = unit.start_of(start + _LONGEST_DAYS[unit] * _DAY)
        found.append(Stretch(max(start, first), min(following - _DAY, last), sums.get(start, Spend())))
        start = following
    return unit, found
