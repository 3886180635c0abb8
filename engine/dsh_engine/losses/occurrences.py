"""Where a value stands in a text, and whether the model can have taken it from there."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase, digits
from typing import NamedTuple

from dsh_engine.losses.values import HAN, HAN_LETTER, Value, ValueKind, lowered

_ALPHANUMERIC = frozenset(ascii_lowercase + digits)
_HEX_DIGITS = frozenset(digits + "abcdef")
_PATHS = (ValueKind.FILE, ValueKind.PLACE)
_ESCAPE_BEFORE = re.compile(r"(?:\x1b\[[\d;]*m|\\[nrt])\Z")
# For text that is read backwards.
_FOLDER_BACKWARDS = re.compile(r"[/\\]+([\w.@+-]*)")
_LINE_LABEL_BEFORE = re.compile(r"\s*(?:line )?")
_DECIMALS_BEFORE = re.compile(r"\d\.")
_CODE_GOES_ON = re.compile(r"\.\d|[a-z]{1,8}\d")
_LABEL_BEFORE = re.compile(rf"[：:=是为は\"“「\t|,] ?([{HAN}]{{0,14}})\Z")
_SHORT_HASH = re.compile(r"[0-9a-f]{7,16}")
_REST_OF_HASH = re.compile(r"[0-9a-f]{16}")
# Four or five digits. Looking behind only after the digits makes the search twice as fast.
_SHORT_NUMBER = re.compile(r"\d\d\d\d(?<![\d.]\d{4})\d?(?!\d)")
_NO_DIGITS = str.maketrans("", "", digits)
# A text that holds this share of all numbers of some length holds one that the model computed by chance too often.
_CROWDED = 0.01
_MOST_ALIKE = 3
_NEARBY = 200


class Occurrence(NamedTuple):
    """One place where a value stands.

    Every occurrence keeps a value in sight. Only a `telling` one shows where the model got it.
    """

    start: int
    end: int
    telling: bool


def spellings(value: Value) -> tuple[str, ...]:
    """The ways in which a value may be written: a long number also with commas."""
    whole, point, fraction = value.text.partition(".")
    if value.form is ValueKind.NUMBER and len(whole) > 3 and whole[0] != "0":
        return value.text, f"{int(whole):,}{point}{fraction}"
    return (value.text,)


def _may_be_same_folder(seen: str, wanted: str) -> bool:
    """Whether two names may mean one folder.

    Chinese sets no blank before a path, so only the ends are compared. A diff puts its files in `a` and `b`.
    """
    if not (seen + wanted).isascii():
        seen, wanted = seen[-2:], wanted[-2:]
    return seen.endswith(wanted) or wanted.endswith(seen) or seen in ("a", "b")


class Haystack:
    """A text in lower case, in which to look for values."""

    def __init__(self, text: str) -> None:
        self.lower_text = lowered(text)

    def find(self, value: Value, spelling: str, starts: range | None = None) -> Iterator[Occurrence]:
        """The places where `spelling` stands as this value and not as part of another, starting within `starts`."""
        text = self.lower_text
        end, limit = (starts.start, starts.stop + len(spelling) - 1) if starts else (0, len(text))
        while (start := text.find(spelling, end, limit)) >= 0:
            end = start + len(spelling)
            before, after = text[start - 1 : start], text[end : end + 1]
            if before in _ALPHANUMERIC and spelling[0] in _ALPHANUMERIC and not self._follows_escape(start):
                continue
            if value.form is ValueKind.NUMBER:
                if not after.isdigit():
                    yield Occurrence(start, end, self._is_telling_number(start, end))
            elif value.form is ValueKind.NAME_END:
                yield self._as_field(start, end)
            elif after in _HEX_DIGITS and _SHORT_HASH.fullmatch(spelling) and _REST_OF_HASH.match(text, end):
                yield Occurrence(start, end, True)
            elif after not in _ALPHANUMERIC or spelling[-1] not in _ALPHANUMERIC:
                if value.form in _PATHS:
                    yield from self._as_path(value, start, end)
                else:
                    yield Occurrence(start, end, "_" not in (before, after))

    def _follows_escape(self, start: int) -> bool:
        return _ESCAPE_BEFORE.search(self.lower_text, max(start - 16, 0), start) is not None

    def _as_field(self, start: int, end: int) -> Occurrence:
        """Judge an occurrence of a Chinese or Japanese name.

        The same characters inside a sentence may be ordinary words. As the value of a label, they are a name.
        """
        label = _LABEL_BEFORE.search(self.lower_text, max(start - _NEARBY, 0), start)
        if label and not HAN_LETTER.match(self.lower_text, end):
            return Occurrence(label.start(1), end, True)
        return Occurrence(start, end, False)

    def _as_path(self, value: Value, start: int, end: int) -> Iterator[Occurrence]:
        """Judge an occurrence of a path's last part.

        The same name in another folder is another file; without a folder, it may be this one.
        """
        if self.lower_text[start - 1 : start] in ("_", "-"):
            return
        name, name_start = self._folder_before(start)
        folder = name.strip(".")
        wanted = value.folder.strip(".")
        if value.form is ValueKind.PLACE and not folder:
            # An ordinary word, which with the folder's name nearby is enough to put the path together.
            if wanted in self.lower_text[max(start - _NEARBY, 0) : end + _NEARBY]:
                yield Occurrence(start, end, False)
        elif _may_be_same_folder(folder, wanted):
            while name:
                start = name_start
                name, name_start = self._folder_before(start)
            yield Occurrence(start, end, True)

    def _folder_before(self, start: int) -> tuple[str, int]:
        """The name of the folder that precedes `start`, empty if there is none, and where that name starts."""
        found = _FOLDER_BACKWARDS.match(self.lower_text[max(start - 100, 0) : start][::-1])
        return (found[1][::-1], start - found.end()) if found else ("", start)

    def _is_telling_number(self, start: int, end: int) -> bool:
        """Whether a number is no line label or part of a code, and is unlikely to stand here by chance."""
        text = self.lower_text
        if _DECIMALS_BEFORE.match(text, max(start - 2, 0), start) or _CODE_GOES_ON.match(text, end):
            return False
        line_start = text.rfind("\n", 0, start) + 1
        if text[end : end + 1] in (":", "\t") and _LINE_LABEL_BEFORE.fullmatch(text, line_start, start):
            return False
        length = end - start
        if length > 5 or not text[start:end].isdigit() or self._numbers_by_length[length] < _CROWDED * 10**length:
            return True
        line_end = text.find("\n", end)
        line = text[line_start:line_end] if line_end >= 0 else text[line_start:]
        return len(line) < 400 and self._line_shapes[line.translate(_NO_DIGITS)] <= _MOST_ALIKE

    @cached_property
    def _numbers_by_length(self) -> Counter[int]:
        return Counter(map(len, set(_SHORT_NUMBER.findall(self.lower_text))))

    @cached_property
    def _line_shapes(self) -> Counter[str]:
        return Counter(self.lower_text.translate(_NO_DIGITS).split("\n"))
