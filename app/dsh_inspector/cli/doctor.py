"""`doctor`."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from dsh_engine.messages import InspectorError
from dsh_engine.repair.examine import examine_source
from dsh_engine.repair.findings import LogVerdict, Report
from dsh_engine.repair.mend import mend
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import HOME_OPTIONS, command
from dsh_inspector.cli.output import print_json, print_text, progress_bar, warn

_SHOWN_OF_A_RULE = 5


class _Outcome(NamedTuple):
    report: Report
    backup: Path | None = None
    error: str | None = None


@command("doctor", *HOME_OPTIONS)
@click.argument("session", required=False)
@click.option("--write", is_flag=True, help="Make the mends. Each log is backed up first, in its own folder.")
@click.option(
    "--plugin-event",
    "plugin_types",
    multiple=True,
    metavar="TYPE",
    help="Treat this unrecognised event type as a plugin's, which can be marked ignorable. Repeatable.",
)
def doctor_command(context: CommandContext, session: str | None, write: bool, plugin_types: tuple[str, ...]) -> None:
    """Say which sessions cannot go on, and why. With --write, mend those that can be.

    No mend loses conversation. Without SESSION, every log is checked.

    \b
    Examples:
      dsh-inspector doctor
      dsh-inspector doctor 3fa9 --write
    """
    source = context.existing_source()
    with progress_bar("Checking") as advance:
        reports = list(examine_source(source, plugin_types, session=session, on_progress=advance))
    outcomes = [_mend(report) if write else _Outcome(report) for report in reports if report.findings]
    if context.as_json:
        print_json({"checked": len(reports), "logs": [_as_json(outcome) for outcome in outcomes]})
    else:
        for outcome in outcomes:
            _print_outcome(outcome)
        _print_summary(len(reports), outcomes, write)
    if errors := [outcome.error for outcome in outcomes if outcome.error]:
        warn(*(f"Error: {error}" for error in errors))
        raise SystemExit(1)


def _mend(report: Report) -> _Outcome:
    try:
        return _Outcome(report, backup=mend(report) if report.mendable else None)
    except InspectorError as error:
        return _Outcome(report, error=str(error))


def _print_outcome(outcome: _Outcome) -> None:
    report = outcome.report
    print_text(f"{report.verdict.label if report.verdict else ''}: {report.log.key}")
    counts: Counter[str] = Counter()
    for finding in report.findings:
        counts[finding.rule] += 1
        if counts[finding.rule] > _SHOWN_OF_A_RULE:
            continue
        place = f"row {finding.row:,}" if finding.row else "file"
        print_text(f"  {place}: {_one_line(finding.message)} [{finding.rule}]")
        if finding.mend:
            print_text(f"    {'Mended' if outcome.backup else 'Mend'}: {_one_line(finding.mend)}")
    for rule, count in counts.items():
        if count > _SHOWN_OF_A_RULE:
            print_text(f"  and {count - _SHOWN_OF_A_RULE:,} more of [{rule}]; --json lists all")
    if outcome.backup:
        print_text(f"  Backup: {outcome.backup}")
    print_text("")


def _one_line(message: object) -> str:
    return " ".join(str(message).splitlines())


def _print_summary(checked: int, outcomes: list[_Outcome], write: bool) -> None:
    verdicts = Counter(outcome.report.verdict for outcome in outcomes)
    counts = [f"{verdict.label}: {verdicts[verdict]:,}" for verdict in LogVerdict if verdicts[verdict]]
    when = ["(before the mends)"] if any(outcome.backup for outcome in outcomes) else []
    print_text("  ".join([f"Logs: {checked:,}", f"Healthy: {checked - len(outcomes):,}", *counts, *when]))
    reports = [outcome.report for outcome in outcomes if (outcome.backup if write else outcome.report.mendable)]
    if reports:
        partly = sum(bool(report.remaining) for report in reports)
        tally = f"{len(reports) - partly:,} in full, {partly:,} in part"
        print_text(f"Mended: {tally}." if write else f"Nothing was changed. --write would mend {tally}.")


def _as_json(outcome: _Outcome) -> dict[str, object]:
    report = outcome.report
    findings = [
        finding._asdict() | {"message": str(finding.message), "mend": finding.mend and str(finding.mend)}
        for finding in report.findings
    ]
    return {
        "file": report.log.key,
        "session": report.session,
        "verdict": report.verdict,
        "findings": findings,
        "mended": outcome.backup is not None,
        "backup": str(outcome.backup) if outcome.backup else None,
        "error": outcome.error,
    }
