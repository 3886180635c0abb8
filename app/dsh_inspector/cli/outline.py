"""`outline`."""

from pathlib import Path

import click

from dsh_engine.live.outline import outline
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import HOME_OPTIONS, SETTINGS_OPTIONS, command


@command("outline", *HOME_OPTIONS, *SETTINGS_OPTIONS)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), default=".")
def outline_command(context: CommandContext, folder: Path) -> None:
    """Print the summary of a project's structure that the model gets in live mode.

    Files that git would ignore are left out.

    \b
    Example:
      dsh-inspector outline . --set squeeze.archMaxChars=2000 --set squeeze.archMaxDepth=2
    """
    settings = context.settings().squeeze
    text = outline(folder, settings.arch_max_chars, settings.arch_max_depth)
    context.answer({"text": text}, text)
