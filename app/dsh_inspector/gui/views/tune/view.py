"""The Tune view: a recommendation, the settings that it was chosen from, and the figures by tool."""

from operator import attrgetter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QPushButton, QWidget

from dsh_engine.text.controls import visible
from dsh_engine.tuning.advice import Advice, Exemption, Verdict, recommend
from dsh_engine.tuning.grid import Candidate
from dsh_engine.tuning.scope import Scope
from dsh_engine.tuning.sweep import Point, Sweep
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import ElidedLabel, change, column, label, panel, row, short_count, with_role
from dsh_inspector.gui.scope_box import ScopeBox
from dsh_inspector.gui.tuning import Tuning
from dsh_inspector.gui.views.tune.scatter import Scatter
from dsh_inspector.gui.views.tune.sweeper import Sweeper
from dsh_inspector.gui.views.tune.tool_table import ToolTable
from dsh_inspector.gui.workspace import Workspace

# A sweep that ends sooner than this replaces the old figures without a flicker.
_SLOW_MILLISECONDS = 300


class TuneView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._tuning = workspace, Tuning.of(workspace)
        self.sweeper = Sweeper(self._tuning, self)
        self.advice: Advice | None = None
        self._drawn: Sweep | None = None
        self._current: Point | None = None
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self.scope = ScopeBox(self._tuning)
        self.status = ElidedLabel(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.stop, self.resume = QPushButton(tr("Cancel")), QPushButton(tr("Resume"))
        self.headline, self.reason = label(wrap=True), label(wrap=True)
        self.basis = label(role="muted", wrap=True)
        self.adopt = with_role(QPushButton(), "primary")
        self.diagnose = QPushButton(tr("Diagnosis"))
        self.charts = (
            Scatter(tr("Losses"), tr("Removed text that the model used later, errors and pins"), attrgetter("losses")),
            Scatter(tr("Failing requests"), tr("The prompt overflows, or the reply has no room"), attrgetter("failed")),
        )
        self.readout = ElidedLabel()
        self.show_losses = QPushButton(tr("Show the losses"))
        self.tools = ToolTable()
        self._lay_out()
        self._connect()
        self.setFocusProxy(self.scope)

    def _lay_out(self) -> None:
        self.headline.setStyleSheet(f"font-size: {self.font().pointSizeF() + 2.5}pt; font-weight: 600;")
        self.progress.setFixedWidth(140)
        self.progress.setAccessibleName(tr("Progress of the sweep"))
        self.adopt.setToolTip(tr("Put this in the settings pane. Nothing is written until you export."))
        self.show_losses.setStyleSheet("padding: 2px 10px;")
        keeping_room = self.show_losses.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        self.show_losses.setSizePolicy(keeping_room)
        bar = row(
            label(tr("Tune for")), self.scope, self.status, self.progress, self.stop, self.resume, margins=(10, 5)
        )
        advice = row(margins=(14, 10), spacing=14)
        advice.addLayout(column(self.headline, self.reason, self.basis, spacing=2), 1)
        advice.addLayout(column(self.adopt, self.diagnose, spacing=4))
        figures = column(spacing=6)
        figures.addLayout(row(*self.charts, spacing=10), 3)
        figures.addLayout(
            row(*_legend(), ElidedLabel(tr("Click a point, or press ← and →, to preview it"), "muted"), spacing=14)
        )
        figures.addLayout(row(self.readout, self.show_losses))
        figures.addWidget(panel(column(self.tools, margins=(4, 4)), "card"), 2)
        self._figures = panel(figures)
        body = column(panel(advice, "card"), margins=(10, 10), spacing=10)
        body.addWidget(self._figures, 1)
        body.addStretch()
        whole = column(panel(bar, "bar"))
        whole.addLayout(body, 1)
        self.setLayout(whole)

    def _connect(self) -> None:
        workspace = self._workspace
        for signal in (
            workspace.settings_changed,
            workspace.session_changed,
            workspace.sessions_changed,
            self._tuning.pins_changed,
        ):
            signal.connect(self._update)
        self.sweeper.changed.connect(self._show)
        self.sweeper.advanced.connect(self._advance)
        self._slow.timeout.connect(self._show_waiting)
        self.scope.currentIndexChanged.connect(self._choose_scope)
        self.stop.clicked.connect(self.sweeper.stop)
        self.resume.clicked.connect(self.sweeper.resume)
        self.adopt.clicked.connect(lambda: self._preview(self.advice and self.advice.point))
        self.diagnose.clicked.connect(self._open_diagnosis)
        self.show_losses.clicked.connect(self._open_losses)
        self.tools.exemption_chosen.connect(self._exempt, Qt.ConnectionType.QueuedConnection)
        for chart in self.charts:
            chart.hovered.connect(self._read_out)
            chart.chosen.connect(self._preview)

    def showEvent(self, event: QShowEvent) -> None:
        self._update()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.sweeper.rest()

    def _update(self) -> None:
        if self.isVisible():
            self.scope.rename()
            self.sweeper.update()

    def sweep_all(self) -> None:
        self.scope.setCurrentIndex(list(Scope).index(Scope.ALL))

    def _choose_scope(self) -> None:
        self._tuning.scope = self.scope.scope
        self.sweeper.resume()

    # Showing

    def _show(self) -> None:
        sweeper = self.sweeper
        if sweeper.sweep and sweeper.is_current:
            self._slow.stop()
            self._show_sweep(sweeper.sweep)
        elif not sweeper.is_busy or self._drawn is None or self.stop.isVisible():
            self._show_waiting()
        elif not self._slow.isActive():
            self._slow.start()

    def _show_waiting(self) -> None:
        sweeper = self.sweeper
        self._slow.stop()
        self.advice = self._drawn = None
        self._show_controls(is_running=sweeper.is_busy, can_resume=not sweeper.is_busy)
        for part in (self._figures, self.basis, self.adopt, self.diagnose):
            part.hide()
        if sweeper.fault:
            texts = tr("The sweep failed"), translated(sweeper.fault)
        elif sweeper.is_stopped:
            texts = tr("The sweep is stopped"), tr("The sessions that it finished are kept.")
        else:
            texts = tr("Trying settings…"), tr("Each session is replayed under about 200 settings.")
        self.headline.setText(texts[0])
        self.reason.setText(visible(texts[1]))

    def _show_controls(self, *, is_running: bool, can_resume: bool) -> None:
        self.progress.setVisible(is_running)
        self.stop.setVisible(is_running)
        self.resume.setVisible(can_resume)

    def _advance(self, progress: tuple[int, int]) -> None:
        done, total = progress
        self.progress.setMaximum(total if total > 1 else 0)
        self.progress.setValue(done)
        if self._drawn is None:
            self.status.show_text(tr("{done:,} of {total:,} sessions", done=done, total=total))

    def _show_sweep(self, sweep: Sweep) -> None:
        self._show_controls(is_running=False, can_resume=False)
        current = sweep.point(Candidate.of(self._workspace.settings))
        if sweep is not self._drawn:
            self._drawn, self._current = sweep, None
            self._show_advice(sweep, recommend(sweep))
        if current != self._current:
            self._current = current
            for chart in self.charts:
                chart.mark_current(current)
            self.tools.show_tools(sweep.tools(current.choice))
            self._read_out(None)
        is_adopted = self.advice is not None and self.advice.point == current
        self.adopt.setText(tr("✓ Adopted") if is_adopted else tr("Adopt"))
        self.adopt.setEnabled(not is_adopted)
        self.show_losses.setVisible(current.losses > 0)

    def _show_advice(self, sweep: Sweep, advice: Advice) -> None:
        self.advice = advice
        self.status.show_text(tr("{count:,} settings simulated: compress, then budget", count=len(sweep.points)))
        self.headline.setText(translated(advice.headline))
        self.reason.setText(translated(advice.reason))
        self.basis.setText(translated(advice.basis))
        self.basis.show()
        self.adopt.setVisible(advice.point is not None)
        self.diagnose.setVisible((advice.point or sweep.off).failed > 0)
        self._figures.setVisible(advice.verdict is not Verdict.NO_REQUESTS)
        for chart in self.charts:
            chart.show_sweep(sweep, advice.point)

    def _read_out(self, hovered: Point | None) -> None:
        if (point := hovered or self._current) is None or self._drawn is None:
            return
        saved = change(self._drawn.off.resent, point.resent)
        text = tr(
            "{setting}: {tokens} resent · {losses:,} lost · {failed:,} failing",
            setting=translated(point.choice.describe()),
            tokens=short_count(point.resent) + (f" ({saved})" if saved else ""),
            losses=point.losses,
            failed=point.failed,
        )
        kinds = tr(
            "Used later: {used:,}. Error lines: {errors:,}. Pinned: {pinned:,}.",
            used=point.used_later,
            errors=point.error_lines,
            pinned=point.pinned,
        )
        self.readout.show_text(text if hovered else tr("Current: {figures}", figures=text), f"{text}\n{kinds}")
        for chart in self.charts:
            chart.mark_hovered(hovered)
            chart.setAccessibleDescription(text)

    # Acting

    def _preview(self, point: Point | None) -> None:
        if point and self._drawn and self.sweeper.is_current:
            self._workspace.set_settings(point.choice.applied_to(self._drawn.settings))

    def _exempt(self, exemption: Exemption) -> None:
        if self.sweeper.is_current:
            self._workspace.set_settings(exemption.applied_to(self._workspace.settings))

    def _worst_session(self, point: Point | None, cost: str) -> str:
        points = self._drawn.in_each_session(point.choice) if self._drawn and point else {}
        return max(points, key=lambda key: getattr(points[key], cost), default=self._workspace.selected_key)

    def _open_diagnosis(self) -> None:
        if self._drawn and self.advice:
            self._workspace.select_session(self._worst_session(self.advice.point or self._drawn.off, "failed"))
        self._workspace.view_requested.emit("context")

    def _open_losses(self) -> None:
        self._tuning.losses_wanted.emit(self._worst_session(self._current, "losses"))


def _legend() -> list[QLabel]:
    theme, keys = colours(), []
    for sign, colour, name in (
        ("◯", theme.budgeted, tr("Current")),
        ("★", theme.good, tr("Recommended")),
        ("□", theme.text, tr("Off")),
        ("━", theme.accent, tr("Frontier")),
    ):
        keys.append(key := label(f"{sign} {name}"))
        key.setStyleSheet(f"color: {colour};")
    return keys
