"""What folding needs to know of a message as it is sent."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dsh_engine.dsh.host import IMAGE_UNITS
from dsh_engine.history import wire
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.shorten.fold.calls import CallNote, note_call
from dsh_engine.text.markers import MARKER, marker_id
from dsh_engine.text.tokens import estimate_tokens
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN, utf16_length

_WORD = re.compile(r"\b[A-Za-z_][\w.-]{4,58}[A-Za-z0-9]\b", re.ASCII)
_COINED = re.compile(r"[_.\d]|[a-z][A-Z]")
# Past this, a text is data, and its names are too many for any to be listed.
_LONGEST_SCAN = 100_000
# About; the real caption names the home, and no fold may depend on where that lies.
_CAPTION_UNITS = 500


class Content(NamedTuple):
    """`tokens` is the estimator's count and `units` the client's. `names` come with the most frequent first.

    `digest` is that of the logged text, and `note` describes a result's call.
    """

    event: Event
    tokens: int
    units: int
    names: tuple[str, ...]
    digest: str = ""
    note: CallNote | None = None


def names_in(text: str) -> tuple[str, ...]:
    """The identifiers and file names, which a model cannot make up as it can ordinary words."""
    counts = Counter(_WORD.findall(MARKER.sub("", text[:_LONGEST_SCAN])))
    return tuple(sorted(filter(_COINED.search, counts), key=counts.__getitem__, reverse=True))


def describe_text(text: str) -> Content:
    return Content(Event(0, 0, Kind.RECORD), estimate_tokens(text), utf16_length(text), names_in(text))


def describe_fixed(schemas: Sequence[wire.ToolSchema], added_prompt: str) -> Content:
    """What a request holds besides its messages."""
    text = ",".join(schema.text for schema in schemas) + added_prompt
    return Content(Event(0, 0, Kind.SYSTEM), estimate_tokens(text), utf16_length(text), ())


def describe(event: Event, logged: Sequence[str], sent: Sequence[str], cwd: str, tokens: int | None = None) -> Content:
    """`tokens` is the estimate of what is `sent`, if that is known."""
    tokens = sum(map(estimate_tokens, sent)) if tokens is None else tokens
    calls = [block.call for block in event.blocks if block.call]
    on_wire = list(map(wire.call_text, calls))
    text = "\n".join([*sent, *(text for call in calls for text in call.argument_strings())])
    image_units = sum(block.type == "image" for block in event.blocks) * (IMAGE_UNITS + _CAPTION_UNITS)
    original = BLOCK_SEPARATOR.join(logged)
    return Content(
        event,
        tokens + sum(map(estimate_tokens, on_wire)) + image_units // UNITS_PER_HOST_TOKEN,
        sum(map(utf16_length, (*sent, *on_wire))) + image_units,
        names_in(text),
        marker_id(original),
        note_call(event, original, text, cwd, tokens),
    )
