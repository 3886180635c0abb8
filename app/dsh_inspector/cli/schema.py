"""`schema`."""

import json

import click

from dsh_engine.profiles.json_schema import patch_schema, settings_schema
from dsh_engine.settings.manual import settings_page
from dsh_engine.settings.validation import SECTIONS
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import JSON_OPTIONS, command


@command("schema", *JSON_OPTIONS)
@click.argument("part", type=click.Choice([*SECTIONS, "patch"]), required=False)
@click.option("--markdown", is_flag=True, help="Print the settings as the manual's page instead.")
def schema_command(_: CommandContext, part: str | None, markdown: bool) -> None:
    """Print the JSON Schema of the settings.

    Name a section for that plugin's config alone, or patch for a whole cordis.patch.yml.

    \b
    Example:
      dsh-inspector schema patch > cordis.patch.schema.json
    """
    if markdown:
        click.echo(settings_page().encode(), nl=False)
    else:
        click.echo(json.dumps(patch_schema() if part == "patch" else settings_schema(part), indent=2))
