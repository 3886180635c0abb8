"""What folding can hide. It takes calls and replies too, so a value must be in sight at every use."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import islice

from dsh_engine.dsh.tools import ToolKind, tool_kind
from dsh_engine.index.session import Session
from dsh_engine.logs.model import BLOCK_SEPARATOR, Event, Kind
from dsh_engine.losses.model import Appearance, Fact, Need, Reason
from dsh_engine.losses.occurrences import Haystack, spellings
from dsh_engine.losses.sieve import Sieve
from dsh_engine.losses.used import Mention, mentions_in
from dsh_engine.losses.values import Value, ValueKind, argument_texts

# A value that is in so many items is in a recent one.
_ITEMS_KEPT = 40
_TRIES_IN_A_TEXT = 8


def needs_at_every_use(session: Session, check: Callable[[], None]) -> dict[int, list[Need]]:
    """By the number of the item that last showed the value: one need for each reply that takes something from it."""
    uses: dict[int, dict[Value, Mention]] = {}
    for item in session.items:
        if not item.is_result:
            check()
            uses[item.event.position] = dict(filter(_must_be_seen, mentions_in(session, item)))
    spelled: defaultdict[str, set[Value]] = defaultdict(set)
    for value in {value for used in uses.values() for value in used}:
        for spelling in spellings(value):
            spelled[spelling].add(value)
    sieve, lasting = Sieve(spelled), set[Value]()
    seen: defaultdict[Value, deque[Appearance]] = defaultdict(lambda: deque(maxlen=_ITEMS_KEPT))
    needs: defaultdict[int, list[Need]] = defaultdict(list)
    for event in session.events:
        if event.kind is Kind.RECORD or (event.replaces and event.call):
            continue
        check()
        for need in _needs_of(event, uses.get(event.position, {}), seen, lasting):
            needs[need.number].append(need)
        number, calls = session.number_of(event), [block.call for block in event.blocks if block.call]
        arguments = "\n".join(text for call in calls for _, text in argument_texts(call))
        for text, has_spans in ((BLOCK_SEPARATOR.join(session.texts(event)), True), (arguments, False)):
            for value, start, end in _found(text, sieve, spelled, lasting):
                if number is None or not (calls or event.call):
                    lasting.add(value)
                else:
                    seen[value].appendleft(Appearance(number, start, end) if has_spans else Appearance(number, 0, 0))
    return needs


def _must_be_seen(use: tuple[Value, Mention]) -> bool:
    """The model can word a command or a sentence again by itself, but an edit must repeat the file's lines."""
    value, mention = use
    return value.form is not ValueKind.PHRASE or tool_kind(mention.tool or "") is ToolKind.EDIT


def _needs_of(
    reply: Event, used: dict[Value, Mention], seen: dict[Value, deque[Appearance]], lasting: set[Value]
) -> Iterator[Need]:
    by_source: defaultdict[int, list[Value]] = defaultdict(list)
    for value in sorted(used, key=lambda value: (-len(value.text), value.text, value.folder)):
        if value in seen and value not in lasting:
            by_source[seen[value][0].number].append(value)
    for values in by_source.values():
        facts = tuple(Fact(tuple(seen[value]), reply.position, used[value].spelling(value)) for value in values)
        yield Need(Reason.USED_LATER, facts, used[values[0]].use(values[0]))


def _found(
    text: str, sieve: Sieve, spelled: dict[str, set[Value]], lasting: set[Value]
) -> Iterator[tuple[Value, int, int]]:
    """One place for each value in a text, if it is there as more than chance."""
    haystack = Haystack(text)
    for spelling, stretches in sieve.stretches(haystack.folded).items():
        for value in spelled[spelling] - lasting:
            everywhere = (one for starts in stretches for one in haystack.find(value, spelling, starts))
            if found := next((one for one in islice(everywhere, _TRIES_IN_A_TEXT) if one.telling), None):
                yield value, found.start, found.end
