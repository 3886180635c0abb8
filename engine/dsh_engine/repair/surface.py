"""The messages that the model currently sees, and whether a prune or a replacement fits them."""

from dataclasses import dataclass

from dsh_engine.messages import say
from dsh_engine.repair.findings import FaultError, Json, Rule


@dataclass(slots=True, eq=False)
class _Node:
    """One message in a linked list, so that a replacement costs the same in a session of any length."""

    seq: int
    type: str
    identity: object
    following: "_Node | None" = None


class CheckedSurface:
    """The messages that the model sees. It raises on a replacement that dsh would refuse."""

    def __init__(self) -> None:
        self._nodes: dict[int, _Node] = {}
        self._first: _Node | None = None
        self._last: _Node | None = None

    def holds_shadow(self, data: Json) -> bool:
        """Whether a prune or a summary names exactly one current run of messages, the system prompt not among them."""
        span = self._span(data["shadowedRange"]["start"], data["shadowedRange"]["end"])
        return bool(span) and [node.seq for node in span] == data["shadowedSeqs"] and not self._is_prompt(span[0])

    def holds_result(self, seq: int) -> bool:
        return seq in self._nodes and self._nodes[seq].type == "tool/result"

    def place(self, event: Json) -> None:
        node = _Node(event["seq"], event["type"], _identity(event))
        if event["surfaceOp"] == "append":
            if self._last:
                self._last.following = node
            self._first = self._first or node
            self._last = self._nodes[node.seq] = node
            return
        span = self._span(event["surfaceOp"]["startSeq"], event["surfaceOp"]["endSeq"])
        self._check_replacement(event, node, span)
        for replaced in span:
            del self._nodes[replaced.seq]
        kept = self._nodes[node.seq] = span[0]
        kept.seq, kept.type, kept.identity, kept.following = node.seq, node.type, node.identity, span[-1].following
        if kept.following is None:
            self._last = kept

    def _check_replacement(self, event: Json, node: _Node, span: list[_Node]) -> None:
        if not span:
            message = say("The row replaces messages that the model no longer sees.")
        elif not set(source_seqs(event)).issuperset(replaced.seq for replaced in span):
            message = say("sourceEventSeqs does not list every message that the row replaces.")
        elif self._is_prompt(span[0]) and (node.type != "system/message" or len(span) > 1):
            message = say("The row replaces the system prompt with something else.")
        elif node.type == "tool/result" and [replaced.identity for replaced in span] != [node.identity]:
            message = say("A result's replacement may change only the content of that one result.")
        else:
            return
        raise FaultError(Rule.REPLACEMENT, message)

    def _is_prompt(self, node: _Node) -> bool:
        return node is self._first and node.type == "system/message"

    def _span(self, start: int, end: int) -> list[_Node]:
        span = []
        node = self._nodes.get(start) if end in self._nodes else None
        while node:
            span.append(node)
            if node.seq == end:
                return span
            node = node.following
        return []


def source_seqs(event: Json) -> list[int]:
    """List an event's `sourceEventSeqs` with the ranges written out. They must name earlier events."""
    seqs: list[int] = []
    for entry in event.get("sourceEventSeqs", ()):
        first, last = entry if isinstance(entry, list) else (entry, entry)
        if last >= event["seq"] or len(seqs) > event["seq"]:
            raise FaultError(Rule.REPLACEMENT, say("sourceEventSeqs must name earlier events, each of them once."))
        seqs.extend(range(first, last + 1))
    return seqs


def _identity(event: Json) -> object:
    """What a result's replacement must keep. `meta` is left out: it is half of a log."""
    if event["type"] != "tool/result":
        return None
    data, message = event["data"], event["data"]["message"]
    return data["turn"], data["step"], message["id"], message["toolCallId"], message.get("isError")
