"""Telling the lines that stand out from those that only repeat a pattern, in any language.

A line's *shape* is the line with its numbers blanked. Shapes with the same punctuation and the
same number of words form a *family*, in which each word has a column. A line is routine when its
family is large and none of its words or numbers is unusual for its column.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from operator import sub

from dsh_engine.shorten.squeeze.alarms import is_alarm, those_that_may_alarm
from dsh_engine.shorten.squeeze.columns import (
    LIMITS,
    MINORITY_SHARE,
    MOST_RARE_SHARE,
    Column,
    judge_column,
    odd_figures,
)
from dsh_engine.shorten.squeeze.outliers import mismatches

# One match for a whole time, version, address, hash or UUID.
_NUMBER = re.compile(
    r"([0-9a-f](?:(?<![0-9A-Za-z].)[0-9a-f]{6,}+(?:-[0-9a-f]{4,}+)*+(?![A-Za-z])"
    r"|(?<=0)x[0-9a-fA-F]++|(?<=[0-9])[0-9]*+(?:[.:T-][0-9]++)*+))"
)
_PADDING = re.compile(r"  +")
_LEADER = re.compile(r"\.\.\.\.+")
_WORD = re.compile(r"([\w./\\@+~%-]+)")

# Longer lines are documents in themselves.
_LONGEST_LINE = 2000
_FEWEST_NUMBERS = 10
_REGULAR_SHARE = 0.8


class Survey:
    """The shapes of some lines or records, none of which holds a line feed. Names in `command` stand out."""

    def __init__(self, units: Sequence[str], level: int, command: str = "") -> None:
        self._asked = set(_WORD.findall(command[:_LONGEST_LINE]))
        self._units = units
        self._limits = LIMITS[level]
        pieces = _NUMBER.split("\n".join([unit if len(unit) <= _LONGEST_LINE else "" for unit in units]))
        self._numbers = pieces[1::2]
        shapes = _LEADER.sub("...", _PADDING.sub(" ", "0".join(pieces[::2]))).split("\n")
        self._first_number = [0, *accumulate([shape.count("0") for shape in shapes])]
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, shape in enumerate(shapes[: len(units)]):
            self._rows[shape].append(row)
        self._rows.pop("", None)
        self._words: dict[str, list[str]] = {}
        self._families: dict[str, list[str]] = defaultdict(list)
        for shape in self._rows:
            parts = _WORD.split(shape)
            self._words[shape] = parts[1::2]
            self._families["w".join(parts[::2]).replace(" ", "")].append(shape)

    def alarms(self) -> list[int]:
        words = those_that_may_alarm(set().union(*self._words.values()))
        shapes = [shape for shape, own in self._words.items() if not words.isdisjoint(own)]
        shapes += (shape for signs in those_that_may_alarm(self._families) for shape in self._families[signs])
        return sorted(row for shape in set(shapes) for row in self._rows[shape] if is_alarm(self._units[row]))

    def record_starts(self) -> list[int]:
        """Where the output goes round a cycle of lines, the rows at which each turn starts."""
        for family in self._families.values():
            rows = sorted(chain.from_iterable(self._rows[shape] for shape in family))
            if len(rows) >= self._limits.smallest_family:
                [(step, count)] = Counter(map(sub, rows[1:], rows)).most_common(1)
                return rows if step > 1 and count >= _REGULAR_SHARE * len(rows) else []
        return []

    def routine(self, *, fold_names: bool) -> dict[int, str]:
        """The rows that may be hidden, each with the minority value that it holds, or an empty text.

        Without `fold_names`, a row that names something of its own stays.
        """
        limits = self._limits
        sizes = [sum(len(self._rows[shape]) for shape in family) for family in self._families.values()]
        minority = min(limits.largest_kept_minority, max(sizes, default=0) * MINORITY_SHARE)
        routine: dict[int, str] = {}
        for family, size in zip(self._families.values(), sizes, strict=True):
            if size >= limits.smallest_family and size > minority:
                routine.update(self._routine_in(family, size, fold_names))
                for row in self._odd_numbers_in(family):
                    routine.pop(row, None)
        return routine

    def _routine_in(self, family: list[str], size: int, fold_names: bool) -> dict[int, str]:
        varying, has_wording = self._columns(family, size)
        # Names with no wording around them are a list, and a list is what was asked for.
        fold_names &= has_wording or size > self._limits.longest_list
        staying = {member for words, column in varying for member in _holding(words, column.rare)}
        if names := [words for words, column in varying if column.holds_names]:
            own = self._messages(names) if fold_names else range(len(family))
            staying.update(member for member in own if len(self._rows[family[member]]) < self._limits.smallest_family)
        members = [member for member in range(len(family)) if member not in staying]
        tags = {
            member: words[member] for words, column in reversed(varying) for member in _holding(words, column.minor)
        }
        routine = {row: tags.get(member, "") for member in members for row in self._rows[family[member]]}
        firsts = {0}
        for words in (words for words, column in varying if not column.holds_names):
            firsts.update({words[member]: member for member in reversed(members)}.values())
        for member in firsts:
            routine.pop(self._rows[family[member]][0], None)
        return routine

    def _columns(self, family: list[str], size: int) -> tuple[list[tuple[Sequence[str], Column]], bool]:
        """The columns that vary, with each shape's word, and whether any column holds words that the lines share."""
        varying: list[tuple[Sequence[str], Column]] = []
        repeated = [(member, more) for member, shape in enumerate(family) if (more := len(self._rows[shape]) - 1)]
        has_wording = False
        for words in zip(*map(self._words.__getitem__, family), strict=True):
            if words.count(words[0]) == len(words):
                has_wording |= _is_wording(words[0])
                continue
            counts = Counter(words)
            for member, copies in repeated:
                counts[words[member]] += copies
            column = self._judge_words(counts, size)
            has_wording |= not column.holds_names and _is_wording(counts.most_common(1)[0][0])
            varying.append((words, column))
        return varying, has_wording

    @cached_property
    def _uses(self) -> Counter[str]:
        """How many shapes each word is in."""
        return Counter(chain.from_iterable(map(set, self._words.values())))

    def _messages(self, names: list[Sequence[str]]) -> set[int]:
        """Two plain words of its own make a line a message. Chinese and Japanese put a whole message in one."""
        words = set().union(*names)
        whole = {word for word in words if not word.isascii() and len(word) > 2 and max(word) >= "\u2e80"}
        messages = {member for column in names for member in _holding(column, whole)}
        if len(names) > 1 and (own := {word for word in words if word.rstrip(".").isalpha() and self._uses[word] <= 2}):
            lines = enumerate(zip(*names, strict=True))
            messages.update(member for member, line in lines if len(own.intersection(line)) > 1)
        return messages

    def _judge_words(self, counts: Counter[str], size: int) -> Column:
        """Among names, one stands out if no other line has it, if the command has it, or by its type of file."""
        column = judge_column(counts, size, self._limits)
        if not column.holds_names:
            return column
        suffixes = {name: tail if dot else "" for name in counts for _, dot, tail in [name.rpartition(".")]}
        types = Counter(suffixes.values())
        is_typed = len(types) <= 1 + len(counts) // 10
        rare = {name for name in column.rare if self._uses[name] <= 2}
        rare |= {name for name in counts if name.lower() in self._asked or (is_typed and types[suffixes[name]] == 1)}
        return column._replace(rare=rare if len(rare) <= MOST_RARE_SHARE * len(counts) else rare & column.rare)

    def _odd_numbers_in(self, family: list[str]) -> Iterator[int]:
        """A frequent shape is compared with itself; the others with all that hold as many numbers."""
        pools: dict[str | int, list[int]] = defaultdict(list)
        for shape in family:
            rows = self._rows[shape]
            pools[shape if len(rows) >= 2 * _FEWEST_NUMBERS else shape.count("0")] += rows
        first = self._first_number
        for rows in pools.values():
            if len(rows) >= _FEWEST_NUMBERS:
                columns = list(zip(*[self._numbers[first[row] : first[row + 1]] for row in rows], strict=True))
                odd = [odd_figures(values, self._limits) for values in columns]
                odd += (mismatches(*pair, self._limits.largest_kept_minority) for pair in pairwise(columns))
                yield from (rows[place] for places in odd for place in places)


def _holding(words: Sequence[str], values: set[str]) -> list[int]:
    return [place for place, word in enumerate(words) if word in values] if values else []


def _is_wording(word: str) -> bool:
    return "0" not in word or bool(word.strip("0.-"))


def tally(tags: Sequence[str]) -> str:
    """What a note adds about the minority values among hidden rows."""
    counts = Counter(filter(None, tags)).most_common(3)
    return f" ({', '.join(f'{count} {tag[:24]}' for tag, count in counts)})" if counts else ""
