"""The slow half of the overview: what the prompts held, where to save, and what live mode did save."""

from collections.abc import Callable
from typing import NamedTuple

from dsh_engine.index.figures import KeptFigures
from dsh_engine.index.store import Index
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.usage.details import UsageDetails, read_details
from dsh_engine.usage.findings import MoneyFinding, money_findings
from dsh_engine.usage.folding import FoldTrier
from dsh_engine.usage.ledger import Ledger
from dsh_engine.usage.live_totals import LiveTotals, LiveTotalsReader


class Review(NamedTuple):
    """Until it `is_complete`, folding has not been tried."""

    details: UsageDetails
    findings: list[MoneyFinding]
    live: LiveTotals | None
    is_complete: bool


class Reviewer:
    """Any thread may call it. It remembers each session's figures. `check` may raise to stop the work."""

    def __init__(self, index: Index, replayer: Replayer) -> None:
        self._index = index
        self._details, self._live = KeptFigures(index, "usage", UsageDetails), LiveTotalsReader(index, replayer)
        self._folding = FoldTrier(index, replayer)

    def review(
        self,
        ledger: Ledger,
        settings: Settings,
        check: Callable[[], None] = lambda: None,
        on_draft: Callable[[Review], None] = lambda _: None,
    ) -> Review:
        """`settings` are those in use, to which folding would be added."""
        details, tool_use = read_details(self._index, ledger, self._details, check), self._index.tool_use()
        live = self._live.read(ledger, details.live_logs, check)
        on_draft(Review(details, money_findings(ledger, details, tool_use), live, is_complete=False))
        trial = None if settings.fold.enabled else self._folding.try_on(ledger, settings, check)
        return Review(details, money_findings(ledger, details, tool_use, trial), live, is_complete=True)
