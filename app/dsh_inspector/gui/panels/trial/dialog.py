"""The dialog of a trial: what it will take, how far it is, and what came of it."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QProgressBar, QTreeWidgetItem, QWidget

from dsh_engine.messages import InspectorError
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_values
from dsh_engine.text.controls import visible
from dsh_engine.trial.memory import load_trials, logs_folder
from dsh_engine.trial.planning import Options
from dsh_engine.trial.result import Pair, Result
from dsh_engine.trial.trial import Progress, Report, Trial
from dsh_engine.tuning.grid import Candidate
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.note import Note
from dsh_inspector.gui.kit.table import Table
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import button, column, panel, paragraph, row, tooltip
from dsh_inspector.gui.panels.trial.running import Prepared, TrialJob
from dsh_inspector.gui.tuning import Tuning
from dsh_inspector.gui.work.background import Lane, stop_all_lanes
from dsh_inspector.launcher import engine_command

_WIDTH, _TABLE_HEIGHT = 820, 280


class TrialDialog(QDialog):
    """Runs a trial. It leaves the window usable, since one on a local model can take an hour."""

    pair_wanted = Signal(object, object)  # a Result, and one of its pairs

    def __init__(self, tuning: Tuning, parent: QWidget) -> None:
        super().__init__(parent)
        self._tuning, self._lane = tuning, Lane(self)
        self._job: TrialJob | None = None
        self._result: Result | None = None
        self._listed: list[Pair] = []
        self.is_running = False
        self.choice, self.status, self.fault = Note("heading"), Note(""), Note("error")
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.headline, self.details = paragraph(role="subtitle"), paragraph()
        self.table = Table(tr("Pairs"), [tr("Without"), tr("With"), tr("What happened"), tr("Question or task")])
        self.inspect = button(tr("Show in Inspect"), self._inspect)
        self.start = button(tr("Send the requests"), self._start, "primary")
        self.stop = button(tr("Close"), self.reject)
        self._lay_out()
        self.table.itemActivated.connect(self._inspect)
        self.table.itemSelectionChanged.connect(self._offer_inspect)
        self._show_result(None)

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Try it on my model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.progress.setAccessibleName(tr("Progress of the trial"))
        self.table.setUniformRowHeights(True)
        self.table.setMinimumHeight(_TABLE_HEIGHT)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Enter must not be what spends money.
        for one in (self.inspect, self.start, self.stop):
            one.setAutoDefault(False)
        self.start.setEnabled(False)
        self._outcome = panel(column(self.headline, self.details, (self.table, 1), spacing=6))
        buttons = row(self.inspect, None, self.start, self.stop)
        parts = self.choice, (self._outcome, 1), self.status, self.fault, self.progress
        self._whole = column(*parts, buttons, margins=(18, 14), spacing=10)
        self.setLayout(self._whole)
        self.setMinimumWidth(_WIDTH)

    def show_last_trial(self) -> None:
        """Show the last trial's result, whether it ran here or on the command line."""
        try:
            for result in load_trials().trials[-1:]:
                self._show_result(result)
                self._name_choice(with_values(Settings(), result.settings))
            self._end("")
        except InspectorError as error:
            self._end(translated(error.message))

    def _name_choice(self, settings: Settings) -> None:
        self.choice.show_text(translated(Candidate.of(settings).describe()))

    def prepare(self, settings: Settings) -> None:
        """Rehearse a trial of these settings, and wait for the user to start it."""
        self._name_choice(settings)
        workspace = self._tuning.workspace
        if workspace.profile_reading is None:
            self._end(tr("Choose a profile in the settings first. A trial calls that profile's model."))
            return
        # If the earlier trials cannot be read, preparing this one says so.
        with suppress(InspectorError):
            self._show_result(load_trials().last(*workspace.profile_reading.target.route_names, settings))
        self._say(tr("Rehearsing without the model. Nothing is sent yet."))
        self._job = TrialJob(Trial(workspace.profile_reading, settings, workspace.prices, engine_command(), Options()))
        self._lane.submit(self._job, self._finish, on_progress=self._take_news, on_error=self._fail)

    def _take_news(self, news: Prepared | Progress) -> None:
        if isinstance(news, Prepared):
            self.progress.hide()
            self.start.setEnabled(bool(news.pairs))
            self._say("\n\n".join(map(translated, news.description)))
        else:
            self.progress.setRange(0, news.total)
            self.progress.setValue(news.done)
            spent = translated(news.spent)
            self._say(tr("{done} of {total} runs. So far: {spent}.", done=news.done, total=news.total, spent=spent))

    def _start(self) -> None:
        assert self._job
        self.is_running = True
        self._job.agree()
        self.start.hide()
        self.progress.show()
        self.stop.setText(tr("Stop"))
        self._show_result(None)
        self._say(tr("Waiting for the model's first reply…"))

    def reject(self) -> None:
        """Close the dialog, or stop a running trial and stay open to show the finished pairs."""
        if self._job and self.is_running:
            self._job.stop()
        else:
            super().reject()

    def done(self, result: int) -> None:
        if self._job:
            self._job.stop()
        stop_all_lanes(only_within=self)
        super().done(result)

    def _finish(self, report: Report | None) -> None:
        if report is None:
            self._end("")
            return
        self.status.show_text("")
        self._show_result(report.result if report.result.pairs else None)
        self._tuning.trials_changed.emit()
        self._end(translated(report.stopped) if report.stopped else "")

    def _fail(self, error: Exception) -> None:
        self.status.show_text("")
        self._end(translated(error.message) if isinstance(error, InspectorError) else "")
        if not isinstance(error, InspectorError):
            raise error

    def _end(self, fault: str) -> None:
        self.is_running = False
        self.progress.hide()
        self.start.hide()
        self.stop.setText(tr("Close"))
        self.fault.show_text(fault)
        self._fit()

    def _say(self, text: str) -> None:
        self.status.show_text(text)
        self._fit()

    def _fit(self) -> None:
        """Make the dialog as tall as what it has to say, unless the user may have sized it for the table."""
        self._whole.activate()
        width = max(self.width(), _WIDTH)
        height = self._whole.totalHeightForWidth(width)
        self.resize(width, max(height, self.height()) if self._result else height)

    def _show_result(self, result: Result | None) -> None:
        self._result = result
        self._outcome.setVisible(result is not None)
        self.inspect.setVisible(result is not None)
        self.table.clear()
        if result is None:
            return
        details = result.details(self._tuning.workspace.prices)
        self.headline.setText(visible(translated(result.headline())))
        self.details.setText(translated(details) if details else "")
        # What the settings lost comes first.
        self._listed = sorted(result.pairs, key=lambda pair: (not pair.counts, pair.on.passed, not pair.off.passed))
        lines = [self._add_line(pair) for pair in self._listed]
        self.table.setCurrentItem(lines[0])

    def _add_line(self, pair: Pair) -> QTreeWidgetItem:
        sides = pair.off, pair.on
        marks = (tr("✓ passed") if side.passed else tr("✗ failed") for side in sides)
        line = self.table.add_line(*marks, translated(pair.describe()), visible(pair.prompt))
        for place, side in enumerate(sides):
            line.setForeground(place, QColor(colours().good if side.passed else colours().error))
            line.setToolTip(place, tooltip(side.reply))
        line.setToolTip(3, tooltip(pair.prompt))
        return line

    def _offer_inspect(self) -> None:
        has_logs = self._result is not None and logs_folder(self._result).is_dir()
        self.inspect.setEnabled(has_logs)
        self.inspect.setToolTip("" if has_logs else tr("Only the latest trials keep their sessions."))

    def _inspect(self) -> None:
        if self.inspect.isEnabled() and (line := self.table.currentItem()):
            self.pair_wanted.emit(self._result, self._listed[self.table.indexOfTopLevelItem(line)])
