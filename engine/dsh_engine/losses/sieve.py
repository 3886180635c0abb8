"""Looking for thousands of strings in a text at the cost of one pass."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from dsh_engine.history.arrays import Ints, ints

# Up to here, searching for each string is quicker than hashing the text.
_FEW = 24
# A candidate is confirmed by a search of this much text, however long the whole is.
_STRETCH = 1 << 14
_SLOT_BITS = 20
_MULTIPLIER, _DROPPED_BITS = np.uint64(0x9E3779B97F4A7C15), np.uint64(64 - _SLOT_BITS)
_LONG, _SHORT = 8, 4

_Pieces = NDArray[np.uint64]


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _pieces(data: bytes) -> _Pieces:
    """Read the long and the short piece that start at each byte as numbers."""
    pieces, padded = np.empty((len(data), 2), np.uint64), data + bytes(_LONG)
    for column, width in enumerate((_LONG, _SHORT)):
        pieces[:, column] = np.ndarray(len(data), f"<u{width}", padded, strides=(1,))
    return pieces


def _slots(pieces: _Pieces) -> Ints:
    """Hash each piece to its slot in a small table."""
    slots = pieces * _MULTIPLIER
    slots >>= _DROPPED_BITS
    return slots.view(np.int64)


def _rarest_pieces(needles: Sequence[bytes]) -> _Pieces:
    """Find the piece of each needle that the fewest others share."""
    data, lengths = b"".join(needles), ints(map(len, needles))
    ends, is_long = lengths.cumsum(), (lengths >= _LONG).repeat(lengths)
    both, starts = _pieces(data), np.arange(len(data))
    pieces: _Pieces = np.where(is_long, both[:, 0], both[:, 1])
    runs_over = starts + np.where(is_long, _LONG, _SHORT) > ends.repeat(lengths)
    slots = _slots(pieces)
    counts = np.where(runs_over, len(data), np.bincount(slots)[slots])
    # With count and start in one number, the least of a needle's numbers tells where its rarest piece starts.
    least = np.minimum.reduceat(counts * len(data) + starts, ends - lengths)
    return pieces.take(least % len(data))


class Sieve:
    """Finds which of many strings a text holds.

    Each string, of four bytes or more, is filed under its least common piece. A table of their hashes rules out most
    places of a text at one look.
    """

    def __init__(self, needles: Collection[str]) -> None:
        self._needles = needles
        self._longest = max(map(len, needles), default=0)
        self._filed: defaultdict[int, list[str]] = defaultdict(list)
        if len(needles) <= _FEW:
            return
        pieces = _rarest_pieces(list(map(_encode, needles)))
        for needle, piece in zip(needles, pieces.tolist(), strict=True):
            self._filed[piece].append(needle)
        self._sorted_pieces = np.sort(pieces)
        self._taken = np.zeros(1 << _SLOT_BITS, bool)
        self._taken[_slots(pieces)] = True

    def stretches(self, text: str) -> dict[str, list[range]]:
        """For each string that is in the text, the stretches in which it starts."""
        found = defaultdict(list)
        for start in range(0, len(text), _STRETCH):
            part = text[start : start + _STRETCH + self._longest]
            for needle, first, stop in self._candidates(part):
                if 0 <= (first := part.find(needle, first, stop + len(needle))) < _STRETCH:
                    found[needle].append(range(start + first, start + min(stop, _STRETCH)))
        return found

    def _candidates(self, text: str) -> list[tuple[str, int, int]]:
        """The strings that may be in the text, each with the range in which it can start."""
        if not self._filed:
            return [(needle, 0, len(text)) for needle in self._needles]
        data = _encode(text)
        pieces = _pieces(data).ravel()
        likely = self._taken.take(_slots(pieces)).nonzero()[0]
        nearest = self._sorted_pieces.take(self._sorted_pieces.searchsorted(pieces[likely]), mode="clip")
        filed = likely[nearest == pieces[likely]]
        hits, places = pieces[filed].tolist(), (filed // 2).tolist()
        firsts, lasts = dict(zip(hits[::-1], places[::-1], strict=True)), dict(zip(hits, places, strict=True))
        # Places count bytes, of which a character may have several.
        extra = len(data) - len(text)
        return [
            (needle, max(firsts[piece] - extra - len(needle), 0), last + 1)
            for piece, last in lasts.items()
            for needle in self._filed[piece]
        ]
