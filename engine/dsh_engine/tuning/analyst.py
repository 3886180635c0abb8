"""Answering a question about each of many sessions: from the index where the answer is kept, and else on all cores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from dsh_engine.index.figures import Question, keep_answers, kept_answer
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.index.store import Index, StaleSessionError
from dsh_engine.logs.sources import LogSource
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replayer import Replayer
from dsh_engine.shorten.plan import Check, never_stop
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.counter_choices import CounterChoices
from dsh_engine.workers import spread

if TYPE_CHECKING:
    from dsh_engine.losses.audit import Auditor

Progress = Callable[[int, int], None]
# An item takes about as long as this many characters of a result.
_CHARACTERS_PER_ITEM = 1500
# Less work than this is done before another process has started.
_CHARACTERS_PER_HELPER = 1_000_000


class SessionJob(Protocol):
    """A question to answer about each session.

    It is sent to other processes, and its `repr` must show all that the answer depends on.
    """

    @property
    def kind(self) -> str: ...
    def answer(self, analyst: "Analyst", session: Session, check: Check) -> bytes: ...


class _OpenJobs(NamedTuple):
    entry: SessionEntry
    jobs: tuple[SessionJob, ...]

    @property
    def size(self) -> int:
        totals = self.entry.summary.totals
        return totals.result_chars + _CHARACTERS_PER_ITEM * (totals.tool_results + totals.assistant_messages)


class Analyst:
    """Runs jobs on many sessions, and keeps their answers in the index.

    Any thread may call it. With several `cores` it starts processes, so the program's main module needs a guard.
    """

    def __init__(self, index: Index, replayer: Replayer, cores: int = 1) -> None:
        self.index, self.replayer, self._cores = index, replayer, cores

    @classmethod
    def afresh(cls, index: Index, prices: Prices, cores: int = 1, counters: CounterChoices | None = None) -> "Analyst":
        """Make an analyst with a replayer and caches of its own."""
        return cls(index, Replayer(Previewer(counters, prices)), cores)

    @cached_property
    def auditor(self) -> "Auditor":
        # Answers that are kept do not wait for its patterns to compile.
        from dsh_engine.losses.audit import Auditor

        return Auditor(self.replayer.previewer)

    @property
    def prices(self) -> Prices:
        return self.replayer.previewer.planner.prices

    def answers(
        self, entries: Sequence[SessionEntry], jobs: Sequence[SessionJob], on_progress: Progress, check: Check
    ) -> Iterator[tuple[SessionEntry, list[bytes]]]:
        """Yield each session with its answer to each job.

        They come in any order, without the sessions whose logs have gone. `on_progress` and `check` may raise to stop.
        """
        questions, known, unanswered, done = self._questions(jobs), {}, [], 0
        on_progress(done, len(entries))
        for entry in entries:
            check()
            kept = {job: kept_answer(self.index, entry, questions[job]) for job in jobs}
            answers = {job: answer for job, answer in kept.items() if answer is not None}
            if len(answers) == len(kept):
                done += 1
                yield entry, [answers[job] for job in jobs]
            else:
                known[entry.log] = answers
                unanswered.append(_OpenJobs(entry, tuple(job for job in kept if job not in answers)))
        on_progress(done, len(entries))
        # The largest go first, so that none is left for one core at the end.
        unanswered.sort(key=lambda task: -task.size)
        work = partial(self._work_out, check=check)
        with closing(spread(unanswered, work, self._recipe(), self._helpers(unanswered), check)) as results:
            for (entry, asked), found in results:
                if found is not None:
                    # The user may have chosen another counter or price meanwhile.
                    if questions == self._questions(jobs):
                        keep_answers(self.index, entry, zip(map(questions.__getitem__, asked), found, strict=True))
                    answers = known.pop(entry.log) | dict(zip(asked, found, strict=True))
                    yield entry, [answers[job] for job in jobs]
                done += 1
                on_progress(done, len(entries))

    def _questions(self, jobs: Sequence[SessionJob]) -> dict[SessionJob, Question]:
        counters = self.replayer.previewer.counters.choices
        return {job: Question.about(job.kind, job, counters, self.prices) for job in jobs}

    def _helpers(self, unanswered: Sequence[_OpenJobs]) -> int:
        """How many further processes are worth starting."""
        shareable = sum(task.size for task in unanswered[1:])
        return min(self._cores - 1, len(unanswered) - 1, shareable // _CHARACTERS_PER_HELPER)

    def _recipe(self) -> Callable[[], Callable[[_OpenJobs], list[bytes] | None]]:
        """What a helper process calls to get a `_work_out` of its own."""
        return partial(_helper_work, self.index.source, self.index.path, self.prices, self.replayer.previewer.counters)

    def _work_out(self, task: _OpenJobs, check: Check = never_stop) -> list[bytes] | None:
        try:
            session = self.index.load(task.entry)
            with session.holding_texts():
                return [job.answer(self, session, check) for job in task.jobs]
        except StaleSessionError:
            return None


def _helper_work(
    source: LogSource, index_file: Path, prices: Prices, counters: CounterChoices
) -> Callable[[_OpenJobs], list[bytes] | None]:
    return Analyst.afresh(Index(source, index_file), prices, counters=counters)._work_out
