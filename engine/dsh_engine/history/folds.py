"""The folds of one version of a session."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from dsh_engine.dsh.thinking import binds_thinking, may_bind_signed_thinking
from dsh_engine.history.arrays import Floats, ints
from dsh_engine.history.requests import History
from dsh_engine.logs.model import Event, Position
from dsh_engine.messages import Message, say


class RecordKind(Enum):
    # Stands for one result, in the tool's role.
    RESULT = auto()
    # Stands for a run of steps, in the user's role.
    STEPS = auto()
    # Brings folded text back before a prompt, in the user's role. It stands for no message.
    RECALL = auto()


class SentRecord(NamedTuple):
    """A record, which stands for the messages from `position` to `last_position`.

    It is sent in requests `first` up to but not including `last`. `tokens` is by the model's counter. A simulated
    recall has the `position` of its prompt, and a `last_position` just before that.
    """

    text: str
    position: Position
    last_position: Position
    first: int
    last: int
    tokens: int = 0
    kind: RecordKind = RecordKind.STEPS

    @property
    def role(self) -> str:
        return "tool" if self.kind is RecordKind.RESULT else "user"


class Folds(NamedTuple):
    """A session's history with the records of one version.

    In `history`, a folded message ends where its record begins. `records` are those that are not in the log.
    """

    history: History
    records: Sequence[SentRecord] = ()

    def per_request(self, values: Sequence[float] | Floats) -> Floats:
        """For each request, the sum of the values of its records."""
        length = len(self.history.requests) + 1
        first, last = ints(one.first for one in self.records), ints(one.last for one in self.records)
        return np.asarray((np.bincount(first, values, length) - np.bincount(last, values, length)).cumsum()[:-1], float)


def has_bound_thinking(event: Event) -> bool:
    """Whether this is a reply after which nothing earlier in the chat may change."""
    return event.has_signed_reasoning and may_bind_signed_thinking(event.route.provider, event.route.model)


def why_no_folding(events: Iterable[Event]) -> Message | None:
    """What keeps a session from being folded, from some point on or altogether."""
    for event in events:
        if event.ends_request and (binds_thinking(event.route.model) or has_bound_thinking(event)):
            return say(
                "Chats with {model} are not folded: its provider would refuse them once an earlier message changed.",
                model=event.route.model,
            )
    return None
