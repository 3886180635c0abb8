"""The options that commands share, and the decorator that gives them to a command."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from dsh_inspector.cli.context import CommandContext


def command(name: str, *shared: click.Parameter) -> Callable[[Callable[..., None]], click.Command]:
    """The function gets a `CommandContext` with the values of the `shared` parameters, and then its own."""

    def decorate(function: Callable[..., None]) -> click.Command:
        arguments = [one for one in shared if isinstance(one, click.Argument)]
        made = click.command(name, params=list(arguments))(_pass_context(function))
        made.params += [one for one in shared if one not in arguments]
        return made

    return decorate


def choice_of(values: Iterable[str]) -> click.Choice[str]:
    """By an enum's values, where click would take its names."""
    return click.Choice(list(map(str, values)))


def shared_option(flag: str, field: str, help_text: str, **traits: Any) -> click.Option:
    """Its value goes into this `field` of the command's context."""
    return click.Option([flag, field], help=help_text, expose_value=False, callback=_store, **traits)


def session_argument(*, required: bool = True) -> click.Argument:
    metavar = "SESSION" if required else "[SESSION]"
    return click.Argument(["session_id"], required, metavar=metavar, expose_value=False, callback=_store)


def profile_option(help_text: str) -> click.Option:
    return shared_option("--profile", "profile_name", help_text, metavar="NAME")


def _ignored(flag: str) -> click.Option:
    """It means nothing to the command, but a script can then pass the same options to all."""
    return click.Option([flag], expose_value=False, hidden=True)


def _store(click_context: click.Context, parameter: click.Parameter, value: object) -> None:
    setattr(click_context.ensure_object(CommandContext), str(parameter.name), value)


_pass_context = click.make_pass_decorator(CommandContext, ensure=True)

HOME = shared_option(
    "--home",
    "home",
    "A dsh home, profile folder, session folder, log or export ZIP.  [default: $DSH_HOME, else ~/.dsh]",
    type=click.Path(readable=False, path_type=Path),
    metavar="PATH",
)
INDEX = shared_option(
    "--index",
    "index_file",
    "Keep the index in this file instead of the user's cache folder.",
    type=click.Path(dir_okay=False, path_type=Path),
)
JSON = shared_option("--json", "as_json", "Print JSON.", is_flag=True)
SET = shared_option(
    "--set",
    "assignments",
    "Change a setting, such as budget.ratio=0.2. Repeatable.",
    multiple=True,
    metavar="KEY=VALUE",
)
PROJECT = shared_option(
    "--project", "project", "Only the sessions of this folder, by its name or its path.", metavar="NAME"
)

# For a command that reads the index, only the home, or neither.
INDEX_OPTIONS = (HOME, INDEX, JSON)
HOME_OPTIONS = (HOME, JSON, _ignored("--index"))
JSON_OPTIONS = (JSON, _ignored("--home"), _ignored("--index"))

SETTINGS_OPTIONS = (profile_option("Start from this profile's settings, not the plugins' defaults."), SET)
SESSION_OPTIONS = (session_argument(), *INDEX_OPTIONS, *SETTINGS_OPTIONS)
APPLY_OPTIONS = (
    shared_option(
        "--home-patch", "home_patch", "Edit the home patch where it wins. This changes every profile.", is_flag=True
    ),
    shared_option("--check", "check", "Afterwards, confirm the result with dsh --dump-config.", is_flag=True),
    shared_option(
        "--model",
        "target_model",
        "Declare model.window and model.reserved for this model, and heed its compaction policy.",
        metavar="PROVIDER/MODEL",
    ),
    shared_option(
        "--agent-preset",
        "agent_preset",
        "Turn tools off in a copy of this agent preset, not of the default one.",
        metavar="NAME",
    ),
)
