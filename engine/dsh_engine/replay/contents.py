"""What one request held: its parts with their sizes, and their texts."""

from typing import NamedTuple

import msgspec

from dsh_engine.history.requests import Source
from dsh_engine.index.session import Item
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.messages import Message, say
from dsh_engine.replay.replay import Replay
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.preview import Previewer, Version

_NAMES = {
    Source.SYSTEM: say("System prompt"),
    Source.USER: say("User message"),
    Source.ANSWERS: say("Answer"),
    Source.REASONING: say("Reasoning"),
}
_WITHOUT_BUDGET = {Version.BUDGETED: Version.ORIGINAL, Version.BOTH: Version.COMPRESSED}


class Part(NamedTuple):
    """`message` is a place in the history's messages. A part that is in none has its `text` with it.

    `label` is a plain string where it comes from the log. `number` is that of the part's item, if it is one.
    """

    source: Source
    label: Message | str
    tokens: int
    message: int | None = None
    number: int | None = None
    text: str = ""


def request_parts(replay: Replay, request: int) -> list[Part]:
    """The largest first."""
    baseline, history = replay.baseline, replay.history
    scale, model = baseline.request_factors[request], history.requests[request].route.model

    def fixed(source: Source, label: Message | str, text: str) -> Part:
        tokens = baseline.count_fixed(model, text) * baseline.schema_factor * scale
        return Part(source, label, round(tokens), text=text)

    parts = [fixed(Source.SCHEMAS, *schema) for schema in replay.limits.schemas[history.route_of[request]]]
    if replay.overhead.prompt:
        parts.append(fixed(Source.SYSTEM, say("Added by the plugin"), replay.overhead.prompt))
    places = history.carried_by(request)
    own_reasoning = replay.sizes.reasoning * (history.author_model == history.model_of[request])
    for source, tokens in (
        (None, baseline.body_tokens(replay.sizes)),
        (Source.REASONING, own_reasoning),
        (Source.CALLS, baseline.call_tokens),
    ):
        anchored = (tokens * baseline.message_factors * scale).tolist()
        for place in places:
            if anchored[place]:
                event, kind = history.messages[place].event, source or Source(history.source[place])
                number = history.session.number_of(event)
                parts.append(Part(kind, _label(kind, event), round(anchored[place]), place, number))
    return sorted(parts, key=lambda part: -part.tokens)


def _label(source: Source, event: Event) -> Message | str:
    if source is Source.CALLS:
        return ", ".join(f"{block.call.name} {block.call.gist()}".strip() for block in event.blocks if block.call)
    if source is Source.INJECTED:
        return say("Summary") if event.kind is Kind.SUMMARY else event.source
    return _NAMES.get(source) or Item(0, event).label


def message_texts(previewer: Previewer, replay: Replay, place: int, version: Version, settings: Settings) -> list[str]:
    """The text of each text and reasoning block of a message, as it is sent in `version`, which `replay` is of."""
    carried, session = replay.history.messages[place], replay.history.session
    is_as_pruned = carried.is_pruned and replay.sizes.units[place] == replay.baseline.sizes.units[place]
    is_whole = carried.origin.kind is Kind.ASSISTANT and settings.keeps_replies_whole
    if version is Version.RECORDED or is_as_pruned or is_whole or not carried.origin.ordinal:
        return list(session.texts(carried.event))
    # An output cap saves generation. With the model's actions held fixed, later prompts keep the whole reply.
    if carried.escapes_budget or carried.origin.kind is Kind.ASSISTANT:
        version = _WITHOUT_BUDGET.get(version, version)
    return [rewrite.text for rewrite in previewer.blocks(session, carried.origin, version, settings)]


def part_text(previewer: Previewer, replay: Replay, part: Part, version: Version, settings: Settings) -> str:
    if part.message is None:
        return msgspec.json.format(part.text) if part.source is Source.SCHEMAS else part.text
    event = replay.history.messages[part.message].event
    if part.source is Source.CALLS:
        return "\n".join(f"{block.call.name} {block.call.arguments}" for block in event.blocks if block.call)
    texts = message_texts(previewer, replay, part.message, version, settings)
    if event.kind is Kind.ASSISTANT:
        wanted = "reasoning" if part.source is Source.REASONING else "text"
        texts = [text for text, block in zip(texts, event.text_blocks, strict=True) if block.type == wanted]
    return BLOCK_SEPARATOR.join(texts)
