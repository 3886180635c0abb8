"""The ways in which settings leave the window. A new one is a subclass of `ExportChoice`, listed in the dialog."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.profiles.apply import Applied, apply_changes, refresh_presets
from dsh_engine.profiles.apply_plan import ApplyPlan, plan_apply, plan_refresh
from dsh_engine.profiles.changes import Changes
from dsh_engine.profiles.check import can_check, check_with_dsh
from dsh_engine.profiles.effective import holder_of
from dsh_engine.profiles.export import export_patch
from dsh_engine.profiles.notes import in_plain_words, restart_advice
from dsh_engine.profiles.plugins import BUDGET, LIVE, SQUEEZER, State
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.row_changes import RowChange
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.tuning.running import changes_for, lacks_plugin_for
from dsh_engine.write_guard import kept_as, save_output
from dsh_inspector.gui.kit.language import tr
from dsh_resources import DEMO_HOME

_EMPTY = say("The patch is empty, as there is no change to write.")


class ExportRequest(NamedTuple):
    """What is to be exported, and to which profile.

    `profile_error` is set while the chosen profile cannot be read. `log_format` is that of the newest log.
    """

    source: LogSource
    profile: Profile | None
    profile_error: Message | None
    changes: Changes
    log_format: int | None
    home_patch: bool
    has_profiles: bool
    notes: Sequence[Message] = ()


def fitted_to_plugins(request: ExportRequest, profile: Profile, settings: Settings) -> ExportRequest:
    """Fit a request to the plugins that the profile has.

    A plugin that the profile lacks needs no row to be off. If the preview counts on it, a note says so.
    """
    needed = {name.partition(".")[0] for name in changes_for(profile, settings)}
    changes, notes = dict(request.changes), []
    for plugin, section in ((BUDGET, "budget"), (SQUEEZER, "squeeze")):
        if holder_of(section, profile.plugins):
            continue
        changed = [name for name in changes if name.startswith(f"{section}.")]
        if changed and section not in needed:
            changes = {name: value for name, value in changes.items() if name not in changed}
            notes.append(say("{plugin} is not in this profile, so there is nothing to turn off.", plugin=plugin.title))
        elif section in needed and not changed:
            notes.append(
                say(
                    "The preview includes {plugin}, which this profile lacks. {how}",
                    plugin=plugin.title,
                    how=plugin.how_to_install(profile.name),
                )
            )
    return request._replace(changes=changes, notes=notes)


def needs_live(request: ExportRequest, settings: Settings) -> bool:
    """Whether the preview takes live mode, because the profile's own plugins cannot do what it asks."""
    if (profile := request.profile) is None or profile.settings.model.live:
        return False
    changes = fitted_to_plugins(request, profile, settings).changes or changes_for(profile, settings)
    return settings.is_live or any(lacks_plugin_for(profile, name) for name in changes)


class Preview(NamedTuple):
    """What a choice would do. `text` is a patch or a diff; `steps` say it in words. `button` renames the button."""

    text: str = ""
    can_run: bool = False
    notes: Sequence[Message] = ()
    obstacles: Sequence[Message] = ()
    needs_home_patch: bool = False
    button: str = ""
    steps: Sequence[Message] = ()


class ExportOutcome(NamedTuple):
    """What came of running a choice.

    `diff` is what was written to the profile, and `steps` say it in words. `role` is the colour of `messages`.
    `undo` takes back a change that a revert would not.
    """

    messages: Sequence[Message]
    check: "Callable[[ExportOutcome], ExportOutcome] | None" = None
    diff: str = ""
    steps: Sequence[Message] = ()
    role: str = "good"
    is_complete: bool = False
    undo: "Job | None" = None


Job = Callable[[], ExportOutcome]


class ExportChoice(ABC):
    """One thing that a dialog can do with the settings: it is previewed, and then started."""

    needs_plugins = True
    can_declare = False

    def __init__(self, title: str, about: str, button: str, caption: str = "") -> None:
        self.title, self.about, self.button = title, about, button
        self.caption = caption or tr("Lines that change in the profile")

    def is_offered(self, request: ExportRequest) -> bool:
        """Whether the dialog lists this choice. It runs off the GUI thread."""
        return True

    def version(self, request: ExportRequest) -> Version | None:
        """How sessions are sent afterwards, if this choice decides that."""
        return None

    @abstractmethod
    def preview(self, request: ExportRequest) -> Preview:
        """Say what the choice would do. It runs off the GUI thread, and changes nothing."""

    @abstractmethod
    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        """Return the job that does it off the GUI thread. This itself runs on that thread, and may ask the user."""


