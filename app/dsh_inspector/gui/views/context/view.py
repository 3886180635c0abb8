"""The Context view: the versions and the chart above, pages of detail below."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon
from PySide6.QtWidgets import QStackedWidget, QWidget

from dsh_engine.replay.sentences import verdict
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import ElidedLabel, W, action, column, panel, row, splitter, tool_button
from dsh_inspector.gui.views.context.cache_page import CachePage
from dsh_inspector.gui.views.context.chart import RequestChart
from dsh_inspector.gui.views.context.counter_page import CounterPage
from dsh_inspector.gui.views.context.diagnosis_page import DiagnosisPage
from dsh_inspector.gui.views.context.legend import Legend
from dsh_inspector.gui.views.context.look import card_name
from dsh_inspector.gui.views.context.readout import session_heading
from dsh_inspector.gui.views.context.request_page import RequestPage
from dsh_inspector.gui.views.context.savings_page import SavingsPage
from dsh_inspector.gui.views.context.state import ContextState
from dsh_inspector.gui.views.context.version_cards import VersionCards
from dsh_inspector.gui.workspace import Workspace


class ContextView(QWidget):
    """Puts the cards, the chart and the pages together, and chooses the page to show."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.state = ContextState(workspace, self)
        self._is_new_session = True
        self._to_diagnose = ""
        self._tabs: dict[QWidget, QAction] = {}
        self._tab_group, self._tab_row = QActionGroup(self), row(spacing=2)
        self.pages = QStackedWidget()
        workspace.context_wanted.connect(self._show_wanted)
        self._show_wanted()

    def build(self) -> Iterator[None]:
        state = self.state
        self.title, self.answer = ElidedLabel(role="subtitle"), ElidedLabel()
        self.versions, self.legend = VersionCards(state), Legend(state)
        versions = column(column(self.title, self.answer, margins=(3, 0)), self.versions, margins=(8, 6), spacing=5)
        above = column(panel(versions, "bar"), self.legend)
        below = column(panel(row(self._tab_row, None, margins=(8, 3)), "bar"), (self.pages, 1))
        self.setLayout(column(splitter("context", Qt.Orientation.Vertical, (panel(above), 1270), (panel(below), 730))))
        yield
        self.chart = RequestChart(state)
        above.insertWidget(1, self.chart, 1)
        yield
        self.diagnosis = self._add_page(DiagnosisPage(state), tr("Diagnosis"))
        self.request = self._add_page(RequestPage(state), tr("Request"))
        yield
        self.savings = self._add_page(SavingsPage(state), tr("Savings"))
        self.cache = self._add_page(CachePage(state), tr("Cache misses"))
        self.counters = self._add_page(CounterPage(state), tr("Token counts"))
        self.show_page(self.diagnosis)
        self.setFocusProxy(self.chart)
        self.chart.request_chosen.connect(self._show_request)
        state.request_revealed.connect(self._show_revealed)
        state.curves_changed.connect(self._show_answer)
        state.version_changed.connect(self._show_answer)
        state.workspace.session_changed.connect(self._show_answer)
        state.findings_changed.connect(self._follow_findings)
        self._show_answer()

    def _add_page(self, page: W, title: str) -> W:
        self.pages.addWidget(page)
        tab = self._tabs[page] = action(self, title, partial(self.show_page, page), checked=False)
        self._tab_row.addWidget(tool_button(self._tab_group.addAction(tab), "segment", with_text=True))
        return page

    def show_page(self, page: QWidget) -> None:
        self._tabs[page].setChecked(True)
        self.pages.setCurrentWidget(page)

    def _show_request(self) -> None:
        if not (self.pages.currentWidget() is self.cache and self.state.request in self.state.misses):
            self.show_page(self.request)

    def _show_revealed(self, is_miss: bool) -> None:
        self._is_new_session = False
        self.show_page(self.cache if is_miss else self.request)

    def _show_wanted(self) -> None:
        workspace = self.state.workspace
        wanted, workspace.wanted_in_context = workspace.wanted_in_context, None
        if wanted is None:
            return
        self.state.reveal(wanted.key, wanted.request, wanted.is_miss)
        if wanted.is_diagnosis:
            self._to_diagnose = wanted.key
            if self._tabs:
                self.show_page(self.diagnosis)

    def _show_answer(self) -> None:
        state, session = self.state, self.state.workspace.session
        self.title.show_text((session.summary.title or session.summary.id) if session else "")
        if state.curves and not len(state.curves.baseline.prompt):
            answer = tr("This session has made no request yet.")
        elif state.curves is None or state.replay is None:
            answer = tr("Replaying the session…")
        else:
            answer = session_heading(state.replay)
            if state.replay.first_failure is not None:
                answer = f"{translated(verdict(state.replay))} · {answer}"
            if state.version is not Version.RECORDED:
                name = card_name(state.version, ran_live=state.curves.ran_live)
                answer = tr("{version}, simulated", version=name) + f" · {answer}"
        self.answer.show_text(answer)

    def _follow_findings(self) -> None:
        """A session opens on its diagnosis if it has one, and else on what filled it."""
        findings = self.state.findings
        has_alarm = bool(findings and findings.diagnoses)
        if has_alarm:
            sign = icon("warning", colours().warning)
        elif findings:
            sign = icon("check")
        else:
            sign = QIcon()
        self._tabs[self.diagnosis].setIcon(sign)
        if findings and self._is_new_session and self.pages.currentWidget() in (self.diagnosis, self.request):
            is_wanted = self.state.workspace.selected_key == self._to_diagnose
            self.show_page(self.diagnosis if has_alarm or is_wanted else self.request)
        self._is_new_session = findings is None
