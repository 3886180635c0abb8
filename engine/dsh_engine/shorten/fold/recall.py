"""Finding the folded text that a new prompt asks about, by its name or by the words that they share."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.shorten.fold.calls import changed_lines
from dsh_engine.shorten.fold.entries import PromptMessage, ReadText
from dsh_engine.shorten.fold.excerpts import cut_line, names_in, rank_lines
from dsh_engine.shorten.fold.quoting import SPEAKERS, quoted_lines
from dsh_engine.shorten.fold.room import Size
from dsh_engine.text.markers import format_marker

HEADING = "[Folded text, shown again because the next message may ask about it; not from the user. > marks a quote.]"
FOLDED_AGAIN = "[Folded: text that was shown again here.]"
MOST_TOKENS = 3000
_NEWEST_SEARCHED = 2000
_LONGEST_SCAN = 100_000
_READ_CLOSELY = 8
_MOST_TEXTS = 3
# A text counts if it matches this share of a short prompt. A long prompt speaks of many things, and needs less.
_MATCHED_SHARE, _GROWTH_WITH_PROMPT = 0.4, 0.75
_LEAST_MATCH = 0.7
_SHARE_OF_BEST = 0.8
# The weight of a word of the prompt that no text holds.
_UNSEEN_WEIGHT = 0.25
_SHORT_TOKENS = 200
_BEST_LINES = 12
_LINES_AROUND = 2

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])|\d{2,}|[^\W\d_a-zA-Z]+")
_CHINESE = re.compile(r"[\u3040-\u9fff]")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e)$")
_STEM_LENGTH = 5
_FILLER = """about after again all also an and answer any are as at back be been before but by can could did do does
    done earlier exactly for from get go had has have how if in into is it its just let like look make me more my need
    no not now of ok okay on one only or our out please say said see should show so some tell than thank that the their
    them then there these they this those to up us use want was we were what when where which who why will with would
    yes you your 什么 多少 哪个 哪些 之前 刚才 我们 一下 这个 那个 是否 怎么 回答 告诉"""
_TERMS = SharedCache[frozenset[str]](2_000_000, lambda terms: 10 + len(terms))


class Match(NamedTuple):
    """A message that a prompt asks about, and what each of the prompt's terms weighs.

    `is_subject` says that the prompt is about the call or its file, and not only about some of its lines.
    """

    message: PromptMessage
    is_subject: bool
    weights: dict[str, float]


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())[:_STEM_LENGTH]


def _terms(text: str) -> set[str]:
    """Split a text into what is searched for: the stems of its words, and its names whole.

    Chinese has no spaces, so there each pair of characters counts.
    """
    words = set(_WORD.findall(text[:_LONGEST_SCAN]))
    chinese = set() if text.isascii() else set(filter(_CHINESE.match, words))
    pairs = (first + second for run in chinese for first, second in pairwise(run))
    return {*map(_stem, words - chinese), *pairs, *filter(str.isascii, names_in(text))}


_FILLER_TERMS = _terms(_FILLER)


class Recaller:
    """Finds the messages that a prompt asks about, and writes their text out again."""

    def __init__(self, read: ReadText) -> None:
        self._read = read

    def asked_about(self, prompt: str, messages: Sequence[PromptMessage]) -> list[Match]:
        """Find the messages that a prompt asks about, the best first.

        The fewer of them hold a word, the more it counts.
        """
        asked, messages = _terms(prompt) - _FILLER_TERMS, messages[-_NEWEST_SEARCHED:]
        lowered = prompt.lower()
        shared = {message: asked & self._terms_of(message) for message in reversed(messages)}
        holders = Counter(term for terms in shared.values() for term in terms)
        weights = {term: _rarity(count, len(messages)) for term, count in holders.items()}
        prompt_weight = math.fsum(weights.values()) + _UNSEEN_WEIGHT * (len(asked) - len(weights))
        needed = max(_MATCHED_SHARE * prompt_weight**_GROWTH_WITH_PROMPT, _LEAST_MATCH)

        def weigh(terms: Iterable[str]) -> float:
            return math.fsum(weights.get(term, 0) for term in terms)

        def in_call(message: PromptMessage) -> set[str]:
            return asked & self._terms_of_call(message)

        def is_named(message: PromptMessage) -> bool:
            note = message.content.note
            return note is not None and any(file in lowered for file in note.files if "." in file)

        def promise(message: PromptMessage) -> tuple[bool, float]:
            return is_named(message), weigh(shared[message]) + weigh(in_call(message))

        likely = [one for one, terms in shared.items() if is_named(one) or (terms and weigh(terms) >= needed)]
        likely.sort(key=promise, reverse=True)
        scores = {}
        for message in likely[:_READ_CLOSELY]:
            # A long text holds most words somewhere. They count only together: in its call, and in one line.
            call = in_call(message)
            best_line = max(map(weigh, self._terms_by_line(message, shared[message] - call).values()), default=0)
            scores[message] = weigh(call) + best_line + (needed if is_named(message) else 0)
        least = max(needed, _SHARE_OF_BEST * max(scores.values(), default=0))
        best = sorted((message for message in scores if scores[message] >= least), key=scores.__getitem__, reverse=True)
        return [Match(one, is_named(one) or weigh(in_call(one)) >= needed / 2, weights) for one in best[:_MOST_TEXTS]]

    def recall(self, matches: Sequence[Match], room: int, changed_since: set[PromptMessage]) -> str:
        """Write a message with the text of the matches, within `room` tokens. It is empty if none fits."""
        parts = []
        room -= Size.of_text(HEADING).most
        for done, match in enumerate(matches):
            label = _label(match.message, is_stale=match.message in changed_since)
            lines = self._text(match.message).splitlines()
            # A match leaves a third of the room to the others.
            share = room if done == len(matches) - 1 else room * 2 // 3
            if rows := self._rows(match, lines, share - Size.of_text(label).most):
                extent = "whole" if len(rows) == len(lines) else f"parts of its {len(lines)} lines"
                texts = lines if len(rows) == len(lines) else [cut_line(lines[row]) for row in rows]
                parts.append(f"{label}, {extent} {format_marker(match.message.marker)}{quoted_lines(texts)}")
                room -= Size.of_text(parts[-1]).most
        return "\n".join([HEADING, *parts]) if parts else ""

    def _rows(self, match: Match, lines: Sequence[str], room: int) -> list[int]:
        """Choose the rows of a match to show: all if they fit, and else the best ones with those around them."""
        size = Size.of_text(quoted_lines(lines)).most
        if size <= (room if match.is_subject else min(room, _SHORT_TOKENS)):
            return list(range(len(lines)))
        by_line = self._terms_by_line(match.message, set(match.weights))
        holders = Counter(term for terms in by_line.values() for term in terms)
        scores = {
            row: math.fsum(match.weights[term] * _rarity(holders[term], len(lines)) ** 2 for term in terms)
            for row, terms in sorted(by_line.items())
        }
        least = max(scores.values(), default=0) / 2
        best = sorted((row for row in scores if scores[row] >= least), key=scores.__getitem__, reverse=True)[
            :_BEST_LINES
        ]
        wanted = [*best, *(row + step for row in best for step in range(-_LINES_AROUND, _LINES_AROUND + 1))]
        if match.is_subject:
            is_output = bool(match.message.content.note and match.message.content.note.is_output)
            wanted += (line.row for line in rank_lines("\n".join(lines), is_output=is_output).lines)
            if not is_output:
                wanted += range(len(lines))
        rows = []
        for row in dict.fromkeys(row for row in wanted if 0 <= row < len(lines) and lines[row].strip()):
            if (room := room - Size.of_text(quoted_lines([cut_line(lines[row])])).most) < 0:
                break
            rows.append(row)
        return sorted(rows)

    def _text(self, message: PromptMessage) -> str:
        """The text to bring back. For a call that changes a file, that is what it wrote."""
        note = message.content.note
        written = changed_lines(note.call)[1] if note and note.changes_files else ()
        return "\n".join(written) or self._read(message.content.event)

    def _terms_of(self, message: PromptMessage) -> frozenset[str]:
        key = message.marker, message.content.digest
        return _TERMS.get(key, lambda: frozenset(_terms(self._text(message)) | self._terms_of_call(message)))

    def _terms_of_call(self, message: PromptMessage) -> frozenset[str]:
        words = message.content.note.words if message.content.note else ""
        return _TERMS.get(words, lambda: frozenset(_terms(words)))

    def _terms_by_line(self, message: PromptMessage, wanted: set[str]) -> dict[int, set[str]]:
        """Find the wanted terms that each row holds. Looking for each as plain text is far quicker than splitting."""
        text = self._text(message)[:_LONGEST_SCAN].lower()
        line_ends = list(accumulate(map(len, text.splitlines(keepends=True))))
        found = defaultdict(set)
        for term in wanted & self._terms_of(message):
            lowered, start = term.lower(), 0
            while (place := text.find(lowered, start)) >= 0:
                found[row := bisect_right(line_ends, place)].add(term)
                start = line_ends[row]
        return found


def _rarity(holders: int, count: int) -> float:
    """Weigh a term: 1 if only one of `count` texts holds it, and near 0 if all do."""
    return math.log(1 + count / holders) / math.log(1 + count)


def _label(message: PromptMessage, *, is_stale: bool) -> str:
    if (note := message.content.note) is None:
        return SPEAKERS[message.content.event.kind]
    label = f"What {note.words} wrote" if note.changes_files else f"The result of {note.words}"
    return f"{label} (the file has changed since)" if is_stale else label
