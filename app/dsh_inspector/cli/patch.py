"""`patch`."""

from pathlib import Path

import click

from dsh_engine.messages import UsageError, say
from dsh_engine.profiles.apply import apply_changes, refresh_presets
from dsh_engine.profiles.apply_plan import plan_apply
from dsh_engine.profiles.changes import changes_section
from dsh_engine.profiles.check import can_check, check_with_dsh
from dsh_engine.profiles.export import Export, export_patch
from dsh_engine.profiles.row_changes import row_changes_for
from dsh_engine.settings.presets import PRESETS
from dsh_engine.write_guard import save_output
from dsh_inspector.cli import applying
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import APPLY_OPTIONS, INDEX_OPTIONS, SETTINGS_OPTIONS, command
from dsh_inspector.cli.output import print_json, print_text, warn
from dsh_inspector.launcher import engine_command


@command("patch", *APPLY_OPTIONS, *INDEX_OPTIONS, *SETTINGS_OPTIONS)
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Start from the settings for this size of window.")
@click.option("--write", is_flag=True, help="Apply the changes to the profile.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Save them as a file for dsh --patch; - prints it.",
)
@click.option("--revert", is_flag=True, help="Take back the last apply to the profile. Repeat it to go further back.")
@click.option("--refresh-preset", is_flag=True, help="After a dsh upgrade, renew our copy of its agent preset.")
def patch_command(
    context: CommandContext, preset: str | None, write: bool, output: Path | None, revert: bool, refresh_preset: bool
) -> None:
    """Turn changed settings into a patch for dsh.

    Without --write or --output, this prints the diff of the profile's patch file and changes nothing.

    \b
    Examples:
      dsh-inspector patch --profile web --set budget.ratio=0.1
      dsh-inspector patch --profile web --set budget.ratio=0.1 --write --check
      dsh-inspector patch --profile web --model local/qwen3-8b --set model.window=32k --write
      dsh-inspector patch --preset small --output small.yml
    """
    home, name, check = context.source.profiles_home, context.named_profile, context.check
    actions = [action for action in (write, revert, output) if action]
    if len(actions) > 1 or (revert and (context.assignments or preset)):
        raise UsageError(say("Give only one of --write, --output and --revert, and no settings with --revert."))
    if name is None and (write or revert or check or refresh_preset):
        raise UsageError(say("Name the profile with --profile."))
    if check and (output == Path("-") or not (write or output)):
        raise UsageError(say("--check goes with --write or --output FILE."))
    if refresh_preset and (revert or output or context.assignments or preset):
        raise UsageError(say("Give --refresh-preset alone."))
    if name and revert:
        # It reads logs, and importing what that takes would slow every export.
        from dsh_engine.live.install import revert as revert_apply

        saved, remarks = revert_apply(home, name, engine_command())
        applying.print_saved(saved, context.as_json, remarks=remarks)
    elif name and refresh_preset:
        applied = refresh_presets(home, name)
        applying.print_saved(applied.saved, context.as_json, applied.plan, applied.remarks)
    else:
        _patch(context, preset, write, output)


def _patch(context: CommandContext, preset: str | None, write: bool, output: Path | None) -> None:
    chosen = context.profile
    changes = applying.chosen_changes(context, chosen, preset)
    warn(*(fault.message for fault in (chosen.faults if chosen else ())))
    depends_on_dsh = changes_section(changes, "budget") or changes_section(changes, "host")
    log_format = applying.newest_log_format(context) if depends_on_dsh else None
    if chosen is None or output:
        export = export_patch(chosen, changes, log_format=log_format)
        _write_export(context, export, None if output == Path("-") else output)
    elif write:
        applied = apply_changes(
            chosen.home,
            chosen.name,
            changes,
            home_patch=context.home_patch,
            log_format=log_format,
            target=chosen.target,
        )
        applying.print_saved(applied.saved, context.as_json, applied.plan, applied.remarks)
        if applied.plan.obstacles:
            raise click.exceptions.Exit(1)
    else:
        plan = plan_apply(chosen, changes, home_patch=context.home_patch, log_format=log_format)
        applying.print_plan(plan, context.as_json, "Add --write to apply this.")
    if chosen and context.check:
        warn(*check_with_dsh(chosen, export.row_changes if output else row_changes_for(chosen, changes), output))
    elif write and not context.as_json and chosen and can_check(chosen):
        print_text("Add --check to confirm it with dsh --dump-config.")


def _write_export(context: CommandContext, export: Export, to: Path | None) -> None:
    backup = save_output(to, export.text.encode(), context.source, for_dsh=True) if to else None
    if context.as_json:
        written = [applying.written_as_json(to, backup)] if to else []
        print_json({"patch": export.text, "written": written, "notes": list(map(str, export.notes))})
        return
    print_text(applying.describe_written(to, backup) if to else export.text.rstrip("\n"))
    warn(*export.notes)
