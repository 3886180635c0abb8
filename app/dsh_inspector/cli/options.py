"""The options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from dsh_inspector.cli.context import CommandContext

Command = TypeVar("Command", bound=Callable[..., Any])


def _shared(flag: str, field: str, **traits: Any) -> Callable[[Any], Any]:
    """An option whose value goes into the command's context."""

    def store(click_context: click.Context, _: click.Parameter, value: object) -> None:
        setattr(click_context.ensure_object(CommandContext), field, value)

    return click.option(flag, field, expose_value=False, callback=store, **traits)


def profile_option(help_text: str) -> Callable[[Command], Command]:
    return _shared("--profile", "profile_name", metavar="NAME", help=help_text)


home_option = _shared(
    "--home",
    "home",
    type=click.Path(readable=False, path_type=Path),
    metavar="PATH",
    help="A dsh home, profile folder, session folder, log or export ZIP.  [default: $DSH_HOME, else ~/.dsh]",
)
index_option = _shared(
    "--index",
    "index_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the index in this file instead of the user's cache folder.",
)
json_option = _shared("--json", "as_json", is_flag=True, help="Print JSON.")
set_option = _shared(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting, such as budget.ratio=0.2. Repeatable.",
)
home_patch_option = click.option(
    "--home-patch", is_flag=True, help="Edit the home patch where it wins. This changes every profile."
)
check_option = click.option("--check", is_flag=True, help="Afterwards, confirm the result with dsh --dump-config.")
session_argument = click.argument("session_id", metavar="SESSION")


def index_options(command: Command) -> Command:
    decorated: Command = home_option(index_option(json_option(command)))
    return decorated


def settings_options(command: Command) -> Command:
    decorated: Command = profile_option("Start from this profile's settings, not the plugins' defaults.")(
        set_option(command)
    )
    return decorated


def target_options(command: Command) -> Command:
    about_model = "Declare model.window and model.reserved for this model, and heed its compaction policy."
    about_preset = "Turn tools off in a copy of this agent preset, not of the default one."
    model = _shared("--model", "model", metavar="PROVIDER/MODEL", help=about_model)
    preset = _shared("--agent-preset", "agent_preset", metavar="NAME", help=about_preset)
    decorated: Command = model(preset(command))
    return decorated


def ignoring(*names: str) -> Callable[[Command], Command]:
    """Takes shared options that mean nothing to a command, so that a script can pass the same ones to all."""

    def decorate(command: Command) -> Command:
        for name in names:
            command = click.option(name, is_flag=name == "--json", expose_value=False, hidden=True)(command)
        return command

    return decorate
