"""Each request of a plan, message by message, as the model gets it."""

from collections.abc import Iterable
from typing import NamedTuple

from dsh_engine.history import wire
from dsh_engine.logs.model import BLOCK_SEPARATOR, Kind
from dsh_engine.shorten.plan import Plan, sent_schemas

_ROLES = {Kind.SYSTEM: "system", Kind.HEADER_SYSTEM: "system", Kind.ASSISTANT: "assistant", Kind.TOOL_RESULT: "tool"}


class RoleText(NamedTuple):
    """One message of a request. The role `tools` stands for the tool schemas."""

    role: str
    text: str


class RequestTexts:
    """Writes out a plan's requests. It keeps the last one's messages, since the next repeats nearly all of them."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._history = plan, plan.history
        self._schemas = sent_schemas(plan.history, plan.settings, plan.overhead)
        self._known: dict[tuple[int, bool], RoleText] = {}

    def of(self, request: int) -> list[RoleText]:
        """The messages of a request, in the order in which they are sent."""
        history = self._history
        # Reasoning goes only to the model that wrote it.
        is_own = (history.author_model == history.model_of[request]).tolist()
        keys = ((place, is_own[place]) for place in history.carried_by(request))
        self._known = {key: self._known.get(key) or self._message(*key) for key in keys}
        ordered = [
            (history.messages[place].position, history.messages[place].last_position, message)
            for (place, _), message in self._known.items()
            # A change of tools is logged as a message, but not sent as one.
            if message != RoleText("user", "")
        ]
        records = (record for record in self._plan.folds.records if record.first <= request < record.last)
        ordered += ((record.position, record.last_position, RoleText(record.role, record.text)) for record in records)
        messages = [message for *_, message in sorted(ordered)]
        if added := self._plan.overhead.prompt:
            prompt = messages.pop(0).text if messages and messages[0].role == "system" else ""
            messages.insert(0, RoleText("system", prompt + added))
        if schemas := self._schemas[history.route_of[request]]:
            messages.insert(0, RoleText("tools", f"[{','.join(schema.text for schema in schemas)}]"))
        return messages

    def _message(self, place: int, with_reasoning: bool) -> RoleText:
        message, texts = self._history.messages[place], self._plan.texts(place)
        event = message.event
        if event.kind is not Kind.ASSISTANT:
            role = "tool" if event.is_folded_result else _ROLES.get(event.kind, "user")
            return RoleText(role, wire.sent_text(message, texts, self._history.session.entry.key))
        typed = list(zip(texts, event.text_blocks, strict=True))
        reasoning = "".join(text for text, block in typed if block.type == "reasoning" and with_reasoning)
        answer = "".join(text for text, block in typed if block.type == "text")
        calls = (f"{block.call.name} {block.call.arguments}" for block in event.blocks if block.call)
        return RoleText("assistant", BLOCK_SEPARATOR.join(filter(None, (reasoning, answer, *calls))))


def as_text(messages: Iterable[RoleText]) -> str:
    return "\n".join(f"--- {role}\n{text}" for role, text in messages)
