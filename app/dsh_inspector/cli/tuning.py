"""`tune`."""

from collections.abc import Sequence
from operator import attrgetter

import click

from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.pins import load_pins
from dsh_engine.replay.replayer import Replayer
from dsh_engine.shorten.preview import Previewer
from dsh_engine.tuning.advice import Advice, Verdict, changes_for, exemption_for, recommend
from dsh_engine.tuning.sweep import Point, Sweep, ToolRow
from dsh_engine.tuning.tuner import Tuner
from dsh_inspector.cli.context import CommandContext, pass_context
from dsh_inspector.cli.options import index_options, settings_options
from dsh_inspector.cli.output import print_json, print_table, print_text, progress_bar
from dsh_inspector.cli.scope import chosen_sessions, scope_options
from dsh_inspector.cli.suggesting import patch_command_line


@click.command("tune")
@scope_options
@index_options
@settings_options
@pass_context
def tune_command(
    context: CommandContext, session_id: str | None, scope: str | None, project: str | None, model: str | None
) -> None:
    """Try about 200 settings on your sessions, and recommend one.

    Without SESSION it takes all of them. Nothing is written.

    \b
    Examples:
      dsh-inspector tune 3fa9
      dsh-inspector tune --project shop --set model.window=16k
    """
    settings, pins, previewer = context.settings(), load_pins(), Previewer()
    with context.synced_index() as index, progress_bar("Sweeping") as advance:
        entries = chosen_sessions(index, session_id, scope, project, model)
        sweep = Tuner(index, Replayer(previewer), Auditor(previewer)).sweep(entries, settings, pins, advance)
    advice = recommend(sweep)
    target = context.profile
    changes = changes_for(target, advice.point.choice.applied_to(settings)) if advice.point else {}
    if context.as_json:
        print_json(_as_json(sweep, advice, changes))
    else:
        _print_advice(sweep, advice, changes, target.name if target else None)


def _point_json(point: Point) -> dict[str, object]:
    budget, level = point.choice
    ratio, share = budget or (None, None)
    figures = {name: value for name, value in point._asdict().items() if name != "choice"}
    return {"ratio": ratio, "headShare": share, "level": level, **figures, "losses": point.losses}


def _tool_json(row: ToolRow) -> dict[str, object]:
    exemption = exemption_for(row)
    return {**row._asdict(), "tool": row.tool or None, "add_to": exemption and exemption.setting}


def _as_json(sweep: Sweep, advice: Advice, changes: dict[str, object]) -> dict[str, object]:
    return {
        "verdict": advice.verdict,
        "advice": str(advice.headline),
        "reason": str(advice.reason),
        "sessions": sweep.sessions,
        "changes": changes,
        "recommended": advice.point and _point_json(advice.point),
        "current": _point_json(sweep.current),
        "off": _point_json(sweep.off),
        "tools": [_tool_json(row) for row in sweep.tools((advice.point or sweep.current).choice)],
        "frontier": {cost: list(map(_point_json, sweep.frontier(attrgetter(cost)))) for cost in ("losses", "failed")},
        "points": list(map(_point_json, sweep.points)),
    }


def _print_advice(sweep: Sweep, advice: Advice, changes: dict[str, object], profile: str | None) -> None:
    click.secho(f"{advice.headline}.", bold=True)
    print_text(f"{advice.reason} {advice.basis}")
    if advice.verdict is Verdict.NO_REQUESTS:
        return
    compared = {"Off": sweep.off, "Current": sweep.current}
    if advice.verdict is Verdict.SHORTEN and advice.point:
        compared["Recommended"] = advice.point
    print_text("")
    print_table(
        ("", "Setting", "Tokens resent", "Failing requests", "Losses"),
        [(name, one.choice.describe(), one.resent, one.failed, one.losses) for name, one in compared.items()],
    )
    name, shown = list(compared.items())[-1]
    print_text(f"\nBy tool, under the {name.lower()} setting:")
    _print_tools(sweep.tools(shown.choice))
    if (advice.point or sweep.off).failed:
        print_text("\nFor the requests that still fail: dsh-inspector diagnose SESSION")
    if changes:
        print_text(f"\nTo see the patch: {patch_command_line(profile, changes)}")


def _print_tools(rows: Sequence[ToolRow]) -> None:
    print_table(
        ("Tool", "Items", "Resent uncut", "Resent", "Losses", "Suggestion"),
        [
            (
                row.tool or "(replies)",
                row.results,
                row.uncut,
                row.resent,
                row.losses,
                exemption and exemption.describe(),
            )
            for row, exemption in zip(rows, map(exemption_for, rows), strict=True)
        ],
    )
