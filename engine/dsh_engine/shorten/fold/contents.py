"""What folding needs to know of a message as it is sent."""

from collections.abc import Sequence
from typing import NamedTuple

from dsh_engine.dsh.host import IMAGE_UNITS
from dsh_engine.history import wire
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.shorten.fold.calls import CallNote, note_call
from dsh_engine.shorten.fold.excerpts import names_in
from dsh_engine.shorten.fold.room import Size
from dsh_engine.text.markers import marker_id
from dsh_engine.text.tokens import estimate_tokens
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN, utf16_length

# About; the real caption names the home, and no fold may depend on where that lies.
_CAPTION_UNITS = 500


class Content(NamedTuple):
    """A message's text, as far as folding needs to know it.

    `length` counts its characters, and `names` are the identifiers and file names in it. `digest` is that of the logged
    text, and `note` describes a result's call.
    """

    event: Event
    size: Size
    length: int
    names: frozenset[str]
    digest: str = ""
    note: CallNote | None = None

    @property
    def has_image(self) -> bool:
        return any(block.type == "image" for block in self.event.blocks)


def describe_text(text: str) -> Content:
    """Describe a text that folding wrote itself."""
    return Content(Event.unlogged(Kind.RECORD), Size.of_text(text), len(text), names_in(text))


def fixed_size(schemas: Sequence[wire.ToolSchema], added_prompt: str) -> Size:
    """The size of what a request holds besides its messages."""
    return Size.of_text(",".join(schema.text for schema in schemas) + added_prompt)


def describe(event: Event, logged: Sequence[str], sent: Sequence[str], cwd: str, tokens: int | None = None) -> Content:
    """Describe a message from its `logged` and its `sent` texts. `tokens` is the size of those sent, if known."""
    tokens = sum(map(estimate_tokens, sent)) if tokens is None else tokens
    calls = [block.call for block in event.blocks if block.call]
    on_wire = list(map(wire.call_text, calls))
    text = "\n".join([*sent, *(text for call in calls for text in call.argument_strings())])
    image_units = sum(block.type == "image" for block in event.blocks) * (IMAGE_UNITS + _CAPTION_UNITS)
    size = Size.of(
        tokens + sum(map(estimate_tokens, on_wire)) + image_units // UNITS_PER_HOST_TOKEN,
        sum(map(utf16_length, (*sent, *on_wire))) + image_units,
    )
    original = BLOCK_SEPARATOR.join(logged)
    return Content(event, size, len(text), names_in(text), marker_id(original), note_call(event, original, text, cwd))


def without_reasoning(event: Event, texts: Sequence[str]) -> str:
    """Join a message's texts, leaving out the model's reasoning."""
    typed = zip(event.text_blocks, texts, strict=True)
    return BLOCK_SEPARATOR.join(text for block, text in typed if block.type == "text")
