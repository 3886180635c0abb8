"""The recommendation and its alternatives, in words."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from dsh_engine.index.session import SessionEntry
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.replay.sentences import duration
from dsh_engine.tuning.choosing import ALLOWANCES, LEAST_SAVING, Boldness, advisable, choose, gentlest, too_risky
from dsh_engine.tuning.grid import Candidate
from dsh_engine.tuning.sweep import Measure, Point, Sweep
from dsh_engine.tuning.tried import Tried

# Of fewer, not even one may miss something under the recommended choice.
_TELLING_REPLIES = round(1 / ALLOWANCES[Boldness.RECOMMENDED].risk)

POINT_NAMES: dict[str, Message] = {
    "off": say("Off"),
    "current": say("Current"),
    "previewed": say("Previewed"),
    Boldness.CAREFUL: say("Careful"),
    Boldness.RECOMMENDED: say("Recommended"),
    Boldness.BOLD: say("Bold"),
}


class Verdict(StrEnum):
    """What the advice comes to."""

    SHORTEN = "shorten"
    LEAVE_OFF = "leave-off"
    SEE_DIAGNOSIS = "see-diagnosis"
    NO_REQUESTS = "no-requests"


class Offer(NamedTuple):
    """A setting that is offered as the careful, the recommended or the bold choice.

    `outcome` is one sentence with the saving and the risk. `trial` tells of its last trial, if it had one.
    """

    boldness: Boldness
    point: Point
    outcome: Message
    needs: Message
    trial: Message | None = None


class Obstacle(NamedTuple):
    """Failures that are for the diagnosis. `kind` names the attribute of a `Point` that counts them."""

    kind: str
    requests: int
    message: Message
    worst: SessionEntry


class Advice(NamedTuple):
    """What to do after a sweep, and why.

    `point` is what to adopt, if anything. `basis` says how many sessions are behind it.
    `passed_over` tells of a much larger saving that was passed over.
    """

    verdict: Verdict
    headline: Message
    reason: Message
    basis: Message
    point: Point | None = None
    offers: Sequence[Offer] = ()
    obstacles: Sequence[Obstacle] = ()
    passed_over: Message | None = None

    @property
    def recommended(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.boldness is Boldness.RECOMMENDED), None)


def recommend(sweep: Sweep) -> Advice:
    """Give the advice for a sweep. Tune, the Overview and the report all show this one."""
    tried, points = Tried(sweep), advisable(sweep)
    advice = _advice_among(sweep, points)
    if objection := next(filter(None, (tried.objection(offer.point) for offer in advice.offers)), None):
        rest = _advice_among(sweep, [point for point in points if not tried.objection(point)])
        if not rest.recommended:
            rest = rest._replace(verdict=Verdict.LEAVE_OFF, headline=say("Leave it off"), point=sweep.off)
        # What no cut can mend is the same, whichever cuts may be offered.
        reason = in_a_row(rest.reason if rest.recommended else None, objection)
        advice = rest._replace(reason=reason, obstacles=advice.obstacles)
    offers = [offer._replace(trial=tried.last(offer.point)) for offer in advice.offers]
    return advice._replace(offers=offers, basis=in_a_row(advice.basis, tried.fault))


def _advice_among(sweep: Sweep, points: Sequence[Point]) -> Advice:
    off, least, basis = sweep.off, gentlest(points), _basis(sweep)
    if not off.requests:
        reason = say("These sessions hold no request to a model.")
        return Advice(Verdict.NO_REQUESTS, say("Nothing to tune"), reason, basis)
    # Where no request gets an answer, a smaller prompt saves nothing.
    offers = _offers(sweep, points) if least.out_of_room < least.requests else []
    if offers and off.replies < _TELLING_REPLIES:
        basis = in_a_row(basis, say("So few replies say little about the risk."))
    if sweep.is_in_money and sweep.plain.unpriced:
        basis = in_a_row(basis, say("The bill leaves out the models that have no price."))
    if sweep.has_saved_already:
        own_savings = say(
            "Savings are against shortening nothing. As they really ran, these sessions saved {share} already.",
            share=_percent(sweep.saving(sweep.plain.as_recorded)),
        )
        basis = in_a_row(basis, own_savings)
    if off.unfoldable:
        unfoldable = say(
            "Sessions that cannot be folded, as their provider refuses a changed history: {count:,}.",
            count=off.unfoldable,
        )
        basis = in_a_row(basis, unfoldable)
    obstacles = list(_obstacles(sweep, least))
    if best := next((offer.point for offer in offers if offer.boldness is Boldness.RECOMMENDED), None):
        headline, reason = _headline(sweep, best), _reason(sweep, best)
        return Advice(Verdict.SHORTEN, headline, reason, basis, best, offers, obstacles, _passed_over(sweep, best))
    if least.out_of_room:
        headline, reason = say("No setting helps: see the diagnosis"), say("No cut or fold makes one more request fit.")
        return Advice(Verdict.SEE_DIAGNOSIS, headline, reason, basis, None, offers, obstacles)
    if max(map(sweep.saving, sweep.points)) < LEAST_SAVING:
        reason = say("No request lacks room, and no setting saves as much as {share:.0%}.", share=LEAST_SAVING)
    else:
        reason = say("No request lacks room, and every setting that saves would make the model miss too much.")
    return Advice(
        Verdict.LEAVE_OFF, say("Leave it off"), reason, basis, off, offers, obstacles, _passed_over(sweep, off)
    )


def compared_points(sweep: Sweep, advice: Advice) -> dict[str, Point]:
    """The points to show side by side, by their keys in `POINT_NAMES`.

    The current one is what the profile runs, so without a profile there is none.
    """
    current = {"current": sweep.running} if sweep.running else {}
    offered = {offer.boldness.value: offer.point for offer in advice.offers}
    return {"off": sweep.plain, **current, "previewed": sweep.previewed, **offered}


def _offers(sweep: Sweep, points: Sequence[Point]) -> list[Offer]:
    """The choice for each boldness. A careful or a bold one that is also the recommended one is left out."""
    chosen = {boldness: choose(sweep, boldness, points) for boldness in Boldness}
    return [
        Offer(boldness, point, describe_outcome(sweep, point), _needs(point.choice, is_live=sweep.settings.model.live))
        for boldness, point in chosen.items()
        if point and (boldness is Boldness.RECOMMENDED or point != chosen[Boldness.RECOMMENDED])
    ]


def _obstacles(sweep: Sweep, least: Point) -> Iterator[Obstacle]:
    def obstacle(kind: str, point: Point, message: Message) -> Obstacle:
        return Obstacle(kind, getattr(point, kind), message, sweep.worst_session(point, kind))

    if least.out_of_room:
        message = say("Requests that are too large with every setting: {count:,}.", count=least.out_of_room)
        yield obstacle("out_of_room", least, message)
    if sweep.off.wrong_window > least.wrong_window:
        message = say("Your server's window is smaller than dsh was told. Correct that first, because cuts go by it.")
        yield obstacle("wrong_window", sweep.off, message)
    if least.capped:
        message = say(
            "Replies stopped by their length limit: {count:,}. A shorter prompt would not help.", count=least.capped
        )
        yield obstacle("capped", least, message)


def _passed_over(sweep: Sweep, chosen: Point) -> Message | None:
    if (point := too_risky(sweep, chosen)) is None:
        return None
    return say(
        "A saving of {share} was passed over as too risky: {risk}.",
        share=_percent(sweep.saving(point)),
        risk=describe_risk(point),
    )


def describe_outcome(sweep: Sweep, point: Point) -> Message:
    return say("{saving}; {risk}.", saving=_saving(sweep, point), risk=describe_risk(point))


def describe_risk(point: Point) -> Message:
    """Say what the model would miss under a point, as a clause without a full stop."""
    if point.starved:
        return say(
            "{missed}, and {starved:,} of {deliveries:,} edits and answers would lack much of what was read for them",
            missed=describe_risk(point._replace(starved=0)),
            starved=point.starved,
            deliveries=point.deliveries,
        )
    if not point.missed:
        return say("no reply was found to miss anything")
    return say(
        "{missed:,} of {replies:,} replies ({risk:.1%}) would miss something",
        missed=point.missed,
        replies=max(point.replies, point.missed),
        risk=point.risk,
    )


def _saving(sweep: Sweep, point: Point) -> Message:
    saving = sweep.saving(point)
    if not saving:
        return say("Saves nothing")
    share, fewer = _percent(saving), _percent(max(1 - point.resent / max(sweep.plain.resent, 1), 0))
    if sweep.measure is Measure.TOKENS:
        return (
            say("Sends {share} more tokens", share=share)
            if saving < 0
            else say("Sends {share} fewer tokens", share=share)
        )
    if sweep.measure is Measure.WAITING:
        time = duration(abs(sweep.plain.wait_ms - point.wait_ms) / 1000)
        if saving < 0:
            return say("Adds {time} of waiting, {share} more", time=time, share=share)
        return say(
            "Saves {time}, {share} of the waiting, with {fewer} fewer tokens sent", time=time, share=share, fewer=fewer
        )
    money = sweep.prices.money(abs(sweep.plain.dollars - point.dollars))
    if saving < 0:
        return say("Costs {money} more, {share} of the bill", money=money, share=share)
    return say(
        "Saves {money}, {share} of the bill, with {fewer} fewer tokens sent", money=money, share=share, fewer=fewer
    )


def _percent(share: float) -> str:
    return "<1%" if abs(share) < 0.005 else f"{abs(share):.0%}"


def _needs(choice: Candidate, *, is_live: bool) -> Message:
    if is_live or choice.folding:
        return say("Needs live mode.")
    if choice.level is None:
        return say("Needs the plugin dsh-result-budget, or live mode.")
    if choice.budget is None:
        return say("Needs the plugin TokenSqueezer, or live mode.")
    return say("Needs the plugins dsh-result-budget and TokenSqueezer, or live mode.")


def _headline(sweep: Sweep, best: Point) -> Message:
    action, share = describe_action(best.choice), _percent(sweep.saving(best))
    if best.out_of_room < sweep.off.out_of_room:
        if best.out_of_room:
            return say("{action}, so that more requests fit", action=action)
        return say("{action}, so that every request fits", action=action)
    if sweep.measure is Measure.WAITING:
        return say("{action} to wait {share} less", action=action, share=share)
    if sweep.is_in_money:
        return say("{action} to save {share} of the bill", action=action, share=share)
    return say("{action} to send {share} fewer tokens", action=action, share=share)


def describe_action(choice: Candidate) -> Message:
    if choice.folding:
        return say("Fold old steps")
    if choice.level is None:
        return say("Cut long results")
    return say("Compress, and cut long results") if choice.budget else say("Compress results")


def _reason(sweep: Sweep, best: Point) -> Message:
    off = sweep.off
    if best.failed < off.failed:
        fit = {"fit": best.requests - best.out_of_room, "uncut": off.requests - off.out_of_room}
        return say(
            "It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it.", requests=off.requests, **fit
        )
    return say(
        "Of the settings under which at most {risk:.1%} of replies miss something, this one saves nearly the most.",
        risk=ALLOWANCES[Boldness.RECOMMENDED].risk,
    )


def _basis(sweep: Sweep) -> Message:
    """Say how many sessions the advice rests on, and how many of them stopped early.

    A log ends where its session ran out of room, so it cannot show how much room the rest of the task needs.
    """
    sessions, stopped = sweep.sessions, sweep.stopped if sweep.off.out_of_room else 0
    if not stopped:
        return (
            say("Based on 1 session.") if sessions == 1 else say("Based on {sessions:,} sessions.", sessions=sessions)
        )
    if sessions == 1:
        return say("Based on 1 session, which stopped early: its later steps may need tighter cuts.")
    return say(
        "Based on {sessions:,} sessions, of which {stopped:,} stopped early: later steps may need tighter cuts.",
        sessions=sessions,
        stopped=stopped,
    )
