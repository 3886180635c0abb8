"""The parts of the surface as folding sees them: what stays, steps, and the records that stand for steps."""

from dataclasses import dataclass, field

from dsh_engine.shorten.fold.calls import CallNote
from dsh_engine.shorten.fold.contents import Content
from dsh_engine.shorten.fold.markers import call_marker


@dataclass(slots=True, eq=False)
class Entry:
    """One or more messages, by their order. `tokens_before` is the size of the prompt up to them."""

    order: int
    last_order: int
    contents: dict[int, Content]
    tokens: int = 0
    tokens_before: int = 0


@dataclass(slots=True, eq=False)
class Step(Entry):
    """A reply with its results. `number` counts replies.

    `showing` has the calls whose text of a file no later call has made needless, which last happened at `outdated_at`.
    """

    number: int = 0
    calls: int = 0
    showing: list[CallNote] = field(default_factory=list)
    outdated_at: int = 0
    has_instructions: bool = False

    @property
    def is_whole(self) -> bool:
        return len(self.contents) == self.calls + 1

    def notes(self) -> list[tuple[CallNote, str]]:
        """Each call with its marker."""
        reply, *results = self.contents.values()
        return [(one.note, call_marker(reply.digest, one.note.call, one.digest)) for one in results if one.note]


@dataclass(slots=True, eq=False)
class Record(Entry):
    """`notes` are the calls that a shorter record would still tell of, and `calls` counts them all."""

    is_brief: bool = False
    calls: int = 0
    notes: list[tuple[CallNote, str]] = field(default_factory=list)
