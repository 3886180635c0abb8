"""The export dialog's choices that install, update and remove live mode."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dsh_engine.live.install import install, is_copy_current, plan_install, plan_removal, remove
from dsh_engine.live.status import live_status
from dsh_engine.profiles.plugins import LIVE
from dsh_engine.profiles.profiles import Profile
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.panels.export.choices import (
    ExportChoice,
    ExportOutcome,
    ExportRequest,
    Job,
    Preview,
    outcome_of,
    without_profile,
)
from dsh_inspector.launcher import engine_command


class RunLive(ExportChoice):
    needs_plugins = False

    def __init__(self) -> None:
        about = tr(
            "dsh runs this program's engine in place of the two plugins. Tool results reach the model exactly as the"
            " panes show them under Both, and the log keeps every original."
        )
        super().__init__(tr("Run with this engine"), about, tr("Install"))
        self._update = tr("Update")

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or (profile := request.profile) is None:
            return without_profile(request)
        plan = plan_install(profile, request.changes, engine_command(), request.log_format)
        can_run = bool(plan.edits) or not (plan.obstacles or is_copy_current(profile))
        if profile.plugins[LIVE].row is None:
            return Preview(plan.diff(), can_run, plan.notes, plan.obstacles)
        notes = [*(failure.describe() for failure in live_status(profile).failures), *plan.notes]
        return Preview(plan.diff(), can_run, notes, plan.obstacles, button=self._update, offers_removal=True)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        return partial(self._install, request.profile, request) if request.profile else None

    @staticmethod
    def _install(profile: Profile, request: ExportRequest) -> ExportOutcome:
        return outcome_of(install(profile.home, profile.name, request.changes, engine_command()))


class RemoveLive(ExportChoice):
    is_listed = False

    def __init__(self) -> None:
        about = tr("Live mode leaves the profile, and what it turned off runs again. Its sessions still resume.")
        super().__init__(tr("Remove live mode…"), about, tr("Remove"))

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or request.profile is None:
            return without_profile(request)
        plan = plan_removal(request.profile)
        return Preview(plan.diff(), bool(plan.edits), plan.notes, plan.obstacles)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        profile = request.profile
        return (lambda: outcome_of(remove(profile.home, profile.name))) if profile else None
