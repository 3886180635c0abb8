"""Keeping the session tree's badges up to date."""

import time
from contextlib import suppress

from PySide6.QtCore import QObject

from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.index.store import Index, StaleSessionError
from dsh_engine.messages import Message
from dsh_inspector.gui.work.background import Lane, Ticket
from dsh_inspector.gui.workspace import Workspace

_BATCH_SECONDS = 0.1

Alarms = list[tuple[SessionEntry, list[Message]]]


class AlarmScout(QObject):
    """Diagnoses the sessions that changed, the newest first. It waits while the index is being filled."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._waiting = set(workspace.entries)
        self._lane = Lane(self)
        workspace.sessions_changed.connect(self._waiting.update)
        workspace.index_state_changed.connect(self._go_on)

    def _go_on(self) -> None:
        workspace = self._workspace
        if self._lane.is_busy or workspace.progress:
            return
        self._waiting.intersection_update(workspace.entries)
        if entries := [workspace.entries[key] for key in self._waiting]:
            index, shown = workspace.index, workspace.session
            self._lane.submit(lambda ticket: _diagnose_some(index, entries, shown, ticket), self._take)

    def _take(self, alarms: Alarms) -> None:
        current = self._workspace.entries
        self._waiting.difference_update(entry.key for entry, _ in alarms if current.get(entry.key) is entry)
        self._workspace.set_alarms({entry.key: messages for entry, messages in alarms})
        self._go_on()


def _diagnose_some(index: Index, entries: list[SessionEntry], shown: Session | None, ticket: Ticket) -> Alarms:
    from dsh_engine.diagnosis.causes import session_causes

    alarms: Alarms = []
    stop_at = time.monotonic() + _BATCH_SECONDS
    for entry in sorted(entries, key=lambda entry: -entry.summary.updated):
        ticket.check()
        messages: list[Message] = []
        alarms.append((entry, messages))
        # The watcher will report a rewritten log again.
        with suppress(StaleSessionError):
            messages += (finding.headline for finding in session_causes(index.load(entry, shown)))
        if time.monotonic() > stop_at:
            break
    return alarms
