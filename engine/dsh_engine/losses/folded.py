"""What folding hides. It takes calls and replies too, so a text must be in sight whenever a reply relies on it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.dsh.tools import CHANGING_KINDS, ToolKind
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind, Position
from dsh_engine.losses.model import Loss, Reason, Use
from dsh_engine.shorten.fold.calls import old_and_new_lines
from dsh_engine.shorten.plan import Check, Plan
from dsh_engine.shorten.request_texts import RequestTexts, RoleText
from dsh_engine.text.tokens import estimate_tokens

_WORD = re.compile(r"[A-Za-z_][\w.-]{5,}[A-Za-z0-9]", re.ASCII)
_COINED = re.compile(r"[_.\d]|[a-z][A-Z]")
_ADDRESS_OR_CHINESE = re.compile(r"https?://[\w./%#?=&-]{8,}\w|[\u4e00-\u9fff]{12,}")
# Shorter lines are too common to have been copied: in the text that an edit replaces, and in what it writes.
_SHORTEST_LINE, _SHORTEST_WRITTEN_LINE = 16, 51
_EVIDENCE_KINDS = (ToolKind.READ, ToolKind.SEARCH, ToolKind.LIST, ToolKind.LOOKUP, ToolKind.AGENT)
_LEAST_EVIDENCE_TOKENS = 2000
_STARVED_SHARE = 0.25
# More than any window holds.
_SEARCHED_CHARACTERS = 4_000_000
_SEARCHED_AT_ONCE = 200_000
_EXCERPT_MARGIN = 60
_LONGEST_QUOTE = 1000
_LINES = SharedCache[set[str]](100_000, lambda lines: 5 + len(lines))


class _Evidence(NamedTuple):
    """What was read, searched or reported since the last edit or answer. `least` characters of it count as much."""

    results: Sequence[Event]
    lines: set[str]
    least: float


class Reliance(NamedTuple):
    """A reply, and the names, addresses, lines and Chinese phrases that it takes from earlier messages.

    `texts` has them by the position of the last message that held them. An edit or a final answer also has its
    `evidence`, if that is much.
    """

    reply: Item
    texts: dict[int, list[str]]
    evidence: _Evidence | None


def find_reliances(session: Session, check: Check) -> list[Reliance]:
    earlier, found = _EarlierTexts(), []
    gathered: list[Event] = []
    for event in session.events:
        if event.kind is Kind.RECORD or (event.replaces and event.call):
            continue
        calls = [block.call for block in event.blocks if block.call]
        if event.kind is Kind.ASSISTANT and (number := session.number_of(event)):
            check()
            texts: dict[int, list[str]] = {}
            for text in sorted(_taken_by(session, event), key=lambda text: (-len(text), text)):
                if (holder := earlier.last_holder(text)) is not None:
                    texts.setdefault(holder, []).append(text)
            evidence = None
            if not calls or any(call.kind in CHANGING_KINDS for call in calls):
                evidence, gathered = _evidence(session, gathered), []
            found.append(Reliance(session.item(number), texts, evidence))
        elif event.call and event.call.kind in _EVIDENCE_KINDS:
            gathered.append(event)
        earlier.add(event.position, "\n".join([*session.texts(event), *(call.arguments for call in calls)]))
    return found


def _evidence(session: Session, results: Sequence[Event]) -> _Evidence | None:
    lines = _lines_of(session, results)
    if (tokens := estimate_tokens("\n".join(sorted(lines)))) < _LEAST_EVIDENCE_TOKENS:
        return None
    return _Evidence(results, lines, _size(lines) * _LEAST_EVIDENCE_TOKENS / tokens)


class FoldAudit:
    """Compares what one plan sends with the original, request by request."""

    def __init__(self, plan: Plan, original: Plan) -> None:
        self._plan, self._history, self._session = plan, plan.history, plan.history.session
        self._sent, self._original = RequestTexts(plan), RequestTexts(original)
        self._is_cut = (plan.sizes.units != original.sizes.units).tolist()

    def losses(self, reliances: Iterable[Reliance], check: Check) -> Iterator[Loss]:
        for reliance in reliances:
            check()
            yield from self._missed(reliance)
            yield from self._starved(reliance)

    def _request_of(self, reliance: Reliance) -> int:
        return self._history.request_after(reliance.reply.event) - 1

    def _is_whole(self, message: Event, request: int) -> bool:
        """Whether a request carried the message uncut."""
        place = self._history.place_at(message, request)
        return place is not None and not self._is_cut[place]

    def _missed(self, reliance: Reliance) -> Iterator[Loss]:
        """One loss for each message that the reply lacks something of."""
        events, request, sent = self._session.events, self._request_of(reliance), None
        for holder, texts in reliance.texts.items():
            if not self._is_whole(events[holder], request):
                sent = sent or "\n".join(message.text for message in reversed(self._sent.of(request)))
                hidden = (text for text in texts if text not in sent)
                if lost := next((text for text in hidden if self._was_shown(text, request)), None):
                    yield self._loss(Reason.USED_LATER, events[holder], lost, reliance.reply, request)

    def _was_shown(self, text: str, request: int) -> bool:
        return any(text in message.text for message in self._original.of(request))

    def lacking_lines(self, reliance: Reliance) -> set[str]:
        """Find the hidden lines of what the model read for a reply, if they are enough to starve it."""
        if (evidence := reliance.evidence) is None:
            return set()
        request = self._request_of(reliance)
        if all(self._is_whole(result, request) for result in evidence.results):
            return set()
        hidden = _absent(evidence.lines, self._sent.of(request))
        if _size(hidden) <= _STARVED_SHARE * evidence.least:
            return set()
        # What dsh itself has pruned or summarised is no setting's doing.
        gone_anyway = _absent(evidence.lines, self._original.of(request))
        hidden, size = hidden - gone_anyway, _size(evidence.lines) - _size(gone_anyway)
        return hidden if size >= evidence.least and _size(hidden) > _STARVED_SHARE * size else set()

    def _starved(self, reliance: Reliance) -> Iterator[Loss]:
        """Yield one loss for a starved reply: the longest hidden line of the result that lost most."""
        if reliance.evidence and (hidden := self.lacking_lines(reliance)):
            by_result = ((result, _lines_of(self._session, [result]) & hidden) for result in reliance.evidence.results)
            worst, lines = max(by_result, key=lambda pair: _size(pair[1]))
            line = max(sorted(lines), key=len)
            yield self._loss(Reason.STARVED, worst, line, reliance.reply, self._request_of(reliance))

    def _loss(self, reason: Reason, holder: Event, text: str, reply: Item, request: int) -> Loss:
        """Make the loss of a text that `holder` held.

        A text that is in no item's own text, such as one in a call, has an empty span.
        """
        number = self._session.number_of(holder)
        start = BLOCK_SEPARATOR.join(self._session.texts(holder)).find(text) if number else -1
        span = (start, start + len(text)) if start >= 0 else (0, 0)
        is_folded = self._history.place_at(holder, request) is None
        use = _use(self._session, reply, text)
        return Loss(number or reply.number, self._plan.version, reason, *span, text[:_LONGEST_QUOTE], use, is_folded)


class _EarlierTexts:
    """The messages so far, joined in pages, since one search of a long text is far quicker than many of short ones."""

    def __init__(self) -> None:
        self._pages: list[tuple[str, list[int], list[int]]] = []

    def add(self, position: Position, text: str) -> None:
        if not self._pages or len(self._pages[-1][0]) > _SEARCHED_AT_ONCE:
            self._pages = [*self._pages[-_SEARCHED_CHARACTERS // _SEARCHED_AT_ONCE :], ("", [], [])]
        page, starts, positions = self._pages[-1]
        self._pages[-1] = f"{page}{text}\n", [*starts, len(page)], [*positions, position]

    def last_holder(self, text: str) -> int | None:
        """The position of the last message that holds a text."""
        for page, starts, positions in reversed(self._pages):
            if (found := page.rfind(text)) >= 0:
                return positions[bisect_right(starts, found) - 1]
        return None


def _taken_by(session: Session, reply: Event) -> set[str]:
    """What a reply's answer and calls could not have made up, and the lines that its edits must match or copy."""
    said = (text for block, text in zip(reply.text_blocks, session.texts(reply), strict=True) if block.type == "text")
    calls = [block.call for block in reply.blocks if block.call]
    written = "\n".join([*said, *(text for call in calls for text in call.argument_strings())])
    taken = {*filter(_COINED.search, set(_WORD.findall(written))), *_ADDRESS_OR_CHINESE.findall(written)}
    for old, new in (old_and_new_lines(call) for call in calls if call.kind in CHANGING_KINDS):
        taken |= _lines(old) | {line for line in _lines(new) if len(line) >= _SHORTEST_WRITTEN_LINE}
    return taken


