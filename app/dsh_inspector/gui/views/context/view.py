"""The Context view: the versions and the chart above, pages of detail below."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QHideEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from dsh_engine.replay.sentences import HELD_FIXED
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import ElidedLabel, action, column, panel, row, splitter, tool_button
from dsh_inspector.gui.views.context.cache_page import CachePage
from dsh_inspector.gui.views.context.chart import RequestChart
from dsh_inspector.gui.views.context.counter_page import CounterPage
from dsh_inspector.gui.views.context.diagnosis_page import DiagnosisPage
from dsh_inspector.gui.views.context.legend import Legend
from dsh_inspector.gui.views.context.request_page import RequestPage
from dsh_inspector.gui.views.context.savings_page import SavingsPage
from dsh_inspector.gui.views.context.state import ContextState
from dsh_inspector.gui.views.context.version_cards import VersionCards
from dsh_inspector.gui.workspace import Workspace


class ContextView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.state = state = ContextState(workspace, self)
        self.versions = VersionCards(state)
        self.note = ElidedLabel(role="muted")
        self.chart = RequestChart(state)
        self.legend = Legend(state)
        self.diagnosis, self.request = DiagnosisPage(state), RequestPage(state)
        self.savings, self.counters = SavingsPage(state), CounterPage(state)
        self.cache = CachePage(state)
        self.pages = QStackedWidget()
        self._is_new_session = True
        self._to_diagnose = ""
        titles: dict[QWidget, str] = {
            self.diagnosis: tr("Diagnosis"),
            self.request: tr("Request"),
            self.savings: tr("Savings"),
            self.cache: tr("Cache misses"),
            self.counters: tr("Token counts"),
        }
        group = QActionGroup(self)
        self._tabs = {
            page: group.addAction(action(self, title, partial(self.show_page, page), checked=False))
            for page, title in titles.items()
        }
        self._lay_out()
        self.show_page(self.diagnosis)
        self.setFocusProxy(self.chart)
        self.chart.request_chosen.connect(self._show_request)
        state.request_revealed.connect(self._show_revealed)
        workspace.diagnosis_wanted.connect(self._show_diagnosis)
        state.curves_changed.connect(self._show_note)
        state.findings_changed.connect(self._follow_findings)
        self._show_note()

    def _lay_out(self) -> None:
        for page in self._tabs:
            self.pages.addWidget(page)
        versions = column(self.versions, row(self.note, margins=(3, 0)), margins=(8, 6), spacing=4)
        above = column(panel(versions, "bar"), (self.chart, 1), self.legend)
        tabs = (tool_button(tab, "segment", with_text=True) for tab in self._tabs.values())
        below = column(panel(row(*tabs, None, margins=(8, 3), spacing=2), "bar"), (self.pages, 1))
        self.setLayout(column(splitter("context", Qt.Orientation.Vertical, (panel(above), 1180), (panel(below), 820))))

    def show_page(self, page: QWidget) -> None:
        self._tabs[page].setChecked(True)
        self.pages.setCurrentWidget(page)

    def _show_request(self) -> None:
        if not (self.pages.currentWidget() is self.cache and self.state.request in self.state.misses):
            self.show_page(self.request)

    def _show_revealed(self, is_miss: bool) -> None:
        self._is_new_session = False
        self.show_page(self.cache if is_miss else self.request)

    def _show_diagnosis(self, key: str) -> None:
        self._to_diagnose = key
        self.show_page(self.diagnosis)

    def showEvent(self, event: QShowEvent) -> None:
        self.state.set_awake(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.set_awake(False)

    def _show_note(self) -> None:
        curves = self.state.curves
        if curves is None or curves.is_draft:
            self.note.show_text(tr("Replaying the session…"))
        elif self.state.replay is None:
            self.note.show_text(tr("This session has made no request yet."))
        else:
            self.note.show_text(translated(HELD_FIXED))

    def _follow_findings(self) -> None:
        """A session opens on its diagnosis if it has one, and else on what filled it."""
        findings = self.state.findings
        has_alarm = bool(findings and findings.diagnoses)
        sign = icon("warning", colours().warning) if has_alarm else icon("check") if findings else QIcon()
        self._tabs[self.diagnosis].setIcon(sign)
        if findings and self._is_new_session and self.pages.currentWidget() in (self.diagnosis, self.request):
            is_wanted = self.state.workspace.selected_key == self._to_diagnose
            self.show_page(self.diagnosis if has_alarm or is_wanted else self.request)
        self._is_new_session = findings is None
