"""Writing what stands for folded text. It says only what the log shows, and that the rest is missing."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.dsh.tools import ToolKind
from dsh_engine.logs.model import Kind
from dsh_engine.shorten.fold.calls import CallNote, changed_lines
from dsh_engine.shorten.fold.entries import Entry, Mention, PromptMessage, ReadText, Role
from dsh_engine.shorten.fold.excerpts import RankedLines, outcome_lines, rank_lines, room_for, telling_lines
from dsh_engine.shorten.fold.markers import history_marker
from dsh_engine.shorten.fold.quoting import QUOTE, SPEAKERS, quoted_lines, quoted_words, without_markers
from dsh_engine.shorten.fold.room import Size
from dsh_engine.shorten.fold.working_set import WorkingSet
from dsh_engine.shorten.squeeze.failures import mentions_failure
from dsh_engine.text.markers import format_marker

HEADING = "[Folded steps; not from the user. > marks a quote. Text is missing: look again before you rely on it.]"
_LONGEST_INLINE = 120
_LONGEST_COMMAND = 1000
_START_OF_ANSWER = 200
_QUOTED_LINES = re.compile(rf"(?:\n{QUOTE}.*)*")
_RANKED = SharedCache[RankedLines](300_000, lambda ranked: 10 + len(ranked.lines))


class Rank(IntEnum):
    """How much a message matters to a record. The lowest ranks stay, and within a rank the newest."""

    USERS_WORDS = 0
    # Instructions, the to-do list, and work that is still running.
    IN_FORCE = 1
    # Reports of subagents, and results of the tools that the user named.
    REPORT = 2
    # What the model said, and what failed.
    FINDING = 3
    CHANGE = 4
    OTHER = 5


class Lines(NamedTuple):
    """What a record says of one message at the least. `cost` is its load."""

    text: str
    rank: Rank
    cost: int


class RecordWriter:
    """Writes the text that stands for one folded result, or for a run of folded steps."""

    def __init__(self, read: ReadText, working: WorkingSet) -> None:
        self._read, self._working = read, working
        self._known: dict[tuple[PromptMessage, bool, bool], Lines] = {}

    # One result, in its place

    def ranked(self, message: PromptMessage) -> RankedLines:
        is_output = bool(message.content.note and message.content.note.is_output)
        key = message.content.digest, message.content.event.length, is_output
        return _RANKED.get(key, lambda: rank_lines(self._read(message.content.event), is_output=is_output))

    def folded_result(self, result: PromptMessage) -> str:
        """Write what stands for a result: a note with its marker, then the lines that stay."""
        ranked = self.ranked(result)
        lines = sorted([*outcome_lines(ranked), *result.excerpt])
        shown = f"only parts of its {ranked.total} lines follow" if lines else "its text is missing"
        if hidden := len(ranked.failures - {line.row for line in lines}):
            shown += f"; lines on failures not shown: {hidden}"
        if result.content.has_image:
            shown += "; the image is gone"
        note = f"[Folded: {shown}. Look again before you rely on it. {format_marker(result.marker)}]"
        return "\n".join([note, *(without_markers(line.text) for line in lines)])

    def spare_copy(self, result: PromptMessage) -> str:
        """Write what stands for a further copy of a text that the prompt holds already."""
        return (
            f"[Folded: you loaded this text before. If it is not above, load it again. {format_marker(result.marker)}]"
        )

    # Runs of steps

    def mentions_in(self, entry: Entry, shown: set[str] | None = None) -> list[Mention]:
        """List all that a record could tell of an entry. Given the names `shown` elsewhere, it adds the details."""
        if entry.role is Role.RECORD:
            return entry.mentions
        if entry.role is Role.RECALL:
            return []
        messages = [message for message in entry.messages if self.lines_of(message).text]
        return [Mention(message, "" if shown is None else self._detail(message, shown)) for message in messages]

    def choose_mentions(
        self, runs: Sequence[Sequence[Mention]], room: float, room_for_needed: float
    ) -> list[list[Mention]]:
        """Choose what each record keeps. What must stay shares `room_for_needed`, and all the rest shares `room`."""
        newest_first = [mention for run in runs for mention in run][::-1]
        kept: dict[PromptMessage, str] = {}
        # What was read for the coming edit or answer goes before all else that may go, if it is little.
        awaited = {message: detail for message, detail in newest_first if self._working.is_awaited(message)}
        if (cost := Size.of_text("".join(self.lines_of(one).text + awaited[one] for one in awaited)).most) <= room / 2:
            kept, room = awaited, room - cost
        others = [mention for mention in newest_first if mention.message not in kept]
        for message, _ in sorted(others, key=lambda mention: self.lines_of(mention.message).rank):
            _, rank, cost = self.lines_of(message)
            if rank <= Rank.REPORT and cost <= room_for_needed:
                kept[message], room_for_needed = "", room_for_needed - cost
            elif rank > Rank.REPORT and cost <= room:
                kept[message], room = "", room - cost
        for message, detail in others:
            if detail and message in kept and room > 0 and (cost := Size.of_text(detail).most) <= room:
                kept[message], room = detail, room - cost
        return [[Mention(message, kept[message]) for message, _ in run if message in kept] for run in runs]

    def record(self, mentions: Iterable[Mention], left_out: int, last_marker: str) -> str:
        """Write the record of a run of steps."""
        lines = [self.lines_of(message).text + detail for message, detail in mentions]
        listed = format_marker(history_marker(last_marker))
        return "\n".join(
            [HEADING, *([f"{left_out} more are left out. {listed} lists all."] if left_out else ()), *lines]
        )

    def mentioned(self, candidates: Sequence[Mention], record: str) -> list[Mention]:
        """Find the candidates that a record's text tells of, so that a logged record goes on like a new one."""
        found, record = [], record + "\n"
        for message, _ in reversed(candidates):
            before, text, after = record.rpartition(f"\n{self.lines_of(message).text}\n")
            if text and (detail := _QUOTED_LINES.match("\n" + after)):
                found.append(Mention(message, detail[0]))
                record = before + "\n"
        return found[::-1]

    def tells_whole(self, message: PromptMessage) -> bool:
        """Whether a record that tells of a message has all its text."""
        if note := message.content.note:
            return self._working.must_stay(message) or (message.is_short and not note.changes_files)
        return format_marker(message.marker) not in self.lines_of(message).text

    def lines_of(self, message: PromptMessage) -> Lines:
        """Write the least that a record says of a message."""
        key = message, self._working.must_stay(message), self._working.is_running(message)
        if key not in self._known:
            note = message.content.note
            text, rank = self._call_lines(message, note) if note else self._spoken_lines(message)
            self._known[key] = Lines(text, rank, Size.of_text(text).most + 1)
        return self._known[key]

    def _spoken_lines(self, message: PromptMessage) -> tuple[str, Rank]:
        event = message.content.event
        if not (text := self._read(event).strip()):
            return "", Rank.OTHER
        if not message.marker:
            return f"You said:{quoted_lines([text])}", Rank.FINDING
        speaker = SPEAKERS[event.kind]
        if event.kind is Kind.USER:
            return f"{speaker}:{quoted_lines([text])}", Rank.USERS_WORDS
        if "agent" in event.source and event.kind is Kind.INJECTED:
            return f"{speaker}:{quoted_lines([text])}", Rank.REPORT
        if len(text) <= _START_OF_ANSWER:
            return f"{speaker}:{quoted_lines([text])}", Rank.FINDING
        start = quoted_lines([f"{text[:_START_OF_ANSWER]}…"])
        return f"{speaker}, in part {format_marker(message.marker)}{start}", Rank.FINDING

    def _call_lines(self, result: PromptMessage, note: CallNote) -> tuple[str, Rank]:
        event, marker = result.content.event, format_marker(result.marker)
        words = f"{note.words}, which gave an error" if event.is_error else note.words
        if self._working.must_stay(result):
            return self._whole_call(result, note, words)
        if self._working.is_running(result):
            command = quoted_words(note.call.command, _LONGEST_COMMAND) if "…" in note.words else ""
            return f"{words} → started {note.started} {marker}{quoted_lines([command])}", Rank.IN_FORCE
        ranked = self.ranked(result)
        rank = Rank.FINDING if event.failed or ranked.failures else Rank.OTHER
        if note.changes_files and not note.is_output:
            first_line = self._read(event).strip().partition("\n")[0]
            if not mentions_failure(first_line):
                return f"{words} {marker}{self._first_change(note)}", Rank.CHANGE
            return f"{words} → {quoted_words(first_line, 2 * _LONGEST_INLINE)} {marker}", Rank.FINDING
        change = self._first_change(note) if note.changes_files and rank is Rank.OTHER else ""
        if not result.is_short:
            outcome = quoted_lines(line.text for line in outcome_lines(ranked))
            text = f"{words} → {ranked.total} lines, in part {marker}{outcome}"
        elif ranked.total <= 1 and event.length <= _LONGEST_INLINE:
            text = f"{words} → {quoted_words(self._read(event), _LONGEST_INLINE)} {marker}"
        else:
            text = f"{words} → {marker}{quoted_lines([self._read(event)])}"
        return text + change, Rank.CHANGE if change or (ranked.has_verdict and rank is Rank.OTHER) else rank

    def _whole_call(self, result: PromptMessage, note: CallNote, words: str) -> tuple[str, Rank]:
        """Quote a result that must stay in full."""
        # A to-do list or a goal is in the call, not in its result.
        is_in_call = not note.kinds.isdisjoint((ToolKind.TODO, ToolKind.GOAL))
        texts = [note.call.arguments] if is_in_call else []
        text = f"{words} → {format_marker(result.marker)}{quoted_lines([*texts, self._read(result.content.event)])}"
        if note.is_from_user or "ask_user_question" in note.tools:
            return text, Rank.USERS_WORDS
        is_in_force = is_in_call or self._working.is_running(result) or ToolKind.AGENT not in note.kinds
        return text, Rank.IN_FORCE if is_in_force else Rank.REPORT

    def _first_change(self, note: CallNote) -> str:
        """Quote the first line that an edit took out, and the first that it put in."""
        removed, added = ([line for line in lines if line.strip()] for lines in changed_lines(note.call))
        first = [
            f"{sign} {line.strip()[:_LONGEST_INLINE]}"
            for sign, lines in (("-", removed), ("+", added))
            for line in lines[:1]
        ]
        more = f" ({len(removed)} lines out, {len(added)} in)" if max(len(removed), len(added)) > 1 else ""
        return more + quoted_lines(first)

    def _detail(self, message: PromptMessage, shown: set[str]) -> str:
        """Quote the lines that a record shows of a call if it has room to spare."""
        note = message.content.note
        if note is None or self._working.must_stay(message):
            return ""
        if not note.changes_files or self._working.is_outdated(message):
            return quoted_lines(line.text for line in message.excerpt)
        written = "\n".join(changed_lines(note.call)[1]).strip().partition("\n")[2]
        ranked = _RANKED.get(hash(written), lambda: rank_lines(written, is_output=False))
        return quoted_lines(f"+ {line.text}" for line in telling_lines(ranked, room_for(len(written)), shown))
