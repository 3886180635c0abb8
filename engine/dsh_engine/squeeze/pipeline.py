"""The way from a text to its compressed form."""

import re
from collections.abc import Mapping, Set
from typing import Any

from dsh_engine.config.settings import SqueezeSettings
from dsh_engine.messages import say
from dsh_engine.squeeze.origin import Origin
from dsh_engine.text.rewrite import Edit, Rewrite, Stage

_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def squeeze(text: str, origin: Origin, settings: SqueezeSettings, avoid: Set[str] = frozenset()) -> Rewrite:
    """Compress one block. No marker gets an id in `avoid`, which other texts of the session hold."""
    reason = say("Terminal escape")
    return Rewrite(text, tuple(Edit(*found.span(), "", Stage.LOSSLESS, reason) for found in _ESCAPE.finditer(text)))


def squeeze_text(text: str, *, tool: str = "", arguments: Mapping[str, Any] | None = None, level: int = 1) -> Rewrite:
    """Compress a tool result with the default settings at `level`."""
    return squeeze(text, Origin("result", tool, arguments or {}), SqueezeSettings(level=level))
