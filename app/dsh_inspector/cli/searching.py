"""`search`."""

from itertools import islice

import click

from dsh_engine.index.search import Hit, Query, search
from dsh_inspector.cli.context import CommandContext, pass_context, warn_of_gaps
from dsh_inspector.cli.options import index_options, settings_options
from dsh_inspector.cli.output import print_json, print_text


@click.command("search")
@click.argument("text")
@click.option("--tool", default="", metavar="NAME", help="Only calls and results of this tool.")
@click.option("--project", default="", metavar="NAME", help="Only sessions in this working folder, by name or path.")
@click.option("--model", default="", metavar="NAME", help="Only items of this model.")
@click.option("--errors", is_flag=True, help="Only failed tool calls and commands.")
@click.option("--removed", is_flag=True, help="Only text that was removed, or would be under the settings.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop after this many items.")
@index_options
@settings_options
@pass_context
def search_command(
    context: CommandContext,
    text: str,
    tool: str,
    project: str,
    model: str,
    errors: bool,
    removed: bool,
    limit: int | None,
) -> None:
    """Find text in the titles, prompts, replies, tool calls and results of all sessions.

    TEXT is any substring, and case is ignored.

    \b
    Example:
      dsh-inspector search "connection refused" --tool bash --removed
    """
    settings = context.settings()
    with context.synced_index() as index:
        warn_of_gaps(index)
        keep = None
        if removed:
            from dsh_engine.shorten.preview import Previewer
            from dsh_engine.shorten.removed import RemovedOnly

            keep = RemovedOnly(index, Previewer(), settings)
        hits = islice(search(index, Query(text, tool, project, model, errors), keep), limit)
        if context.as_json:
            print_json(list(map(_as_json, hits)))
            return
        for hit in hits:
            place = f"#{hit.number}" if hit.number else f"turn {hit.event.turn}" if hit.event else hit.where
            print_text(f"{hit.entry.summary.id}  {place}  {hit.excerpt}")


def _as_json(hit: Hit) -> dict[str, object]:
    place = {"session": hit.entry.summary.id, "number": hit.number, "turn": hit.event and hit.event.turn}
    return {**place, "where": hit.where, "excerpt": hit.excerpt}
