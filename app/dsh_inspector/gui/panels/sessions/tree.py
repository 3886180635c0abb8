"""Sessions by project, subagents under their parents. Updates touch only the rows concerned."""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QTreeWidget, QTreeWidgetItem

from dsh_engine.index.session import SessionEntry
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.widgets import tooltip
from dsh_inspector.gui.panels.sessions.delegate import KEY_ROLE, SessionDelegate, session_details, session_title
from dsh_inspector.gui.workspace import Workspace

_AGE_ROLE = Qt.ItemDataRole.UserRole + 1
_SECONDS_PER_SLICE = 0.015


class SessionTree(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._projects: dict[str, QTreeWidgetItem] = {}
        self._key_by_id: dict[str, str] = {}
        self._children_by_id: dict[str, set[str]] = {}
        self._shown_id: str | None = None
        self._queue: deque[str] = deque()
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work_off_queue)
        self.setAccessibleName(tr("Sessions"))
        self.setHeaderHidden(True)
        self.setIndentation(12)
        # Otherwise Qt asks Python for the height of every row.
        self.setUniformRowHeights(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setItemDelegate(SessionDelegate(workspace, self))
        self.currentItemChanged.connect(self._pick)
        workspace.sessions_changed.connect(self._enqueue)
        workspace.session_changed.connect(self._show_selection)
        workspace.alarms_changed.connect(self._repaint)

    def row_of(self, key: str) -> QTreeWidgetItem | None:
        return self._rows.get(key)

    def _repaint(self) -> None:
        self.viewport().update()

    def _pick(self, row: QTreeWidgetItem | None) -> None:
        if row and (key := row.data(0, KEY_ROLE)):
            self._workspace.select_session(key)

    def _show_selection(self) -> None:
        """Scrolls only when the session is another one: a newer generation of the same is a new row too."""
        workspace, current = self._workspace, self.currentItem()
        if (row := self._rows.get(workspace.selected_key)) is None:
            return
        session_id = (
            workspace.entries[workspace.selected_key].summary.id
            if workspace.selected_key in workspace.entries
            else None
        )
        is_another, self._shown_id = session_id != self._shown_id, session_id
        is_on_project = current is not None and not current.data(0, KEY_ROLE)
        if row is not current and (is_another or not is_on_project):
            self.setAutoScroll(is_another)
            with QSignalBlocker(self):
                self.setCurrentItem(row)
            self.setAutoScroll(True)

    def _enqueue(self, keys: set[str]) -> None:
        entries = self._workspace.entries
        self._queue.extend(
            sorted(sorted(keys), key=lambda key: -entries[key].summary.created if key in entries else -(2**63))
        )
        self._work_off_queue()

    def _work_off_queue(self) -> None:
        """In slices, so that a home of ten thousand sessions does not stall the window."""
        deadline = time.monotonic() + _SECONDS_PER_SLICE
        with self._keeping_place():
            while self._queue and time.monotonic() < deadline:
                key = self._queue.popleft()
                if (entry := self._workspace.entries.get(key)) is None:
                    self._remove(key)
                else:
                    (self._rows.get(key) or self._add(entry)).setText(0, session_title(entry))
        self._repaint()
        if self._queue:
            self._timer.start()

    @contextmanager
    def _keeping_place(self) -> Iterator[None]:
        top = self.itemAt(0, 0) if self.verticalScrollBar().value() else None
        top_key, top_project = (top.data(0, KEY_ROLE), top.data(0, Qt.ItemDataRole.WhatsThisRole)) if top else ("", "")
        self.setAutoScroll(False)
        with QSignalBlocker(self):
            yield
        self.setAutoScroll(True)
        if top and (same := self._rows.get(top_key) or self._projects.get(top_project)):
            self.scrollToItem(same, QAbstractItemView.ScrollHint.PositionAtTop)
        self._show_selection()

    def _add(self, entry: SessionEntry) -> QTreeWidgetItem:
        summary = entry.summary
        self._rows[entry.key] = row = QTreeWidgetItem()
        row.setData(0, KEY_ROLE, entry.key)
        row.setData(0, _AGE_ROLE, -float(summary.created))
        self._key_by_id[summary.id] = entry.key
        self._children_by_id.setdefault(summary.parent, set()).add(entry.key)
        self._attach(entry.key)
        for child in self._children_by_id.get(summary.id, ()):
            if child != entry.key and child in self._rows and child in self._workspace.entries:
                self._detach(self._rows[child])
                self._attach(child)
        return row

    def _attach(self, key: str) -> None:
        entry, row = self._workspace.entries[key], self._rows[key]
        parent = self._rows.get(self._key_by_id.get(entry.summary.parent, ""))
        if parent is None or _lies_within(parent, row):
            parent = self._project_row(entry)
        is_first = not parent.childCount()
        _insert_by_age(parent, row)
        if row.childCount():
            row.setExpanded(True)
        if is_first:
            parent.setExpanded(True)

    def _project_row(self, entry: SessionEntry) -> QTreeWidgetItem:
        cwd = entry.summary.cwd
        if cwd not in self._projects:
            self._projects[cwd] = row = QTreeWidgetItem([entry.project or tr("No folder")])
            row.setData(0, Qt.ItemDataRole.WhatsThisRole, cwd)
            row.setData(0, _AGE_ROLE, -float(entry.summary.created))
            row.setFlags(Qt.ItemFlag.ItemIsEnabled)
            _insert_by_age(self.invisibleRootItem(), row)
        return self._projects[cwd]

    def _detach(self, row: QTreeWidgetItem) -> None:
        if (parent := row.parent()) is not None:
            parent.removeChild(row)
            if not parent.childCount() and not parent.data(0, KEY_ROLE):
                del self._projects[parent.data(0, Qt.ItemDataRole.WhatsThisRole)]
                self.invisibleRootItem().removeChild(parent)

    def _remove(self, key: str) -> None:
        if (row := self._rows.pop(key, None)) is None:
            return
        for child in row.takeChildren():
            if (child_key := child.data(0, KEY_ROLE)) in self._workspace.entries:
                self._attach(child_key)
        self._detach(row)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.itemAt(event.pos())):
            entry = self._workspace.entries.get(row.data(0, KEY_ROLE))
            text = (
                session_details(entry, self._workspace) if entry else row.data(0, Qt.ItemDataRole.WhatsThisRole) or ""
            )
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)


def _insert_by_age(parent: QTreeWidgetItem, row: QTreeWidgetItem) -> None:
    """The newest first, by creation: rows then never jump about while dsh writes."""

    def age(place: int) -> float:
        return float(child.data(0, _AGE_ROLE)) if (child := parent.child(place)) else 0

    count, wanted = parent.childCount(), row.data(0, _AGE_ROLE)
    parent.insertChild(
        count if not count or age(count - 1) <= wanted else bisect_left(range(count), wanted, key=age), row
    )


def _lies_within(row: QTreeWidgetItem | None, ancestor: QTreeWidgetItem) -> bool:
    while row is not None and row is not ancestor:
        row = row.parent()
    return row is not None
