"""Deciding what to fold before a request. It sees only the past, so live mode and a replay decide alike."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from dsh_engine.logs.model import Event, Position, Route
from dsh_engine.prices.caches import RequestEnd
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.fold import recall
from dsh_engine.shorten.fold.entries import Entry, PromptMessage, ReadText, Role
from dsh_engine.shorten.fold.excerpts import saving_of
from dsh_engine.shorten.fold.making_room import RoomMaker
from dsh_engine.shorten.fold.payback import Payback, Request
from dsh_engine.shorten.fold.prompt import Fold, Prompt
from dsh_engine.shorten.fold.room import Room, Size
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN

# A fold takes at least this share of the prompt, or less where it costs nothing.
_LEAST_GAIN, _LEAST_FREE_GAIN = 0.1, 0.03
# A model reads its own calls best in their usual form, so they give way to a record only for this many tokens.
_LEAST_GAIN_OF_A_RECORD = 200
# A record keeps about this share of the calls and the reasoning.
_KEPT_OF_CALLS = 0.3
# The longer the prompt, the less one step changes, and the more it takes to look through it.
_ENTRIES_PER_STEP_SKIPPED = 50

# Gives the messages that the user's new prompt asks about. It is a function since that search is seldom needed.
_Wanted = Callable[[], set[PromptMessage]]


class NextRequest(NamedTuple):
    """The request that dsh is about to send.

    `fixed` is the size of what it holds besides messages. `prompt` is what the user has just written, if anything.
    """

    route: Route
    time: int
    room: Room | None
    fixed: Size
    prompt: str
    prompt_size: Size


class Decision(NamedTuple):
    """What to change before a request: the folds, and the folded text to bring back before the user's new prompt."""

    folds: Sequence[Fold] = ()
    recall: str = ""


class _Foldable(NamedTuple):
    """A result, a recall or a run of steps that could fold, with the tokens that it would save."""

    position: Position
    gain: int
    target: PromptMessage | Entry | list[Entry]


