"""The findings, each with its worth and a way to act, and what live mode saved."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from dsh_engine.usage.findings import MoneyFinding
from dsh_inspector.gui.kit.language import sentences, tr, translated
from dsh_inspector.gui.kit.note import Note
from dsh_inspector.gui.kit.widgets import button, column, label, panel, row
from dsh_inspector.gui.views.overview.look import TitledCard
from dsh_inspector.gui.views.overview.state import OverviewState

_MOST_SHOWN = 6


class FindingsCard(TitledCard):
    def __init__(self, state: OverviewState) -> None:
        super().__init__(tr("Where you could save"))
        self._state = state
        self._shown: object = None
        self._list = QWidget()
        self.buttons: dict[str, QPushButton] = {}
        self.status = Note("muted")
        self.status.setContentsMargins(6, 2, 6, 2)
        self.body.addWidget(self._list)
        self.body.addWidget(self.status)

    def refresh(self) -> None:
        review, sums = self._state.review, self._state.sums
        findings = review.findings[:_MOST_SHOWN] if review else []
        self.setVisible(bool(sums and sums.ledger.total.tokens))
        if review is None or not review.is_complete:
            self.status.show_text(tr("Trying folding on your sessions…") if review else tr("Reading your sessions…"))
        else:
            self.status.show_text("" if findings else tr("Nothing stands out."))
        if (shown := (findings, self._state.workspace.prices)) != self._shown:
            self._shown, self.buttons = shown, {}
            self._list.hide()
            self._list.deleteLater()
            self._list = panel(column(*map(self._line, findings)))
            self.body.insertWidget(0, self._list)

    def _line(self, finding: MoneyFinding) -> QFrame:
        prices = self._state.workspace.prices
        worth = label(finding.worth(prices), "subtitle")
        share = label(translated(finding.describe_share()), "footnote")
        offer = tr("Set it up…") if finding.values else tr("Show me")
        self.buttons[finding.kind] = act = button(offer, partial(self._act, finding))
        act.setAccessibleDescription(translated(finding.title))
        for part in (worth, share):
            part.setAlignment(Qt.AlignmentFlag.AlignRight)
        title, words = Note("heading"), Note("muted")
        figures = column(column(worth, share), act, None, spacing=4)
        frame = panel(row((column(title, words, None, spacing=2), 1), figures, margins=(6, 8), spacing=12), "foot")
        title.show_text(translated(finding.title))
        words.show_text(sentences([finding.evidence, finding.advice]))
        return frame

    def _act(self, finding: MoneyFinding) -> None:
        workspace = self._state.workspace
        if finding.values:
            workspace.set_settings(finding.applied_to(workspace.settings))
            workspace.export_requested.emit("live" if workspace.settings.is_live else "")
        else:
            self._state.open_example(finding.example)


class LiveCard(TitledCard):
    """Hidden unless a session ran in live mode."""

    def __init__(self, state: OverviewState) -> None:
        super().__init__(tr("What live mode saved"), tr("from the logs"))
        self._state = state
        self.verdict, self.basis = Note("heading"), Note("muted")
        self.open = button(tr("Show me"), self._open)
        words = column(self.verdict, self.basis, spacing=2)
        self.body.addLayout(row((words, 1), column(self.open, None), margins=(6, 0), spacing=12))
        self.hide()

    def refresh(self) -> None:
        live = self._state.review and self._state.review.live
        self.setVisible(bool(live))
        if live:
            self.verdict.show_text(translated(live.verdict(self._state.workspace.prices)))
            self.basis.show_text(sentences(live.basis()))

    def _open(self) -> None:
        if self._state.review and self._state.review.live:
            self._state.workspace.reveal_request(self._state.review.live.best_key)
