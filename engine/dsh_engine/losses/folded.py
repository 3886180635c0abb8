"""What folding can hide. It takes calls and replies too, so a value must be in sight at every use."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import islice

from dsh_engine.dsh.tools import ToolKind, tool_kind
from dsh_engine.logs.model import Event, Kind
from dsh_engine.losses.model import Appearance, Fact, Need, Reason
from dsh_engine.losses.scan import Mention, Scan
from dsh_engine.losses.values import Value, ValueKind

# A value that is in so many items is in a recent one.
_ITEMS_KEPT = 40
_TRIES_IN_A_TEXT = 8


def needs_at_every_use(scan: Scan, check: Callable[[], None]) -> dict[int, list[Need]]:
    """By the number of the item that last showed the value: one need for each reply that takes something from it."""
    uses = {position: dict(filter(_must_be_seen, used.items())) for position, used in scan.uses.items()}
    last_use = {value: position for position, used in uses.items() for value in used}
    # Values that a later reply uses, and that no message shows which is never folded.
    at_stake = set(last_use)
    seen: defaultdict[Value, deque[Appearance]] = defaultdict(lambda: deque(maxlen=_ITEMS_KEPT))
    needs: defaultdict[int, list[Need]] = defaultdict(list)
    for event in scan.session.events:
        if event.kind is Kind.RECORD or (event.replaces and event.call):
            continue
        check()
        used = uses.get(event.position, {})
        for need in _needs_of(event, used, seen, at_stake):
            needs[need.number].append(need)
        at_stake.difference_update(value for value in used if last_use[value] == event.position)
        number, is_step = scan.session.number_of(event), event.call or any(block.call for block in event.blocks)
        for in_calls in (False, True):
            for value, everywhere in scan.occurrences(event, at_stake.__contains__, in_calls=in_calls):
                # One place will do, if the value is there as more than chance.
                if found := next((one for one in islice(everywhere, _TRIES_IN_A_TEXT) if one.telling), None):
                    if number is None or not is_step:
                        at_stake.discard(value)
                    else:
                        seen[value].appendleft(Appearance(number, *((0, 0) if in_calls else (found.start, found.end))))
    return needs


def _must_be_seen(use: tuple[Value, Mention]) -> bool:
    """The model can word a command or a sentence again by itself, but an edit must repeat the file's lines."""
    value, mention = use
    return value.form is not ValueKind.PHRASE or tool_kind(mention.tool or "") is ToolKind.EDIT


def _needs_of(
    reply: Event, used: dict[Value, Mention], seen: dict[Value, deque[Appearance]], at_stake: set[Value]
) -> Iterator[Need]:
    by_source: defaultdict[int, list[Value]] = defaultdict(list)
    for value in sorted(used, key=lambda value: (-len(value.text), value.text, value.folder)):
        if value in seen and value in at_stake:
            by_source[seen[value][0].number].append(value)
    for values in by_source.values():
        facts = tuple(Fact(tuple(seen[value]), reply.position, used[value].spelling(value)) for value in values)
        yield Need(Reason.USED_LATER, facts, used[values[0]].use(values[0]))
