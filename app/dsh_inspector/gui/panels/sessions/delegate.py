"""How a session looks in the tree."""

from PySide6.QtCore import QDate, QDateTime, QLocale, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from dsh_engine.index.session import SessionEntry
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.theme import colours
from dsh_inspector.gui.kit.two_lines import TwoLineDelegate
from dsh_inspector.gui.kit.widgets import window_name
from dsh_inspector.gui.workspace import Workspace

KEY_ROLE = Qt.ItemDataRole.UserRole


def session_title(entry: SessionEntry) -> str:
    return entry.summary.title or entry.summary.id


def _when(milliseconds: int) -> str:
    moment = QDateTime.fromMSecsSinceEpoch(milliseconds)
    if moment.date() == QDate.currentDate():
        return moment.toString("HH:mm")
    is_this_year = moment.date().year() == QDate.currentDate().year()
    return QLocale().toString(moment, tr("d MMM") if is_this_year else "yyyy-MM-dd")


def _subtitle(entry: SessionEntry) -> str:
    summary = entry.summary
    relation = tr("subagent") if summary.is_subagent else tr("fork") if summary.parent else ""
    window = window_name(summary.route.window) if summary.route.window else ""
    items = tr("items: {count:,}", count=summary.items - summary.inherited_items)
    return " · ".join(filter(None, (relation or _when(summary.updated), window, items)))


def session_details(entry: SessionEntry, workspace: Workspace) -> str:
    summary = entry.summary
    facts = tr("{model} · format v{version}", model=summary.route.model, version=summary.version)
    alarms = [f"⚠ {translated(alarm)}" for alarm in workspace.alarms.get(entry.key, ())]
    return "\n".join(filter(None, (summary.title, summary.id, summary.cwd, facts, *alarms)))


class SessionDelegate(TwoLineDelegate):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self._workspace.entries.get(index.data(KEY_ROLE))
        if entry is None:
            self.paint_heading(painter, option, index.data() or "")
            return
        has_alarm = bool(self._workspace.alarms.get(entry.key))
        self.paint_lines(painter, option, session_title(entry), _subtitle(entry), reserved=20 * has_alarm)
        if has_alarm:
            place = QRect(option.rect.right() - 22, option.rect.center().y() - 7, 16, 16)
            icon("warning", colours().warning).paint(painter, place)
