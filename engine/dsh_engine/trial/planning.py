"""Sizing the material to the window, and rehearsing it without a model to see whether the settings act."""

from collections.abc import Iterator
from typing import NamedTuple

from dsh_engine.dsh.host import CLAMP_MARGIN, compaction_threshold
from dsh_engine.logs.model import NEWEST_FORMAT
from dsh_engine.messages import Message, say
from dsh_engine.settings.sections import Settings
from dsh_engine.trial.jobs import Job, Turn
from dsh_engine.trial.meter import Amount, Meter, prompt_tokens
from dsh_engine.trial.questions import SMALLEST_HISTORY, History, make_history
from dsh_engine.trial.side import Request, Side
from dsh_engine.trial.tasks import make_tasks

DEFAULT_QUESTIONS, DEFAULT_TASKS, TASKS_WITHOUT_QUESTIONS = 24, 5, 15
# DeepSeek and Anthropic cache a prompt only up to where an earlier one ended. So every question follows this turn,
# which is sent once by itself.
WARM_UP = Turn("I will now ask about the work so far. For now, reply with only: OK", closing="OK")

# In tokens. In a large window, folding waits for a long history; the last size keeps the trial cheap.
_HISTORY_SIZES = (24_000, 48_000, 96_000)
_SHARE_LEFT_BY_FOLDING = 0.8
_ROOM_FOR_A_QUESTION = 600
# dsh's own limit on a result is a little above this.
_LARGEST_RESULT = 11_500
_ASSUMED_WINDOW = 32_768


class Options(NamedTuple):
    """What the user chose for a trial. None leaves the choice to the trial."""

    seed: int | None = None
    questions: int = DEFAULT_QUESTIONS
    tasks: int | None = None
    max_cost: float | None = None
    max_tokens: int | None = None


class Start(NamedTuple):
    """A side's sessions with the history: before the warm-up turn, and after it."""

    cold: str
    warm: str


class Plan(NamedTuple):
    """The jobs on which the settings act. `notes` say what was left out."""

    tasks: list[Job]
    questions: list[Job]
    starts: dict[Side, Start]
    expected: Amount
    notes: list[Message]


def differ(off: list[Request], on: list[Request]) -> bool:
    """Whether the settings acted: they shortened a request, or changed the limits on the reply."""
    return any(request.is_shortened for request in on) or bool(off and on and off[0].limits != on[0].limits)


class Planner:
    """Chooses the jobs of a trial, by rehearsing each with the settings `off` and `on`."""

    def __init__(self, off: Side, on: Side, settings: Settings, meter: Meter, seed: int) -> None:
        self._off, self._on, self._settings, self._meter, self._seed = off, on, settings, meter, seed
        self._window = off.route.window or _ASSUMED_WINDOW
        self._starts: dict[Side, Start] = {}
        self._expected, self._has_folded = Amount(), False
        self._notes: list[Message] = []

    def plan(self, question_count: int, task_count: int | None) -> Plan:
        questions = self._questions(question_count) if question_count else []
        if task_count is None:
            task_count = DEFAULT_TASKS if questions else TASKS_WITHOUT_QUESTIONS
        tasks = self._tasks(task_count)
        if self._settings.fold.enabled and not self._has_folded:
            self._notes.append(say("Folding would not act on any of this, so the trial cannot judge it."))
        return Plan(tasks, questions, self._starts, self._expected, self._notes)

    def _tasks(self, count: int) -> list[Job]:
        size = min(self._window // 2, _LARGEST_RESULT)
        kept = []
        for task in make_tasks(self._seed, size, count, has_shell=self._off.has_shell):
            turn = Turn(task.prompt, task.plain_way)
            off, on = (side.rehearse([turn], task.files) for side in (self._off, self._on))
            if differ(off, on):
                kept.append(task)
                self._expect(off, on)
        if idle := count - len(kept):
            self._notes.append(say("Tasks left out, as the settings would not act on them: {count}.", count=idle))
        return kept

    def _questions(self, count: int) -> list[Job]:
        sizes = list(self._history_sizes())
        if not sizes:
            self._notes.append(say("There are no questions, as a whole history does not fit in this window."))
            return []
        history = self._history_that_folds(sizes, count) if self._settings.fold.enabled else None
        history = history or self._record(sizes[0], count)
        off, on = (self._rehearse(side, history.questions) for side in (self._off, self._on))
        if not differ(off, on):
            self._notes.append(say("There are no questions, as the settings would not act on their history."))
            return []
        self._expect(off, on)
        return history.questions

    def _history_that_folds(self, sizes: list[int], count: int) -> History | None:
        """Record ever longer histories until folding takes a good part of one. None if it takes nothing."""
        for size in sizes:
            history = self._record(size, count)
            [off], [on] = (self._rehearse(side, []) for side in (self._off, self._on))
            if on.is_folded and prompt_tokens(on.texts) < _SHARE_LEFT_BY_FOLDING * prompt_tokens(off.texts):
                break
        return history if on.is_folded else None

    def _history_sizes(self) -> Iterator[int]:
        """List the sizes of history to try. Unshortened, each leaves room for a reply and gets no summary."""
        [empty] = self._off.rehearse([WARM_UP], {})
        reserved, headroom = self._off.route.reserved or 0, self._settings.host.headroom_tokens
        summarised_at = compaction_threshold(NEWEST_FORMAT, self._window, reserved, headroom) or self._window
        room = min(self._window - CLAMP_MARGIN, summarised_at) - prompt_tokens(empty.texts) - _ROOM_FOR_A_QUESTION
        if room >= SMALLEST_HISTORY:
            yield from sorted({min(size, room) for size in _HISTORY_SIZES})

    def _record(self, size: int, count: int) -> History:
        history = make_history(self._seed, size, count, has_shell=self._off.has_shell)
        for side in (self._off, self._on):
            cold = side.record(history.turns, history.files)
            self._starts[side] = Start(cold, side.record([WARM_UP], {}, after=cold))
        return history

    def _rehearse(self, side: Side, questions: list[Job]) -> list[Request]:
        """Find what a side would send: the warm-up's request, and one for each question."""
        start = self._starts[side]
        requests = side.rehearse([WARM_UP], {}, start.cold)
        for question in questions:
            requests += side.rehearse([Turn(question.prompt)], {}, start.warm)
        return requests

    def _expect(self, off: list[Request], on: list[Request]) -> None:
        self._has_folded |= any(request.is_folded for request in on)
        self._expected = self._expected.plus(self._meter.expected(off)).plus(self._meter.expected(on))
