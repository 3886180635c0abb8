"""The shown session's tokens and cost over all its requests, for the status bar."""

from dsh_engine.replay.cost import MoneySaved
from dsh_engine.replay.sentences import COST_BASIS
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.widgets import ElidedLabel, change, short_count
from dsh_inspector.gui.work.background import Lane, Ticket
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
        workspace.prices_changed.connect(self._count)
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
        prices = self._workspace.prices

        def count(ticket: Ticket) -> tuple[int, int, MoneySaved | None]:
            original, both = (
                replayer.replay(session, version, settings, ticket.check)
                for version in (Version.ORIGINAL, Version.BOTH)
            )
            return original.resent, both.resent, replayer.tariff(original.baseline, prices).saved(original, both)

        self._lane.submit(count, lambda totals: self._show(*totals))

    def _show(self, before: int, after: int, bills: MoneySaved | None) -> None:
        text = tr(
            "This session, simulated: {before} → {after} tokens sent {change}",
            before=short_count(before),
            after=short_count(after),
            change=change(before, after),
        )
        tip = tr("All of the session's prompts added up: as original, and with all savings.")
        if bills:
            money = self._workspace.prices.money
            text = f"{text.rstrip()} · {money(bills.before)} → {money(bills.after)} {change(*bills)}"
            tip += "\n" + translated(COST_BASIS)
        if change(before, after) in ("", "≈0%"):
            text = tr("This session, simulated: {count} tokens sent, next to none saved", count=short_count(after))
        self.show_text(text if before else "", tip)
