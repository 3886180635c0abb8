"""The requests that the plugin sends, one a line. Each is answered by `{id, answer}` or `{id, error}`."""

from typing import Any

import msgspec

from dsh_engine.dsh.host import DEFAULT_HEADROOM
from dsh_engine.history.live_tag import LiveTag
from dsh_engine.logs.content import read_blocks, whole_number
from dsh_engine.logs.model import Call, Event, Kind, Route

Content = list[dict[str, Any]]


class PluginRequest(msgspec.Struct, tag_field="op", rename="camel"):
    """A request from the plugin. Its `op` says which kind, and its answer repeats the `id`."""

    id: int


class Start(PluginRequest, tag="start"):
    """Hands the engine its config, as the first request.

    Copies of the plugin from every earlier release send this, and read `successor` from its answer.
    `plugin` is the SHA-256 of the sender's source.
    """

    config: dict[str, Any]
    plugin: str


class Original(msgspec.Struct):
    """A logged result, and the tag on the prune that replaced it."""

    content: Content
    tag: msgspec.Raw

    def hidden_texts(self) -> dict[str, str]:
        return LiveTag.read(bytes(self.tag)).hidden_texts(read_blocks(self.content)[1])


class Reply(msgspec.Struct, rename="camel"):
    """One of the model's replies, as dsh holds it."""

    content: Content
    replay_state: Any = None
    provider: str = ""
    model: str = ""

    def read(self) -> tuple[Event, list[str]]:
        blocks, texts = read_blocks(self.content, self.replay_state)
        return Event.unlogged(Kind.ASSISTANT, route=Route(self.provider, self.model), blocks=blocks), texts


class _OfSession(PluginRequest, kw_only=True):
    session: str
    cwd: str = ""


class Adopt(_OfSession, tag="adopt"):
    """Tells of the markers that a session's log holds already. It comes before the session's first text."""

    originals: list[Original]


class _Routed(_OfSession, kw_only=True):
    provider: str = ""
    model: str = ""
    window: Any = None
    reserved: Any = None

    @property
    def route(self) -> Route:
        return Route(self.provider, self.model, whole_number(self.window) or None, whole_number(self.reserved))


class Offer(_Routed, tag="offer"):
    """Asks what live mode adds to the next request, whose model it names.

    `reasoned` has each model's latest reply with reasoning. `system` and `had_tool` describe the last request.
    `has_markers` says that the logged text of the chat holds a marker.
    """

    reasoned: list[Reply] = []
    system: str = ""
    had_tool: bool = False
    has_markers: bool = False


class CheckCall(_OfSession, tag="call"):
    """Asks whether a call whose arguments hold a marker may run. It comes after the log."""

    tool: str
    arguments: Any


class ShortenResult(_Routed, tag="result"):
    """Asks for a tool result to be shortened. `can_expand` says that the model is offered our tool."""

    content: Content
    can_expand: bool = True
    tool: str = ""
    arguments: str = ""

    def read(self) -> tuple[Event, list[str]]:
        blocks, texts = read_blocks(self.content)
        call = Call("", self.tool, self.arguments)
        return Event.unlogged(Kind.TOOL_RESULT, route=self.route, blocks=blocks, call=call), texts


class ShortenReply(_OfSession, tag="reply"):
    """Asks for an earlier reply to be shortened."""

    reply: Reply


class Log(_OfSession, tag="log"):
    """The events from seq `start` up to `stop` that the engine reads. The answer says where it wants to go on."""

    start: int
    stop: int
    events: list[msgspec.Raw]


class FoldSteps(_Routed, tag="fold"):
    """Asks what to fold. It comes before each step, after the log, with the model that is about to be called.

    `prompts` has the content of each message that the user has just sent. `headroom` is that of dsh's compaction.
    """

    time: int
    headroom: int | None = DEFAULT_HEADROOM
    cache_retention: Any = None
    prompts: list[Content] = []


class UseTool(_Routed, tag="tool"):
    """Passes on the model's call to our tool.

    `arguments` are as the model wrote them. The rest is the part of the log that may hold the marker.
    """

    session: str = ""
    arguments: Any = None
    originals: list[Original] = []
    replies: list[Reply] = []


AnyRequest = Start | Adopt | Offer | CheckCall | ShortenResult | ShortenReply | Log | FoldSteps | UseTool
