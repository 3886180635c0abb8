"""A whole trial: prepare it, say what it will take, run it, and remember the result."""

import json
import random
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

from dsh_engine.messages import InspectorError, Message, in_a_row, say
from dsh_engine.prices.billing import Billing
from dsh_engine.prices.prices import Prices
from dsh_engine.profiles.notes import TOO_OLD_FOR_LIVE, is_old_dsh
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.trial.attempts import Examiner, Work, explain
from dsh_engine.trial.jobs import Job
from dsh_engine.trial.launch import live_row
from dsh_engine.trial.memory import load_trials, remember, tried_values
from dsh_engine.trial.meter import Cap, Meter
from dsh_engine.trial.planning import WARM_UP, Options, Planner, differ
from dsh_engine.trial.result import Attempt, Pair, Result
from dsh_engine.trial.side import Request, Side

CANCELLED = say("The trial was cancelled.")
_WARM_UP_JOB = Job("warm-up", WARM_UP.prompt, "OK", {})
# A server that caches one prompt reads the history again whenever the sides change. So a side goes on until its
# questions have taken this many times as long as that reading.
_TIME_ON_ONE_SIDE = 4


class Progress(NamedTuple):
    """How far a trial has come. `done` and `total` count attempts, two to a pair."""

    done: int
    total: int
    spent: Message


class Report(NamedTuple):
    """A trial's result, and why it `stopped` if it ended early."""

    result: Result
    stopped: Message | None


class _Half(NamedTuple):
    attempt: Attempt
    requests: list[Request]


