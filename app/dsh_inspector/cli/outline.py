"""`outline`."""

from pathlib import Path

import click

from dsh_engine.live.outline import outline
from dsh_inspector.cli.context import CommandContext, pass_context
from dsh_inspector.cli.options import home_option, ignoring, json_option, settings_options
from dsh_inspector.cli.output import print_json, print_text


@click.command("outline")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), default=".")
@home_option
@json_option
@ignoring("--index")
@settings_options
@pass_context
def outline_command(context: CommandContext, folder: Path) -> None:
    """Print the summary of a project's structure that the model gets in live mode.

    Files that git would ignore are left out.

    \b
    Example:
      dsh-inspector outline . --set squeeze.archMaxChars=2000 --set squeeze.archMaxDepth=2
    """
    settings = context.settings().squeeze
    text = outline(folder, settings.arch_max_chars, settings.arch_max_depth)
    if context.as_json:
        print_json({"text": text})
    else:
        print_text(text)
