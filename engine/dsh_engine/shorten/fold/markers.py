"""The markers of folded text. An id follows from the logged texts alone, so it needs no note in the log.

Logs keep their records for good: the functions that make ids must never change.
"""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Call, Event, Kind
from dsh_engine.shorten.fold.calls import note_call
from dsh_engine.shorten.fold.quoting import SPEAKERS, quoted_words
from dsh_engine.text.markers import marker_id

_LISTED_LENGTH = 200


def call_marker(reply_digest: str, call: Call, result_digest: str) -> str:
    """Make the id for a call, its result, and what the model thought and said with it."""
    return marker_id(f"{reply_digest} {call.name} {call.arguments} {result_digest}")


def message_marker(digest: str) -> str:
    """Make the id for a prompt, a final answer or a notice."""
    return marker_id(f"message {digest}")


def history_marker(last_marker: str) -> str:
    """Make the id for the list of all prompts, calls and answers up to this one."""
    return marker_id(f"all up to {last_marker}")


def _turn_marker(last_marker: str) -> str:
    """Make the id that 0.2.0's records have for the list of a turn's calls up to this one."""
    return marker_id(f"up to {last_marker}")


class _Marked(NamedTuple):
    """A prompt, an answer, or a result with the `reply` that called for it."""

    marker: str
    event: Event
    reply: Event | None = None


class FoldedTexts:
    """Finds what markers stand for. It can be asked again after the session has grown."""

    def __init__(self) -> None:
        self._marked: list[_Marked] = []
        self._by_marker: dict[str, list[_Marked]] = {}
        self._lists: dict[str, slice] = {}
        self._markers: dict[int, list[str]] = {}
        self._reply: tuple[Event, str] | None = None
        self._lock = threading.Lock()
        self._seen = self._first_of_turn = 0

    def markers_of(self, session: Session, item: Event) -> list[str]:
        """Find the markers that stand for a result or an answer, or for the calls of a reply."""
        self._catch_up(session)
        return self._markers.get(item.position, [])

    def expand(self, session: Session, marker: str) -> str | None:
        self._catch_up(session)
        if listed := self._lists.get(marker):
            return "\n".join(_list(session, self._marked[listed]))
        # Should two texts ever share an id, the model gets both.
        texts = (_whole_text(session, one) for one in self._by_marker.get(marker, ()))
        return BLOCK_SEPARATOR.join(dict.fromkeys(texts)) or None

    def _catch_up(self, session: Session) -> None:
        with self._lock:
            for event in session.events[self._seen :]:
                self._take(session, event)
                self._seen += 1

    def _take(self, session: Session, event: Event) -> None:
        if event.replaces or event.kind not in (*SPEAKERS, Kind.TOOL_RESULT):
            return
        digest = marker_id(_text(session, event))
        if event.call and self._reply:
            self._add(_Marked(call_marker(self._reply[1], event.call, digest), event, self._reply[0]))
        elif any(block.call for block in event.blocks):
            self._reply = event, digest
        elif not event.call:
            self._add(_Marked(message_marker(digest), event))
            if event.kind is Kind.ASSISTANT:
                self._first_of_turn = len(self._marked)

    def _add(self, marked: _Marked) -> None:
        self._marked.append(marked)
        self._by_marker.setdefault(marked.marker, []).append(marked)
        self._lists[history_marker(marked.marker)] = slice(len(self._marked))
        self._lists[_turn_marker(marked.marker)] = slice(self._first_of_turn, len(self._marked))
        for event in filter(None, (marked.event, marked.reply)):
            self._markers.setdefault(event.position, []).append(marked.marker)


def _text(session: Session, event: Event) -> str:
    return BLOCK_SEPARATOR.join(session.texts(event))


def _list(session: Session, listed: Sequence[_Marked]) -> Iterator[str]:
    """List messages, one a line.

    The ids are bare: the list is logged as a result, and a chat must hold no marker once live mode is gone.
    """
    for marker, event, _ in listed:
        text = _text(session, event)
        if note := note_call(event, text, text, session.summary.cwd):
            yield f"{note.words} id={marker}"
        else:
            yield f"{SPEAKERS[event.kind]} {quoted_words(text, _LISTED_LENGTH)} id={marker}"


def _whole_text(session: Session, marked: _Marked) -> str:
    """Write out all that a marker stands for.

    The result comes first, since a long text is read a page at a time and that is what is mostly wanted.
    """
    parts, event, speaker = [], marked.event, marked.reply or marked.event
    if event.call:
        parts += [f"[result]\n{_text(session, event)}", f"[call of {event.call.name}]\n{event.call.arguments}"]
    for block, text in zip(speaker.text_blocks, session.texts(speaker), strict=True):
        parts.append(f"[{'reasoning' if block.type == 'reasoning' else 'said'}]\n{text}")
    return BLOCK_SEPARATOR.join(parts)
