"""The rows of dsh's own bundles that settings depend on. The bundles are inside dsh, so a home does not show them."""

from typing import Any

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.profiles.patching.layers import PRESET_PLUGIN, Layer, LayerKind

SHIPPED_SCOPE = "@deepseek-ai/"
COMPACTION_ROW = "compaction-basic"
RELOAD_ROW = "hmr"
PRESET_REGISTRY_ROW = "agent-preset-registry"

SHIPPED_PROFILES = {
    "web": ("@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"),
    "headless": ("@deepseek-ai/dsh-base", "@deepseek-ai/dsh-headless"),
    "sdk": ("@deepseek-ai/dsh-base", "@deepseek-ai/dsh-sdk-app"),
    "sdk-minimal": ("@deepseek-ai/dsh-sdk-minimal",),
    "acp": ("@deepseek-ai/dsh-base", "@deepseek-ai/dsh-acp-app"),
}

_PACKAGES = {
    "tool-subagent-fork": "dsh-tool-subagent",
    "tool-subagent-list-agents": "dsh-tool-subagent-control/list-agents",
}
_AGENT_ROWS = (COMPACTION_ROW, *(row for row in OPTIONAL_TOOL_ROWS if row != "tool-working-directory"))


def _rows(*ids: str) -> list[dict[str, Any]]:
    return [{"id": row, "name": SHIPPED_SCOPE + _PACKAGES.get(row, f"dsh-{row}")} for row in ids]


def _preset(name: str, *ids: str) -> dict[str, Any]:
    return {"id": f"preset-{name}", "name": PRESET_PLUGIN, "config": {"id": name, "plugins": _rows(*ids)}}


_NO_RELOAD = [{"id": RELOAD_ROW, "disabled": True}]
_ENTRIES: dict[str, list[Any]] = {
    "dsh-base": [{"insert": _rows(RELOAD_ROW, "tool-working-directory", *_AGENT_ROWS)}],
    "dsh-sdk-minimal": [{"insert": _rows("tool-working-directory", COMPACTION_ROW)}],
    "dsh-headless": _NO_RELOAD,
    "dsh-sdk-app": _NO_RELOAD,
    "dsh-acp-app": _NO_RELOAD,
    "dsh-web-app": [
        *({"id": row, "disabled": True} for row in _AGENT_ROWS),
        {
            "insert": [
                _rows(PRESET_REGISTRY_ROW)[0] | {"config": {"default": "standard"}},
                _preset("standard", *_AGENT_ROWS),
                _preset("ptc", *(row for row in _AGENT_ROWS if row != "tool-workflow")),
                _preset("minimal", COMPACTION_ROW),
                _preset("cordis", *_AGENT_ROWS),
            ]
        },
    ],
}


def shipped_layer(package: str) -> Layer | None:
    entries = _ENTRIES.get(package.removeprefix(SHIPPED_SCOPE)) if package.startswith(SHIPPED_SCOPE) else None
    return None if entries is None else Layer(LayerKind.SHIPPED, entries, package=package)
