"""What the compressor is told about a text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Role = Literal["result", "answer", "reasoning"]


@dataclass(frozen=True)
class Origin:
    """Where a text came from. `tool` and `arguments` are those of a result's call; `cwd` is the session's."""

    role: Role
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    cwd: str = ""
