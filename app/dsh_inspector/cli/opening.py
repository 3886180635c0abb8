"""What the shared options name: the source, a profile and its settings, the index, a session."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, say
from dsh_inspector.cli.output import progress_bar, warn

if TYPE_CHECKING:
    from dsh_engine.profiles.profiles import Profile
    from dsh_engine.settings.sections import Settings

_SHOWN_PROBLEMS = 5


def existing_source(home: Path | None) -> LogSource:
    source = LogSource.named(home)
    if not source.path.exists():
        raise InspectorError(say("There is no dsh home or log at {path}. Name one with --home.", path=str(source.path)))
    return source


def chosen_profile(home: Path | None, name: str | None) -> "Profile | None":
    """The profile that --profile names, or whose folder --home does."""
    if (name := name or LogSource.named(home).profile) is None:
        return None
    from dsh_engine.profiles.profiles import read_profile

    # dsh's own profiles read as defaults before they exist, which would hide a mistyped --home.
    source = existing_source(home) if home else LogSource.named(None)
    return read_profile(source.profiles_home, name)


def chosen_settings(home: Path | None, profile: str | None, assignments: Sequence[str]) -> "Settings":
    from dsh_engine.settings.sections import Settings
    from dsh_engine.settings.validation import with_assignments

    chosen = chosen_profile(home, profile)
    return with_assignments(chosen.settings if chosen else Settings(), assignments)


@contextmanager
def synced_index(home: Path | None, index_file: Path | None) -> Iterator[Index]:
    with Index(LogSource.named(home), index_file) as index:
        if not index.source.path.exists() and index.path.exists():
            index.sync()  # Deleted logs leave the index, even if the whole home went with them.
        existing_source(home)
        with progress_bar("Indexing") as advance:
            index.sync(on_progress=lambda progress: advance(*progress))
        try:
            yield index
        finally:
            for notice in index.notices:
                warn(str(notice))


def warn_of_gaps(index: Index) -> None:
    """For an answer that is drawn from all sessions."""
    if files := {problem.file for problem in index.problems()}:
        warn(f"Logs with problems: {len(files):,}. `dsh-inspector index` lists them.")


def found_session(index: Index, session_id: str) -> SessionEntry:
    """Says what of its log could not be read; if there is no such session, why it may be missing."""
    problems = index.problems()
    try:
        entry = index.find(session_id)
    except InspectorError:
        read = {entry.key for entry in index.sessions()}
        for problem in [problem for problem in problems if problem.file not in read][:_SHOWN_PROBLEMS]:
            warn(f"{problem.file}: {problem.message}")
        raise
    for problem in problems:
        if problem.file == entry.key:
            warn(f"{problem.file}: {problem.message}")
    return entry


@contextmanager
def opened_session(home: Path | None, index_file: Path | None, session_id: str) -> Iterator[tuple[Index, Session]]:
    with synced_index(home, index_file) as index:
        yield index, index.load(found_session(index, session_id))