class StepFolder:
    """Decides on the folds of one session, request by request. Start at `decide`."""

    def __init__(self, settings: FoldSettings, prices: Prices, read: ReadText) -> None:
        self.payback = Payback(prices)
        self.prompt = Prompt(settings, read, self.payback.note_change)
        self._working, self._recaller = self.prompt.working, recall.Recaller(read)
        self._keep_steps = settings.keep_steps
        self._unseen_tools: int | None = None
        self._unseen_text = 0

    def note_unseen(self, tokens: int) -> None:
        """Note how many more tokens the provider counted than the log shows.

        In the first request those are its tools, and any more later on are text.
        """
        if self._unseen_tools is None:
            self._unseen_tools = tokens
        self._unseen_text = max(tokens - self._unseen_tools, 0)

    def note_request(self, reply: Event, fixed: Size, sent_at: int) -> None:
        """Note that the prompt was sent as it stands, and that `reply` came of it."""
        self.payback.note_request(self._request(reply.route, reply.time, fixed, Size()), reply, reply.time - sent_at)

    def decide(self, coming: NextRequest) -> Decision:
        """Fold for room if that is short, and else what pays. Then recall what the user's prompt asks about.

        From here on, the folds count as made.
        """
        prompt, added = self.prompt, coming.fixed.plus(coming.prompt_size)
        matches = cache(lambda: self._asked_about(coming.prompt))

        def wanted() -> set[PromptMessage]:
            return {match.message for match in matches()}

        self._fold_spare_copies()
        if prompt.has_outdated_records:
            prompt.fold_runs(prompt.runs(lambda entry: entry.is_outdated), math.inf, math.inf)
        if maker := self._room_maker(coming, added):
            self._make_room(maker, wanted(), has_new_prompt=bool(coming.prompt))
        else:
            self._fold_what_pays(coming, wanted)
        folds, prompt.new_folds = prompt.new_folds, []
        if not coming.prompt or not any(message.is_folded for message in prompt.marked):
            return Decision(folds)
        free = coming.room.least - prompt.size.plus(added).load if coming.room else 2 * recall.MOST_TOKENS
        return Decision(folds, self._recall(matches(), min(free // 2, recall.MOST_TOKENS)))

    def _asked_about(self, text: str) -> list[recall.Match]:
        """Find the results and folded messages that a prompt asks about."""
        if not text:
            return []
        messages = (message for message in self.prompt.marked if message.content.note or message.is_folded)
        return self._recaller.asked_about(text, [one for one in messages if not self._working.is_outdated(one)])

    def _recall(self, matches: Sequence[recall.Match], room: int) -> str:
        stale = {match.message for match in matches if self._working.has_changed_since(match.message)}
        # Odd lines of a file that has changed since would mislead more than help.
        helpful = [match for match in matches if match.is_subject or match.message not in stale]
        return self._recaller.recall([match for match in helpful if match.message.is_folded], room, stale)

    def _request(self, route: Route, time: int, fixed: Size, added: Size) -> Request:
        prompt = self.prompt
        system = prompt.entries[0].size.tokens if prompt.entries and prompt.entries[0].role is Role.SYSTEM else 0
        tokens = prompt.size.tokens + added.tokens + self._unseen_text
        return Request(
            route,
            RequestEnd(tokens, prompt.blocks, time),
            system=system,
            unfolded=tokens + prompt.saved,
            tools=fixed.tokens + (self._unseen_tools or 0),
        )

    def _fold_spare_copies(self) -> None:
        """Fold each further copy of a text that stays, such as a skill loaded twice, once the model has answered it.

        So near the end of the prompt, a change costs next to nothing.
        """
        prompt, copies = self.prompt, self._working.spare_copies
        for copy in copies:
            if copy.step < prompt.replies and copy.position in prompt.whole_results:
                prompt.fold_result(copy, prompt.writer.spare_copy(copy))
        copies[:] = [copy for copy in copies if copy.position in prompt.whole_results]

    # Folding for room

    def _room_maker(self, coming: NextRequest, added: Size) -> RoomMaker | None:
        """Return what makes room for the request, or None if it has enough."""
        if coming.room is None or self.prompt.size.plus(added).load <= coming.room.ample:
            return None
        maker = RoomMaker(self.prompt, coming.room, added, has_new_prompt=bool(coming.prompt))
        return maker if maker.is_needed else None

    def _make_room(self, maker: RoomMaker, wanted: set[PromptMessage], *, has_new_prompt: bool) -> None:
        for entry in self._old_recalls(least_age=0 if has_new_prompt else self._keep_steps):
            self.prompt.fold_recall(entry)
        maker.make_room(self._needless_results(wanted), wanted)

    # Folding to save

    def _fold_what_pays(self, coming: NextRequest, wanted: _Wanted) -> None:
        prompt = self.prompt
        steps_between_looks = 1 + len(prompt.entries) // _ENTRIES_PER_STEP_SKIPPED
        if not coming.prompt and prompt.replies % steps_between_looks:
            return
        request = self._request(coming.route, coming.time, coming.fixed, coming.prompt_size)
        chosen = self._worth_folding(request, set()) if self.payback.can_pay(request) else []
        if chosen and wanted():
            chosen = self._worth_folding(request, wanted())
        targets = [foldable.target for foldable in chosen]
        prompt.fold_results([target for target in targets if isinstance(target, PromptMessage)])
        for target in targets:
            if isinstance(target, Entry):
                prompt.fold_recall(target)
        prompt.fold_runs([target for target in targets if isinstance(target, list)], math.inf, math.inf)

    def _worth_folding(self, request: Request, wanted: set[PromptMessage]) -> list[_Foldable]:
        """Choose what to fold: all that is needless after the point from which folding pays best.

        The further back that point lies, the more is saved, and the more of the cache is lost.
        """
        newest_first = sorted(self._foldables(wanted), key=lambda foldable: -foldable.position)
        is_free = self.payback.is_cold(request)
        least_gain = request.end.tokens * (_LEAST_FREE_GAIN if is_free else _LEAST_GAIN)
        if sum(foldable.gain for foldable in newest_first) < least_gain:
            return []
        if is_free:
            return newest_first
        tokens_before = self.prompt.tokens_before_each()
        gain, best_worth, best_count = 0, 0.0, 0
        for count, foldable in enumerate(newest_first, 1):
            gain += foldable.gain
            worth = self.payback.worth(request, tokens_before[foldable.position], gain) if gain >= least_gain else 0
            if worth > best_worth:
                best_worth, best_count = worth, count
        return newest_first[:best_count]

    def _foldables(self, wanted: set[PromptMessage]) -> list[_Foldable]:
        """List all that the model is unlikely to need again, except what is `wanted`."""
        prompt = self.prompt
        foldables = [
            _Foldable(result.position, saving_of(result.content.size.tokens, result.content.length), result)
            for result in self._needless_results(wanted)
        ]
        for entry in self._old_recalls(least_age=self._keep_steps):
            foldables.append(_Foldable(entry.position, entry.size.tokens, entry))

        def is_needless(entry: Entry) -> bool:
            if entry.role is not Role.STEP:
                return entry.role is Role.RECORD
            unfolded = (result for result in entry.results if not result.is_folded)
            return all(self._is_needless(result, wanted) for result in unfolded) and entry.has_all_results

        for run in prompt.runs(is_needless):
            gain = sum(_saving_of_calls(entry) for entry in run if entry.role is Role.STEP)
            if gain >= _LEAST_GAIN_OF_A_RECORD:
                foldables.append(_Foldable(run[0].position, gain, run))
        return foldables

    def _needless_results(self, wanted: set[PromptMessage]) -> list[PromptMessage]:
        return [result for result in self.prompt.whole_results.values() if self._is_needless(result, wanted)]

    def _is_needless(self, result: PromptMessage, wanted: set[PromptMessage]) -> bool:
        return result not in wanted and self._working.needed_until(result) <= self.prompt.replies

    def _old_recalls(self, least_age: int) -> list[Entry]:
        """Find the recalled texts whose prompt has had its answer, and that are at least `least_age` steps old."""
        last_step = min(self._working.last_answer - 1, self.prompt.replies - least_age)
        recalls = (entry for entry in self.prompt.entries if entry.role is Role.RECALL)
        return [entry for entry in recalls if not entry.messages[0].is_folded and entry.messages[0].step <= last_step]


def _saving_of_calls(step: Entry) -> int:
    """Estimate the tokens that a record saves on a step's calls and reasoning. What the model said stays."""
    reply = step.messages[0].content
    said = sum(block.length for block in reply.event.blocks if block.type == "text") // UNITS_PER_HOST_TOKEN
    return round((reply.size.tokens - said) * (1 - _KEPT_OF_CALLS))
