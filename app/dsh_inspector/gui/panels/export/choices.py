"""The ways in which settings leave the window. A new one is a subclass of `ExportChoice`, listed in the dialog."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import Message, say
from dsh_engine.profiles.apply import Applied, apply_changes
from dsh_engine.profiles.apply_plan import plan_apply
from dsh_engine.profiles.changes import Changes
from dsh_engine.profiles.check import check_with_dsh
from dsh_engine.profiles.effective import holder_of
from dsh_engine.profiles.export import export_patch
from dsh_engine.profiles.plugins import BUDGET, SQUEEZER
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.advice import changes_for
from dsh_engine.write_guard import kept_as, save_output
from dsh_inspector.gui.kit.language import tr
from dsh_resources import DEMO_HOME

_EMPTY = say("The patch is empty, as there is no change to write.")


class ExportRequest(NamedTuple):
    """`profile_error` is set while the chosen profile cannot be read. `log_format` is that of the newest log."""

    source: LogSource
    profile: Profile | None
    profile_error: Message | None
    changes: Changes
    log_format: int | None
    home_patch: bool
    notes: Sequence[Message] = ()


def fitted_to_plugins(request: ExportRequest, profile: Profile, settings: Settings) -> ExportRequest:
    """A plugin that the profile lacks needs no row to be off. If the preview counts on it, a note says so."""
    needed = {name.partition(".")[0] for name in changes_for(profile, settings)}
    changes, notes = dict(request.changes), []
    for plugin, section in ((BUDGET, "budget"), (SQUEEZER, "squeeze")):
        if holder_of(section, profile.plugins):
            continue
        changed = [name for name in changes if name.startswith(f"{section}.")]
        if changed and section not in needed:
            changes = {name: value for name, value in changes.items() if name not in changed}
            notes.append(say("{plugin} is not in this profile, so it needs no row to stay off.", plugin=plugin.title))
        elif section in needed and not changed:
            notes.append(
                say(
                    "The preview includes {plugin}, which this profile lacks. To install it: {command}",
                    plugin=plugin.title,
                    command=plugin.install_command(profile.name),
                )
            )
    return request._replace(changes=changes, notes=notes)


class Preview(NamedTuple):
    """What a choice would do. `text` is a patch, or a diff. `button` takes the place of the choice's own."""

    text: str = ""
    can_run: bool = False
    notes: Sequence[Message] = ()
    obstacles: Sequence[Message] = ()
    needs_home_patch: bool = False
    button: str = ""
    offers_removal: bool = False


class ExportOutcome(NamedTuple):
    """`check` asks the real dsh. `diff` is what was written to the profile, if anything was."""

    messages: Sequence[Message]
    check: Callable[[], Sequence[Message]] | None = None
    diff: str = ""


Job = Callable[[], ExportOutcome]


class ExportChoice(ABC):
    is_listed = True
    needs_plugins = True

    def __init__(self, title: str, about: str, button: str) -> None:
        self.title, self.about, self.button = title, about, button

    @abstractmethod
    def preview(self, request: ExportRequest) -> Preview:
        """Runs off the GUI thread, and changes nothing."""

    @abstractmethod
    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        """Runs on the GUI thread, where it may ask the user. The job that it returns runs off it."""


class Apply(ExportChoice):
    def __init__(self) -> None:
        about = tr("Only these lines of the patch file change. A backup is kept.")
        super().__init__(tr("Apply to the profile"), about, tr("Apply"))

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or request.profile is None:
            return without_profile(request)
        plan = plan_apply(
            request.profile, request.changes, home_patch=request.home_patch, log_format=request.log_format
        )
        if _is_demo(request.profile):
            return Preview(plan.diff(), obstacles=[say("The demo is read-only. Save or copy the patch instead.")])
        return Preview(plan.diff(), bool(plan.edits), plan.notes, plan.obstacles, plan.needs_home_patch)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        return partial(self._apply, request.profile, request) if request.profile else None

    @staticmethod
    def _apply(profile: Profile, request: ExportRequest) -> ExportOutcome:
        return outcome_of(apply_changes(profile.home, profile.name, request.changes, home_patch=request.home_patch))


def without_profile(request: ExportRequest) -> Preview:
    return Preview(obstacles=[request.profile_error or say("No profile is chosen.")])


def outcome_of(applied: Applied) -> ExportOutcome:
    if not applied.saved:
        return ExportOutcome(applied.remarks or [say("Nothing was written."), *applied.plan.obstacles])
    backups = [
        say("Applied. The earlier text is in {file}.", file=one.backup.name) if one.backup else say("Applied.")
        for one in applied.saved
    ]
    check = partial(check_with_dsh, applied.plan.profile, applied.plan.granted)
    return ExportOutcome([*backups, *applied.remarks], check, applied.plan.diff())


class _AsText(ExportChoice):
    def preview(self, request: ExportRequest) -> Preview:
        export = export_patch(request.profile, request.changes, log_format=request.log_format)
        return Preview(export.text, True, export.notes if request.changes else [_EMPTY])


class Save(_AsText):
    def __init__(self) -> None:
        super().__init__(tr("Save as a file"), tr("A patch of its own, for dsh --patch FILE."), tr("Save…"))

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        suggested, kinds = str(Path.home() / "tuned.patch.yml"), tr("Patch files") + " (*.yml *.yaml)"
        name = QFileDialog.getSaveFileName(parent, tr("Save the patch"), suggested, kinds)[0]
        return partial(self._save, Path(name), preview.text, request) if name else None

    @staticmethod
    def _save(path: Path, text: str, request: ExportRequest) -> ExportOutcome:
        backup = save_output(path, text.encode(), request.source, for_dsh=True)
        messages = [say("Saved as {file}.", file=str(path)), *kept_as(backup)]
        if (profile := request.profile) is None or _is_demo(profile):
            return ExportOutcome(messages)
        exported = export_patch(profile, request.changes).row_changes
        return ExportOutcome(messages, partial(check_with_dsh, profile, exported, path))


class Copy(_AsText):
    def __init__(self) -> None:
        about = tr("Paste these entries at the end of a cordis.patch.yml, or in place of its [].")
        super().__init__(tr("Copy"), about, tr("Copy"))

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        QApplication.clipboard().setText(preview.text)
        return lambda: ExportOutcome([say("Copied.")])


def _is_demo(profile: Profile) -> bool:
    """The demo is part of the installation, so neither we nor dsh may write to it."""
    return profile.home == DEMO_HOME.resolve()
