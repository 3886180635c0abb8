"""What came of a trial, and what may be concluded from it."""

import math
from enum import StrEnum

import msgspec

from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.sentences import duration

_SIGNIFICANCE = 0.05
# With fewer passes, a setting could cost a tenth of them and no pair need show it.
_PASSES_FOR_SAME = 10
# A loss this large counts as worse even where chance could explain it: a doubt must not pass for safety.
_TELLING_LOSS, _TELLING_SHARE = 3, 0.1


class Verdict(StrEnum):
    BETTER = "better"
    SAME = "same"
    WORSE = "worse"
    UNKNOWN = "unknown"


class Attempt(msgspec.Struct, frozen=True):
    """One side's go at a job. `cost_usd` is None where no price is known or no money is paid by the token.

    `ending` is how dsh ended the turn. `saw_answer` says that some request held the text that the job turns on.
    """

    passed: bool
    prompt_tokens: int
    cost_usd: float | None
    seconds: float
    requests: int
    session: str
    reply: str
    ending: str
    saw_answer: bool


class Pair(msgspec.Struct, frozen=True):
    """One job, tried without the settings and with them.

    `answer` is the text that the job turns on. `acted` says that the settings shortened a request or limited a reply,
    and `folded` that they folded something.
    """

    task: str
    prompt: str
    answer: str
    acted: bool
    folded: bool
    off: Attempt
    on: Attempt

    @property
    def has_failure(self) -> bool:
        return not (self.off.passed and self.on.passed)

    @property
    def counts(self) -> bool:
        """Whether the pair says anything about the settings.

        With nothing shortened, equal outcomes do not. Unequal ones do: live mode's tool and instructions were sent.
        """
        return self.acted or self.off.passed != self.on.passed

    @property
    def telling_attempt(self) -> Attempt:
        """The attempt worth looking at: the one with the settings, unless only the other one failed."""
        return self.off if self.on.passed and not self.off.passed else self.on

    def describe(self) -> Message:
        attempt = self.telling_attempt
        if not self.counts:
            return say("Not counted: the settings did not act")
        if not self.acted:
            return say("Nothing was shortened, but live mode's tool and instructions were sent")
        if not self.has_failure:
            return say("Passed both ways")
        if attempt.ending == "max-tokens":
            return say("The reply was cut off at its output limit")
        if attempt.ending == "refused":
            return say("The server refused the request")
        if attempt.ending != "completed":
            return say("It did not finish within the trial's limits")
        return say("It was sent the text, and erred") if attempt.saw_answer else say("It was never sent the text")


class Result(msgspec.Struct, frozen=True):
    """A trial of `settings`, which are given by their full names. `planned` counts the pairs that were to run."""

    id: str
    provider: str
    model: str
    window: int
    settings: dict[str, object]
    seed: int
    planned: int
    pairs: tuple[Pair, ...]

    @property
    def counted(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.counts]

    @property
    def lost(self) -> int:
        return sum(pair.off.passed and not pair.on.passed for pair in self.counted)

    @property
    def gained(self) -> int:
        return sum(pair.on.passed and not pair.off.passed for pair in self.counted)

    @property
    def passed_off(self) -> int:
        return sum(pair.off.passed for pair in self.counted)

    @property
    def passed_on(self) -> int:
        return sum(pair.on.passed for pair in self.counted)

    @property
    def is_folding_untried(self) -> bool:
        return bool(self.settings.get("fold.enabled")) and not any(pair.folded for pair in self.pairs)

    @property
    def p_value(self) -> float:
        """McNemar's exact test: how often coin tosses would split the pairs that differ at least so unevenly."""
        differing, fewer = self.lost + self.gained, min(self.lost, self.gained)
        one_tail = sum(math.comb(differing, heads) for heads in range(fewer + 1)) / math.pow(2, differing)
        return min(2 * one_tail, 1)

    @property
    def verdict(self) -> Verdict:
        net_loss = self.lost - self.gained
        if self.p_value < _SIGNIFICANCE:
            return Verdict.WORSE if net_loss > 0 else Verdict.BETTER
        if max(self.passed_off, self.passed_on) < _PASSES_FOR_SAME:
            return Verdict.UNKNOWN
        is_telling = net_loss >= _TELLING_LOSS and net_loss > _TELLING_SHARE * self.passed_off
        if is_telling:
            return Verdict.WORSE
        return Verdict.UNKNOWN if self.is_folding_untried else Verdict.SAME

    def passes(self) -> Message:
        """Say how many jobs each side passed, as a clause without a full stop."""
        return say(
            "{model} passed {on} of {count} with the settings, and {off} without",
            model=self.model,
            on=self.passed_on,
            count=len(self.counted),
            off=self.passed_off,
        )

    def headline(self) -> Message:
        if not self.counted:
            return say("Unknown: there is no finished pair in which the settings acted.")
        passes = self.passes()
        return {
            Verdict.BETTER: say("Better: {passes}.", passes=passes),
            Verdict.SAME: say("About the same: {passes}.", passes=passes),
            Verdict.WORSE: say("Worse: {passes}.", passes=passes),
            Verdict.UNKNOWN: say("Unknown: {passes}, which is too little to go by.", passes=passes),
        }[self.verdict]

    def details(self, prices: Prices) -> Message | None:
        """The sentences that follow the headline."""
        idle, unfinished = len(self.pairs) - len(self.counted), self.planned - len(self.pairs)
        sentences = [self._chance(), self._spending(prices)] if self.counted else []
        if self.counted and self.is_folding_untried:
            sentences.append(say("Nothing was folded, so this says nothing about folding."))
        if idle:
            sentences.append(say("Pairs that count for nothing, as the settings did not act: {count}.", count=idle))
        if unfinished:
            sentences.append(say("Pairs that were not finished: {count}.", count=unfinished))
        return in_a_row(*sentences) if sentences else None

    def _chance(self) -> Message:
        if not self.lost and not self.gained:
            return say("No pair came out differently.")
        values = {"lost": self.lost, "gained": self.gained, "p": self.p_value}
        if self.p_value < _SIGNIFICANCE:
            return say("The settings lost {lost} and gained {gained}, which is hardly chance (p = {p:.2g}).", **values)
        return say("The settings lost {lost} and gained {gained}, which could be chance (p = {p:.2g}).", **values)

    def _spending(self, prices: Prices) -> Message:
        def total(attempts: list[Attempt]) -> Message | str:
            if any(attempt.cost_usd is None for attempt in attempts):
                return duration(sum(attempt.seconds for attempt in attempts))
            return prices.money(sum(attempt.cost_usd or 0 for attempt in attempts))

        off, on = [pair.off for pair in self.counted], [pair.on for pair in self.counted]
        return say(
            "With them it took {on_tokens:,} prompt tokens and {on}; without, {off_tokens:,} and {off}.",
            on_tokens=sum(attempt.prompt_tokens for attempt in on),
            on=total(on),
            off_tokens=sum(attempt.prompt_tokens for attempt in off),
            off=total(off),
        )
