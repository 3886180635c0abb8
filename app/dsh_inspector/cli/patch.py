"""`patch`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from dsh_engine.config.apply import apply_changes, revert_last_apply
from dsh_engine.config.changes import Changes, changed_keys, changes_between
from dsh_engine.config.check import check_with_dsh, find_dsh
from dsh_engine.config.export import export_patch, save_export
from dsh_engine.config.patching.saving import Saved
from dsh_engine.config.plan import Plan, plan_apply
from dsh_engine.config.presets import PRESETS
from dsh_engine.config.profiles import Profile, read_profile
from dsh_engine.config.settings import Settings
from dsh_engine.config.validation import parse_assignments, with_values
from dsh_engine.config.wishes import wishes_for
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, Message, UsageError, say
from dsh_inspector.cli.options import index_options, settings_options, synced_index
from dsh_inspector.cli.output import print_json, print_text, warn


@click.command("patch")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Start from the settings for this size of window.")
@click.option("--write", is_flag=True, help="Apply the changes to the profile.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Save them as a file for dsh --patch; - prints it.",
)
@click.option("--revert", is_flag=True, help="Take back the last apply to the profile.")
@click.option("--home-patch", is_flag=True, help="Edit the home patch where it wins. This changes every profile.")
@click.option("--check", is_flag=True, help="Afterwards, confirm the result with dsh --dump-config.")
@index_options
@settings_options
def patch_command(
    preset: str | None,
    write: bool,
    output: Path | None,
    revert: bool,
    home_patch: bool,
    check: bool,
    home: Path | None,
    index_file: Path | None,
    as_json: bool,
    profile: str | None,
    assignments: tuple[str, ...],
) -> None:
    """Turn changed settings into a patch for dsh.

    Without --write or --output, this prints the diff of the profile's patch file and changes nothing.

    \b
    Examples:
      dsh-inspector patch --profile web --set budget.ratio=0.1
      dsh-inspector patch --profile web --set budget.ratio=0.1 --write --check
      dsh-inspector patch --preset small --output small.yml
    """
    source = LogSource.named(home)
    folder, name = source.home or source.path, profile or source.profile
    if write + revert + bool(output) > 1 or (revert and (assignments or preset)):
        raise UsageError(say("Give only one of --write, --output and --revert, and no settings with --revert."))
    if name is None and (write or revert or check):
        raise UsageError(say("Name the profile with --profile."))
    if check and (output == Path("-") or not (write or output)):
        raise UsageError(say("--check goes with --write or --output FILE."))
    if check and not find_dsh():
        raise InspectorError(say("The check needs dsh on the PATH."))
    if name and revert:
        print_saved(revert_last_apply(folder, name), as_json)
        return
    chosen = read_profile(folder, name) if name else None
    changes = chosen_changes(chosen, preset, assignments)
    _warn_of(fault.message for fault in (chosen.faults if chosen else ()))
    log_format = newest_log_format(source, index_file) if changed_keys(changes, "budget") else None
    if chosen is None or output:
        _export(chosen, changes, log_format, None if output == Path("-") else output, as_json)
    elif write:
        applied = apply_changes(folder, chosen.name, changes, home_patch=home_patch, log_format=log_format)
        print_saved(applied.saved, as_json, applied.plan, applied.remarks)
        if applied.plan.obstacles:
            raise click.exceptions.Exit(1)
    else:
        print_plan(plan_apply(chosen, changes, home_patch=home_patch, log_format=log_format), as_json)
    if chosen and check:
        _warn_of(check_with_dsh(chosen, wishes_for(chosen, changes), output))
    elif write and not as_json and find_dsh():
        print_text("Add --check to confirm it with dsh --dump-config.")


def chosen_changes(profile: Profile | None, preset: str | None, assignments: tuple[str, ...]) -> Changes:
    values = (PRESETS[preset].values if preset else {}) | parse_assignments(assignments)
    baseline = profile.settings if profile else Settings()
    settings = with_values(baseline, values)
    if any(name.startswith("model.") for name in values):
        warn("The model settings change previews only, and are left out of the patch.")
    return changes_between(baseline, settings, filter(profile.is_doubtful, values) if profile else values)


def newest_log_format(source: LogSource, index_file: Path | None) -> int | None:
    if not source.log_root.exists():
        return None
    with synced_index(source.path, index_file) as index:
        summaries = [entry.summary for entry in index.sessions()]
    return max(summaries, key=lambda summary: summary.updated).version if summaries else None


def _export(profile: Profile | None, changes: Changes, log_format: int | None, to: Path | None, as_json: bool) -> None:
    export = export_patch(profile, changes, log_format=log_format)
    backup = save_export(to, export.text) if to else None
    if as_json:
        written = [_file(to, backup)] if to else []
        print_json({"patch": export.text, "written": written, "notes": list(map(str, export.notes))})
        return
    print_text(_wrote(to, backup) if to else export.text.rstrip("\n"))
    _warn_of(export.notes)


def print_plan(plan: Plan, as_json: bool) -> None:
    if as_json:
        print_json({"diff": plan.diff(), "written": [], **_messages(plan)})
        return
    if plan.edits:
        print_text(f"{plan.diff()}Nothing was written. Add --write to apply this.")
    _print_messages(plan)


def print_saved(
    saved: Iterable[Saved], as_json: bool, plan: Plan | None = None, remarks: Iterable[Message] = ()
) -> None:
    diff = "".join(edit.diff() for edit, _ in saved)
    if as_json:
        written = [_file(edit.after.path, backup) for edit, backup in saved]
        print_json({"diff": diff, "written": written, "remarks": list(map(str, remarks)), **_messages(plan)})
        return
    if diff:
        print_text(diff + "\n".join([*(_wrote(edit.after.path, backup) for edit, backup in saved), *map(str, remarks)]))
    if plan:
        _print_messages(plan)


def _print_messages(plan: Plan) -> None:
    if not plan.edits and not plan.obstacles:
        print_text(f"Nothing to change: the profile {plan.profile.name} has these settings.")
    _warn_of(plan.notes)
    for obstacle in plan.obstacles:
        warn(f"Cannot apply: {obstacle}")
    if plan.needs_home_patch:
        warn("Add --home-patch to edit the home patch, which changes every profile.")


def _messages(plan: Plan | None) -> dict[str, Any]:
    return {"obstacles": list(map(str, plan.obstacles)), "notes": list(map(str, plan.notes))} if plan else {}


def _warn_of(messages: Iterable[Message]) -> None:
    for message in messages:
        warn(str(message))


def _file(path: Path, backup: Path | None) -> dict[str, str | None]:
    return {"file": str(path), "backup": str(backup) if backup else None}


def _wrote(path: Path, backup: Path | None) -> str:
    done = f"Wrote {path}." if path.exists() else f"Deleted {path}."
    return f"{done} Its earlier text is in {backup}." if backup else done
