"""The recommendation, and the exemptions that are worth making."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from dsh_engine.messages import Message, say
from dsh_engine.profiles.changes import changes_between
from dsh_engine.profiles.effective import holder_of
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.grid import LEVELS, Candidate
from dsh_engine.tuning.sweep import Point, Sweep, ToolRow


class Verdict(StrEnum):
    SHORTEN = "shorten"
    LEAVE_OFF = "leave-off"
    SEE_DIAGNOSIS = "see-diagnosis"
    NO_REQUESTS = "no-requests"


class Advice(NamedTuple):
    """`point` is what to adopt, if anything. `basis` says how many sessions are behind it."""

    verdict: Verdict
    headline: Message
    reason: Message
    basis: Message
    point: Point | None = None


class Exemption(NamedTuple):
    """`setting` is the full name of the list that `tool` should join."""

    setting: str
    tool: str
    spares: int

    def describe(self) -> Message:
        return say("Add to {key}: {count:,} fewer lost", key=self.setting.partition(".")[2], count=self.spares)

    def applied_to(self, settings: Settings) -> Settings:
        budget, squeeze = settings.budget, settings.squeeze
        if self.setting == "budget.exclude":
            return replace(settings, budget=replace(budget, exclude=(*budget.exclude, self.tool)))
        return replace(settings, squeeze=replace(squeeze, tool_skip=(*squeeze.tool_skip, self.tool)))


def exemption_for(row: ToolRow) -> Exemption | None:
    """Each was tried alone, so only the better of the two is offered."""
    if row.exclude_spares and row.exclude_spares >= row.skip_spares:
        return Exemption("budget.exclude", row.tool, row.exclude_spares)
    return Exemption("squeeze.toolSkip", row.tool, row.skip_spares) if row.skip_spares else None


def changes_for(profile: Profile | None, settings: Settings) -> dict[str, object]:
    """What a patch must say. A plugin that the profile lacks needs a row even at its defaults, but none to be off."""
    choice = Candidate.of(settings)
    used = {"budget.ratio": choice.budget is not None, "squeeze.level": choice.level is not None}
    absent = [name for name in used if not (profile and holder_of(_section(name), profile.plugins))]
    changes = changes_between(profile.settings if profile else Settings(), settings, filter(used.get, absent))
    needless = {_section(name) for name in absent if profile and not used[name]}
    if settings.squeeze.output_token_cap:
        needless.discard("squeeze")
    return {name: value for name, value in changes.items() if _section(name) not in needless}


def _section(name: str) -> str:
    return name.partition(".")[0]


def preference(point: Point, current: Candidate) -> tuple[float, ...]:
    """The lower the better: fit, then losses, then room for replies, then whatever changes least.

    The audit cannot see all that a model needs, so of equal choices the one that keeps more text is safer.
    The top level comes last, because it alone rewrites source code.
    """
    budget, level = point.choice
    share_moved = abs(budget.head_share - current.budget.head_share) if budget and current.budget else 0
    plugins = (budget is not None) + (level is not None)
    ratio = budget.ratio if budget else 1
    return point.failed, point.losses, point.cramped, level == LEVELS[-1], plugins, level or 0, -ratio, share_moved


def recommend(sweep: Sweep) -> Advice:
    off = sweep.off
    basis = _basis(sweep.sessions)
    if not off.requests:
        reason = say("These sessions hold no request to a model.")
        return Advice(Verdict.NO_REQUESTS, say("Nothing to tune"), reason, basis)
    if not off.failed:
        reason = say("No request fails without a cut, so shortening could only lose text.")
        return Advice(Verdict.LEAVE_OFF, say("Leave it off"), reason, basis, off)
    best = min(sweep.points, key=lambda point: preference(point, sweep.current.choice))
    if best.failed == off.failed:
        reason = say(
            "However much is cut, {failed:,} of {requests:,} requests would still fail.",
            failed=off.failed,
            requests=off.requests,
        )
        return Advice(Verdict.SEE_DIAGNOSIS, say("No setting helps: see the diagnosis"), reason, basis)
    return Advice(Verdict.SHORTEN, _headline(best.choice), _reason(best, off), _cautious_basis(sweep) or basis, best)


def _headline(choice: Candidate) -> Message:
    if choice.budget is None:
        return say("Compress at level {level}, with no budget", level=choice.level)
    ratio, share = choice.budget
    if choice.level is None:
        return say("Budget at ratio {ratio:g}, headShare {share:g}; do not compress", ratio=ratio, share=share)
    return say(
        "Budget at ratio {ratio:g}, headShare {share:g}; compress at level {level}",
        ratio=ratio,
        share=share,
        level=choice.level,
    )


def _reason(best: Point, off: Point) -> Message:
    fit = {"fit": best.requests - best.failed, "requests": best.requests, "uncut": off.requests - off.failed}
    if best.losses:
        return say(
            "It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it, and of the settings that do "
            "so it has the fewest losses: {losses:,}.",
            losses=best.losses,
            **fit,
        )
    return say(
        "It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it, and is the gentlest setting that "
        "does so with no loss found.",
        **fit,
    )


def _basis(sessions: int) -> Message:
    return say("Based on 1 session.") if sessions == 1 else say("Based on {sessions:,} sessions.", sessions=sessions)


def _cautious_basis(sweep: Sweep) -> Message | None:
    """A log ends where its session ran out of room, so it cannot show how much room the rest of the task needs."""
    if not sweep.stopped:
        return None
    if sweep.sessions == 1:
        return say("Based on 1 session, which stopped early: its later steps may need tighter cuts.")
    return say(
        "Based on {sessions:,} sessions, of which {stopped:,} stopped early: later steps may need tighter cuts.",
        sessions=sweep.sessions,
        stopped=sweep.stopped,
    )
