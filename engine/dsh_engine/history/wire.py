"""What the client makes of the parts of a request that no setting changes: calls, images and tool schemas."""

import os
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec

from dsh_engine.dsh.host import IMAGE_UNITS
from dsh_engine.history.surface import SentMessage
from dsh_engine.logs.content import compact_json, field_of, text_field
from dsh_engine.logs.model import Call
from dsh_engine.text.units import utf16_length

EMPTY_RESULT_UNITS = len("(no output)")
# The fixed wording with which dsh describes an image to the model, sent and offloaded.
_CAPTION_UNITS = 206
_PLACEHOLDER_UNITS = 225


class ToolSchema(NamedTuple):
    """`text` is the JSON that is sent."""

    name: str
    text: str


def tool_schemas(declared: Iterable[Mapping[str, Any]]) -> list[ToolSchema]:
    """A deferred tool is declared in the log, but is not sent until a message adds it."""
    return [
        ToolSchema(
            text_field(tool, "name"),
            compact_json({key: tool[key] for key in ("name", "description", "parameters") if key in tool}),
        )
        for tool in declared
        if not tool.get("deferLoading")
    ]


def tool_list_units(schemas: Iterable[ToolSchema]) -> int:
    units = sum(utf16_length(schema.text) + len(",") for schema in schemas)
    return units + len("]") if units else 0


def call_text(call: Call) -> str:
    """The client parses the arguments and writes them again."""
    return call.name + compact_json(call.parsed_arguments())


def image_units(carried: SentMessage, log_path: str) -> int:
    """A caption names the image's file in the dsh home, which is taken to be where the log lies now."""
    images = [block for block in carried.event.blocks if block.type == "image"]
    units = 0
    for number, block in enumerate(images):
        image = field_of(msgspec.json.decode(block.raw), "attachment")
        identifier, size = text_field(image, "attachmentId"), f"{field_of(image, 'width')}x{field_of(image, 'height')}"
        digest = identifier.rpartition(":")[2]
        file = PurePath(*PurePath(log_path).parts[:-4], "attachments", "v1", "objects", digest[:2], digest)
        named = [compact_json(text_field(image, "name")), compact_json(os.fsencode(file).decode(errors="replace"))]
        units += utf16_length("".join([*named, identifier, size, text_field(image, "mediaType")]))
        units += _PLACEHOLDER_UNITS if number in carried.offloaded_images else IMAGE_UNITS + _CAPTION_UNITS + len(size)
    return units
