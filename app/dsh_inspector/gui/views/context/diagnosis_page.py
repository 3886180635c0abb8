"""Why the session stopped, each cause beside its remedy."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QVBoxLayout

from dsh_engine.diagnosis.remedies import Diagnosis, Remedy
from dsh_engine.settings.validation import with_values
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import ElidedLabel, column, label, row
from dsh_inspector.gui.views.context.pages import CardPage, card, paragraph
from dsh_inspector.gui.views.context.state import ContextState


def _sign(name: str, colour: str) -> QLabel:
    sign = QLabel()
    sign.setPixmap(icon(name, colour).pixmap(16))
    return sign


class DiagnosisPage(CardPage):
    def __init__(self, state: ContextState) -> None:
        super().__init__(tr("Diagnosis"))
        self._state = state
        self._shown: object = None
        state.findings_changed.connect(self._refresh)
        state.workspace.baseline_changed.connect(self._refresh)

    def _refresh(self) -> None:
        findings = self._state.findings
        is_what_if = bool(findings and findings.settings.model.differs_from_log)
        shown = findings and (findings.diagnoses, is_what_if, self._state.workspace.baseline)
        if shown == self._shown:
            return
        self._shown = shown
        if findings is None:
            self.fill()
            return
        note = paragraph(tr("On the what-if model of the settings, not the logged one:"), "muted")
        healthy = label(tr("No request ran out of room or came near it."), "good")
        cards = [*map(self._card, findings.diagnoses)] or [card(row(_sign("check", colours().good), healthy, None))]
        self.fill(*[note] * is_what_if, *cards)

    def _card(self, diagnosis: Diagnosis) -> QFrame:
        finding, remedy = diagnosis
        sign = _sign("warning", colours().error if finding.failed else colours().warning)
        title = row(sign, label(translated(finding.headline), "heading"))
        title.addWidget(ElidedLabel("" if finding.failed else tr("came near"), "muted"), 1)
        for text, run in self._offers(diagnosis):
            title.addWidget(button := QPushButton(text))
            button.setStyleSheet("padding: 1px 10px")
            button.setAccessibleDescription(translated(remedy.text))
            button.clicked.connect(run)
        texts = row(spacing=18)
        texts.addWidget(paragraph(translated(finding.message), "muted"), 1)
        texts.addWidget(paragraph(tr("Fix: {remedy}", remedy=translated(remedy.text))), 1)
        return card(title, texts, *([_tool_table(remedy)] if remedy.rows else []))

    def _offers(self, diagnosis: Diagnosis) -> list[tuple[str, "partial[None]"]]:
        values, baseline = diagnosis.remedy.values, self._state.workspace.baseline
        offers = [(tr("Preview the fix"), partial(self._try, diagnosis, None))] if values else []
        if "model.window" not in values and with_values(baseline, values) != baseline:
            offers.append((tr("Export…"), partial(self._try, diagnosis, "")))
        elif "budget.ratio" in values:
            # The settings are right already; what is missing is a plugin that runs them.
            offers.append((tr("Run with this engine") + "…", partial(self._try, diagnosis, "live")))
        return offers

    def _try(self, diagnosis: Diagnosis, export: str | None, _: bool = False) -> None:
        state, values = self._state, diagnosis.remedy.values
        state.select(diagnosis.finding.request)
        state.show_version(Version.BUDGETED if "budget.ratio" in values else Version.ORIGINAL)
        state.workspace.change_settings(values)
        if export is not None:
            state.workspace.export_requested.emit(export)


def _tool_table(remedy: Remedy) -> QVBoxLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(18)
    grid.setVerticalSpacing(1)
    grid.setColumnStretch(4, 1)
    lines = [(tr("Optional row"), tr("Tokens"), tr("Uses in this home"), tr("Advice"), tr("Tools"))]
    for cost in remedy.rows:
        advice = tr("turn off") if remedy.turns_off(cost.row) else tr("keep")
        lines.append((cost.row, f"{cost.tokens:,}", f"{cost.uses:,}", advice, ", ".join(cost.tools)))
    for number, (*cells, tools) in enumerate(lines):
        for place, text in enumerate(cells):
            side = Qt.AlignmentFlag.AlignRight if place in (1, 2) else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(label(text, "" if number else "muted"), number, place, side)
        grid.addWidget(ElidedLabel(tools, "muted"), number, len(cells))
    return column(grid, margins=(0, 4))