def _lines(texts: Iterable[str]) -> set[str]:
    lines = (line.strip() for text in texts for line in text.split("\n"))
    return {line for line in lines if len(line) >= _SHORTEST_LINE}


def _lines_of(session: Session, results: Iterable[Event]) -> set[str]:
    return _lines(text for result in results for text in session.texts(result))


def _size(lines: Iterable[str]) -> int:
    return sum(map(len, lines))


def _absent(lines: set[str], messages: Iterable[RoleText]) -> set[str]:
    """Find the lines that no message of a request holds."""
    return lines.difference(*(_LINES.get(hash(text), partial(_lines, [text])) for _, text in messages))


def _use(session: Session, reply: Item, text: str) -> Use:
    """Where a reply uses a text: in a call, or else in its answer."""
    calls = [block.call for block in reply.event.blocks if block.call]
    places = [(call.name, argument) for call in calls for argument in call.argument_strings()]
    for tool, written in [*places, (None, BLOCK_SEPARATOR.join(session.texts(reply.event)))]:
        if (start := written.find(text)) >= 0:
            excerpt = written[max(start - _EXCERPT_MARGIN, 0) : start + len(text) + _EXCERPT_MARGIN]
            return Use(reply.number, tool, " ".join(excerpt.split()), None if tool else (start, start + len(text)))
    return Use(reply.number, calls[0].name if calls else None, reply.label)
