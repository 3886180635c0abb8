"""`outline`."""

from pathlib import Path

import click

from dsh_engine.live.outline import outline
from dsh_inspector.cli.opening import chosen_settings
from dsh_inspector.cli.options import home_option, ignoring, json_option, settings_options
from dsh_inspector.cli.output import print_json, print_text


@click.command("outline")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), default=".")
@home_option
@json_option
@ignoring("--index")
@settings_options
def outline_command(
    folder: Path, home: Path | None, as_json: bool, profile: str | None, assignments: tuple[str, ...]
) -> None:
    """Print the summary of a project's structure that the model gets in live mode.

    Files that git would ignore are left out.

    \b
    Example:
      dsh-inspector outline . --set squeeze.archMaxChars=2000 --set squeeze.archMaxDepth=2
    """
    settings = chosen_settings(home, profile, assignments).squeeze
    text = outline(folder, settings.arch_max_chars, settings.arch_max_depth)
    if as_json:
        print_json({"text": text})
    else:
        print_text(text)
