"""The options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

home_option = click.option(
    "--home",
    type=click.Path(readable=False, path_type=Path),
    metavar="PATH",
    help="A dsh home, profile folder, session folder, log or export ZIP.  [default: $DSH_HOME, else ~/.dsh]",
)
index_option = click.option(
    "--index",
    "index_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the index in this file instead of the user's cache folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
profile_option = click.option(
    "--profile", metavar="NAME", help="Start from this profile's settings, not the plugins' defaults."
)
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting, such as budget.ratio=0.2. Repeatable.",
)
session_argument = click.argument("session_id", metavar="SESSION")


def index_options(command: Command) -> Command:
    """Adds `home`, `index_file` and `as_json`."""
    return home_option(index_option(json_option(command)))


def settings_options(command: Command) -> Command:
    """Adds `profile` and `assignments`."""
    return profile_option(set_option(command))


def ignoring(*names: str) -> Callable[[Command], Command]:
    """Takes shared options that mean nothing to a command, so that a script can pass the same ones to all."""

    def decorate(command: Command) -> Command:
        for name in names:
            command = click.option(name, is_flag=name == "--json", expose_value=False, hidden=True)(command)
        return command

    return decorate
