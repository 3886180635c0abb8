"""The sizes of all of a session's messages, in whichever forms the plan gives them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dsh_engine.cache import SharedCache
from dsh_engine.history.arrays import Ints, flags, ints
from dsh_engine.history.requests import History
from dsh_engine.settings.sections import SqueezeSettings
from dsh_engine.shorten.form_cache import FormCache, Size, compression_key
from dsh_engine.shorten.forms import WHOLE, Form
from dsh_engine.text.counter_choices import CounterChoices

_CACHED_TABLES = 16
_LEAST_WEIGHT = 10_000


class Sizes(NamedTuple):
    """The size of each of a history's messages, with one array for each field of `Size`."""

    estimate: Ints
    tokens: Ints
    reasoning: Ints
    units: Ints


class MeasuredHistory:
    """A history with the recorded size of each message. `group_of` groups those that take the same form."""

    def __init__(
        self, history: History, group_of: Ints, forms: FormCache, choices: CounterChoices, check: Callable[[], None]
    ) -> None:
        self.history, self.group_of, self.forms = history, group_of, forms
        self.counters = [choices.for_model(history.message_model(message)) for message in history.messages]
        self._uncut = SharedCache[Ints](_CACHED_TABLES)
        rows = []
        for message, counter in zip(history.messages, self.counters, strict=True):
            check()
            rows.append(forms.size(history.session, message.event, WHOLE, counter))
        self.sizes = Sizes(*np.array(rows, np.int64).reshape(-1, len(Size._fields)).T)

    @property
    def weight(self) -> int:
        """How much room it takes in a cache."""
        return max(len(self.history.session.events), _LEAST_WEIGHT)

    def sizes_in(self, forms: list[Form], check: Callable[[], None]) -> Sizes:
        """The size of each message in the form that `forms` gives for its group."""
        table = self._uncut_table([form.squeeze for form in forms], check).copy()
        budgets = ints(form.budget or 0 for form in forms)[self.group_of]
        over = np.flatnonzero((budgets > 0) & (Sizes(*table).estimate > budgets))
        self._measure(table, over, forms, check)
        return Sizes(*table)

    def _uncut_table(self, squeezes: list[SqueezeSettings | None], check: Callable[[], None]) -> Ints:
        def compute() -> Ints:
            table, is_item = np.array(self.sizes), flags(one.origin.number_in_log for one in self.history.messages)
            self._measure(table, np.flatnonzero(is_item), list(map(Form, squeezes)), check)
            return table

        return self._uncut.get(tuple(map(compression_key, squeezes)), compute)

    def _measure(self, table: Ints, places: Ints, forms: list[Form], check: Callable[[], None]) -> None:
        """Write the sizes of the messages at `places` into `table`."""
        history = self.history
        for place in places.tolist():
            check()
            origin, form = history.messages[place].origin, forms[self.group_of[place]]
            table[:, place] = self.forms.size(history.session, origin, form, self.counters[place])
