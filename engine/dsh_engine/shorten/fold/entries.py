"""The prompt as folding sees it: a list of entries, each of one or more logged messages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from dsh_engine.logs.model import Event, Kind, Position
from dsh_engine.shorten.fold.contents import Content
from dsh_engine.shorten.fold.excerpts import Line
from dsh_engine.shorten.fold.room import Size

# Up to this size a result is never folded in place: a note on what is missing would be hardly shorter.
_SHORT_TOKENS = 160

# Gives the logged text of a message, without its reasoning.
ReadText = Callable[[Event], str]


@dataclass(slots=True, eq=False)
class PromptMessage:
    """One message of the prompt. The model gets `shown`, which is `content` until the message is folded.

    `step` counts the replies up to it. `is_folded` says that some of its text is missing, and `excerpt` has the lines
    that stay.
    """

    position: Position
    content: Content
    shown: Content
    step: int
    marker: str = ""
    is_folded: bool = False
    excerpt: list[Line] = field(default_factory=list)

    @property
    def is_short(self) -> bool:
        return self.content.size.tokens <= _SHORT_TOKENS


class Mention(NamedTuple):
    """A message that a record tells of. `detail` has the quoted lines that it shows beyond the most needed."""

    message: PromptMessage
    detail: str = ""


class Role(Enum):
    """What an entry is."""

    # The system prompt, and whatever else never folds and has not the user's role.
    SYSTEM = auto()
    # In the user's role too: dsh's notices and summaries, and prompts with images.
    NOTICE = auto()
    PROMPT = auto()
    ANSWER = auto()
    # A reply with the results of its calls.
    STEP = auto()
    # Stands for a run of other entries.
    RECORD = auto()
    # Folded text that was brought back for a prompt.
    RECALL = auto()


@dataclass(slots=True, eq=False)
class Entry:
    """The messages from `position` to `last_position` that fold as one, such as a reply with its results.

    A record `mentions` some of the messages that it stands for, and has `left_out` more.
    """

    role: Role
    position: Position
    last_position: Position
    messages: list[PromptMessage]
    mentions: list[Mention] = field(default_factory=list)
    left_out: int = 0
    # A record that 0.2.0 wrote, which may claim what is not so.
    is_outdated: bool = False

    @property
    def size(self) -> Size:
        return Size.total(message.shown.size for message in self.messages)

    @property
    def results(self) -> list[PromptMessage]:
        return self.messages[1:]

    @property
    def is_system_message(self) -> bool:
        """Whether this is a system prompt, or dsh's note that the tools have changed."""
        return self.role is Role.SYSTEM and self.messages[0].content.event.kind in (Kind.SYSTEM, Kind.INJECTED)

    @property
    def has_signed_reasoning(self) -> bool:
        return self.messages[0].content.event.has_signed_reasoning

    @property
    def has_all_results(self) -> bool:
        return len(self.results) == sum(1 for block in self.messages[0].content.event.blocks if block.call)
