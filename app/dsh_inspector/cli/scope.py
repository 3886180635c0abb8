"""The choice of sessions that `tune` and `report` share."""

from dsh_engine.index.session import SessionEntry, fullest_copies, is_in_project
from dsh_engine.index.store import Index
from dsh_engine.messages import UsageError, say
from dsh_engine.tuning.scope import Scope, sessions_like
from dsh_inspector.cli.context import CommandContext, found_session, warn_of_gaps
from dsh_inspector.cli.options import PROJECT, choice_of, session_argument, shared_option

SCOPE_OPTIONS = (
    session_argument(required=False),
    shared_option(
        "--scope", type=choice_of(Scope), help="Also take the sessions that share SESSION's project or model."
    ),
    PROJECT,
    shared_option("--model", metavar="NAME", help="Only the sessions that last ran on this model."),
)


def chosen_sessions(context: CommandContext, index: Index) -> list[SessionEntry]:
    session_id = context.session_id
    scope = Scope(context.scope or (Scope.ALL if session_id is None else Scope.SESSION))
    if session_id is None and scope is not Scope.ALL:
        raise UsageError(say("--scope {scope} needs a SESSION.", scope=scope))
    chosen = None if session_id is None else found_session(index, session_id)
    if scope is not Scope.SESSION:
        warn_of_gaps(index)
    entries = [
        entry
        for entry in sessions_like(chosen, scope, fullest_copies(index.sessions()))
        if is_in_project(entry.summary.cwd, context.project) and context.model in (None, entry.summary.route.model)
    ]
    context.require_match(entries)
    return entries
