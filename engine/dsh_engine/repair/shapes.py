"""The fields that dsh insists on in a v4 log. Fields that are not named here are not checked."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from dsh_engine.messages import say
from dsh_engine.repair.findings import FaultError, Json, Rule

Name = Annotated[str, msgspec.Meta(min_length=1)]
Count = Annotated[int, msgspec.Meta(ge=0)]
# Not a tuple: in a union with a bounded int, that crashes msgspec 0.23.
_Pair = Annotated[list[Count], msgspec.Meta(min_length=2, max_length=2)]
Shape = TypeVar("Shape")

# Every type that dsh 0.2.1 knows, by what stands before its first slash.
_KNOWN = {
    "agent": "inbox/spliced",
    "agent-preset": "selected",
    "approval": "asked decided policy",
    "assistant": "attempt message",
    "command": "done run",
    "compaction": "end prune start summary",
    "deliverables": "presented",
    "developer": "message",
    "feedback": "message-delete message-put record",
    "goal": "change",
    "hook": "invoked result",
    "image": "offload",
    "job": "registered settled",
    "llm": "retry retry-started",
    "model": "selection",
    "permission": "preset",
    "plan": "mode",
    "request": "context header",
    "sandbox": "mode",
    "schedule": "change",
    "session": "end-seed title title-llm-request",
    "session-log-deepseek": "delivery-accepted",
    "step": "end start",
    "subagent": "catalog descriptor model-selection-policy",
    "system": "message",
    "team": "member message/delivered message/queued task",
    "todo": "write",
    "tool": "call ptc-dispatch ptc-dispatch-start result",
    "tool-workflow": "agent-end agent-start run-end run-start",
    "turn": "end start",
    "user": "message",
    "web": "deepseek-search-llm-request",
    "working-directory": "change",
    "workspace": "changes",
}
KNOWN_TYPES = frozenset(f"{family}/{name}" for family, names in _KNOWN.items() for name in names.split())
MESSAGE_TYPES = frozenset(("system/message", "developer/message", "user/message", "assistant/message", "tool/result"))
_MESSAGE_LISTS = {"agent/inbox/spliced": "inserted", "session/title-llm-request": "messages"}


class _Open(msgspec.Struct, rename="camel", kw_only=True, gc=False):
    pass


class _Closed(_Open, forbid_unknown_fields=True):
    pass


class Header(_Closed):
    type: Literal["session"]
    version: int
    id: Name
    created_at: Count
    is_seeded: bool
    delegation_depth: Count
    cwd: Annotated[str, msgspec.Meta(pattern=r"^([A-Za-z]:)?[/\\]")] | UnsetType = UNSET
    parent_session: str | UnsetType = UNSET
    origin: Literal["subagent"] | UnsetType = UNSET
    agent_preset: str | UnsetType = UNSET


class EventEnvelope(_Closed):
    type: str
    seq: Count
    time: int
    data: Any
    ignorable: bool = True
    surface_op: Any = None
    source_event_seqs: list[Count | _Pair] = []


class _Source(_Open):
    kind: Name


class _ToolSource(_Open):
    kind: Literal["tool"]
    call_id: Name


class _ModelSource(_Open):
    kind: Literal["model"]
    provider: Name
    model: Name


class _PromptSource(_Open):
    kind: Literal["system-prompt"]


class _Message(_Open):
    id: Name
    content: list[Any]


class _UserMessage(_Message):
    role: Literal["user"]
    source: _Source


class _DeveloperMessage(_Message):
    role: Literal["developer"]
    source: _Source


class _SystemMessage(_Message):
    role: Literal["system"]
    source: _PromptSource


class _AssistantMessage(_Open):
    id: Name
    content: list[dict[str, Any]]
    role: Literal["assistant"]
    source: _ModelSource


class _ToolMessage(_Message):
    role: Literal["tool"]
    source: _ToolSource
    tool_call_id: Name
    is_error: bool = False


class _InTurn(_Open):
    turn: Count


class _InStep(_InTurn):
    step: Count


class _System(_InStep):
    message: _SystemMessage


class _Developer(_InStep):
    message: _DeveloperMessage


class _Assistant(_InStep):
    message: _AssistantMessage


class _Call(_InStep):
    call_id: Name


class _Result(_InStep):
    message: _ToolMessage
    error: dict[str, Any] = {}


class _Usage(_Open):
    input_tokens: float
    output_tokens: float


class _Streamed(_Open):
    stream: list[Any]
    usage: _Usage | UnsetType = UNSET


class _Sourced(_Open):
    content: list[Any]
    source: _Source


class _Splice(_Open):
    start: Count
    inserted: list[_Sourced]


class _Title(_Open):
    title: str
    message_seqs: list[Count]


class _TitleRequest(_Open):
    messages: list[_Sourced]
    message_seqs: list[Count]


class _Context(_Open):
    context_window: float = 0


class _Route(_Open):
    provider: Name
    model: Name


class _RequestHeader(_Open):
    config: _Route
    tools: Annotated[list[Any], msgspec.Meta(min_length=1)] | UnsetType = UNSET


class _Request(_Open):
    header: _RequestHeader
    reason: Literal["initial", "resume", "change", "series"]


class _Range(_Open):
    start: Count
    end: Count


class _Shadow(_Open):
    shadowed_range: _Range
    shadowed_seqs: list[Count]


class _Compaction(_Open):
    compaction_id: Name


class _Replace(_Closed):
    op: Literal["replace"]
    start_seq: Count
    end_seq: Count


class _Placed(_Open):
    surface_op: Literal["append"] | _Replace


_DATA_SHAPES: dict[str, type[_Open]] = {
    "turn/start": _InTurn,
    "turn/end": _InTurn,
    "step/start": _InStep,
    "step/end": _InStep,
    "system/message": _System,
    "developer/message": _Developer,
    "user/message": _UserMessage,
    "assistant/attempt": _InStep,
    "assistant/message": _Assistant,
    "tool/call": _Call,
    "tool/result": _Result,
    "compaction/start": _Compaction,
    "compaction/end": _Compaction,
    "compaction/summary": _Shadow,
    "compaction/prune": _Shadow,
    "session/end-seed": _Open,
}
_DETAIL_SHAPES: dict[str, type[_Open]] = {
    "agent/inbox/spliced": _Splice,
    "assistant/attempt": _Streamed,
    "assistant/message": _Streamed,
    "request/context": _Context,
    "request/header": _Request,
    "session/title": _Title,
    "session/title-llm-request": _TitleRequest,
}


def require(value: object, shape: type[Shape], rule: Rule) -> Shape:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        message = say("A field is missing or not as dsh requires: {detail}", detail=str(error)[:200])
        raise FaultError(rule, message) from None


def check_details(event: Json) -> None:
    """Check the fields that no later check depends on."""
    if shape := _DETAIL_SHAPES.get(event["type"]):
        require(event["data"], shape, Rule.SHAPE)


def check_shape(event: Json) -> None:
    """Check an event of a known type, so that later checks can rely on its fields."""
    if shape := _DATA_SHAPES.get(event["type"]):
        require(event["data"], shape, Rule.SHAPE)
    if event["type"] in MESSAGE_TYPES:
        require(event, _Placed, Rule.SHAPE)
    elif "surfaceOp" in event or "sourceEventSeqs" in event:
        raise FaultError(Rule.SHAPE, say("Only a message may carry surfaceOp or sourceEventSeqs."))


def messages_in(event: Json) -> list[Json]:
    """The messages of an event whose shape has not been checked yet."""
    kind, data = event["type"], event["data"]
    if not isinstance(data, dict):
        return []
    if kind in MESSAGE_TYPES:
        found = [data if kind == "user/message" else data.get("message")]
    else:
        found = data.get(_MESSAGE_LISTS.get(kind), [])
    return [message for message in found if isinstance(message, dict)] if isinstance(found, list) else []
