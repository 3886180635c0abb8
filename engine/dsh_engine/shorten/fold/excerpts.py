"""The whole lines that stay of a folded text: what failed, how it ended, and what says most in little room."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.shorten.squeeze.failures import HOST_NOTICE, failure_start, rows_with_failures

# An excerpt has room for this share of its text. A long text repeats itself, so its room grows only with the root.
_SHARE = 0.3
_CHARACTERS_PER_ROOT = 50
_LONGEST_EXCERPT = 7000
_ROOM_FOR_OUTCOME = 1600
_LONGEST_LINE = 300
_LAST_LINES = 3
_TOKENS_OF_A_NOTE = 40
# Past this, a text is data, and its names are too many to matter.
_LONGEST_SCAN = 100_000

_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{4,58}[A-Za-z0-9]|[\u4e00-\u9fff]{4,}")
_COINED = re.compile(r"[_.\d\u4e00-\u9fff]|[a-z][A-Z]")
_FIGURES = re.compile(r"\d[\da-f]*")
_MODIFIERS = r"(?:(?:export|pub|public|private|protected|static|async|default|abstract|final)\s+)"
_TELLING = re.compile(
    r"(?:\S*\d[:→] ?)?(?:"
    rf"\s*{_MODIFIERS}*(?:def|class|func|fn|function|type|interface|struct|enum|trait|impl|package)\s"
    rf"|\s*{_MODIFIERS}|(?:const|var|let)\s|#{{1,6}} \S|\[[\w.-]+\]$|diff --git )"
)
_ADDRESS_OR_RULE = re.compile(
    r"https?://|\b(?:[Mm]ust|MUST|[Nn]ever|NEVER|Always|ALWAYS|Do not)\b|必须|禁止|不得|不要|务必"
)
_VERDICT = re.compile(
    r"\b\d+ (?:passed|passing|failed|failing|skipped|errors?|tests?|examples?|problems?|issues?)\b"
    r"|^\W*(?:ok|pass|passed|tests?|test result|test suites|tests run|build \w+|success\w*)(?::|\s\s|\t|!|$)"
    r"|^\[status: |通过|成功",
    re.IGNORECASE,
)
# By the hash of a text. Describing it, ranking its lines and searching it each need its names.
_NAMES = SharedCache[frozenset[str]](200_000, lambda names: 10 + len(names))


class Worth(IntEnum):
    """Why a line may stay, the best reason first."""

    OUTCOME = 0
    TELLING = 1
    NAMING = 2


class Line(NamedTuple):
    """A line that could stay, and why. `row` counts the text's lines from 0."""

    row: int
    text: str
    worth: Worth
    names: frozenset[str]


class RankedLines(NamedTuple):
    """The lines of a text that could stay, the best first.

    The text has `total` lines. `failures` are the rows that report one, and a verdict is a line such as "12 passed".
    """

    lines: Sequence[Line]
    total: int
    failures: frozenset[int]
    has_verdict: bool


def names_in(text: str) -> frozenset[str]:
    """The identifiers, file names and Chinese phrases, which a model cannot make up as it can ordinary words."""
    return _NAMES.get(hash(text), lambda: frozenset(filter(_COINED.search, set(_WORD.findall(text[:_LONGEST_SCAN])))))


def room_for(length: int) -> int:
    """How many characters stay of a text of this length."""
    return round(min(length * _SHARE, _CHARACTERS_PER_ROOT * length**0.5, _LONGEST_EXCERPT))


def saving_of(tokens: int, length: int) -> int:
    """Estimate how many of a text's tokens its excerpt saves."""
    return max(round(tokens * (1 - room_for(length) / max(length, 1))) - _TOKENS_OF_A_NOTE, 0)


