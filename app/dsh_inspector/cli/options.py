"""The options that commands share, and what they open."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dsh_engine.index.session import Session
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, say
from dsh_inspector.cli.output import progress_bar, warn

if TYPE_CHECKING:
    from dsh_engine.config.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

home_option = click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A dsh home, profile folder, session folder, log or export ZIP.  [default: $DSH_HOME, else ~/.dsh]",
)
index_option = click.option(
    "--index",
    "index_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the index in this file instead of the user's cache folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
profile_option = click.option(
    "--profile", metavar="NAME", help="Start from this profile's settings, not the plugins' defaults."
)
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting, such as budget.ratio=0.2. Repeatable.",
)
session_argument = click.argument("session_id", metavar="SESSION")


def index_options(command: Command) -> Command:
    """Adds `home`, `index_file` and `as_json`."""
    return home_option(index_option(json_option(command)))


def settings_options(command: Command) -> Command:
    """Adds `profile` and `assignments`."""
    return profile_option(set_option(command))


def chosen_settings(home: Path | None, profile: str | None, assignments: Sequence[str]) -> "Settings":
    from dsh_engine.config.settings import Settings
    from dsh_engine.config.validation import with_assignments

    source = LogSource.named(home)
    if (profile := profile or source.profile) is None:
        return with_assignments(Settings(), assignments)
    from dsh_engine.config.profiles import read_profile

    return with_assignments(read_profile(source.home or source.path, profile).settings, assignments)


@contextmanager
def synced_index(home: Path | None, index_file: Path | None) -> Iterator[Index]:
    source = LogSource.named(home)
    with Index(source, index_file) as index:
        if not source.path.exists():
            if index.path.exists():
                index.sync()  # Deleted logs leave the index, even if the whole home went with them.
            raise InspectorError(
                say("There is no dsh home or log at {path}. Name one with --home.", path=str(source.path))
            )
        with progress_bar("Indexing") as advance:
            index.sync(on_progress=lambda progress: advance(*progress))
        try:
            yield index
        finally:
            for notice in index.notices:
                warn(str(notice))


@contextmanager
def opened_session(home: Path | None, index_file: Path | None, session_id: str) -> Iterator[tuple[Index, Session]]:
    with synced_index(home, index_file) as index:
        entry = index.find(session_id)
        for problem in index.problems():
            if problem.file == entry.key:
                warn(f"{problem.file}: {problem.message}")
        yield index, index.load(entry)
