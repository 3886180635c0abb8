"""Folding because the window is filling up. Each measure is taken only if the gentler ones have not been enough."""

from collections.abc import Callable, Collection

from dsh_engine.shorten.fold.entries import Entry, PromptMessage, Role
from dsh_engine.shorten.fold.excerpts import saving_of
from dsh_engine.shorten.fold.prompt import Prompt
from dsh_engine.shorten.fold.records import Rank
from dsh_engine.shorten.fold.room import Room, Size

# Shares of the room that is left for steps: what is freed, so that the next fold is not due at once; the most that
# old steps may take; and what their records get then.
_FREED, _MOST_FOR_OLD_STEPS, _FOR_RECORDS = 1 / 2, 1 / 3, 1 / 5
_MOST_FREED_TOKENS = 16_000
# Shares of all the room beside the system prompt: the most that prompts, answers and instructions may take before
# old turns fold too; what stays of the newest turns then; and the most that records may give to what must stay.
_MOST_FOR_TALK, _FOR_NEWEST_TURNS, _FOR_NEEDED = 0.6, 0.25, 0.7


class RoomMaker:
    """Folds until one request has room.

    `coming` is the size of what it will hold besides the messages so far.
    """

    def __init__(self, prompt: Prompt, room: Room, coming: Size, *, has_new_prompt: bool) -> None:
        self._prompt, self._working, self._room, self._coming = prompt, prompt.working, room, coming
        last = prompt.entries[-1]
        # The model has not answered the newest step yet, nor finished what the newest prompt asks.
        self._in_hand = {last} if last.role is Role.STEP else set()
        if not has_new_prompt:
            self._in_hand.update([entry for entry in prompt.entries if entry.role is Role.PROMPT][-1:])
        self._measure()

    @property
    def is_needed(self) -> bool:
        return self._load > self._limit

    def make_room(self, needless: list[PromptMessage], wanted: Collection[PromptMessage]) -> None:
        """Fold, from the gentlest measure to the harshest.

        The `wanted` results, which the prompt asks about, go last.
        """
        if self._stays_for_now - self._never_folds > _MOST_FOR_TALK * self._room_for_history:
            self._fold_old_turns(_FOR_NEWEST_TURNS * self._room_for_history)
        self._prompt.fold_results([one for one in needless if one.position in self._prompt.whole_results])
        self._fold_old_steps()
        self._fold_results_in_use(wanted)
        self._fold_old_steps()
        if self.is_needed:
            self._fold_runs(self._is_answered_step, _FOR_RECORDS * self._room_for_steps)
        if self.is_needed:
            self._fold_old_turns(0)

    def _measure(self) -> None:
        """Divide the room, by load."""
        never, last_resort = [self._coming], []
        for entry in self._prompt.entries:
            if entry in self._in_hand or entry.role is Role.SYSTEM or self._is_standing_notice(entry):
                never.append(entry.size)
            else:
                last_resort.append(self._kept_of(entry))
        self._never_folds = Size.total(never).load
        self._stays_for_now = Size.total([*never, *last_resort]).load
        self._limit = self._room.limit(self._stays_for_now)
        self._room_for_history = max(self._room.least - self._never_folds, 0)
        self._room_for_steps = max(self._limit - self._stays_for_now, 0)

    @property
    def _load(self) -> int:
        return self._prompt.size.plus(self._coming).load

    def _kept_of(self, entry: Entry) -> Size:
        """The part of an entry that folds only as a last resort: prompts, answers and the results that must stay."""
        if entry.role is Role.RECORD:
            lines = (self._prompt.writer.lines_of(message) for message, _ in entry.mentions)
            cost = sum(one.cost for one in lines if one.rank <= Rank.REPORT)
            return Size(min(cost, entry.size.tokens), min(cost, entry.size.client_tokens))
        if entry.role is Role.STEP:
            return Size.total(result.shown.size for result in entry.results if self._working.must_stay(result))
        return Size() if entry.role is Role.RECALL else entry.size

    def _is_standing_notice(self, entry: Entry) -> bool:
        """Whether this is a notice that still holds. It may fold once a newer one from the same source has come."""
        if entry.role is not Role.NOTICE:
            return False
        message = entry.messages[0]
        return not message.marker or self._prompt.newest_notices.get(message.content.event.source) is message

    def _fold_results_in_use(self, wanted: Collection[PromptMessage]) -> None:
        """Fold results that the model may still need, the least likely first, until there is room to spare."""
        working, chosen = self._working, []
        in_hand = {message for entry in self._in_hand for message in entry.messages}
        results = [
            one for one in self._prompt.whole_results.values() if one not in in_hand and not working.must_stay(one)
        ]
        results.sort(
            key=lambda one: (
                not working.is_outdated(one),
                one in wanted,
                working.is_awaited(one),
                working.in_use_until(one),
            )
        )
        excess = self._load - self._limit + min(_FREED * self._room_for_steps, _MOST_FREED_TOKENS)
        for result in results:
            if excess > 0:
                chosen.append(result)
                excess -= saving_of(result.content.size.most, result.content.length)
        self._prompt.fold_results(chosen)

    def _fold_old_steps(self) -> None:
        """Replace old steps with records, if they take too much room.

        Spent steps go first. Then go all up to the last spent one, and the record quotes what must stay.
        """
        for_records = _FOR_RECORDS * self._room_for_steps
        if self._old_steps_take_too_much():
            self._fold_runs(self._is_spent, for_records)
        if self._old_steps_take_too_much():
            last = max(entry.position for entry in self._prompt.entries if self._is_spent(entry))
            self._fold_runs(lambda entry: entry.position <= last and self._is_answered_step(entry), for_records)

    def _old_steps_take_too_much(self) -> bool:
        sizes = [one.size.minus(self._kept_of(one)) for one in self._prompt.entries if self._is_spent(one)]
        return Size.total(sizes).most > _MOST_FOR_OLD_STEPS * self._room_for_steps

    def _is_answered_step(self, entry: Entry) -> bool:
        return entry not in self._in_hand and (
            entry.role is Role.RECORD or (entry.role is Role.STEP and entry.has_all_results)
        )

    def _is_spent(self, entry: Entry) -> bool:
        """Whether this is a record, or a step with nothing left to fold in place and nothing that must stay."""
        working, replies = self._working, self._prompt.replies
        return self._is_answered_step(entry) and all(
            one.is_folded
            or (
                one.position not in self._prompt.whole_results
                and not working.must_stay(one)
                and working.in_use_until(one) <= replies
            )
            for one in entry.results
        )

    def _fold_old_turns(self, room_for_newest: float) -> None:
        """Replace prompts and answers too with records, all but the newest that fit into `room_for_newest`."""
        newest = set(self._in_hand)
        for entry in reversed([one for one in self._prompt.entries if one not in newest]):
            if (room_for_newest := room_for_newest - entry.size.most) < 0:
                break
            newest.add(entry)

        def can_fold(entry: Entry) -> bool:
            if entry in newest or entry.role is Role.SYSTEM or self._is_standing_notice(entry):
                return False
            return entry.role is not Role.STEP or entry.has_all_results

        self._fold_runs(can_fold, _FOR_RECORDS * self._room_for_history)
        self._measure()

    def _fold_runs(self, can_fold: Callable[[Entry], bool], room: float) -> None:
        self._prompt.fold_runs(self._prompt.runs(can_fold), room, _FOR_NEEDED * self._room_for_history)
