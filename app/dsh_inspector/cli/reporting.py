"""`report`."""

from datetime import datetime
from pathlib import Path

import click

from dsh_engine.losses.pins import load_pins
from dsh_engine.messages import UsageError, say
from dsh_engine.prices.prices import Prices
from dsh_engine.report.job import ReportJob
from dsh_engine.report.render import Format, render, save_report
from dsh_engine.tuning.analyst import Analyst
from dsh_engine.workers import usable_cores
from dsh_engine.write_guard import kept_as
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import INDEX_OPTIONS, SETTINGS_OPTIONS, choice_of, command
from dsh_inspector.cli.output import print_text, progress_bar, warn
from dsh_inspector.cli.periods import chosen_days, period_options
from dsh_inspector.cli.scope import SCOPE_OPTIONS, chosen_sessions


@command("report", *SCOPE_OPTIONS, *INDEX_OPTIONS, *SETTINGS_OPTIONS)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save it in this .html, .csv or .json file instead of printing it.",
)
@click.option(
    "--format",
    "format_name",
    type=choice_of(Format),
    help="A page, or the item table.  [default: by the ending of --output, else html]",
)
@click.option("--include-text", is_flag=True, help="Also put in titles, calls and text from the logs.")
@period_options
def report_command(
    context: CommandContext,
    output: Path | None,
    format_name: str | None,
    include_text: bool,
    since: datetime | None,
    until: datetime | None,
) -> None:
    """Make one HTML page of costs, charts, findings and the patch, or the item table as CSV or JSON.

    Without SESSION it covers all sessions. Text from the logs is left out unless you ask for it.

    \b
    Examples:
      dsh-inspector report 3fa9 --output report.html
      dsh-inspector report --since 2026-12-01 --until 2026-12-31 --output december.html
      dsh-inspector report --project shop --output items.csv --include-text
    """
    form = _chosen_format(format_name, context.as_json, output)
    first_day, last_day = chosen_days(since, until)
    settings, pins = context.settings(), load_pins()
    with context.synced_index() as index, progress_bar("Reporting") as advance:
        analyst = Analyst.afresh(index, Prices.of_user(), usable_cores())
        job = ReportJob(
            analyst,
            chosen_sessions(context, index),
            settings,
            pins,
            context.profile,
            include_text,
            advance,
            since=first_day,
            until=last_day,
        )
        if output:
            backup = save_report(job, form, output)
        else:
            text = render(job, form)
    if output:
        warn(f"Wrote {output}" + (". It holds text from your logs." if include_text else ""), *kept_as(backup))
    elif form is Format.HTML:
        # The page says that it is UTF-8, whatever the console is.
        print_text(text.encode("ascii", "xmlcharrefreplace").decode())
    else:
        print_text(text.rstrip())


def _chosen_format(name: str | None, as_json: bool, output: Path | None) -> Format:
    if name or as_json:
        if as_json and name not in (None, Format.JSON):
            raise UsageError(say("Give only one of --json and --format."))
        return Format(name or Format.JSON)
    if output is None:
        return Format.HTML
    if form := Format.of(output):
        return form
    raise UsageError(say("{file} does not end in .html, .csv or .json. Name the --format.", file=str(output)))
