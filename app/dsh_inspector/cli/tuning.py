"""`tune`."""

from collections.abc import Sequence
from operator import attrgetter

import click

from dsh_engine.losses.pins import load_pins
from dsh_engine.prices.prices import Prices
from dsh_engine.profiles.command_lines import command_line
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.advice import POINT_NAMES, Advice, Verdict, compared_points, describe_outcome, recommend
from dsh_engine.tuning.analyst import Analyst
from dsh_engine.tuning.running import changes_for, install_command, needs_live_mode, running_settings
from dsh_engine.tuning.sweep import Point, Sweep, ToolRow
from dsh_engine.tuning.tuner import sweep_sessions
from dsh_engine.workers import usable_cores
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import INDEX_OPTIONS, SETTINGS_OPTIONS, command
from dsh_inspector.cli.output import Figure, print_json, print_table, print_text, progress_bar
from dsh_inspector.cli.scope import SCOPE_OPTIONS, chosen_sessions

_FIGURES = ("resent", "requests", "failed", "cramped", "used_later", "error_lines", "pinned", "losses")


@command("tune", *SCOPE_OPTIONS, *INDEX_OPTIONS, *SETTINGS_OPTIONS)
def tune_command(context: CommandContext) -> None:
    """Try many settings on your sessions, and offer a careful, a recommended and a bold one.

    Without SESSION it takes all of them. No setting is changed. "Previewed" is what your own settings would save,
    and what they would put at risk.

    \b
    Examples:
      dsh-inspector tune --profile web
      dsh-inspector tune --set fold.enabled=true
      dsh-inspector tune --project shop --set model.window=16k
    """
    settings, pins, profile = context.settings(), load_pins(), context.profile
    running = running_settings(profile, settings)
    with context.synced_index() as index, progress_bar("Trying settings") as advance:
        entries = chosen_sessions(context, index)
        analyst = Analyst.afresh(index, Prices.of_user(), usable_cores())
        sweep = sweep_sessions(analyst, entries, settings, pins, running, advance)
    advice = recommend(sweep)
    if context.as_json:
        print_json(_as_json(sweep, advice, profile))
    else:
        _print_advice(context, sweep, advice)


def _changes(sweep: Sweep, point: Point | None, profile: Profile | None) -> dict[str, object]:
    return changes_for(profile, point.choice.applied_to(sweep.settings)) if point else {}


def _point_json(sweep: Sweep, point: Point) -> dict[str, object]:
    budget, level, folding, _ = point.choice
    ratio, share = budget or (None, None)
    return {
        "ratio": ratio,
        "headShare": share,
        "level": level,
        "fold": folding and {"keepSteps": folding.keep_steps, "keepFiles": folding.keep_files},
        **{name: getattr(point, name) for name in (*_FIGURES, "capped", "replies", "missed", "deliveries", "starved")},
        "cost_usd": point.dollars if point.unpriced < point.resent else None,
        "waiting_seconds": point.wait_ms / 1000 if point.timed else None,
        "saving": sweep.saving(point),
    }


def _tool_json(row: ToolRow) -> dict[str, object]:
    return {**row._asdict(), "tool": row.tool or None, "add_to": row.exemption and row.exemption.setting}


