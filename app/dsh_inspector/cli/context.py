"""What the shared options name: the source, a profile and its settings, the index, a session."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, Message, UsageError, in_a_row, say
from dsh_inspector.cli.output import progress_bar, warn

if TYPE_CHECKING:
    from dsh_engine.profiles.profiles import Profile
    from dsh_engine.profiles.target import Target
    from dsh_engine.settings.sections import Settings

_SHOWN_PROBLEMS = 5


@dataclass
class CommandContext:
    """The options in `options` fill it in, and a command gets it as its first argument."""

    home: Path | None = None
    index_file: Path | None = None
    as_json: bool = False
    profile_name: str | None = None
    assignments: tuple[str, ...] = ()
    model: str | None = None
    agent_preset: str | None = None

    @property
    def source(self) -> LogSource:
        return LogSource.named(self.home)

    def existing_source(self) -> LogSource:
        source = self.source
        if not source.path.exists():
            missing = say("There is no dsh home or log at {path}. Name one with --home.", path=str(source.path))
            raise InspectorError(in_a_row(missing, *_offers_of_homes(source)))
        return source

    @cached_property
    def profile(self) -> "Profile | None":
        """The profile that --profile names, or whose folder --home does."""
        if (name := self.profile_name or self.source.profile) is None:
            return None
        from dsh_engine.profiles.profiles import read_profile

        # dsh's own profiles read as defaults before they exist, which would hide a mistyped --home.
        source = self.existing_source() if self.home else self.source
        return read_profile(source.profiles_home, name, self.target)

    @property
    def target(self) -> "Target":
        from dsh_engine.profiles.target import Target

        provider, _, model = (self.model or "").partition("/")
        if self.model and not (provider and model):
            raise UsageError(say("Write --model as PROVIDER/MODEL, such as local/qwen3-8b."))
        return Target(provider, model, self.agent_preset or "")

    def settings(self) -> "Settings":
        from dsh_engine.settings.sections import Settings
        from dsh_engine.settings.validation import with_assignments

        return with_assignments(self.profile.settings if self.profile else Settings(), self.assignments)

    @contextmanager
    def synced_index(self) -> Iterator[Index]:
        with Index(self.source, self.index_file) as index:
            if not index.source.path.exists() and index.path.exists():
                index.sync()  # Deleted logs leave the index, even if the whole home went with them.
            self.existing_source()
            with progress_bar("Indexing") as advance:
                index.sync(on_progress=lambda progress: advance(*progress))
            if store := index.source.sqlite_store():
                warn(f"{store.path}: {store.cause}.")
            for offer in () if index.count_sessions() else _offers_of_homes(index.source):
                warn(str(offer))
            try:
                yield index
            finally:
                for notice in index.notices:
                    warn(str(notice))

    @contextmanager
    def opened_session(self, session_id: str) -> Iterator[tuple[Index, Session]]:
        with self.synced_index() as index:
            yield index, index.load(found_session(index, session_id))


pass_context = click.make_pass_decorator(CommandContext, ensure=True)


def _offers_of_homes(source: LogSource) -> list[Message]:
    from dsh_engine.logs.homes import other_homes

    return [
        say('For the sessions of {program}, add: --home "{path}"', program=program, path=str(home))
        for home, program in other_homes(source).items()
    ]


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
