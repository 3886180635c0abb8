"""Tune's choice as a finding. Its figures are Tune's own, less what the sessions have saved already."""

from collections.abc import Iterator, Mapping

from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.overview.findings import MoneyFinding, SavingKind, SessionPart, Worth, largest_parts
from dsh_engine.profiles.profiles import Profile
from dsh_engine.tuning.advice import Advice, describe_action, describe_risk
from dsh_engine.tuning.choosing import LEAST_SAVING
from dsh_engine.tuning.running import changes_for
from dsh_engine.tuning.sweep import Measure, Point, Sweep
from dsh_engine.usage.details import Example
from dsh_engine.usage.ledger import Ledger


def shortening_finding(
    ledger: Ledger, sweep: Sweep, advice: Advice, profile: Profile | None, logs: Mapping[str, int]
) -> MoneyFinding | None:
    """Turn Tune's recommendation into a finding.

    None if Tune recommends nothing, or nothing better than what the profile runs or the sessions ran.
    `logs` are by session key.
    """
    offer = advice.recommended
    if offer is None or _runs_already(sweep, offer.point):
        return None
    best, settings = offer.point, offer.point.choice.applied_to(sweep.settings)
    makes_room = best.out_of_room < sweep.off.out_of_room
    before = _spent(sweep, sweep.plain)
    share = 1 - sweep.spent(best) / sweep.spent(before) if sweep.spent(before) else 0.0
    if sweep.has_saved_already and share < LEAST_SAVING:
        return None
    plain_by_key = sweep.plain_in_each_session()
    parts = (
        SessionPart(ledger.sessions[logs[key]], _saved(sweep, _spent(sweep, plain_by_key[key]), point), Example(key))
        for key, point in sweep.in_each_session(best.choice).items()
        if key in logs and key in plain_by_key
    )
    return MoneyFinding(
        "folding" if best.choice.folding else "shortening",
        SavingKind.SHORTENING,
        advice.headline if makes_room else describe_action(best.choice),
        in_a_row(say("Tune recommends: {setting}.", setting=best.choice.describe()), *_remarks(ledger, sweep)),
        offer.needs,
        _saved(sweep, before, best),
        share,
        largest_parts(parts),
        risk=in_a_row(say("Risk: {risk}.", risk=describe_risk(best)), offer.trial, advice.passed_over),
        values=changes_for(profile, settings),
        settings=settings,
    )


def _spent(sweep: Sweep, plain: Point) -> Point:
    """What a saving is taken from. The total above a finding is what was really spent."""
    return plain.as_recorded if sweep.has_saved_already else plain


def _runs_already(sweep: Sweep, best: Point) -> bool:
    running = sweep.running
    if running is None or running == sweep.plain:
        return False
    return running.failed <= best.failed and sweep.saving(best) - sweep.saving(running) < LEAST_SAVING


def _remarks(ledger: Ledger, sweep: Sweep) -> Iterator[Message]:
    """Say where Tune's saving is not simply a part of the total above it."""
    logs = {charge.log for charge in ledger.charges}
    if sum(charge.log in logs for charge in ledger.whole.charges) > len(ledger.charges):
        yield say("It counts these sessions whole, with their other days and models.")
    if sweep.has_saved_already:
        yield say("This is beyond what these sessions saved when they ran.")
    elif sweep.running and sweep.saving(sweep.running) >= LEAST_SAVING:
        yield say("Your profile saves {share:.0%} already.", share=sweep.saving(sweep.running))


def _saved(sweep: Sweep, plain: Point, shortened: Point) -> Worth:
    return Worth(
        plain.resent - shortened.resent,
        cost=plain.dollars - shortened.dollars if sweep.measure is Measure.BILL else None,
        seconds=(plain.wait_ms - shortened.wait_ms) / 1000 if sweep.measure is Measure.WAITING else None,
    )