class Apply(ExportChoice):
    """Writes the changes into the profile."""

    can_declare = True

    def __init__(self) -> None:
        about = tr("Writes the changed settings into the profile. A backup is kept, and you can undo it.")
        super().__init__(tr("Apply to the profile"), about, tr("Apply"))

    def version(self, request: ExportRequest) -> Version | None:
        if request.profile is None:
            return None
        runs = {plugin for plugin, status in request.profile.plugins.items() if status.state is State.INSTALLED}
        if LIVE in runs or {BUDGET, SQUEEZER} <= runs:
            return Version.BOTH
        if BUDGET in runs:
            return Version.BUDGETED
        return Version.COMPRESSED if SQUEEZER in runs else Version.ORIGINAL

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or request.profile is None:
            return without_profile(request)
        plan = plan_apply(
            request.profile, request.changes, home_patch=request.home_patch, log_format=request.log_format
        )
        return preview_of(plan)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        return partial(self._apply, request.profile, request) if request.profile else None

    @staticmethod
    def _apply(profile: Profile, request: ExportRequest) -> ExportOutcome:
        applied = apply_changes(
            profile.home,
            profile.name,
            request.changes,
            home_patch=request.home_patch,
            log_format=request.log_format,
            target=profile.target,
        )
        return outcome_of(applied)


class RefreshPreset(ExportChoice):
    """Renews the profile's copy of dsh's agent preset."""

    needs_plugins = False

    def __init__(self) -> None:
        about = tr(
            "To turn tools off, this profile has its own copy of dsh's agent preset. dsh's preset has changed since."
        )
        super().__init__(tr("Renew the agent preset"), about, tr("Renew"))

    def is_offered(self, request: ExportRequest) -> bool:
        return request.profile is not None and bool(plan_refresh(request.profile).edits)

    def preview(self, request: ExportRequest) -> Preview:
        return preview_of(plan_refresh(request.profile)) if request.profile else without_profile(request)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        if (profile := request.profile) is None:
            return None
        return lambda: outcome_of(refresh_presets(profile.home, profile.name))._replace(is_complete=False)


def without_profile(request: ExportRequest) -> Preview:
    """A preview that says why there is no profile to change."""
    home = str(request.source.profiles_home)
    lack = say("{home} has no profile. dsh makes one when it first runs there.", home=home)
    return Preview(
        obstacles=[request.profile_error or (say("No profile is chosen.") if request.has_profiles else lack)]
    )


def preview_of(plan: ApplyPlan) -> Preview:
    steps = in_plain_words(plan.granted) if plan.edits else ()
    if _is_demo(plan.profile):
        return Preview(plan.diff(), notes=[say("The demo is read-only. Save or copy the patch instead.")], steps=steps)
    if not (plan.edits or plan.obstacles):
        steps = (say("Nothing to change: the profile has these settings."),)
    notes = [restart_advice(plan.granted, plan.profile)] if plan.edits and plan.granted else []
    return Preview(
        plan.diff(), bool(plan.edits), [*notes, *plan.notes], plan.obstacles, plan.needs_home_patch, steps=steps
    )


def outcome_of(applied: Applied) -> ExportOutcome:
    plan = applied.plan
    if not applied.saved:
        role = "error" if plan.obstacles else "muted"
        return ExportOutcome(applied.remarks or [say("Nothing was written."), *plan.obstacles], role=role)
    headline = say("Only a part was applied.") if plan.obstacles else say("Applied.")
    return ExportOutcome(
        [in_a_row(headline, *applied.remarks)],
        partial(_checked, plan.profile, plan.granted, None),
        plan.diff(),
        in_plain_words(plan.granted),
        "warning" if plan.obstacles else "good",
        is_complete=not plan.obstacles,
    )


def _checked(
    profile: Profile, changes: Sequence[RowChange], file: Path | None, outcome: ExportOutcome
) -> ExportOutcome:
    messages = check_with_dsh(profile, changes, file)
    if outcome.role == "warning":
        messages.append(say("That holds only for the part that was applied."))
    return outcome._replace(messages=messages, role=outcome.role if can_check(profile) else "muted")


class _AsText(ExportChoice):
    def preview(self, request: ExportRequest) -> Preview:
        export = export_patch(request.profile, request.changes, log_format=request.log_format)
        if export.is_idle and request.profile:
            return Preview(export.text, True, export.notes[1:], steps=export.notes[:1])
        return Preview(export.text, True, export.notes if request.changes else [_EMPTY])


class Save(_AsText):
    """Saves the patch as a file of its own."""

    def __init__(self) -> None:
        super().__init__(
            tr("Save as a file"), tr("A patch of its own, for dsh --patch FILE."), tr("Save…"), tr("The patch")
        )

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
        export = export_patch(profile, request.changes, log_format=request.log_format)
        if export.is_idle:
            return ExportOutcome(messages, role="muted")
        return ExportOutcome(messages, partial(_checked, profile, export.row_changes, path))


class Copy(_AsText):
    """Copies the patch to the clipboard."""

    def __init__(self) -> None:
        about = tr("Paste these entries at the end of a cordis.patch.yml, or in place of its [].")
        super().__init__(tr("Copy"), about, tr("Copy"), tr("The patch"))

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        QApplication.clipboard().setText(preview.text)
        return lambda: ExportOutcome([say("Copied.")])


def _is_demo(profile: Profile) -> bool:
    """Whether this is the demo. It is part of the installation, so neither we nor dsh may write to it."""
    return profile.home == DEMO_HOME.resolve()
