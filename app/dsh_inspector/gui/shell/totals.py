"""The shown session's tokens over all its requests, for the status bar."""

from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.widgets import ElidedLabel, change, short_count
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Workspace


class ResentTotals(ElidedLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._lane = Lane(self)
        self._log: int | None = None
        self._is_due = False
        workspace.session_changed.connect(self._count)
        workspace.settings_changed.connect(self._count)
        workspace.index_state_changed.connect(self._count_if_due)

    def _count_if_due(self) -> None:
        if self._is_due:
            self._count()

    def _count(self) -> None:
        session, settings, replayer = self._workspace.session, self._workspace.settings, self._workspace.replayer
        log, self._log = self._log, session.entry.log if session else None
        if log != self._log or self._workspace.counts_sparingly:
            self.show_text("")
        # A long log comes in parts while it is indexed, and totals of a part would be wrong.
        self._is_due = self._workspace.progress is not None
        if session is None or self._is_due or self._workspace.counts_sparingly:
            self._lane.cancel()
            return
        versions = Version.ORIGINAL, Version.BOTH
        self._lane.submit(
            lambda ticket: [replayer.replay(session, one, settings, ticket.check).resent for one in versions],
            self._show,
        )

    def _show(self, totals: list[int]) -> None:
        before, after = totals
        text = tr(
            "This session, simulated: {before} → {after} tokens sent {change}",
            before=short_count(before),
            after=short_count(after),
            change=change(before, after),
        )
        tip = tr("All of the session's prompts added up: as original, and with all savings.")
        self.show_text(text if before else "", tip)
