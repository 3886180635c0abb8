"""The chosen profile, kept current with its files."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from dsh_engine.messages import InspectorError, Message
from dsh_engine.profiles.profiles import Profile, list_profiles, profile_paths, read_profile
from dsh_engine.settings.sections import Settings
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Workspace

_SETTLE_MS = 80


class _ProfileReading(NamedTuple):
    name: str | None
    names: list[str]
    paths: list[Path]
    profile: Profile | None = None
    error: Message | None = None


class ProfileState(QObject):
    """While a file is broken, `error` says why, and `profile` is the last good reading."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.home = workspace.source.profiles_home
        self.name = workspace.profile
        self.names: list[str] = []
        self.profile: Profile | None = None
        self.error: Message | None = None
        self._workspace = workspace
        self._lane = Lane(self)
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.reload)
        self._watcher.fileChanged.connect(self._reload_soon)
        self._watcher.directoryChanged.connect(self._reload_soon)
        workspace.sessions_changed.connect(self._look_for_new_home)
        workspace.baseline_changed.connect(self._follow_workspace)
        self.reload()

    def choose(self, name: str | None) -> None:
        self.name = name
        self.reload()

    def reload(self) -> None:
        home, name = self.home, self.name
        self._lane.submit(lambda _: _read(home, name), self._take)

    def _reload_soon(self) -> None:
        self._settle.start()

    def _look_for_new_home(self) -> None:
        if not self._watcher.directories() and not self._watcher.files():
            self._reload_soon()

    def _follow_workspace(self) -> None:
        if self._workspace.profile != self.name:
            self.choose(self._workspace.profile)

    def _take(self, reading: _ProfileReading) -> None:
        self.names, self.error = reading.names, reading.error
        if not (reading.error and self.profile and self.profile.name == reading.name):
            self.profile = reading.profile
        workspace, baseline = self._workspace, self.profile.settings if self.profile else Settings()
        if (reading.name, baseline) != (workspace.profile, workspace.baseline):
            workspace.set_baseline(reading.name, baseline)
        self._watch(set(map(str, reading.paths)))
        self.changed.emit()

    def _watch(self, paths: set[str]) -> None:
        """A file that is replaced drops out of the watcher, so this follows every reading."""
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if stale := watched - paths:
            self._watcher.removePaths(list(stale))
        if (new := paths - watched) and len(self._watcher.addPaths(list(new))) < len(new):
            self._reload_soon()  # It may have changed between the reading and now.


def _read(home: Path, name: str | None) -> _ProfileReading:
    reading = _ProfileReading(name, list_profiles(home), profile_paths(home, name))
    try:
        return reading._replace(profile=read_profile(home, name)) if name else reading
    except InspectorError as error:
        return reading._replace(error=error.message)