def _as_json(sweep: Sweep, advice: Advice, profile: Profile | None) -> dict[str, object]:
    def listed(points: Sequence[Point]) -> list[dict[str, object]]:
        return [_point_json(sweep, point) for point in points]

    offers = [
        {
            "name": offer.boldness,
            "setting": str(offer.point.choice.describe()),
            "outcome": str(offer.outcome),
            "needs": str(offer.needs),
            "trial": offer.trial and str(offer.trial),
            "changes": _changes(sweep, offer.point, profile),
            "point": _point_json(sweep, offer.point),
        }
        for offer in advice.offers
    ]
    return {
        "verdict": advice.verdict,
        "advice": str(advice.headline),
        "reason": str(advice.reason),
        "passed_over": advice.passed_over and str(advice.passed_over),
        "sessions": sweep.sessions,
        "changes": _changes(sweep, advice.point, profile),
        "recommended": advice.point and _point_json(sweep, advice.point),
        "choices": offers,
        "findings": [
            {"kind": kind, "requests": count, "message": str(text)} for kind, count, text, _ in advice.obstacles
        ],
        "saving_of": sweep.measure,
        "current": _point_json(sweep, sweep.running or sweep.previewed),
        "previewed": _point_json(sweep, sweep.previewed),
        "off": _point_json(sweep, sweep.plain),
        "tools": [_tool_json(row) for row in sweep.tools((advice.point or sweep.previewed).choice)],
        "frontier": {harm: listed(sweep.frontier(attrgetter(harm))) for harm in ("losses", "failed")},
        "points": listed(sweep.points),
    }


def _print_advice(context: CommandContext, sweep: Sweep, advice: Advice) -> None:
    click.secho(f"{advice.headline}.", bold=True)
    print_text(f"{advice.reason} {advice.basis}")
    if advice.verdict is Verdict.NO_REQUESTS:
        return
    if advice.passed_over:
        print_text(str(advice.passed_over))
    source = ["--home", str(context.home)] if context.home else []
    for obstacle in advice.obstacles:
        print_text(f"{obstacle.message} See: {command_line('diagnose', obstacle.worst.summary.id, *source)}")
    for offer in advice.offers:
        print_text(f"\n{POINT_NAMES[offer.boldness]}: {offer.point.choice.describe()}\n  {offer.outcome} {offer.needs}")
        if offer.trial:
            print_text(f"  Last trial: {offer.trial}")
    previewed = sweep.previewed
    print_text(f"\n{POINT_NAMES['previewed']}: {previewed.choice.describe()}\n  {describe_outcome(sweep, previewed)}\n")
    _print_points(sweep, advice)
    which, shown = ("recommended", advice.point) if advice.point else ("previewed", sweep.previewed)
    if advice.verdict is not Verdict.LEAVE_OFF and (tools := sweep.tools(shown.choice)):
        print_text(f"\nBy tool, under the {which} setting:")
        _print_tools(tools)
    if advice.point and (context.profile or advice.verdict is Verdict.SHORTEN):
        _print_command(context, advice.point.choice.applied_to(sweep.settings))


def _print_command(context: CommandContext, settings: Settings) -> None:
    profile = context.profile
    if not (changes := changes_for(profile, settings)):
        return
    options = "--profile", profile.name if profile else "NAME", *context.home_option
    if needs_live_mode(profile, settings):
        print_text(f"\nTo run the recommended setting: {install_command(profile, settings, *context.home_option)}")
    elif profile:
        print_text(f"\nTo run the recommended setting: {command_line('patch', *options, changes=changes)} --write")
    else:
        print_text(f"\nTo see the patch: {command_line('patch', *options, changes=changes)}")


def _print_points(sweep: Sweep, advice: Advice) -> None:
    rows = []
    for name, point in compared_points(sweep, advice).items():
        cost = [Figure(str(sweep.cost_text(point)))] if sweep.cost_name else []
        starved = Figure(f"{point.starved:,} of {point.deliveries:,}") if point.deliveries else None
        rows.append((POINT_NAMES[name], point.resent, *cost, point.failed, point.missed, point.losses, starved))
    cost_title = [str(sweep.cost_name)] if sweep.cost_name else []
    harms = "Failing requests", "Replies that miss something", "Losses", "Starved"
    print_table(("", "Tokens sent", *cost_title, *harms), rows)
    print_text("Starved: edits and answers that would lack over a quarter of what was read for them.")


def _print_tools(tools: Sequence[ToolRow]) -> None:
    rows = [
        (tool.tool or "(replies)", tool.results, tool.uncut, tool.resent, tool.losses, tool.suggestion)
        for tool in tools
    ]
    print_table(("Tool", "Items", "Sent uncut", "Sent", "Losses", "Suggestion"), rows)
