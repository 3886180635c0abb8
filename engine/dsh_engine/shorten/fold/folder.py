"""Deciding what to fold. It is told of each message as it comes, and sees nothing else."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.fold import records
from dsh_engine.shorten.fold.contents import Content, describe_text
from dsh_engine.shorten.fold.entries import Entry, Record, Step
from dsh_engine.shorten.fold.prompt import Prompt
from dsh_engine.shorten.fold.room import Room
from dsh_engine.shorten.fold.working_set import WorkingSet

# Caches are lost now and then, to a pause or a relay, and then all is paid for again. So keeping a token costs a hit
# and this share of a miss.
_LOSS_RATE = 0.08
# Even where a cache saves no money, reading a prompt again takes time.
_LEAST_MISS_FACTOR = 5.0
# Past this share of the room for steps, records fold again.
_RECORDS_SHARE = 1 / 4
# A brief record is hardly shorter than this many tokens.
_WORTH_BRIEFING = 90


class Fold(NamedTuple):
    """`text` takes the place of all messages from `order` to `last_order`."""

    order: int
    last_order: int
    text: str


class Moment(NamedTuple):
    """What is known before a step. `coming` is what the request will hold besides the messages so far.

    `miss_factor` is the price of a token that is not cached over that of one that is.
    """

    room: Room | None
    coming: Sequence[Content]
    miss_factor: float
    was_idle: bool


class StepFolder:
    def __init__(self, settings: FoldSettings, units_per_token: float) -> None:
        self._prompt = Prompt(units_per_token)
        self._working = WorkingSet(settings)
        self._replies = 0
        # The unfolded steps by their order, and the newest until its results are final.
        self._steps: dict[int, Step] = {}
        self._arriving: Step | None = None
        # Those among them that could be worth folding while there is room. Each request looks at these alone.
        self._watched: dict[int, Step] = {}
        self._is_cache_lost = False

    # What the log says

    def add(self, order: int, content: Content) -> None:
        event, step, entries = content.event, self._arriving, self._prompt.entries
        if event.call and step and step is entries[-1] and not step.is_whole:
            self._prompt.extend_last(order, content)
            return
        self._settle()
        entry = Entry(order, order, {order: content})
        if event.ends_request:
            self._replies, self._is_cache_lost = self._replies + 1, False
            if calls := sum(1 for block in event.blocks if block.call):
                entry = Step(order, order, entry.contents, number=self._replies, calls=calls)
                self._steps[order] = self._watched[order] = self._arriving = entry
        self._prompt.put_in(self._prompt.between(order, order), [entry])

    def rewrite(self, order: int, content: Content) -> None:
        """One message has another text now. If it is folded, that changes nothing."""
        places = self._prompt.between(order, order)
        for entry in self._prompt.entries[places]:
            if not isinstance(entry, Record):
                self._prompt.take_out(places)
                entry.contents[order] = content
                self._working.resize(entry.order)
                self._prompt.put_in(places, [entry])

    def summarise(self, order: int, last_order: int, content: Content) -> None:
        """In a replay, a summary may end inside a record, which then stays."""
        self._settle()
        places = self._prompt.between(order, last_order)
        old = self._prompt.take_out(places)
        self._forget(old)
        new = [Entry(order, order, {order: content})]
        if old and old[0].order < order:
            new.insert(0, _remainder(old[0], range(old[0].order, order)))
        if old and old[-1].last_order > last_order:
            new.append(_remainder(old[-1], range(last_order + 1, old[-1].last_order + 1)))
        self._prompt.put_in(places, new)
        self._is_cache_lost = True

    def adopt(self, fold: Fold) -> None:
        """A fold that the log holds."""
        self._settle()
        places = self._prompt.between(fold.order, fold.last_order)
        self._put_record(places, self._prompt.take_out(places), fold.text, describe_text(fold.text))

    def _settle(self) -> None:
        if step := self._arriving:
            self._arriving = None
            self._working.note(step, self._watched.values())

    def _forget(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._steps.pop(entry.order, None)
            self._watched.pop(entry.order, None)

    # What to do

    def decide(self, moment: Moment) -> list[Fold]:
        """The folds to make before the next request. They count as made."""
        self._settle()
        if (room := moment.room) and (load := self._prompt.load(moment.coming)) > room.ample:
            # The newest step has not been answered yet.
            steps = [one for one in self._steps.values() if one.number < self._replies]
            steps = [one for one in steps if not self._working.must_stay(one)]
            unfoldable = self._prompt.load(moment.coming, [*steps, *self._records()])
            if load > (limit := room.limit(unfoldable)):
                return self._make_room(steps, moment, unfoldable, limit)
        is_free = moment.was_idle or self._is_cache_lost
        return self._fold(self._worth_folding(None if is_free else max(moment.miss_factor, _LEAST_MISS_FACTOR)))

    def _worth_folding(self, miss_factor: float | None) -> list[Step]:
        """The needless steps from some point on. All that follows that point is then paid for again, once.

        That must pay back within as many requests as the session has had. And the steps that stay will be paid for
        again at the next fold too, so a fold waits until keeping the needless ones has cost as much.
        """
        miss_costs = miss_factor - 1 if miss_factor else 0
        miss_costs_now = 1 / (1 / miss_factor + _LOSS_RATE) - 1 if miss_factor else 0
        needless: list[Step] = []
        gain = staying = count = 0
        wasted = best = 0.0
        for step in reversed(self._watched.values()):
            kept_for = self._working.idle_for(step, self._replies)
            if kept_for <= 0 or self._working.must_stay(step):
                staying += step.tokens
                continue
            needless.append(step)
            gain += (saved := records.gain_of(step))
            wasted += saved * kept_for
            rewritten = self._prompt.tokens - step.tokens_before - gain
            if gain * self._replies > rewritten * miss_costs and (worth := wasted - staying * miss_costs_now) > best:
                best, count = worth, len(needless)
        return needless[:count]

    def _make_room(self, steps: list[Step], moment: Moment, unfoldable: int, limit: int) -> list[Fold]:
        """Free half of the room for steps, so that the next fold is not due at once."""
        prompt, room, folds = self._prompt, limit - unfoldable, []
        if prompt.load(moment.coming, steps) - unfoldable > room * _RECORDS_SHARE:
            folds += self._fold(self._records(), brief=True)
        load = prompt.load(moment.coming)
        excess, chosen = load - (unfoldable + room // 2), []
        for step in sorted(steps, key=self._urgency):
            if excess > 0 or self._working.free_at(step) <= self._replies:
                chosen.append(step)
                size = load - prompt.load(moment.coming, [step])
                excess -= size * records.gain_of(step) // max(step.tokens, 1)
        folds += self._fold(chosen)
        for left in (chosen, steps):
            if prompt.load(moment.coming) > limit:
                folds += self._fold([*self._records(), *(one for one in left if one.order in self._steps)], brief=True)
        return [fold for place, fold in enumerate(folds) if not any(_covers(one, fold) for one in folds[place + 1 :])]

    def _urgency(self, step: Step) -> tuple[bool, float]:
        """A read that a later read or write has made needless goes first."""
        return bool(step.showing) or not step.outdated_at, self._working.free_at(step)

    def _records(self) -> list[Record]:
        return [entry for entry in self._prompt.entries if isinstance(entry, Record)]

    def _fold(self, chosen: Sequence[Entry], *, brief: bool = False) -> list[Fold]:
        folds, prompt, write = [], self._prompt, records.brief_record if brief else records.full_record
        for run in prompt.runs(chosen):
            size, last = sum(entry.tokens for entry in run), run[-1]
            is_done = len(run) == 1 and isinstance(last, Record) and last.is_brief
            if is_done or size < (_WORTH_BRIEFING if brief else 0) or not records.notes_of([last]):
                continue
            places = prompt.between(run[0].order, run[-1].last_order)
            prompt.take_out(places)
            text = write(run, self._working.is_open, prompt.shows)
            if (content := describe_text(text)).tokens < size:
                self._put_record(places, run, text, content)
                folds.append(Fold(run[0].order, run[-1].last_order, text))
            else:
                prompt.put_in(places, run)
        return folds

    def _put_record(self, places: slice, run: Sequence[Entry], text: str, content: Content) -> None:
        record = Record(
            run[0].order,
            run[-1].last_order,
            {run[0].order: content},
            is_brief=records.is_brief(text),
            calls=sum(entry.calls for entry in run if isinstance(entry, Step | Record)),
            notes=records.remembered(records.notes_of(run)),
        )
        self._prompt.put_in(places, [record])
        self._forget(run)
        for step in [one for one in self._watched.values() if one.order < record.order and self._is_stranded(one)]:
            del self._watched[step.order]

    def _is_stranded(self, step: Step) -> bool:
        """Shorter than its own record, with no neighbour to share one with."""
        if records.gain_of(step) > 0:
            return step.has_instructions
        place = self._prompt.between(step.order, step.order).start
        return sum(isinstance(entry, Step) for entry in self._prompt.entries[max(place - 1, 0) : place + 2]) == 1


def _remainder(entry: Entry, orders: range) -> Entry:
    """What a summary leaves of a step or a record. It is never folded again."""
    contents = {order: one for order, one in entry.contents.items() if order in orders or isinstance(entry, Record)}
    return Entry(orders[0], orders[-1], contents)


def _covers(outer: Fold, inner: Fold) -> bool:
    return outer.order <= inner.order and inner.last_order <= outer.last_order
