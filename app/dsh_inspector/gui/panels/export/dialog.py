"""The export dialog: it shows what a choice would do, and then does it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QWidget

from dsh_engine.messages import InspectorError, Message, say
from dsh_engine.profiles.apply import can_revert, revert_last_apply
from dsh_engine.profiles.changes import changes_between
from dsh_engine.profiles.installed_dsh import find_dsh
from dsh_inspector.gui.kit.editors import Segments
from dsh_inspector.gui.kit.form_style import style_sheet
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.note import Note
from dsh_inspector.gui.kit.tabbing import move_focus
from dsh_inspector.gui.kit.widgets import column, label, row, with_role
from dsh_inspector.gui.panels.export.choices import (
    Apply,
    Copy,
    ExportOutcome,
    ExportRequest,
    Job,
    Preview,
    Save,
    fitted_to_plugins,
)
from dsh_inspector.gui.panels.export.live_choices import RemoveLive, RunLive
from dsh_inspector.gui.panels.export.patch_view import PatchView
from dsh_inspector.gui.panels.profile.box import ProfileChooser
from dsh_inspector.gui.panels.profile.state import ProfileState
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Workspace


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace, profiles: ProfileState, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._profiles = workspace, profiles
        self._choices = {
            "apply": Apply(),
            "live": RunLive(),
            "remove-live": RemoveLive(),
            "save": Save(),
            "copy": Copy(),
        }
        self._chosen = self._choices["apply"]
        self._mend = False
        self._shown: tuple[ExportRequest, Preview] | None = None
        self._outcome: ExportOutcome | None = None
        self._can_revert = self._has_dsh = False
        self._previews, self._jobs = Lane(self), Lane(self, finish_running=True)
        self.choice = Segments(tr("Export"), {name: one.title for name, one in self._choices.items() if one.is_listed})
        self.view = PatchView()
        self.home_patch = QCheckBox(tr("Edit the home patch where it wins. This changes every profile."))
        self.obstacles, self.notes, self.verdict = Note("error"), Note("warning"), Note("good")
        self.run_button = with_role(QPushButton(), "primary")
        self.revert_button = QPushButton(tr("Revert the last apply"))
        self.remove_button = QPushButton(self._choices["remove-live"].title)
        self.check_button = QPushButton(tr("Check with dsh"))
        self._about = Note("muted")
        self._lay_out()
        self.choice.edited.connect(self.choose)
        self.home_patch.clicked.connect(self._start_over)
        self.run_button.clicked.connect(self._run)
        self.revert_button.clicked.connect(self._revert)
        self.remove_button.clicked.connect(lambda: self.choose("remove-live"))
        self.check_button.clicked.connect(self._check)
        self._jobs.busy_changed.connect(self._show_buttons)
        profiles.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Export settings"))
        self.setStyleSheet(style_sheet())
        chooser, self._close = ProfileChooser(self._profiles), QPushButton(tr("Close"))
        chooser.setMinimumWidth(190)
        chooser.activated.connect(self._start_over)
        self._close.clicked.connect(self.reject)
        for button in (self.revert_button, self.remove_button, self.check_button, self._close):
            button.setAutoDefault(False)
        self.run_button.setDefault(True)
        self.check_button.setToolTip(tr("Run dsh --dump-config, and compare its rows with these settings."))
        self.home_patch.hide()
        top = row(self.choice, label(tr("Profile")), chooser, spacing=10)
        top.setStretch(0, 1)
        top.insertSpacing(1, 10)
        buttons = row(
            self.revert_button, self.remove_button, None, self.check_button, self._close, self.run_button, spacing=8
        )
        remarks = self.obstacles, self.home_patch, self.notes, self.verdict
        whole = column(top, self._about, self.view, *remarks, buttons, margins=(16, 14), spacing=10)
        whole.setStretchFactor(self.view, 1)
        self.setLayout(whole)
        self.resize(800, 560)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward)

    def present(self, choice: str = "", *, mend: bool = False) -> None:
        """With `mend`, a config that its plugin rejects is written afresh, even if no setting has changed."""
        self._mend = mend
        self.home_patch.setChecked(False)
        self.open()
        self.choose(choice or ("apply" if self._profiles.name else "save"))
        self.choice.focus_chosen()

    def choose(self, name: str) -> None:
        self._chosen = self._choices[name]
        self.choice.show_value(name)
        self._about.show_text(self._chosen.about)
        self.run_button.setText(self._chosen.button)
        self._start_over()

    def _start_over(self) -> None:
        self._shown = self._outcome = None
        self.verdict.show_text("")
        self._show_buttons()
        self._refresh()

    def _request(self) -> ExportRequest:
        workspace, profile = self._workspace, self._profiles.profile
        doubtful = profile.in_faulty_rows() if profile and self._mend else ()
        changes = changes_between(workspace.baseline, workspace.settings, doubtful)
        newest = max((entry.summary for entry in workspace.entries.values()), key=lambda one: one.updated, default=None)
        log_format = newest.version if newest else None
        home_patch = self.home_patch.isChecked()
        request = ExportRequest(workspace.source, profile, self._profiles.error, changes, log_format, home_patch)
        if profile and self._chosen.needs_plugins:
            return fitted_to_plugins(request, profile, workspace.settings)
        return request

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        request, choice, home, name = self._request(), self._chosen, self._profiles.home, self._profiles.name

        def look(_: object) -> tuple[Preview, bool, bool]:
            return choice.preview(request), bool(name and can_revert(home, name)), bool(find_dsh())

        self._previews.submit(look, partial(self._show_preview, request), on_error=self._show_failure)

    def _show_preview(self, request: ExportRequest, seen: tuple[Preview, bool, bool]) -> None:
        preview, self._can_revert, self._has_dsh = seen
        self._shown = request, preview
        self.run_button.setText(preview.button or self._chosen.button)
        # After a write there is nothing left to preview, and the dialog goes on showing what was written.
        if not (self._outcome and self._outcome.diff):
            self.view.show_text(preview.text)
            is_changed = changes_between(self._workspace.baseline, self._workspace.settings)
            self.view.setPlaceholderText(tr("Nothing to write.") if is_changed else tr("No setting has changed."))
            self.notes.show_text(_joined([*request.notes, *preview.notes]))
        self.obstacles.show_text(_joined(say("Cannot apply: {cause}", cause=cause) for cause in preview.obstacles))
        self.home_patch.setVisible(preview.needs_home_patch or request.home_patch)
        self._show_buttons()

    def _show_buttons(self) -> None:
        is_idle, outcome = not self._jobs.is_busy, self._outcome
        can_run = self._shown is not None and self._shown[1].can_run and not (outcome and outcome.diff)
        self.run_button.setEnabled(is_idle and can_run)
        self.remove_button.setVisible(self._shown is not None and self._shown[1].offers_removal)
        self.revert_button.setVisible(self._can_revert)
        self.revert_button.setEnabled(is_idle)
        self.check_button.setVisible(self._has_dsh and bool(outcome and outcome.check))
        self.check_button.setEnabled(is_idle)

    def _run(self) -> None:
        if self._shown and (job := self._chosen.start(*self._shown, self)):
            self._submit(job)

    def _revert(self) -> None:
        home, name = self._profiles.home, self._profiles.name or ""

        def revert() -> ExportOutcome:
            diff = "".join(saved.edit.diff() for saved in revert_last_apply(home, name))
            return ExportOutcome([say("The last apply is reverted.")], diff=diff)

        self.notes.show_text("")
        self._submit(revert)

    def _check(self) -> None:
        if (outcome := self._outcome) and (check := outcome.check):
            self.verdict.show_text(tr("Asking dsh…"), "muted")
            self._submit(lambda: outcome._replace(messages=check()))

    def _submit(self, job: Job) -> None:
        self._close.setFocus()
        self._jobs.submit(lambda _: job(), self._show_outcome, on_error=self._show_failure)

    def _show_outcome(self, outcome: ExportOutcome) -> None:
        self._outcome = outcome
        if outcome.diff:
            self.view.show_text(outcome.diff)
        self.verdict.show_text(_joined(outcome.messages), "good")
        self._show_buttons()
        self._profiles.reload()

    def _show_failure(self, error: Exception) -> None:
        if not isinstance(error, InspectorError):
            raise error
        self.verdict.show_text(translated(error.message), "error")


def _joined(messages: Iterable[Message]) -> str:
    return "\n".join(map(translated, messages))