class Trial:
    """One trial of some settings on the user's model.

    Call `prepare`, which sends nothing, and with the user's consent `run`. Any thread may `cancel`.
    """

    def __init__(
        self, profile: Profile, settings: Settings, prices: Prices, engine_command: Sequence[str], options: Options
    ) -> None:
        self._profile, self._settings, self._prices = profile, settings, prices
        self._engine_command, self._options = engine_command, options
        self._seed = random.randrange(1_000_000) if options.seed is None else options.seed
        self._cleanup = ExitStack()
        self._sides: list[Side] = []
        self._is_cancelled = False
        self._attempts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def cancel(self) -> None:
        self._is_cancelled = True
        for side in self._sides:
            side.runner.kill()

    def prepare(self) -> None:
        if is_old_dsh(self._profile, None):
            raise InspectorError(TOO_OLD_FOR_LIVE)
        load_trials()  # If the result could not be stored, better to say so now.
        scratch = tempfile.TemporaryDirectory(prefix="dsh-trial-", ignore_cleanup_errors=True)
        root = Path(self._cleanup.enter_context(scratch)).resolve()
        self._status = root / "live.json"
        for name, live in (("off", None), ("on", live_row(self._settings, self._engine_command, self._status))):
            self._sides.append(side := Side(root / name, root / "project", self._profile, self._settings, live))
            self._cleanup.callback(side.close)
        self._require_not_cancelled()
        for side in self._sides:
            side.wait_until_ready()
        self._require_live_mode()
        off, on = self._sides
        self.meter = Meter(self._prices, off.route)
        planner = Planner(off, on, self._settings, self.meter, self._seed)
        self.plan = planner.plan(self._options.questions, self._options.tasks)
        self._require_live_mode()
        self.cap = Cap.around(self.plan.expected, self._options.max_cost, self._options.max_tokens)
        self._examiner = Examiner(self.meter, self.cap)

    @property
    def pair_count(self) -> int:
        return len(self.plan.questions) + len(self.plan.tasks)

    def describe(self) -> list[Message]:
        """What the user is asked to agree to."""
        plan, route = self.plan, self.meter.route
        if not self.pair_count:
            return [*plan.notes, say("So there is nothing to try, and nothing is sent.")]
        jobs = say(
            "Questions: {questions}. Tasks: {tasks}. Each goes to {model} at {provider} twice: with the settings, and"
            " with nothing shortened. Only generated material is sent.",
            questions=len(plan.questions),
            tasks=len(plan.tasks),
            model=route.model,
            provider=route.provider,
        )
        if plan.expected.cost is not None:
            money = self._prices.money(self.cap.cost)
            cap = say("It stops at {money} or {prompt:,} prompt tokens.", money=money, prompt=self.cap.prompt)
        else:
            cap = say("It stops at {prompt:,} prompt tokens.", prompt=self.cap.prompt)
        is_unpriced = plan.expected.cost is None and self._prices.billing(route) is Billing.PAID
        expected = say("Expect about {amount}.", amount=self.meter.describe(plan.expected))
        lines = [jobs, in_a_row(expected, say("The model's price is not known.") if is_unpriced else None), cap]
        if not self._sides[0].has_shell:
            lines.append(say("dsh has no full sandbox here, so the model gets no shell."))
        return [*lines, *plan.notes]

    def run(self, on_progress: Callable[[Progress], object]) -> Report:
        """Run every pair on the real model. However that ends, the finished pairs are stored."""
        self._on_progress = on_progress
        pairs: list[Pair] = []
        stopped = None
        try:
            for pair in chain(self._question_pairs(), self._task_pairs()):
                self._require_live_mode()
                pairs.append(pair)
        except InspectorError as error:
            stopped = CANCELLED if self._is_cancelled else error.message
        except KeyboardInterrupt:
            self.cancel()
            stopped = CANCELLED
        result = self.result_of(pairs)
        if pairs:
            sessions = {attempt.session for pair in pairs for attempt in (pair.off, pair.on)}
            logs = (log for side in self._sides for log in side.home.glob("sessions/*/*/session*.jsonl*"))
            remember(result, (log for log in logs if log.parent.name in sessions))
        return Report(result, stopped)

    def result_of(self, pairs: Sequence[Pair]) -> Result:
        route, name = self.meter.route, f"{time.strftime('%Y%m%d-%H%M%S')}-{self._seed}"
        tried = tried_values(self._settings)
        return Result(
            name, route.provider, route.model, route.window or 0, tried, self._seed, self.pair_count, tuple(pairs)
        )

    def _question_pairs(self) -> Iterator[Pair]:
        (off, on), waiting = self._sides, deque(self.plan.questions)
        if not waiting:
            return
        # Each side's first answer carries the cost of its warm-up.
        off_warm_up, on_warm_up = self._warm_up(off), None
        if off_warm_up.error:
            raise InspectorError(explain(off_warm_up.error, off))
        is_hosted = self.plan.expected.cost is not None
        patience = 0 if is_hosted else _TIME_ON_ONE_SIDE * off_warm_up.seconds
        while waiting:
            asked: list[tuple[Job, _Half]] = []
            until = time.monotonic() + patience
            while waiting and (not asked or time.monotonic() < until):
                job = waiting.popleft()
                asked.append((job, self._attempt(off, job, off_warm_up)))
                off_warm_up = Work()
            on_warm_up = on_warm_up or self._warm_up(on)
            for job, off_half in asked:
                yield _pair(job, off_half, self._attempt(on, job, on_warm_up))
                on_warm_up = Work()

    def _task_pairs(self) -> Iterator[Pair]:
        for job in self.plan.tasks:
            yield _pair(job, *(self._attempt(side, job, Work()) for side in self._sides))

    def _warm_up(self, side: Side) -> Work:
        return self._examiner.work_on(side, _WARM_UP_JOB, self.plan.starts[side].cold, most_requests=1)

    def _attempt(self, side: Side, job: Job, warm_up: Work) -> _Half:
        self._require_not_cancelled()
        work = self._examiner.work_on(side, job, self.plan.starts[side].warm if job.is_question else "")
        half = _Half(work.attempt(job, side, warm_up), work.requests)
        if work.error:
            self._require_working_server()
        self._attempts += 1
        self._on_progress(Progress(self._attempts, 2 * self.pair_count, self.meter.describe(self._examiner.spent)))
        return half

    def _require_working_server(self) -> None:
        """Stop if the server refuses even the plainest request. A refusal then says nothing about a setting."""
        off = self._sides[0]
        if error := self._examiner.work_on(off, _WARM_UP_JOB, most_requests=1).error:
            raise InspectorError(explain(error, off))

    def _require_not_cancelled(self) -> None:
        if self._is_cancelled:
            raise InspectorError(CANCELLED)

    def _require_live_mode(self) -> None:
        """Stop if live mode has failed. It then lets the originals through, and the settings would pass untried."""
        failures = json.loads(self._status.read_bytes())["failures"] if self._status.exists() else {"": "no report"}
        if failures:
            raise InspectorError(say("Live mode failed in the trial: {cause}", cause="; ".join(failures.values())))


def _pair(job: Job, off: _Half, on: _Half) -> Pair:
    acted, folded = differ(off.requests, on.requests), any(request.is_folded for request in on.requests)
    return Pair(job.name, job.prompt, job.answer, acted, folded, off.attempt, on.attempt)
