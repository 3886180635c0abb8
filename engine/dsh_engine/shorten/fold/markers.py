"""The markers in records. An id follows from the logged texts alone, so it needs no note in the log.

Logs keep their records for good: the two functions that make ids must never change.
"""

import threading
from collections.abc import Iterator, Sequence

from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Call, Event, Kind
from dsh_engine.shorten.fold.calls import describe_call, note_call
from dsh_engine.text.markers import format_marker, marker_id


def call_marker(reply_digest: str, call: Call, result_digest: str) -> str:
    """Stands for a call, its result, and what the model thought and said with it."""
    return marker_id(f"{reply_digest} {call.name} {call.arguments} {result_digest}")


def list_marker(last_call_marker: str) -> str:
    """Stands for the list of the calls up to this one, since the last final answer."""
    return marker_id(f"up to {last_call_marker}")


class FoldedTexts:
    """Finds what the markers of records stand for. It can be asked again after the session has grown."""

    def __init__(self) -> None:
        self._calls: list[tuple[Event, Event, str]] = []
        self._by_marker: dict[str, list[int]] = {}
        self._lists: dict[str, slice] = {}
        self._markers: dict[int, list[str]] = {}
        self._reply: tuple[Event, str] | None = None
        self._lock = threading.Lock()
        self._seen = self._first_of_turn = 0

    def markers_of(self, session: Session, item: Event) -> list[str]:
        """Those that stand for a result, or for the calls of a reply."""
        self._catch_up(session)
        return self._markers.get(item.position, [])

    def expand(self, session: Session, marker: str) -> str | None:
        self._catch_up(session)
        if calls := self._lists.get(marker):
            return "\n".join(self._lines(session, calls))
        # Should two texts ever share an id, the model gets both.
        texts = (_call_text(session, *self._calls[place][:2]) for place in self._by_marker.get(marker, ()))
        return BLOCK_SEPARATOR.join(dict.fromkeys(texts)) or None

    def _lines(self, session: Session, calls: slice) -> Iterator[str]:
        for _, result, marker in self._calls[calls]:
            text = _text(session, result)
            if note := note_call(result, text, text, session.summary.cwd):
                yield f"{describe_call(note)} {format_marker(marker)}"

    def _catch_up(self, session: Session) -> None:
        with self._lock:
            self._read(session, session.events[self._seen :])

    def _read(self, session: Session, events: Sequence[Event]) -> None:
        for event in events:
            if event.is_item and event.kind is Kind.ASSISTANT:
                self._reply = event, marker_id(_text(session, event))
                if not any(block.call for block in event.blocks):
                    self._first_of_turn = len(self._calls)
            elif event.is_item and event.call and self._reply:
                reply, digest = self._reply
                marker = call_marker(digest, event.call, marker_id(_text(session, event)))
                self._by_marker.setdefault(marker, []).append(len(self._calls))
                self._calls.append((reply, event, marker))
                self._lists[list_marker(marker)] = slice(self._first_of_turn, len(self._calls))
                for position in (reply.position, event.position):
                    self._markers.setdefault(position, []).append(marker)
            self._seen += 1


def _text(session: Session, event: Event) -> str:
    return BLOCK_SEPARATOR.join(session.texts(event))


def _call_text(session: Session, reply: Event, result: Event) -> str:
    """The result comes first, since a long text is read a page at a time and that is what is mostly wanted."""
    call = result.call or Call()
    parts = [f"[result]\n{_text(session, result)}", f"[call of {call.name}]\n{call.arguments}"]
    for block, text in zip(reply.text_blocks, session.texts(reply), strict=True):
        parts.append(f"[{'reasoning' if block.type == 'reasoning' else 'said'}]\n{text}")
    return BLOCK_SEPARATOR.join(parts)
