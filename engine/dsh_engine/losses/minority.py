"""Lines whose status, code, verdict or flag is not that of most lines like them. It needs no word list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from dsh_engine.index.session import Item
from dsh_engine.losses.errors import error_needs, is_output
from dsh_engine.losses.model import Appearance, Fact, Need, Reason
from dsh_engine.shorten.squeeze.cleanup import escapes
from dsh_engine.shorten.squeeze.edits import Lines, indentation
from dsh_engine.shorten.squeeze.kinds.stacktrace import judge_frames
from dsh_engine.shorten.squeeze.kinds.testreport import judge_passes
from dsh_engine.shorten.squeeze.layouts import Layout, comparable_pieces, find_layouts, without_numbers
from dsh_engine.shorten.squeeze.repeats import collapse_repeats
from dsh_engine.text.rewrite import apply_edits

_FEWEST_LINES = 20
_MOST_VALUES = 6
_LONGEST_VERDICT = 3
# Of a value that is more common than this, any one line in sight is enough.
_SMALL_SHARE = 1 / 3
_ROUTINE_LEVELS = frozenset(("info", "debug", "trace", "notice", "信息", "调试"))


class _Minority(NamedTuple):
    """The rows that share an unusual value.

    `among` is the number of lines that are like these, whatever their value.
    """

    value: str
    rows: list[int]
    among: int


def outcome_needs(item: Item, text: str) -> list[Need]:
    """The failures of a result, and one need for each minority value."""
    needs = error_needs(item, text)
    if text.count("\n") < _FEWEST_LINES or not is_output(item):
        return needs
    # Blanks in place of colours keep every position.
    blanks = (edit._replace(replacement=" " * (edit.end - edit.start)) for edit in escapes(text))
    # A failure that stands alone is reported as one already.
    reported = {fact.appearances[0].start for need in needs for fact in need.facts if len(fact.appearances) == 1}
    for offset, piece in comparable_pieces(apply_edits(text, blanks)):
        needs += _minority_needs(item, Lines(piece), offset, reported)
    return needs


def _minority_needs(item: Item, lines: Lines, offset: int, reported: set[int]) -> Iterator[Need]:
    for value, rows, among in _minorities(find_layouts(lines.texts, _without_noise(lines))):
        found = (_places(item, lines.texts[row], offset + lines.starts[row], value) for row in rows)
        places = [own for own in found if own[0].start not in reported]
        if places and value.lower() not in _ROUTINE_LEVELS:
            reported.update(own[0].start for own in places)
            is_small = len(rows) <= _SMALL_SHARE * among
            facts = map(Fact, places) if is_small else [Fact(tuple(chain.from_iterable(places)))]
            yield Need(Reason.MINORITY, tuple(facts))


def _without_noise(lines: Lines) -> list[int]:
    """The rows but those of frames, passed tests and exact repeats, whose note says all there is to say."""
    noise = judge_frames(lines).keys() | {row for row, why in judge_passes(lines.texts, 2).items() if why}
    for (first, stop), repeat in collapse_repeats(lines):
        noise.update(row for row in range(first, stop) if lines.starts[row] >= repeat.start)
    return [row for row in range(len(lines)) if row not in noise]


def _places(item: Item, line: str, start: int, value: str) -> tuple[Appearance, ...]:
    """Find the line, and the value in it. Both matter, since a note that counts a value has not hidden it."""
    whole = Appearance(item.number, start + indentation(line), start + len(line.rstrip()))
    word = max(value.lstrip("*").split("#"), key=len)
    if not word or (place := line.find(word)) < 0:
        return (whole,)
    return whole, Appearance(item.number, start + place, start + place + len(word))


def _minorities(layouts: Sequence[Layout]) -> Iterator[_Minority]:
    for column in chain.from_iterable(layout.choices for layout in layouts):
        size = len(column.rows)
        has_majority = 2 * column.usual_count >= size
        if size >= _FEWEST_LINES and len(column.counts) <= _MOST_VALUES and has_majority:
            # In an even split, either half may be the one that matters.
            others = (value for value, count in column.counts.items() if 2 * count <= size)
            found = (_Minority(value, column.rows_with({value}), size) for value in others)
            yield from (one for one in found if not _is_a_phase(one.rows, column.rows))
    if layouts and len(layouts[0].rows) >= _FEWEST_LINES:
        for layout in layouts[1:]:
            yield from _other_verdicts(layouts[0], layout)


def _is_a_phase(rows: list[int], among: Sequence[int]) -> bool:
    """Whether the rows are a large part at the start or the end, as "Compiling" after "Downloading"."""
    return len(rows) > _SMALL_SHARE * len(among) and rows in (among[: len(rows)], among[-len(rows) :])


def _other_verdicts(main: Layout, other: Layout) -> Iterator[_Minority]:
    """Lines that read as the main ones do but for a few words, as "Test 2: Wrong Answer" among "Test 1: Accepted"."""
    usual = without_numbers(" ".join(main.words[0])).split()
    shared = {place: word for place, word in enumerate(usual) if word.isalpha() and word in main.fixed_words}
    rows_of = defaultdict(list)
    for row, words in zip(other.rows, other.words, strict=True):
        if not main.names:
            rows_of[_verdict(words, usual)].append(row)
        elif main.rows[0] < row < main.rows[-1] and 0 < len(words) - len(usual) <= _LONGEST_VERDICT:
            rows_of[_verdict_among_names(words, shared)].append(row)
    yield from (_Minority(value, rows, len(main.rows) + len(rows)) for value, rows in rows_of.items() if value)


def _verdict(words: list[str], usual: list[str]) -> str:
    """The few words in which a line differs from the usual one, or nothing if it is not alike."""
    forms = without_numbers(" ".join(words)).split()
    own = [word for word, form in zip(words, forms, strict=True) if form not in usual]
    is_alike = len(set(usual).difference(forms)) <= max(1, len(usual) // 3)
    return " ".join(own) if is_alike and len(own) <= _LONGEST_VERDICT and len(own) < len(words) else ""


def _verdict_among_names(words: list[str], shared: dict[int, str]) -> str:
    """The word that stands where the main lines all have another. Their names differ anyway."""
    # A word that a longer message has only pushed along is not replaced.
    differing = [words[place] for place, word in shared.items() if word not in words]
    return differing[0] if len(differing) == 1 else ""
