"""The dialog behind live mode's switch: what turning it on or off would do, and the way back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from dsh_engine.live.install import is_copy_current
from dsh_engine.live.status import LiveState, live_status
from dsh_engine.settings.sections import Settings
from dsh_inspector.gui.kit.editors import Switch
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.widgets import column, panel, row, with_role
from dsh_inspector.gui.panels.export.change_dialog import ChangeDialog
from dsh_inspector.gui.panels.export.choices import ExportChoice, ExportRequest
from dsh_inspector.gui.panels.live.choices import RemoveExpand, RemoveLive, RunLive, has_live_row
from dsh_inspector.gui.panels.profile.state import ProfileState
from dsh_inspector.gui.panels.settings.folding import FoldObstacle, FoldStrength
from dsh_inspector.gui.workspace import Workspace

_WIDTH = 680
_LINES_HEIGHT = 200


class LiveDialog(ChangeDialog):
    """Turns live mode on or off, with folding as the user chooses."""

    def __init__(self, workspace: Workspace, profiles: ProfileState, parent: QWidget) -> None:
        choices = {"live": RunLive(), "remove-live": RemoveLive(), "remove-expand": RemoveExpand()}
        super().__init__(workspace, profiles, choices, parent)
        self.setWindowTitle(tr("Live mode"))
        self.folding, self.strength = Switch(), FoldStrength(workspace)
        self.folding.setText(tr("Fold old steps"))
        self.folding.setStyleSheet("Switch { spacing: 6px; }")
        self.folding.show_value(workspace.settings.fold.enabled)
        self.folding.edited.connect(self._set_folding)
        self.folding.edited.connect(self._choose_anew)
        self.strength.activated.connect(self._choose_anew)
        self.show_lines = with_role(QToolButton(), "flat")
        self.show_lines.setCheckable(True)
        self.show_lines.setObjectName("fold")
        self.show_lines.setText(tr("Lines that change in the profile"))
        self.show_lines.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.show_lines.toggled.connect(self._open_lines)
        self.view.setFixedHeight(_LINES_HEIGHT)
        self._open_lines(False)
        self.fold_obstacle = FoldObstacle(workspace)
        folding = column(row(self.folding, self.strength, None, spacing=10), self.fold_obstacle, spacing=4)
        lines = row(self.show_lines, None, self.choice)
        parts = self._top, self._about, folding, self._card, self.notes, lines, self.view, self._buttons
        body = panel(column(*parts, margins=(18, 14), spacing=10))
        body.setFixedWidth(_WIDTH)
        # The dialog is as tall as what it has to say.
        self.setLayout(whole := column(body))
        whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        workspace.settings_changed.connect(self._show_folding)

    @property
    def _is_on(self) -> bool:
        return self._profiles.profile is not None and self._profiles.profile.settings.model.live

    def _best_choice(self, request: ExportRequest, settings: Settings) -> str:
        """Offer to turn it off if it is on, works and has the previewed settings; else to turn it on or update it."""
        if request.profile is None or request.changes or not has_live_row(request.profile):
            return "live"
        status = live_status(request.profile)
        is_amiss = status.failures or status.warnings or status.state is LiveState.DISABLED
        return "live" if is_amiss or not is_copy_current(request.profile) else "remove-live"

    def _heading(self, choice: ExportChoice) -> str:
        return tr("Live mode is on") if self._is_on else tr("Live mode is off")

    def _can_undo(self) -> bool:
        """Whether there is a change of live mode to undo. While it is off, the profile's last change is another."""
        return bool(self._outcome and self._outcome.undo) or (self._is_on and self._can_revert)

    def _follow_profile(self) -> None:
        super()._follow_profile()
        self.title.setText(self._heading(self._choices[self.chosen]))

    def _show_folding(self) -> None:
        self.folding.show_value(self._workspace.settings.fold.enabled)

    def _set_folding(self, is_wanted: bool) -> None:
        self._workspace.change_settings({"fold.enabled": is_wanted})

    def _choose_anew(self) -> None:
        self._is_picked = False
        self._start_over()

    def _open_lines(self, is_open: bool) -> None:
        self.show_lines.setIcon(icon("down" if is_open else "right"))
        self.view.setVisible(is_open)
