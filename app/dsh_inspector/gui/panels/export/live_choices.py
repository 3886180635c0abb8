"""The export dialog's choices that install, update and remove live mode."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dsh_engine.live.install import install, is_copy_current, plan_install, plan_removal, remove
from dsh_engine.live.status import live_status
from dsh_engine.messages import say
from dsh_engine.profiles.notes import is_old_dsh
from dsh_engine.profiles.plugins import LIVE
from dsh_engine.profiles.profiles import Profile
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.panels.export.choices import (
    ExportChoice,
    ExportOutcome,
    ExportRequest,
    Job,
    Preview,
    outcome_of,
    preview_of,
    without_profile,
)
from dsh_inspector.launcher import engine_command


class RunLive(ExportChoice):
    needs_plugins = False
    can_declare = True

    def __init__(self) -> None:
        about = tr(
            "dsh then sends the model exactly what you previewed. It needs no other plugin, and the log keeps every"
            " original."
        )
        super().__init__(tr("Run in live mode"), about, tr("Turn on live mode"))
        self._update = tr("Update live mode")

    def version(self, request: ExportRequest) -> Version | None:
        return None if is_old_dsh(request.profile, request.log_format) else Version.BOTH

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or (profile := request.profile) is None:
            return without_profile(request)
        plan = plan_install(
            profile, request.changes, engine_command(), request.log_format, home_patch=request.home_patch
        )
        preview = preview_of(plan)
        if profile.plugins[LIVE].row is None:
            return preview
        notes = [*(failure.describe() for failure in live_status(profile).failures), *preview.notes]
        if not (plan.edits or plan.obstacles or is_copy_current(profile)):
            preview = preview._replace(can_run=True, steps=[say("Live mode's own file is renewed.")])
        return preview._replace(notes=notes, button=self._update)

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        return partial(self._install, request.profile, request) if request.profile else None

    @staticmethod
    def _install(profile: Profile, request: ExportRequest) -> ExportOutcome:
        return outcome_of(
            install(
                profile.home,
                profile.name,
                request.changes,
                engine_command(),
                request.log_format,
                profile.target,
                home_patch=request.home_patch,
            )
        )


class RemoveLive(ExportChoice):
    def __init__(self) -> None:
        about = tr("Live mode leaves the profile, and what it turned off runs again. Its sessions still resume.")
        super().__init__(tr("Remove live mode"), about, tr("Remove"))

    def is_offered(self, request: ExportRequest) -> bool:
        return request.profile is not None and request.profile.plugins[LIVE].row is not None

    def preview(self, request: ExportRequest) -> Preview:
        if request.profile_error or request.profile is None:
            return without_profile(request)
        return preview_of(plan_removal(request.profile))

    def start(self, request: ExportRequest, preview: Preview, parent: QWidget) -> Job | None:
        profile = request.profile
        return (lambda: outcome_of(remove(profile.home, profile.name))._replace(is_complete=False)) if profile else None
