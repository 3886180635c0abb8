"""`search`."""

from itertools import islice
from typing import Any

import click

from dsh_engine.index.search import Hit, Query, search
from dsh_engine.index.session import is_in_project
from dsh_inspector.cli.context import CommandContext, warn_of_gaps
from dsh_inspector.cli.options import INDEX_OPTIONS, SETTINGS_OPTIONS, command
from dsh_inspector.cli.output import print_json, print_text, warn


@command("search", *INDEX_OPTIONS, *SETTINGS_OPTIONS)
@click.argument("text")
@click.option("--tool", default="", metavar="NAME", help="Only calls and results of this tool.")
@click.option("--project", default="", metavar="NAME", help="Only sessions in this working folder, by name or path.")
@click.option("--model", default="", metavar="NAME", help="Only items of this model.")
@click.option("--errors", "errors_only", is_flag=True, help="Only failed tool calls and commands.")
@click.option("--removed", is_flag=True, help="Only text that was removed, or would be under the settings.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop after this many items.")
def search_command(context: CommandContext, text: str, removed: bool, limit: int | None, **filters: Any) -> None:
    """Find text in the titles, prompts, replies, tool calls and results of all sessions.

    TEXT is any substring, and case is ignored.

    \b
    Example:
      dsh-inspector search "connection refused" --tool bash --removed
    """
    settings = context.settings()
    with context.synced_index() as index:
        warn_of_gaps(index)
        project = filters["project"]
        if project and not any(is_in_project(entry.summary.cwd, project) for entry in index.sessions()):
            warn(f"No session matches {project}.")
        keep = None
        if removed:
            from dsh_engine.shorten.preview import Previewer
            from dsh_engine.shorten.removed import RemovedOnly

            keep = RemovedOnly(index, Previewer(), settings)
        hits = islice(search(index, Query(text, **filters), keep), limit)
        if context.as_json:
            print_json(list(map(_as_json, hits)))
            return
        hit = None
        for hit in hits:
            print_text(f"{hit.entry.summary.id}  {_place(hit)}  {hit.excerpt}")
        if hit is None:
            warn("No match.")


def _place(hit: Hit) -> str:
    if hit.number:
        return f"#{hit.number}"
    return f"turn {hit.event.turn}" if hit.event else hit.where


def _as_json(hit: Hit) -> dict[str, object]:
    place = {"session": hit.entry.summary.id, "number": hit.number, "turn": hit.event and hit.event.turn}
    return {**place, "where": hit.where, "excerpt": hit.excerpt}
