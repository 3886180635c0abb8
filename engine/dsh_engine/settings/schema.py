"""What a setting is: its type, bounds, default, help and what it saves."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

from dsh_engine.messages import Message

T = TypeVar("T")


class ValueType(StrEnum):
    SWITCH = "switch"
    INTEGER = "integer"
    NUMBER = "number"
    TEXT = "text"
    NAMES = "names"


class Saves(StrEnum):
    """The two savings are of different tokens, and are never added together."""

    GENERATION = "generation"
    RESENDING = "resending"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Setting:
    """`key` is the plugin's own spelling. A default of None means that the setting may be unset.

    `title` is its plain name in the window, which keeps the `primary` ones in sight.
    """

    key: str
    type: ValueType
    default: Any
    help: Message
    saves: Saves = Saves.RESENDING
    minimum: float | None = None
    above: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()
    title: Message | None = None
    primary: bool = False
    previewed: bool = True


def setting(key: str, value_type: ValueType, default: T, help_text: Message, **traits: Any) -> T:
    """Declare a field of a settings section."""
    return field(default=default, metadata={"setting": Setting(key, value_type, default, help_text, **traits)})


def declared(section: Any) -> dict[str, Setting]:
    """The settings of a section's class, by attribute name, in the order of their declaration."""
    return {member.name: member.metadata["setting"] for member in fields(section)}
