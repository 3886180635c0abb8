"""`live`. Each of its commands imports what it needs, because dsh waits for `live serve` to start."""

import signal
import sys
from typing import TYPE_CHECKING, Any

import click

from dsh_engine.messages import UsageError, say
from dsh_inspector.cli.context import CommandContext, pass_context
from dsh_inspector.cli.options import (
    check_option,
    home_option,
    home_patch_option,
    ignoring,
    index_options,
    json_option,
    profile_option,
    set_option,
    target_options,
)
from dsh_inspector.cli.output import print_json, print_text, warn
from dsh_inspector.launcher import engine_command

if TYPE_CHECKING:
    from dsh_engine.profiles.apply import Applied
    from dsh_engine.profiles.profiles import Profile

_profile_option = profile_option("The profile. Needed if the home has several.")
_dry_run_option = click.option("--dry-run", is_flag=True, help="Print the diff and change nothing.")


@click.group("live")
def live_command() -> None:
    """Run the previewed settings inside dsh.

    \b
    Examples:
      dsh-inspector live install --profile web --set budget.ratio=0.1
      dsh-inspector live status
      dsh-inspector live remove --profile web
    """


@live_command.command("install")
@_profile_option
@set_option
@target_options
@home_patch_option
@check_option
@_dry_run_option
@index_options
@pass_context
def _install(context: CommandContext, home_patch: bool, check: bool, dry_run: bool) -> None:
    """Install live mode in a profile, or update it.

    It starts from the profile's settings, and turns dsh-result-budget and TokenSqueezer off until it is removed.
    """
    from dsh_engine.live.install import install, plan_install
    from dsh_engine.profiles.apply import Applied
    from dsh_engine.profiles.check import check_with_dsh
    from dsh_inspector.cli.applying import chosen_changes, newest_log_format, warn_of

    chosen = _one_profile(context)
    changes = chosen_changes(context, chosen)
    log_format = newest_log_format(context)
    if dry_run:
        applied = Applied(plan_install(chosen, changes, engine_command(), log_format, home_patch=home_patch), (), ())
    else:
        applied = install(
            chosen.home, chosen.name, changes, engine_command(), log_format, chosen.target, home_patch=home_patch
        )
    _print_outcome(applied, dry_run, context.as_json, f"Live mode is up to date in the profile {chosen.name}.")
    if check and not dry_run:
        warn_of(check_with_dsh(chosen, applied.plan.granted))


@live_command.command("remove")
@_profile_option
@_dry_run_option
@home_option
@json_option
@ignoring("--index")
@pass_context
def _remove(context: CommandContext, dry_run: bool) -> None:
    """Take live mode out of a profile, and turn on again what it turned off."""
    from dsh_engine.live.install import plan_removal, remove
    from dsh_engine.profiles.apply import Applied

    chosen = _one_profile(context)
    applied = Applied(plan_removal(chosen), (), ()) if dry_run else remove(chosen.home, chosen.name)
    _print_outcome(applied, dry_run, context.as_json, f"Live mode is not installed in the profile {chosen.name}.")


@live_command.command("status")
@profile_option("Only this profile.")
@index_options
@pass_context
def _status(context: CommandContext) -> None:
    """Say where live mode is installed, which parts failed, and what it saved in the latest session."""
    from dsh_engine.live.overview import installed_statuses, overview_of
    from dsh_engine.live.status import live_status
    from dsh_engine.shorten.preview import Previewer

    source = context.source
    if name := context.profile_name or source.profile:
        statuses = {name: live_status(_one_profile(context))}
    else:
        statuses = installed_statuses(source.profiles_home)
    with context.synced_index() as index:
        overview = overview_of(statuses, index, Previewer(), index.sessions())
    if context.as_json:
        profiles: list[dict[str, Any]] = [
            {
                "profile": name,
                "state": status.state,
                "started": status.started,
                "failures": [{"part": part, "cause": str(cause)} for part, cause in status.failures],
                "warnings": list(map(str, status.warnings)),
            }
            for name, status in statuses.items()
        ]
        savings, session = overview.savings, overview.session
        figures = savings and {
            name: getattr(savings, name) for name in ("results", "sent", "removed", "added", "saved")
        }
        print_json({"profiles": profiles, "session": session and session.summary.id, "savings": figures})
    else:
        print_text("\n".join(map(str, overview.describe())))


@live_command.command("serve", hidden=True)
def _serve() -> None:
    """Be the live plugin's engine, on standard input and output."""
    from dsh_engine.live.server import serve

    # Ctrl-C in dsh's terminal comes here too. It is for dsh, which then closes our input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    serve(sys.stdin.buffer, sys.stdout.buffer)


def _one_profile(context: CommandContext) -> "Profile":
    from dsh_engine.profiles.profiles import list_profiles, read_profile

    source = context.existing_source()
    folder, name = source.profiles_home, context.profile_name or source.profile
    names = [name] if name else list_profiles(folder)
    if len(names) != 1:
        raise UsageError(say("Name the profile with --profile."))
    return read_profile(folder, names[0], context.target)


def _print_outcome(applied: "Applied", dry_run: bool, as_json: bool, unchanged: str) -> None:
    from dsh_inspector.cli.applying import print_plan, print_saved

    plan = applied.plan
    if not as_json and not plan.edits and not plan.obstacles:
        print_text("\n".join([unchanged, *map(str, applied.remarks)]))
    elif dry_run and not as_json:
        print_text(f"{plan.diff()}Nothing was written.")
        for message in (*plan.notes, *plan.obstacles):
            warn(str(message))
    elif dry_run:
        print_plan(plan, as_json)
    else:
        print_saved(applied.saved, as_json, plan, applied.remarks)
    if plan.obstacles:
        raise click.exceptions.Exit(1)