def rank_lines(text: str, *, is_output: bool) -> RankedLines:
    """Rank a text's lines by how much the model would miss them. Only in a command's output do failures count."""
    texts = text.splitlines()
    rows = [row for row, line in enumerate(texts) if line.strip()]
    failures = rows_with_failures(texts, rows) if is_output else []
    verdicts = [row for row in rows if _VERDICT.search(texts[row], 0, _LONGEST_LINE)] if is_output else []
    notices = [row for row in rows[-_LAST_LINES:] if HOST_NOTICE.match(texts[row])]
    worth = dict.fromkeys(_outcome_rows(texts, rows, verdicts, failures) if is_output else notices, Worth.OUTCOME)
    if is_output:
        rows, unusual = _without_routine(texts, rows)
        worth |= {row: Worth.TELLING for row in (*rows[:1], *unusual) if row not in worth}
    coined = names_in(text)
    names = {row: coined.intersection(_WORD.findall(texts[row], 0, _LONGEST_LINE)) for row in rows}
    for row in rows:
        if row not in worth and (_TELLING.match(texts[row]) or _ADDRESS_OR_RULE.search(texts[row], 0, _LONGEST_LINE)):
            worth[row] = Worth.TELLING
    mentions = Counter(name for some in names.values() for name in some)

    def meaning_per_character(row: int) -> float:
        return float(sum(mentions[name] ** 0.5 for name in sorted(names[row])) / min(len(texts[row]), _LONGEST_LINE))

    naming = sorted((row for row in rows if names[row] and row not in worth), key=meaning_per_character, reverse=True)
    # Of a test run or a build, the outcome says what matters, and the names of all that went well do not.
    worth |= {} if verdicts else dict.fromkeys(naming, Worth.NAMING)
    lines: dict[str, Line] = {}
    for row, why in worth.items():
        lines.setdefault(line := cut_line(texts[row]), Line(row, line, why, names.get(row, frozenset())))
    return RankedLines(list(lines.values()), len(texts), frozenset(failures), bool(verdicts))


def outcome_lines(ranked: RankedLines) -> list[Line]:
    """Choose the lines on how it ended and what failed. They have room of their own, however short the excerpt is."""
    return sorted(_fitting((line for line in ranked.lines if line.worth is Worth.OUTCOME), _ROOM_FOR_OUTCOME))


def telling_lines(ranked: RankedLines, room: int, shown: set[str]) -> list[Line]:
    """Choose the best other lines, but none that only repeats the names or lines `shown`. It adds its own to those."""
    kept = []
    for line in ranked.lines:
        adds_nothing = line.names <= shown if line.worth is Worth.NAMING else line.text in shown
        if line.worth is not Worth.OUTCOME and len(line.text) < room and not adds_nothing:
            kept.append(line)
            shown.update(line.names, [line.text])
            room -= len(line.text) + 1
    return sorted(kept)


def _outcome_rows(texts: Sequence[str], rows: list[int], verdicts: list[int], failures: list[int]) -> list[int]:
    notices = [row for row in rows if HOST_NOTICE.match(texts[row])]
    endings = [row for some in (rows, notices, verdicts) for row in reversed(some[-_LAST_LINES:])]
    # One failure of each wording comes before a second of any.
    first_of_wording = {_FIGURES.sub("0", texts[row]): row for row in reversed(failures)}
    return [*endings, *sorted(first_of_wording.values()), *failures]


def _without_routine(texts: Sequence[str], rows: Sequence[int]) -> tuple[list[int], list[int]]:
    """Thin out rows that differ only in their figures, if most do.

    Return the first row of each wording twice: in the text's order, and with the rarest first. Else all rows, and none.
    """
    by_wording: dict[str, list[int]] = {}
    for row in rows:
        by_wording.setdefault(_FIGURES.sub("0", texts[row]), []).append(row)
    if len(by_wording) > len(rows) / 2:
        return list(rows), []
    return [same[0] for same in by_wording.values()], [same[0] for same in sorted(by_wording.values(), key=len)]


def _fitting(lines: Iterable[Line], room: int) -> list[Line]:
    kept = []
    for line in lines:
        if len(line.text) < room:
            kept.append(line)
            room -= len(line.text) + 1
    return kept


def cut_line(line: str) -> str:
    """Cut a very long line, such as one of JSON, to its ends and the part that reports a failure."""
    if len(line := line.rstrip()) <= _LONGEST_LINE:
        return line
    quarter, failure = _LONGEST_LINE // 4, failure_start(line)
    if failure is None or not quarter < failure < len(line) - quarter:
        return f"{line[: 3 * quarter]} … {line[-quarter:]}"
    return f"{line[:quarter]} … {line[failure - quarter // 2 : failure + 2 * quarter]} … {line[-quarter:]}"
