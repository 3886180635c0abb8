"""The settings as JSON Schema, for editors and other tools."""

from typing import Any

from dsh_engine.profiles.effective import PLUGIN_OF_SECTION
from dsh_engine.profiles.plugins import LIVE
from dsh_engine.settings.schema import Setting, ValueType
from dsh_engine.settings.validation import SECTIONS, settings_in

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def settings_schema(section: str | None = None) -> dict[str, Any]:
    """The schema of one section, which is a plugin's `config`; or of all of them, by name."""
    if section:
        return {"$schema": _DIALECT, **_section(section)}
    return {"$schema": _DIALECT, **_closed("dsh-inspector settings", {name: _section(name) for name in SECTIONS})}


def patch_schema() -> dict[str, Any]:
    """The schema of a patch file. It checks the rows of the two plugins and of live mode, and lets others be."""
    configs = {plugin: _section(section) for section, plugin in PLUGIN_OF_SECTION.items()}
    sections = {section: _section(section) for section in PLUGIN_OF_SECTION}
    configs[LIVE] = _closed(LIVE.row_id, {**sections, "engine": {"type": "object"}})
    rules = [
        {
            "if": {"properties": {"id": {"const": plugin.row_id}}, "required": ["id"]},
            "then": {"properties": {"config": config}},
        }
        for plugin, config in configs.items()
    ]
    rows = {"type": "array", "items": {"$ref": "#/$defs/row"}}
    row = {"type": "object", "properties": {"insert": rows | {"type": ["array", "null"]}}, "allOf": rules}
    return {"$schema": _DIALECT, "title": "cordis.patch.yml", **rows, "$defs": {"row": row}}


def _section(section: str) -> dict[str, Any]:
    return _closed(section, {one.key: _property(one) for one in settings_in(section).values()})


def _closed(title: str, properties: dict[str, Any]) -> dict[str, Any]:
    return {"title": title, "type": "object", "properties": properties, "additionalProperties": False}


def _property(one: Setting) -> dict[str, Any]:
    schema: dict[str, Any] = {
        "description": str(one.help),
        "type": [one.type, "null"] if one.default is None else one.type,
        "default": one.default,
    }
    if one.type is ValueType.NAMES:
        schema |= {"default": [], "items": {"enum": list(one.choices)} if one.choices else {"type": "string"}}
    if one.type is ValueType.TEXT:
        schema["minLength"] = 1
    bounds = {"minimum": one.minimum, "exclusiveMinimum": one.above, "maximum": one.maximum}
    return schema | {keyword: bound for keyword, bound in bounds.items() if bound is not None}
