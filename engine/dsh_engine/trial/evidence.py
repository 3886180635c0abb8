"""Finding, in a trial's session, the text that a job turned on."""

from typing import NamedTuple

from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Kind, Position
from dsh_engine.trial.jobs import find_value


class Evidence(NamedTuple):
    """A `span` of an item's text, or else that item's call. With a `position`, it is the prompt there instead."""

    number: int
    span: tuple[int, int] | None = None
    position: Position | None = None


def find_evidence(session: Session, answer: str) -> Evidence | None:
    """Find the first place of an answer in the original texts. None if the session never held it."""
    for event in session.events:
        if event.replaces or event.kind not in (Kind.USER, Kind.TOOL_RESULT):
            continue
        number = session.number_of(event) or 0
        if found := find_value(answer, BLOCK_SEPARATOR.join(session.texts(event))):
            return Evidence(0, position=event.position) if event.kind is Kind.USER else Evidence(number, found.span())
        if event.call and find_value(answer, event.call.arguments):
            return Evidence(number)
    return None
