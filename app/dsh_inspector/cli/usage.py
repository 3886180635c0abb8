"""`usage`."""

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

import click

from dsh_engine.index.store import Index
from dsh_engine.prices.prices import Prices
from dsh_engine.usage.ledger import Grouping, Ledger, UsageFilter
from dsh_engine.usage.sentences import cost_text, describe_unbilled, price_caveats
from dsh_engine.usage.spend import Spend
from dsh_inspector.cli.context import CommandContext, warn_of_gaps
from dsh_inspector.cli.options import INDEX_OPTIONS, PROJECT, choice_of, command, profile_option, shared_option
from dsh_inspector.cli.output import Figure, print_json, print_table, progress_bar, warn
from dsh_inspector.cli.periods import chosen_days, period_options

if TYPE_CHECKING:
    from dsh_engine.overview.findings import MoneyFinding, Worth

_MODEL = shared_option("--model", metavar="NAME", help="Only the requests to this model.")
_PROFILE = profile_option("With --findings, start from this profile's settings.")
_TITLE_LENGTH = 40
_NAMED_SESSIONS = 3


@command("usage", PROJECT, _MODEL, _PROFILE, *INDEX_OPTIONS)
@click.option("--by", type=choice_of(Grouping), default="day", show_default=True, help="What each line sums up.")
@period_options
@click.option("--findings", is_flag=True, help="Say instead where you could save. This runs `tune`.")
def usage_command(
    context: CommandContext, by: str, since: datetime | None, until: datetime | None, findings: bool
) -> None:
    """Sum up the recorded tokens and what they cost, failed attempts and summaries included.

    \b
    Examples:
      dsh-inspector usage --since 2026-12-01
      dsh-inspector usage --by session --project shop
      dsh-inspector usage --findings
    """
    first_day, last_day = chosen_days(since, until)
    prices = Prices.of_user()
    with context.synced_index() as index:
        warn_of_gaps(index)
        named = Ledger.read(index, prices).narrowed(UsageFilter(project=context.project, model=context.model))
        context.require_match(named.charges)
        ledger = named.narrowed(named.filter._replace(since=first_day, until=last_day))
        if findings:
            _print_findings(context, index, ledger)
        elif context.as_json:
            print_json([_as_json(key, spend) for key, spend in ledger.by(Grouping(by)).items()])
        else:
            _print_sums(ledger, Grouping(by))
    for caveat in price_caveats(ledger):
        warn(f"{caveat} See `dsh-inspector prices --help`.")


def _as_json(key: str, spend: Spend) -> dict[str, object]:
    is_nothing_known = spend.cost is None and (spend.unpriced or not (spend.on_plan or spend.free))
    is_plan_unpriced = spend.on_plan and spend.on_plan == spend.unpriced_on_plan
    return {
        "key": key,
        "prompt_tokens": spend.prompt,
        "cached_tokens": spend.cached,
        "output_tokens": spend.output,
        "cost_usd": None if is_nothing_known else round(spend.cost or 0.0, 9),
        "plan_usd": None if is_plan_unpriced else round(spend.plan_cost, 9),
        "assumed_usd": round(spend.assumed_cost, 9),
        "requests": spend.requests,
        "unpriced_tokens": spend.unpriced + spend.self_hosted,
        "plan_tokens": spend.on_plan,
        "free_tokens": spend.free,
        "self_hosted_tokens": spend.self_hosted,
    }


def _print_sums(ledger: Ledger, grouping: Grouping) -> None:
    headings = [grouping.title(), "Requests", "Prompt", "Cached", "Output", "Cost"]
    rows: list[list[object]] = [
        [key, spend.requests, spend.prompt, spend.cached, spend.output, Figure(cost_text(ledger.prices, spend))]
        for key, spend in (*ledger.by(grouping).items(), ("Total", ledger.total))
    ]
    if grouping is Grouping.SESSION:
        titles: dict[object, str] = {session.id: session.title for session in ledger.sessions.values()}
        headings.append("Title")
        rows = [[*row, titles.get(row[0], "")[:_TITLE_LENGTH]] for row in rows]
    print_table(headings, rows if ledger.charges else [], if_empty="No requests.")
    warn(*describe_unbilled(ledger))


def _print_findings(context: CommandContext, index: Index, ledger: Ledger) -> None:
    # These bring numpy along, which the sums do without.
    from dsh_engine.losses.pins import load_pins
    from dsh_engine.overview.review import Reviewer
    from dsh_engine.tuning.analyst import Analyst
    from dsh_engine.workers import usable_cores

    reviewer = Reviewer(Analyst.afresh(index, ledger.prices, usable_cores()))
    with progress_bar("Trying settings") as advance:
        review = reviewer.review(ledger, context.settings(), load_pins(), context.profile, on_progress=advance)
    lines = [line for finding in review.findings for line in _finding_lines(finding, ledger.prices)]
    lines = lines or ["Nothing stands out."]
    if review.notes:
        lines.append(" ".join(map(str, review.notes)))
    if live := review.live:
        lines += [f"Live mode: {live.verdict(ledger.prices)}", "  " + " ".join(map(str, live.basis()))]
    context.answer([_finding_json(finding) for finding in review.findings], "\n".join(lines))


def _finding_lines(finding: "MoneyFinding", prices: Prices) -> Iterator[str]:
    yield f"{finding.title}: {finding.worth.text(prices)}, {finding.describe_share()}"
    yield f"  {finding.evidence}"
    yield f"  {finding.advice}"
    for option in finding.options:
        yield f"  {option.worth.text(prices)!s:>10}  {option.name}"
    if finding.risk:
        yield f"  {finding.risk}"
    largest = (f"{part.session.id} ({part.worth.text(prices)})" for part in finding.sessions[:_NAMED_SESSIONS])
    if finding.sessions:
        yield f"  Most in: {', '.join(largest)}"


def _finding_json(finding: "MoneyFinding") -> dict[str, object]:
    def worth(one: "Worth") -> dict[str, object]:
        return {"tokens": one.tokens, "cost_usd": one.cost}

    sentences = filter(None, (finding.evidence, finding.risk, finding.advice))
    return {
        "kind": finding.kind,
        "message": f"{finding.title}. {' '.join(map(str, sentences))}",
        **worth(finding.worth),
        "share": finding.share,
        "fix": finding.values,
        "risk": finding.risk and str(finding.risk),
        "options": [{"name": option.name, **worth(option.worth)} for option in finding.options],
        "sessions": [{"id": part.session.id, **worth(part.worth)} for part in finding.sessions],
    }
