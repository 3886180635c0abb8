"""`open`, which is also what runs without a command."""

import difflib
import gc
import sys
from dataclasses import replace
from pathlib import Path

import click

from dsh_engine.logs.sources import LogSource
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.main import COMMANDS
from dsh_inspector.cli.options import HOME, INDEX, SETTINGS_OPTIONS, command
from dsh_resources import DEMO_HOME


@command("open", HOME, INDEX, *SETTINGS_OPTIONS)
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--demo", is_flag=True, help="Open the bundled sessions.")
def open_command(context: CommandContext, path: Path | None, demo: bool) -> None:
    """Open the window.

    PATH is a dsh home, a profile folder, a session folder, a folder of logs, one log or an export ZIP.

    \b
    Example:
      dsh-inspector ~/.dsh --set model.window=16k
    """
    if path and not path.exists():
        _refuse_mistyped_command(str(path))
    named = DEMO_HOME if demo else path or context.home
    if context.profile_name or context.assignments:
        # The window waits for a home that does not exist yet.
        profile = context.profile_name if LogSource.named(named).path.exists() else None
        replace(context, home=named, profile_name=profile).settings()

    from dsh_inspector.gui.shell.system_check import require_qt

    require_qt()
    # Collecting while so much is imported only costs time. The window runs the collector itself.
    gc.disable()

    from dsh_inspector.gui.shell.application import Launch, run

    source = LogSource.named(named) if named else None
    sys.exit(run(Launch(source, context.index_file, context.profile_name, context.assignments)))


def _refuse_mistyped_command(word: str) -> None:
    if word in COMMANDS:
        raise click.UsageError(f"Options come after the command's name: dsh-inspector {word} --home PATH")
    if meant := difflib.get_close_matches(word, [*COMMANDS, "--help"], n=1, cutoff=0.75):
        raise click.UsageError(f"There is no command or path '{word}'. Did you mean '{meant[0]}'?")
