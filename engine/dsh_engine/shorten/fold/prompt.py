"""The prompt as folding keeps track of it: its entries in order, their size, and the names that they show."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from dsh_engine.shorten.fold.contents import Content
from dsh_engine.shorten.fold.entries import Entry
from dsh_engine.shorten.fold.room import load


class Prompt:
    """`tokens` is the estimator's count, and `client_tokens` that of the client which limits the reply."""

    def __init__(self, units_per_token: float) -> None:
        self.entries: list[Entry] = []
        self.tokens = self.client_tokens = 0
        self._units_per_token = units_per_token
        self._names: Counter[str] = Counter()

    def shows(self, name: str) -> bool:
        return self._names.get(name, 0) > 0

    def load(self, added: Iterable[Content], without: Iterable[Entry] = ()) -> int:
        signed = [*((1, one) for one in added), *((-1, one) for entry in without for one in entry.contents.values())]
        return load(
            self.tokens + sum(sign * content.tokens for sign, content in signed),
            self.client_tokens + sum(sign * self._client_count(content) for sign, content in signed),
        )

    def runs(self, chosen: Sequence[Entry]) -> list[list[Entry]]:
        """The chosen entries in order, grouped where they are neighbours."""
        if not chosen:
            return []
        wanted, start = set(chosen), self.between(first := min(entry.order for entry in chosen), first).start
        return [list(run) for is_wanted, run in groupby(self.entries[start:], wanted.__contains__) if is_wanted]

    def between(self, first_order: int, last_order: int) -> slice:
        """The entries that reach into these orders."""
        start = bisect_left(self.entries, first_order, key=lambda entry: entry.last_order)
        return slice(start, bisect_right(self.entries, last_order, key=lambda entry: entry.order))

    def take_out(self, places: slice) -> list[Entry]:
        """The first half of a change, which `put_in` completes. In between, the names that remain can be asked for."""
        old = self.entries[places]
        for entry in old:
            self._count(entry.contents.values(), -1)
        return old

    def put_in(self, places: slice, new: Sequence[Entry]) -> None:
        self.entries[places] = new
        for entry in new:
            entry.tokens = sum(content.tokens for content in entry.contents.values())
            self._count(entry.contents.values(), 1)
        before = self.entries[places.start - 1] if places.start else None
        tokens = before.tokens_before + before.tokens if before else 0
        for entry in self.entries[places.start :]:
            entry.tokens_before, tokens = tokens, tokens + entry.tokens

    def extend_last(self, order: int, content: Content) -> None:
        last = self.entries[-1]
        last.contents[order], last.last_order = content, order
        last.tokens += content.tokens
        self._count([content], 1)

    def _count(self, contents: Iterable[Content], sign: int) -> None:
        for content in contents:
            self.tokens += sign * content.tokens
            self.client_tokens += sign * self._client_count(content)
            (self._names.update if sign > 0 else self._names.subtract)(content.names)

    def _client_count(self, content: Content) -> int:
        return math.ceil(content.units / self._units_per_token)
