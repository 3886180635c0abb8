"""`diagnose`."""

import textwrap
from typing import Any

import click

from dsh_engine.diagnosis.endings import all_clear
from dsh_engine.diagnosis.remedies import Diagnosis, Remedy, diagnose
from dsh_engine.profiles.apply_plan import plan_apply
from dsh_engine.profiles.changes import changes_between
from dsh_engine.profiles.export import export_patch
from dsh_engine.profiles.profiles import Profile
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_values
from dsh_engine.shorten.preview import Previewer
from dsh_inspector.cli.context import CommandContext, pass_context
from dsh_inspector.cli.options import index_options, session_argument, settings_options
from dsh_inspector.cli.output import print_json, print_table, print_text
from dsh_inspector.cli.suggesting import patch_command_line

_WIDTH = 100


@click.command("diagnose")
@session_argument
@index_options
@settings_options
@pass_context
def diagnose_command(context: CommandContext, session_id: str) -> None:
    """Say why a session ran out of room, or came near it, and what would help.

    With --profile, it also says whether a patch would take effect there. With model.window set, it diagnoses the
    session as if it had run on that window.

    \b
    Example:
      dsh-inspector diagnose 3fa9 --profile web
    """
    settings, target = context.settings(), context.profile
    with context.opened_session(session_id) as (index, session):
        found = diagnose(Replayer(Previewer()), session, settings, index.tool_use, profile=target)
    fixes = [_fix(one.remedy, target, session.summary.version) for one in found]
    if context.as_json:
        print_json(
            [
                {
                    "cause": finding.cause,
                    "message": str(finding.message),
                    "request": finding.request + 1,
                    "failed": finding.failed,
                    "server_window": finding.server_window,
                    "fix": fix,
                }
                for (finding, _), fix in zip(found, fixes, strict=True)
            ]
        )
        return
    if settings.model.differs_from_log:
        print_text("On the what-if model:")
    if not found:
        print_text(str(all_clear(session)))
    for place, (one, fix) in enumerate(zip(found, fixes, strict=True)):
        if place:
            print_text("")
        _print_diagnosis(one, fix)


def _fix(remedy: Remedy, profile: Profile | None, log_format: int) -> dict[str, Any]:
    baseline = profile.settings if profile else Settings()
    changes = changes_between(baseline, with_values(baseline, remedy.values), remedy.values)
    fix: dict[str, Any] = {"message": str(remedy.text), "settings": remedy.values, "patch": None, "command": None}
    fix["tools"] = [row._asdict() | {"turn_off": remedy.turns_off(row.row)} for row in remedy.rows]
    fix["notes"] = []
    if changes:
        export = export_patch(profile, changes, log_format=log_format)
        fix["patch"], fix["notes"] = export.text, list(map(str, export.notes))
        fix["command"] = patch_command_line(profile.name if profile else None, changes) + " --write"
    if changes and profile:
        plan = plan_apply(profile, changes, log_format=log_format)
        fix["notes"] = [str(note) for note in (*plan.obstacles, *plan.notes)]
        if not plan.edits and not plan.obstacles:
            fix["notes"].append(f"The profile {profile.name} has this already.")
    return fix


def _print_diagnosis(diagnosis: Diagnosis, fix: dict[str, Any]) -> None:
    finding, remedy = diagnosis
    click.secho(f"{finding.cause}: {finding.headline}{'' if finding.failed else ' (came near)'}", bold=True)
    for paragraph in (finding.message, f"Fix: {remedy.text}", *fix["notes"]):
        print_text(textwrap.fill(str(paragraph), _WIDTH, initial_indent="  ", subsequent_indent="  "))
    if fix["command"]:
        print_text(f"  {fix['command']}")
    if remedy.rows:
        print_text("")
        rows = [
            (row.row, row.tokens, row.uses, "turn off" if remedy.turns_off(row.row) else "", ", ".join(row.tools))
            for row in remedy.rows
        ]
        print_table(("Optional row", "Tokens", "Uses", "Advice", "Tools"), rows)
