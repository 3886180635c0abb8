"""The choice of sessions that `tune` and `report` share."""

import click

from dsh_engine.index.session import SessionEntry, fullest_copies
from dsh_engine.index.store import Index
from dsh_engine.messages import InspectorError, UsageError, say
from dsh_engine.tuning.scope import Scope, sessions_like
from dsh_inspector.cli.context import found_session, warn_of_gaps
from dsh_inspector.cli.options import Command


def scope_options(command: Command) -> Command:
    """Adds `session_id`, `scope`, `project` and `model`."""
    for decorate in (
        click.option("--model", metavar="NAME", help="Only the sessions that last ran on this model."),
        click.option("--project", metavar="NAME", help="Only the sessions of this folder, by its name or its path."),
        click.option(
            "--scope",
            type=click.Choice([scope.value for scope in Scope]),
            help="Also take the sessions that share SESSION's project or model.",
        ),
        click.argument("session_id", metavar="[SESSION]", required=False),
    ):
        command = decorate(command)
    return command


def chosen_sessions(
    index: Index, session_id: str | None, scope: str | None, project: str | None, model: str | None
) -> list[SessionEntry]:
    if session_id is None and scope not in (None, Scope.ALL):
        raise UsageError(say("--scope {scope} needs a SESSION.", scope=scope))
    chosen = None if session_id is None else found_session(index, session_id)
    if chosen is None or scope not in (None, Scope.SESSION):
        warn_of_gaps(index)
    entries = sessions_like(
        chosen, Scope(scope or (Scope.SESSION if chosen else Scope.ALL)), fullest_copies(index.sessions())
    )
    entries = [
        entry
        for entry in entries
        if project in (None, entry.project, entry.summary.cwd) and model in (None, entry.summary.route.model)
    ]
    if not entries and (project or model):
        raise InspectorError(say("No session matches {name}.", name=", ".join(filter(None, (project, model)))))
    return entries
