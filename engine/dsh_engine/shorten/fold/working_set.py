"""Which results the model is likely to need again, judged from what it has done so far."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable

from dsh_engine.dsh.tools import ToolKind
from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.budget.allowance import is_excluded
from dsh_engine.shorten.fold.calls import WHOLE_FILE, CallNote, file_names_in
from dsh_engine.shorten.fold.entries import PromptMessage

# A file that was only read stays for `keepFiles` steps if it is this large, and twice as long at a quarter of the size.
_LARGE_FILE_TOKENS, _SMALL_FILE_TOKENS = 12_000, 100
# A model comes back to the files that it wrote itself, such as plans, far more often than to others.
_OWN_FILE = 4
# Each time the model returns to a file whose text was folded, files stay longer in that session.
_AFTER_A_RETURN, _MOST_LONGER = 1.25, 4
_INSTRUCTION_FILES = frozenset({"agents.md", "claude.md", "skill.md"})
_WORK_ENDED = re.compile(r"\b(?:completed|failed|killed|finished|settled|exited|stopped)\b")


class WorkingSet:
    """Follows what the model reads and changes, and says until which step each result is likely to be needed."""

    def __init__(self, settings: FoldSettings) -> None:
        self._settings = settings
        self._keep_files: float = settings.keep_files
        self._last_used: dict[str, int] = {}
        self._last_changed: dict[str, int] = {}
        self._edits: Counter[str] = Counter()
        self._by_path: dict[str, list[PromptMessage]] = {}
        self._outdated: set[PromptMessage] = set()
        # What was read or searched since the last edit or answer.
        self._gathered: set[PromptMessage] = set()
        # Results that never fold, by what they are the one needed copy of.
        self._staying: dict[Hashable, PromptMessage] = {}
        self._stays: set[PromptMessage] = set()
        self._running: dict[str, PromptMessage] = {}
        self.spare_copies: list[PromptMessage] = []
        self.last_answer = 0

    def note_result(self, result: PromptMessage) -> None:
        if (note := result.content.note) is None:
            return
        self._last_used |= dict.fromkeys(note.files, result.step)
        if note.changes_files:
            self._edits.update(note.files)
            self._last_changed |= dict.fromkeys(note.files, result.step)
            self._gathered = {one for one in self._gathered if one.step == result.step}
        elif note.is_gathered:
            self._gathered.add(result)
        if note.path:
            same_file = self._by_path.setdefault(note.path, [])
            replaced = [old for old in same_file if _makes_needless(note, old.content.note)]
            if any(old.is_folded for old in (same_file if ToolKind.EDIT in note.kinds else replaced)):
                self._keep_files = min(self._keep_files * _AFTER_A_RETURN, self._settings.keep_files * _MOST_LONGER)
            self._outdated.update(replaced)
            same_file[:] = [*(old for old in same_file if old not in self._outdated), result]
        if note.started:
            self._running[note.started] = result
        if (subject := self._subject_that_stays(result, note)) is not None:
            self._keep(subject, result)

    def note_answer(self, step: int) -> None:
        self._gathered, self.last_answer = set(), step

    def note_prompt(self, text: str, step: int) -> None:
        """Note a prompt: a file that the user names is in use again."""
        self._last_used |= dict.fromkeys(file_names_in(text), step)

    @property
    def has_running_work(self) -> bool:
        return bool(self._running)

    def note_news(self, text: str) -> None:
        """Note a result or notice. Background work has ended once one names it, with a word that says so."""
        if _WORK_ENDED.search(text) and "running" not in text:
            named = set(re.findall(r"[\w.:-]*\w", text))
            self._running = {job: result for job, result in self._running.items() if job not in named}

    def forget(self, results: Iterable[PromptMessage]) -> None:
        """Note that these results have left the prompt, so that a later copy of one has to stay."""
        self._stays.difference_update(results)

    def must_stay(self, result: PromptMessage) -> bool:
        return result in self._stays

    def is_running(self, result: PromptMessage) -> bool:
        return bool(result.content.note) and result in self._running.values()

    def is_outdated(self, result: PromptMessage) -> bool:
        """Whether a later read or write has shown or replaced all of this result's lines."""
        return result in self._outdated

    def has_changed_since(self, result: PromptMessage) -> bool:
        files = result.content.note.files if result.content.note else ()
        return any(self._last_changed.get(file, 0) > result.step for file in files)

    def is_awaited(self, result: PromptMessage) -> bool:
        """Whether the edit or answer that it was gathered for is still to come."""
        return result in self._gathered and result not in self._outdated

    def needed_until(self, result: PromptMessage) -> float:
        """The number of the reply after which a result can fold while there is room."""
        if result in self._stays or self.is_awaited(result):
            return math.inf
        return self.in_use_until(result)

    def in_use_until(self, result: PromptMessage) -> float:
        """Guess the last reply that uses a result. A file stays longer the more it was edited, or the smaller it is."""
        until: float = result.step + self._settings.keep_steps
        if (note := result.content.note) is None or result in self._outdated:
            return until
        if result.is_short and not note.changes_files:
            # A record would quote it whole.
            return until
        for file in note.files:
            if edits := self._edits[file]:
                times_as_long = math.sqrt(edits) * (_OWN_FILE if ToolKind.WRITE in note.kinds else 1)
            else:
                times_as_long = math.sqrt(_LARGE_FILE_TOKENS / max(result.content.size.tokens, _SMALL_FILE_TOKENS))
            until = max(until, self._last_used[file] + self._keep_files * times_as_long)
        return until

    def _subject_that_stays(self, result: PromptMessage, note: CallNote) -> Hashable | None:
        """Name what this result is a copy of, if one copy of that must never fold. Else None."""
        is_named = any(is_excluded(tool, self._settings.keep_tools) for tool in note.tools)
        if is_named or note.is_from_user or ToolKind.AGENT in note.kinds:
            return result
        is_instruction_file = note.lines and not _INSTRUCTION_FILES.isdisjoint(note.files) and not note.changes_files
        if ToolKind.INSTRUCTIONS in note.kinds or is_instruction_file:
            return result if result.is_short else result.content.digest
        if result.content.event.failed:
            return None
        if ToolKind.TODO in note.kinds:
            return ToolKind.TODO
        return (ToolKind.GOAL, note.call.name) if ToolKind.GOAL in note.kinds else None

    def _keep(self, subject: Hashable, result: PromptMessage) -> None:
        """Let a result stay as the one copy of its subject, or note it as a spare copy."""
        earlier = self._staying.get(subject)
        # The first copy of a text stays, since folding it would cost the cache. Of a list or a goal, the newest does.
        if earlier in self._stays and isinstance(subject, str):
            self.spare_copies.append(result)
            return
        self._stays.discard(earlier or result)
        self._staying[subject] = result
        self._stays.add(result)


def _makes_needless(later: CallNote, earlier: CallNote | None) -> bool:
    """Whether a later call shows or replaces all the lines of a file that an earlier one showed."""
    if later.lines == WHOLE_FILE:
        return True
    lines = earlier.lines if earlier else range(0)
    return later.lines.start <= lines.start < lines.stop <= later.lines.stop
