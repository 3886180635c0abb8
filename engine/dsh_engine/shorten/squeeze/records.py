"""Which lines belong together, as those of one commit do. Such a record is kept or hidden whole."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise

from dsh_engine.shorten.squeeze.edits import Span, indentation
from dsh_engine.shorten.squeeze.layouts import SMALLEST_LAYOUT, Layout, without_numbers

# In a log, and at level 2, only a record of up to this many lines stays or goes as a whole.
LONGEST_RECORD = 60
_FEWEST_RECORDS = 3
_REGULAR_SHARE = 0.7
_CLOSERS = ("}", "]", ")", "</")


def find_records(texts: Sequence[str], layouts: Sequence[Layout], longest: int) -> Iterator[Span]:
    """Ranges of rows that cover the text. A line that belongs with no other is a record by itself."""
    layout_of = [-1] * len(texts)
    for number, layout in enumerate(layouts):
        for row in layout.rows:
            layout_of[row] = number
    wordings = without_numbers("\n".join(texts)).split("\n")
    blocks = [*_indented(texts, layout_of), *_cycles(texts, layout_of), *_cycles(texts, wordings)]
    continues = [not text.strip() for text in texts]
    for first, stop in (*blocks, *_paragraphs(texts)):
        if stop - first <= longest:
            continues[first + 1 : stop] = [True] * (stop - first - 1)
    return pairwise([0, *(row for row in range(1, len(texts)) if not continues[row]), len(texts)])


def _indented(texts: Sequence[str], layout_of: list[int]) -> Iterator[Span]:
    """Each line with the deeper ones below it, and the bracket that closes them."""
    above: list[tuple[int, int]] = []
    for row, text in enumerate(texts):
        if not (content := text.lstrip()):
            continue
        depth = len(text) - len(content)
        # Figures that are set flush right start at any depth.
        while above and (depth <= above[-1][1] or (content[0].isdigit() and layout_of[above[-1][0]] == layout_of[row])):
            first, first_depth = above.pop()
            if row - first > 1:
                closes_it = depth == first_depth and content.startswith(_CLOSERS)
                yield first, (row + 1 if closes_it else row)
        above.append((row, depth))
    yield from ((first, len(texts)) for first, _ in above)


def _paragraphs(texts: Sequence[str]) -> Iterator[Span]:
    """The rows between empty lines, if the text has several such groups."""
    gaps = [-1, *(row for row, text in enumerate(texts) if not text.strip()), len(texts)]
    if len(gaps) > _FEWEST_RECORDS + 1:
        yield from ((gap + 1, stop) for gap, stop in pairwise(gaps) if 1 < stop - gap <= LONGEST_RECORD)


def _cycles(texts: Sequence[str], kinds: Sequence[Hashable]) -> Iterator[Span]:
    """Find the records that one kind of line opens, by coming again and again with others between."""
    rows_of = defaultdict(list)
    for row, kind in enumerate(kinds):
        if texts[row].strip():
            rows_of[kind].append(row)
    frequent = [rows for rows in rows_of.values() if len(rows) >= _FEWEST_RECORDS]
    taken = bytearray(len(texts))
    # Output may start in the middle of a record, so a line that follows an empty one is tried first.
    for rows in sorted(frequent, key=lambda rows: not _opens_paragraphs(texts, rows)):
        if taken[rows[len(rows) // 2]]:
            continue
        if _opens_paragraphs(texts, rows) or (len(rows) >= SMALLEST_LAYOUT and _leads(rows, kinds, rows_of)):
            end = min(rows[-1] + max(stop - first for first, stop in pairwise(rows)), len(texts))
            taken[rows[0] : end] = b"\1" * (end - rows[0])
            yield from pairwise([*rows, end])


def _leads(rows: list[int], kinds: Sequence[Hashable], rows_of: Mapping[Hashable, list[int]]) -> bool:
    """Whether one other kind of line nearly always comes next, and never before the first of these rows."""
    followers = Counter(kinds[row + 1] for row in rows[:-1])
    [(follower, count)] = followers.most_common(1)
    is_regular = count >= _REGULAR_SHARE * (len(rows) - 1) and followers[kinds[rows[0]]] <= len(rows) // 20
    return is_regular and rows[0] < rows_of.get(follower, [len(kinds)])[0]


def _opens_paragraphs(texts: Sequence[str], rows: list[int]) -> bool:
    """Whether each of these rows but the first follows an empty line and is not indented."""
    return all(not texts[row - 1].strip() and not indentation(texts[row]) for row in rows[1:])
