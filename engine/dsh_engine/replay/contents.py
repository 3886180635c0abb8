"""What one request held: its parts with their sizes, and their texts."""

from typing import NamedTuple

import msgspec

from dsh_engine.history.folds import RecordKind
from dsh_engine.history.requests import Source
from dsh_engine.history.surface import SentMessage
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.gist import call_gist
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind, Position
from dsh_engine.messages import Message, say
from dsh_engine.replay.replay import Replay
from dsh_engine.shorten.plan import Plan

_NAMES = {
    Source.SYSTEM: say("System prompt"),
    Source.USER: say("Your prompt"),
    Source.ANSWERS: say("Answer"),
    Source.REASONING: say("Reasoning"),
    Source.RECORDS: say("Record of folded steps"),
}


class Part(NamedTuple):
    """One piece of a request's prompt, with its size.

    `message` is a place in the history's messages. A part that is in none has its `text` with it.
    `label` is a plain string where it comes from the log. `number` is that of the part's item, if it is one.
    """

    source: Source
    label: Message | str
    tokens: int
    message: int | None = None
    number: int | None = None
    text: str = ""


def request_parts(replay: Replay, request: int) -> list[Part]:
    """The parts of one request's prompt, the largest first."""
    baseline, history = replay.baseline, replay.history
    scale, model = baseline.request_factors[request], history.requests[request].route.model

    def fixed(source: Source, label: Message | str, text: str) -> Part:
        tokens = baseline.count_fixed(model, text) * baseline.schema_factor * scale
        return Part(source, label, round(tokens), text=text)

    parts = [fixed(Source.SCHEMAS, *schema) for schema in replay.schemas[history.route_of[request]]]
    if unlogged := round(baseline.unlogged_tokens * baseline.schema_factor * scale):
        parts.append(Part(Source.SCHEMAS, say("Tools and instructions that the log lacks"), unlogged))
    if replay.overhead.prompt:
        parts.append(fixed(Source.SYSTEM, say("Added by live mode"), replay.overhead.prompt))
    for record, tokens in zip(replay.folds.records, replay.record_tokens, strict=True):
        if record.first <= request < record.last:
            label, number = _record_name(record.kind, record.position, history.session)
            parts.append(Part(Source.RECORDS, label, round(tokens * scale), number=number, text=record.text))
    places = history.carried_by(request)
    own_reasoning = replay.sizes.reasoning * (history.author_model == history.model_of[request])
    for source, sizes in (
        (None, baseline.body_tokens(replay.sizes)),
        (Source.REASONING, own_reasoning),
        (Source.CALLS, baseline.call_tokens),
    ):
        anchored = (sizes * baseline.message_factors * scale).tolist()
        for place in places:
            if anchored[place]:
                message, kind = history.messages[place], source or Source(history.source[place])
                if kind is Source.RECORDS:
                    label, number = _record_name(_record_kind(message), message.position, history.session)
                else:
                    label = _label(kind, message.event, history.session.summary.cwd)
                    number = _number(kind, message.event, history.session)
                parts.append(Part(kind, label, round(anchored[place]), place, number))
    return sorted(parts, key=lambda part: -part.tokens)


def _record_kind(logged: SentMessage) -> RecordKind:
    if logged.event.is_folded_result:
        return RecordKind.RESULT
    return RecordKind.STEPS if logged.covers else RecordKind.RECALL


def _record_name(kind: RecordKind, position: Position, session: Session) -> tuple[Message | str, int | None]:
    """A record's label and item number. A folded result goes by its call and its number."""
    if kind is RecordKind.RESULT:
        result = session.events[position]
        return _label(Source.RESULTS, result, session.summary.cwd), session.number_of(result)
    return _NAMES[Source.RECORDS] if kind is RecordKind.STEPS else say("Brought back for your prompt"), None


def _number(source: Source, event: Event, session: Session) -> int | None:
    """The number of a part's item. A call goes by the number of its result."""
    number = session.number_of(event)
    following = session.items[number : number + 1] if number and source is Source.CALLS else ()
    return next((item.number for item in following if item.is_result), number)


def _label(source: Source, event: Event, cwd: str) -> Message | str:
    calls = [block.call for block in event.blocks if block.call] if source is Source.CALLS else []
    if not calls and event.call:
        calls = [event.call]
    if calls:
        return ", ".join(f"{call.name} {call_gist(call, cwd)}".strip() for call in calls)
    if source is Source.INJECTED:
        return say("Summary") if event.kind is Kind.SUMMARY else event.source
    return _NAMES.get(source) or Item(0, event).label


def part_text(plan: Plan, part: Part) -> str:
    if part.message is None:
        return msgspec.json.format(part.text) if part.source is Source.SCHEMAS and part.text else part.text
    event = plan.history.messages[part.message].event
    if part.source is Source.CALLS:
        return "\n".join(f"{block.call.name} {block.call.arguments}" for block in event.blocks if block.call)
    texts = plan.texts(part.message)
    if event.kind is Kind.ASSISTANT:
        wanted = "reasoning" if part.source is Source.REASONING else "text"
        texts = [text for text, block in zip(texts, event.text_blocks, strict=True) if block.type == wanted]
    return BLOCK_SEPARATOR.join(texts)
