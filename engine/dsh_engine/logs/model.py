"""One model for the events of every log format."""

import re
from enum import StrEnum
from operator import attrgetter
from typing import Any, NewType

import msgspec

from dsh_engine.dsh.tools import ToolKind, tool_kind

# An event's place in its session's list of events, from 0.
Position = NewType("Position", int)
# dsh's own number for a row of its log. Rows that are no event have one too, and in a damaged log one can repeat.
Seq = NewType("Seq", int)

NEWEST_FORMAT = 4
BLOCK_SEPARATOR = "\n\n"
_TELLING_ARGUMENTS = ("file_path", "pattern", "command", "path", "description")
_GIST_LENGTH = 100
_TEXT_TYPES = ("text", "reasoning")
_EDITOR_COMMANDS = {"view": ToolKind.READ, "create": ToolKind.WRITE}
_LENGTH = attrgetter("length")
_ARGUMENTS = msgspec.json.Decoder(dict[str, Any])
_ATTACHMENT_ID = re.compile(r'"attachmentId":"([^"]*)"')


class _Fact(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Kind(StrEnum):
    """What an event is."""

    # Messages on the surface, which is the list that the model is sent.
    SYSTEM = "system"
    USER = "user"
    INJECTED = "injected"
    SUMMARY = "summary"
    # What live mode put in the place of an old result or old steps, or folded text that it brought back.
    RECORD = "record"
    ASSISTANT = "assistant"
    TOOL_RESULT = "tool_result"
    # Before v3 the system prompt is part of the request header: the latest one goes first in each request.
    HEADER_SYSTEM = "header_system"
    FAILED_CALL = "failed_call"
    TURN_END = "turn_end"
    # dsh was started again, or a fork begins.
    RESUME = "resume"
    IMAGE_OFFLOAD = "image_offload"


_REQUEST_ENDS = (Kind.ASSISTANT, Kind.FAILED_CALL)


class Author(StrEnum):
    """Who replaced a tool result."""

    BUDGET = "result-budget"
    PRUNER = "pruner"
    LIVE = "dsh-inspector"
    OTHER = "other"


class Route(_Fact, frozen=True):
    """The model in force. `reserved` is the request's `maxTokens`; `toolset` is the key of its tool schemas."""

    provider: str = ""
    model: str = ""
    window: int | None = None
    reserved: int | None = None
    toolset: str = ""


class Usage(_Fact, frozen=True):
    """The tokens that a provider reported for one call.

    `prompt` includes what was `cached` and `written` to the cache, and is 0 if the server reported nothing.

    `output` includes `reasoning`.
    """

    prompt: int = 0
    cached: int = 0
    output: int = 0
    reasoning: int | None = None
    written: int = 0


class Call(_Fact, frozen=True):
    """A tool call. `arguments` is JSON text, as the model wrote it."""

    id: str = ""
    name: str = ""
    arguments: str = ""

    def parsed_arguments(self) -> dict[str, Any]:
        try:
            return _ARGUMENTS.decode(self.arguments)
        except (msgspec.DecodeError, RecursionError):
            return {}

    def argument_strings(self) -> list[str]:
        """The texts in the arguments, at any depth, without JSON's escapes."""
        pending, texts = [*self.parsed_arguments().values()], []
        for value in pending:
            if isinstance(value, str):
                texts.append(value)
            elif isinstance(value, dict | list):
                pending += value.values() if isinstance(value, dict) else value
        return texts

    @property
    def kind(self) -> ToolKind:
        kind = tool_kind(self.name)
        # One editor tool views, creates and edits.
        if kind is ToolKind.EDIT and '"command"' in self.arguments:
            return _EDITOR_COMMANDS.get(str(self.parsed_arguments().get("command")), kind)
        return kind

    @property
    def path(self) -> str | None:
        """The file that the call is about, with forward slashes."""
        arguments = self.parsed_arguments()
        path = None if "pattern" in arguments else arguments.get("file_path") or arguments.get("path")
        return path.replace("\\", "/").removeprefix("./") if isinstance(path, str) else None

    @property
    def command(self) -> str:
        """The shell command that it runs, if any."""
        command = None if tool_kind(self.name) is ToolKind.EDIT else self.parsed_arguments().get("command")
        return command if isinstance(command, str) else ""

    def gist(self, length: int = _GIST_LENGTH) -> str:
        """The argument that says most about the call, on one line."""
        arguments = self.parsed_arguments()
        texts = (
            value for value in (*map(arguments.get, _TELLING_ARGUMENTS), *arguments.values()) if isinstance(value, str)
        )
        return " ".join(next(texts, "")[:length].split())


class Block(_Fact, frozen=True):
    """A content block. The text of `text` and `reasoning` blocks is kept apart; `length` counts it.

    `astral` counts its characters that take two UTF-16 units, in which dsh measures.
    `marked` says that the logged text holds a marker. `raw` is the compact JSON of a block of another type.
    """

    type: str
    length: int = 0
    marked: bool = False
    signed: bool = False
    call: Call | None = None
    raw: str = ""
    astral: int = 0

    @property
    def has_text(self) -> bool:
        return self.type in _TEXT_TYPES

    @property
    def attachment_id(self) -> str:
        found = _ATTACHMENT_ID.search(self.raw)
        return found[1] if found else ""


class Outcome(_Fact, frozen=True):
    """How a turn or a model call ended."""

    kind: str = ""
    code: str = ""
    message: str = ""


class Event(_Fact, frozen=True):
    """One thing that happened in a session: a message, a failed call, the end of a turn or a restart.

    `number_in_log` counts items from 1, a fork's inherited ones too. A replacing result has that of its original.
    `replaces` holds the seqs of the first and last surface node that this event takes the place of.
    `source` names the producer of an injected message, or the client (`pi-ai`) of an assistant message.
    That of a record is `tool` if it stands for one result.
    `usage` is also that of a failed call, and of the call that wrote a summary.
    `tag` is JSON: what the live plugin noted on a replacement's prune, or the targets of an image offload.
    `wait_ms` is how long a reply's first token took to come, if the log shows it.
    """

    position: Position
    seq: Seq
    kind: Kind
    time: int = 0
    turn: int = 0
    step: int = 0
    route: Route = Route()
    blocks: tuple[Block, ...] = ()
    number_in_log: int = 0
    replaces: tuple[Seq, Seq] | None = None
    source: str = ""
    call: Call | None = None
    is_error: bool = False
    author: Author | None = None
    usage: Usage | None = None
    outcome: Outcome | None = None
    tag: str = ""
    exit_code: int = 0
    wait_ms: int = 0

    @classmethod
    def unlogged(cls, kind: Kind, **facts: Any) -> "Event":
        """Make an event that has no place in a log, such as a result that dsh is about to log."""
        return cls(Position(0), Seq(0), kind, **facts)

    @property
    def is_item(self) -> bool:
        return self.number_in_log > 0 and self.replaces is None

    @property
    def is_folded_result(self) -> bool:
        return self.kind is Kind.RECORD and self.source == "tool"

    @property
    def ends_request(self) -> bool:
        """Whether this ends a model call. A reply that replaces messages was written by a plugin, not by the model."""
        return self.kind in _REQUEST_ENDS and self.replaces is None

    @property
    def has_signed_reasoning(self) -> bool:
        return any(block.signed and block.type == "reasoning" for block in self.blocks)

    @property
    def failed(self) -> bool:
        """Whether a tool failed. A shell command that exits with an error is not flagged as one in the log."""
        return self.is_error or self.exit_code != 0

    @property
    def length(self) -> int:
        return sum(map(_LENGTH, self.blocks))

    @property
    def text_blocks(self) -> list[Block]:
        return [block for block in self.blocks if block.type in _TEXT_TYPES]

    def split(self, joined: str) -> tuple[str, ...]:
        """The text of each text block, from their joined text."""
        texts, start = [], 0
        for block in self.text_blocks:
            texts.append(joined[start : start + block.length])
            start += block.length + len(BLOCK_SEPARATOR)
        return tuple(texts)


class Totals(msgspec.Struct, gc=False):
    """A session's own figures: what a fork inherited is left out."""

    tool_results: int = 0
    replaced_results: int = 0
    assistant_messages: int = 0
    result_chars: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0
    tool_use: dict[str, int] = {}


class Summary(msgspec.Struct, omit_defaults=True, gc=False):
    """What is known of a session without loading its events. `requests` counts its own; the others, all."""

    id: str
    version: int
    cwd: str = ""
    parent: str = ""
    is_subagent: bool = False
    preset: str = ""
    title: str = ""
    created: int = 0
    updated: int = 0
    route: Route = Route()
    last_outcome: Outcome | None = None
    events: int = 0
    items: int = 0
    requests: int = 0
    inherited_events: int = 0
    inherited_items: int = 0
    totals: Totals = msgspec.field(default_factory=Totals)

    def item_number(self, event: Event) -> int:
        """The number of the item that an event is or replaces. It is below 1 for what a fork inherited."""
        return event.number_in_log - self.inherited_items
