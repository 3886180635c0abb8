"""Looking for thousands of strings in a text at the cost of one pass."""

from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np

# Up to here, searching for each string is quicker than hashing the text.
_FEW = 24
# A candidate is confirmed by a search of this much text, however long the whole is.
_STRETCH = 1 << 14
_SLOT_BITS = 20
_MULTIPLIER = 0x9E3779B97F4A7C15
_LONG, _SHORT = 8, 4


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _pieces(needle: bytes) -> list[bytes]:
    width = _LONG if len(needle) >= _LONG else _SHORT
    return [needle[start : start + width] for start in range(0, len(needle) - width + 1, 2)]


class Sieve:
    """Each string, of four bytes or more, is filed under the hash of its least common piece."""

    def __init__(self, needles: Collection[str]) -> None:
        self._needles = needles
        self._longest = max(map(len, needles), default=0)
        self._filed: defaultdict[int, list[str]] = defaultdict(list)
        if len(needles) <= _FEW:
            return
        pieces = {needle: _pieces(_encode(needle)) for needle in needles}
        counts = Counter(piece for own in pieces.values() for piece in own)
        for needle, own in pieces.items():
            piece = int.from_bytes(min(own, key=counts.__getitem__), "little")
            self._filed[piece * _MULTIPLIER % (1 << 64) >> 64 - _SLOT_BITS].append(needle)
        self._taken = np.zeros(1 << _SLOT_BITS, bool)
        self._taken[list(self._filed)] = True

    def stretches(self, text: str) -> dict[str, list[range]]:
        """For each string that is in the text, the stretches in which it starts."""
        found = defaultdict(list)
        for start in range(0, len(text), _STRETCH):
            part = text[start : start + _STRETCH + self._longest]
            for needle in self._candidates(part):
                if 0 <= part.find(needle) < _STRETCH:
                    found[needle].append(range(start, start + _STRETCH))
        return found

    def _candidates(self, text: str) -> Collection[str]:
        if not self._filed:
            return self._needles
        data = _encode(text)
        padded, hits = data + bytes(_LONG), set()
        for width in (_LONG, _SHORT):
            pieces = np.ndarray(len(data), f"<u{width}", padded, strides=(1,)).astype(np.uint64)
            pieces *= np.uint64(_MULTIPLIER)
            pieces >>= np.uint64(64 - _SLOT_BITS)
            slots = pieces.view(np.int64)
            hits.update(slots[self._taken.take(slots)].tolist())
        return [needle for slot in hits for needle in self._filed[slot]]
