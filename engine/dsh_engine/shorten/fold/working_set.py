"""Which steps the model is likely to need again, judged from what it has done so far."""

import math
from collections.abc import Iterable

from dsh_engine.dsh.tools import ToolKind
from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.fold.calls import WHOLE_FILE, CallNote
from dsh_engine.shorten.fold.entries import Step

# Only an edit must repeat a file's lines letter for letter, and most files that are read are never edited. Their text
# stays for this share of `keepFiles` in a step of the usual size, and half as long in one of four times the size.
_ONLY_READ = 0.3
_USUAL_TOKENS = 2000
_FEWEST_TOKENS = 100
_INSTRUCTION_FILES = ("agents.md", "claude.md", "skill.md")


class WorkingSet:
    def __init__(self, settings: FoldSettings) -> None:
        self._settings = settings
        self._last_used: dict[str, int] = {}
        self._edited: set[str] = set()
        self._failing: set[tuple[str, str]] = set()
        # By a step's order: what `free_at` last gave. Further use of a file can only make that later.
        self._needed_until: dict[int, float] = {}
        self._newest_of_tool: dict[str, Step] = {}

    def note(self, step: Step, others: Iterable[Step]) -> None:
        """Take in a step whose results have come. `others` are the unfolded ones before it."""
        notes = [content.note for content in step.contents.values() if content.note]
        for note in notes:
            (self._failing.add if note.error else self._failing.discard)(note.job)
            self._last_used |= dict.fromkeys(note.names, step.number)
            if note.changes and note.path and not self._edited.issuperset(note.names):
                self._edited.update(note.names)
                self._needed_until.clear()
            if not note.error and note.call.kind in (ToolKind.TODO, ToolKind.GOAL):
                self._newest_of_tool[note.call.name] = step
            step.has_instructions |= not note.error and note.call.kind is ToolKind.INSTRUCTIONS
        step.showing = [note for note in notes if note.shows_text]
        fresh = [note for note in notes if note.lines]
        for other in others if fresh else ():
            kept = [old for old in other.showing if not any(_makes_needless(new, old) for new in fresh)]
            if other is not step and len(kept) < len(other.showing):
                other.showing, other.outdated_at = kept, step.number
                self._needed_until.pop(other.order, None)

    def is_open(self, note: CallNote) -> bool:
        """Whether a call that failed has not worked since."""
        return note.job in self._failing

    def must_stay(self, step: Step) -> bool:
        """Instructions, and the newest to-do list and goal, stay however little room there is."""
        return step.has_instructions or not step.is_whole or step in self._newest_of_tool.values()

    def idle_for(self, step: Step, replies: int) -> float:
        """For how many requests a step has been needless, the coming one included. Not above 0 if it is needed."""
        if self._needed_until.get(step.order, 0) < replies + 1:
            self._needed_until[step.order] = self.free_at(step)
        return replies + 1 - self._needed_until[step.order]

    def resize(self, order: int) -> None:
        self._needed_until.pop(order, None)

    def free_at(self, step: Step) -> float:
        """The number of the reply after which a step is no longer needed."""
        free: float = max(step.number + self._settings.keep_steps, step.outdated_at)
        keep, tokens = self._settings.keep_files, max(step.tokens, _FEWEST_TOKENS)
        # A step stays whole or goes whole, so one that is mostly about other things goes sooner.
        useful = sum(note.tokens for note in step.showing if not self._edited.isdisjoint(note.names))
        if_edited = keep * math.sqrt(min(useful / max(step.tokens, 1), 1))
        if_read = keep * _ONLY_READ * math.sqrt(_USUAL_TOKENS / tokens)
        for note in step.showing:
            for name in note.names:
                if note.lines and name in _INSTRUCTION_FILES:
                    return math.inf
                free = max(free, self._last_used[name] + (if_edited if name in self._edited else if_read))
        return free


def _makes_needless(later: CallNote, earlier: CallNote) -> bool:
    if later.lines == WHOLE_FILE:
        return earlier.path == later.path if earlier.path else earlier.names == later.names
    covers = later.lines.start <= earlier.lines.start < earlier.lines.stop <= later.lines.stop
    return covers and earlier.path == later.path
