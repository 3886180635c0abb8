"""Sentences for the user, kept as template and values so that the window can translate them."""

from collections.abc import Callable
from typing import NamedTuple


class Message(NamedTuple):
    template: str
    values: tuple[tuple[str, object], ...] = ()

    def render(self, translate: Callable[[str], str]) -> str:
        values = {name: value.render(translate) if isinstance(value, Message) else value for name, value in self.values}
        return translate(self.template).format_map(values)

    def __str__(self) -> str:
        return self.render(str)


def say(template: str, /, **values: object) -> Message:
    """Make a message. The template must be a literal, or it will not be found for translation."""
    return Message(template, tuple(values.items()))


class InspectorError(Exception):
    """A job could not be done, for a reason that the user can act on."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class UsageError(InspectorError):
    """The request itself is wrong, as with a bad setting."""
