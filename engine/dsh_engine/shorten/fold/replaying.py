"""The folds that live mode would have made in a session. Those that its log holds are left out first."""

from collections.abc import Callable
from operator import attrgetter

import numpy as np

from dsh_engine.history.arrays import flags, ints
from dsh_engine.history.folds import Folds, RecordKind, SentRecord
from dsh_engine.history.requests import History
from dsh_engine.logs.model import Event, Kind, Position
from dsh_engine.shorten.fold.contents import without_reasoning
from dsh_engine.shorten.fold.dsh_config import DshConfig
from dsh_engine.shorten.fold.prompt import Fold
from dsh_engine.shorten.fold.walk import FoldWalk, step_beginnings


def replay_folds(history: History, walk: FoldWalk, check: Callable[[], None]) -> Folds:
    """Walk through a session's log, and collect the records that the folder makes on the way."""
    session, timeline = history.session, _Timeline(history)
    beginnings = dict(step_beginnings(session.events))
    recall, config = "", DshConfig.shown_by(history)
    for event, changes in zip(session.events, history.changes, strict=True):
        if (prompts := beginnings.get(event.position)) is not None and (next_request := _next_request(history, event)):
            check()
            texts = [without_reasoning(prompt, session.texts(prompt)) for prompt in prompts]
            folds, recall = walk.before_step(next_request.route, config, event.time, texts)
            for fold in folds:
                timeline.add(fold)
        if recall and event.kind is Kind.USER:
            just_before = Position(event.position - 1)
            timeline.add_record(Fold(event.position, just_before, recall, RecordKind.RECALL))
            walk.prompt.add_recall(event.position, just_before, recall)
            recall = ""
        walk.take(event, changes)
        is_summary = event.replaces and not event.call and event.kind is not Kind.RECORD
        if is_summary:
            for message, last_position in changes:
                timeline.end_records_under(Fold(message.position, last_position, "", RecordKind.STEPS))
        timeline.pass_by(event)
    return timeline.folds()


class _Timeline:
    """Notes from which request each message is folded, and in which requests each record is sent."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._request, self._end = 0, len(history.requests)
        self._standing: list[SentRecord] = []
        self._ended: list[SentRecord] = []
        # By position.
        self._folded_from = np.full(len(history.session.events), self._end)

    def pass_by(self, event: Event) -> None:
        if self._request < self._end and event is self._history.requests[self._request]:
            self._request += 1

    def add(self, fold: Fold) -> None:
        if fold.kind is not RecordKind.RESULT:
            self.end_records_under(fold)
        self.add_record(fold)
        covered = slice(fold.position, fold.last_position + 1)
        self._folded_from[covered] = np.minimum(self._folded_from[covered], self._request)

    def add_record(self, fold: Fold) -> None:
        record = SentRecord(fold.text, fold.position, fold.last_position, self._request, self._end, kind=fold.kind)
        self._standing.append(record)

    def end_records_under(self, fold: Fold) -> None:
        standing, self._standing = self._standing, []
        for record in standing:
            if fold.covers(record.position, record.last_position):
                self._ended.append(record._replace(last=self._request))
            else:
                self._standing.append(record)

    def folds(self) -> Folds:
        history = self._history
        # A summary takes the position of a message, but is never folded with it.
        can_fold = flags(message.origin.replaces is None for message in history.messages)
        folded_from = self._folded_from[ints(message.origin.position for message in history.messages)]
        ends = np.where(can_fold, folded_from, self._end)
        last = np.maximum(np.minimum(history.unfolded_last, ends), history.first)
        sent = (record for record in (*self._ended, *self._standing) if record.first < record.last)
        return Folds(history.ending_at(last), sorted(sent, key=attrgetter("first", "position")))


def _next_request(history: History, event: Event) -> Event | None:
    """Find the reply or failure that ends the next request, which may be one that a fork inherited."""
    events = history.session.events
    return next((events[later] for later in range(event.position, len(events)) if events[later].ends_request), None)
