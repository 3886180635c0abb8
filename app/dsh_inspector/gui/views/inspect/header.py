"""Above the list: what the session is and what it cost, beside the chart of its tokens."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QFrame

from dsh_engine.conversation.passages import Conversation
from dsh_engine.conversation.weights import WEIGHED_VERSIONS
from dsh_engine.usage.spend import Spend
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.widgets import (
    ElidedLabel,
    action,
    button,
    coloured,
    column,
    label,
    panel,
    row,
    short_count,
    tool_button,
    tooltip,
    version_name,
    window_name,
    with_role,
)
from dsh_inspector.gui.spending import spend_lines, spend_text
from dsh_inspector.gui.views.inspect.figures import UNKNOWN, PassageCounts
from dsh_inspector.gui.views.inspect.state import InspectState

if TYPE_CHECKING:
    from dsh_inspector.gui.views.inspect.chart import TokenChart

_LINE_SAMPLES = "━", "╍", "━"
_MINUTE_MS = 60_000


class SessionHeading(QFrame):
    def __init__(self, state: InspectState, figures: PassageCounts) -> None:
        super().__init__()
        self._state, self._workspace, self._figures = state, state.workspace, figures
        self.title, self.facts, self.cost = ElidedLabel(role="subtitle"), ElidedLabel(role="muted"), ElidedLabel()
        self.open_parent = action(self, tr("Open the parent session"), self._open_parent, icon_name="undo")
        self._parent_button = tool_button(self.open_parent)
        self.totals = [label(role="footnote") for _ in WEIGHED_VERSIONS]
        self.count_all = button(tr("Count all"), self._workspace.count_whole_session)
        self._lay_out()
        figures.changed.connect(self._show_totals)
        for changed in (state.conversation_changed, state.spends_changed, self._workspace.spends_changed):
            changed.connect(self._show_session)
        self._show_session()
        self._show_totals()

    @cached_property
    def chart(self) -> "TokenChart":
        """Built once the panes are on screen: importing pyqtgraph takes as long as the rest of the start."""
        from dsh_inspector.gui.views.inspect.chart import TokenChart

        chart = TokenChart(self._state, self._figures)
        self._chart_slot.addWidget(chart)
        return chart

    def _lay_out(self) -> None:
        for total, version in zip(self.totals, WEIGHED_VERSIONS, strict=True):
            coloured(total, colours().of(version))
        huge = tr("This session is huge, so only the rows on screen are counted. Counting it all can take minutes.")
        notice = row((label(huge, "muted", wrap=True), 1), self.count_all, margins=(10, 0), spacing=12)
        self._chart_slot = column()
        drawn = row((self._chart_slot, 1), column(None, *self.totals, None))
        self._huge_notice, self._drawn = panel(notice), panel(drawn)
        about = column(None, row(self._parent_button, self.title, spacing=2), self.facts, self.cost, None, spacing=1)
        whole = row((about, 5), (panel(column(self._huge_notice, self._drawn)), 4), margins=(10, 3), spacing=12)
        with_role(self, "sheet").setLayout(whole)

    def _parent_key(self) -> str:
        parent = self._workspace.session.summary.parent if self._workspace.session else ""
        entries = self._workspace.entries.values() if parent else ()
        return next((entry.key for entry in entries if entry.summary.id == parent), "")

    def _open_parent(self) -> None:
        self._workspace.select_session(self._parent_key())

    def _show_session(self) -> None:
        conversation, workspace = self._state.conversation, self._workspace
        self._parent_button.setVisible(bool(self._parent_key()))
        if conversation is None:
            return
        summary = conversation.session.summary
        self.title.show_text(summary.title or summary.id, f"{summary.title}\n{summary.id}\n{summary.cwd}".strip())
        self.facts.show_text(" · ".join(filter(None, _facts(conversation))))
        own = sum(self._state.spends, Spend())
        whole = workspace.spends.get(summary.id, own)
        parts = [
            spend_text(workspace.prices, own),
            tr("{cost} with subagents", cost=spend_text(workspace.prices, whole)) * self._state.has_subagents,
            tr("turns: {count:,}", count=len(conversation.turns)),
            tr("requests: {count:,}", count=summary.requests),
            tr("{share:.0%} from the cache", share=own.cached / own.prompt) if own.cached else "",
        ]
        self.cost.show_text(" · ".join(filter(None, parts)), spend_lines(workspace.prices, own))

    def _show_totals(self) -> None:
        counts, is_sparing = self._figures.sizes(), self._workspace.counts_sparingly
        self._huge_notice.setVisible(is_sparing)
        self._drawn.setVisible(not is_sparing)
        for place, (total, version) in enumerate(zip(self.totals, WEIGHED_VERSIONS, strict=True)):
            tokens = int(counts[:, place].clip(0).sum())
            size = "…" if (counts[:, place] == UNKNOWN).any() else short_count(tokens)
            total.setText(f"{_LINE_SAMPLES[place]} {version_name(version)} {size}")
            tip = tr("{count:,} tokens in the whole conversation, each counted once", count=tokens)
            total.setToolTip("" if size == "…" else tooltip(tip))


def _facts(conversation: Conversation) -> list[str]:
    summary, models = conversation.session.summary, conversation.models
    start = QDateTime.fromMSecsSinceEpoch(summary.created)
    window = tr("window {size}", size=window_name(summary.route.window)) if summary.route.window else ""
    began = QLocale().toString(start, tr("d MMM yyyy, HH:mm"))
    return [
        ", ".join(filter(None, models)) or summary.route.model,
        began,
        _duration(summary.updated - summary.created),
        window,
    ]


def _duration(milliseconds: int) -> str:
    hours, minutes = divmod(milliseconds // _MINUTE_MS, 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{minutes} min", minutes=minutes) if minutes else tr("{seconds} s", seconds=milliseconds // 1000)
