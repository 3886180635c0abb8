"""The folds that live mode would have made in a session. Those that its log holds are left out first."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

import numpy as np

from dsh_engine.history.arrays import ints
from dsh_engine.history.folds import Folds, SentRecord
from dsh_engine.history.requests import History
from dsh_engine.logs.model import Event, Kind, Route
from dsh_engine.shorten.fold.contents import Content
from dsh_engine.shorten.fold.walk import FoldWalk, step_beginnings


def replay_folds(
    history: History,
    walk: FoldWalk,
    describe_prompt: Callable[[Event], Content],
    what_if: Callable[[Route], Route],
    check: Callable[[], None],
) -> Folds:
    events, count = history.session.events, len(history.requests)
    beginnings = dict(step_beginnings(events))
    standing: list[SentRecord] = []
    made: list[SentRecord] = []
    folded_from = np.full(len(events), count)
    request = 0

    def end_records(order: int, last_order: int) -> int:
        start = bisect_left(standing, order, key=lambda record: record.order)
        stop = bisect_right(standing, last_order, key=lambda record: record.last_order)
        made.extend(record._replace(last=request) for record in standing[start:stop])
        del standing[start:stop]
        return start

    for event, changes in zip(events, history.changes, strict=True):
        if (prompts := beginnings.get(event.position)) is not None:
            check()
            for order, last_order, text in walk.before_step(event.time, list(map(describe_prompt, prompts)), what_if):
                standing.insert(end_records(order, last_order), SentRecord(text, order, last_order, request, count))
                np.minimum(covered := folded_from[order : last_order + 1], request, out=covered)
        if event.kind is not Kind.RECORD:
            walk.take(event, changes)
            for message, last_order in changes if event.replaces and not event.call else ():
                end_records(message.order, last_order)
        request += request < count and event is history.requests[request]

    # A summary takes the order of a message, but is never folded with it.
    is_step = np.array([message.origin.ordinal > 0 for message in history.messages], bool)
    ends = np.where(is_step, folded_from[ints(message.origin.position for message in history.messages)], count)
    last = np.maximum(np.minimum(history.unfolded_last, ends), history.first)
    records = sorted(
        (one for one in (*made, *standing) if one.first < one.last), key=lambda one: (one.first, one.order)
    )
    return Folds(history.ending_at(last), records)
