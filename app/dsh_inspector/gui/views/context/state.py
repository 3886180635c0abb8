"""What the parts of the Context view share, and the background work that fills it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from dsh_engine.diagnosis.remedies import Diagnosis, diagnose
from dsh_engine.history.happenings import Mark, find_marks, fold_marks
from dsh_engine.index.session import Session
from dsh_engine.messages import Message
from dsh_engine.prices.prices import Prices
from dsh_engine.replay import savings
from dsh_engine.replay.account import Account
from dsh_engine.replay.replay import Baseline, Replay
from dsh_engine.replay.replayer import SIMULATED, Replayer
from dsh_engine.replay.sentences import describe_gap
from dsh_engine.replay.totals import SessionTotals, alike_versions
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.usage.live_savings import Savings, live_savings
from dsh_engine.usage.misses import CacheMiss, find_misses
from dsh_inspector.gui.work.background import Ticket
from dsh_inspector.gui.work.computed import Computed, Job
from dsh_inspector.gui.workspace import Workspace

VERSIONS = (Version.RECORDED, *SIMULATED)


class Curves(NamedTuple):
    """The replays that the chart draws, with their accounts and totals.

    The recorded version comes alone at first, without an account: compressing and loading prices take a while.
    `groups` has the versions that get a card and a line, each with those that come to the same. `ran_live` is set
    while a session that ran in live mode is shown as it ran, with no preview beside it.
    """

    settings: Settings
    replays: dict[Version, Replay]
    groups: dict[Version, list[Version]]
    marks: list[Mark]
    accounts: dict[Version, Account]
    totals: dict[Version, SessionTotals]
    ran_live: bool

    @property
    def is_partial(self) -> bool:
        return not self.accounts

    def card_of(self, version: Version) -> Version:
        """The version whose card stands for this one."""
        return next((first for first, group in self.groups.items() if version in group), Version.RECORDED)

    def marks_of(self, version: Version) -> list[Mark]:
        """The session's marks with that version's own folds: the real ones for the recorded version."""
        return self.marks + fold_marks(self.replays[version].folds)

    @property
    def baseline(self) -> Baseline:
        return self.replays[Version.RECORDED].baseline


class ContextFindings(NamedTuple):
    """What the pages below the chart show.

    `gaps` says for each model how far its counter is off. `replies` is from `savings.output_split`.
    """

    baseline: Baseline
    settings: Settings
    diagnoses: list[Diagnosis]
    resending: dict[Version, savings.Resending]
    replies: list[tuple[int, int]]
    audit: savings.Audit
    gaps: dict[str, Message]


class ContextState(QObject):
    """Replays the selected session, and holds the results and the selection.

    `version` is the one that is stacked and listed; `request` is the selected one, counted from 0.
    `misses` are the recorded cache misses, by request.
    """

    curves_changed = Signal()
    findings_changed = Signal()
    request_changed = Signal()
    version_changed = Signal()
    misses_changed = Signal()
    request_revealed = Signal(bool)  # another view has asked for the selected request; whether as a cache miss

    def __init__(self, workspace: Workspace, view: QWidget) -> None:
        super().__init__(view)
        self.workspace = workspace
        self.curves: Curves | None = None
        self.findings: ContextFindings | None = None
        self.version = Version.RECORDED
        self.request = 0
        self.misses: dict[int, CacheMiss] = {}
        self._wanted: tuple[str, int, bool] | None = None
        workspace.session_changed.connect(self._forget_other_session)
        self._misses = Computed(self, self._find_misses, self._take_misses, after=[workspace.prices_changed])
        changes = (
            workspace.session_changed,
            workspace.settings_changed,
            workspace.prices_changed,
            workspace.profile_read,
        )
        Computed(self, self._replay, self._take_findings, after=changes, shown_in=view, on_progress=self._take_curves)

    @property
    def replay(self) -> Replay | None:
        """The chosen version, once there is a request to show."""
        replay = self.curves and self.curves.replays.get(self.version)
        return replay if replay and len(replay.prompt) else None

    @property
    def shown_misses(self) -> dict[int, CacheMiss]:
        """The cache misses to draw. They are what happened, so a simulated version has none."""
        return self.misses if self.curves and self.curves.card_of(self.version) is Version.RECORDED else {}

    def select(self, request: int) -> None:
        if self.replay and (request := min(max(request, 0), len(self.replay.prompt) - 1)) != self.request:
            self.request = request
            self.request_changed.emit()

    def show_version(self, version: Version) -> None:
        if version is not self.version:
            self.version = version
            self.version_changed.emit()

    def _forget_other_session(self) -> None:
        session = self.workspace.session
        if self.curves and (session is None or session.entry.log != self.curves.baseline.history.session.entry.log):
            self.curves = self.findings = None
            self._misses.cancel()
            self._take_misses([])
            self.curves_changed.emit()
            self.findings_changed.emit()

    def _replay(self) -> Job[ContextFindings] | None:
        workspace, session = self.workspace, self.workspace.session
        if session is None:
            return None
        profile, log_format = workspace.profile_reading, workspace.log_format
        advise = partial(diagnose, tool_use=workspace.index.tool_use, profile=profile, log_format=log_format)
        job = _Job(
            workspace.replayer,
            session,
            workspace.settings,
            bool(workspace.changes),
            self.curves,
            self.findings,
            advise,
            workspace.prices,
            self.version,
        )
        return job.run

    def _take_curves(self, curves: Curves) -> None:
        earlier, self.curves = self.curves, curves
        recorded = curves.replays[Version.RECORDED]
        if curves.ran_live:
            self.version = curves.card_of(self.version)
        if not len(recorded.prompt):
            self.request = 0
        elif self.workspace.preferences.follow and (earlier is None or earlier.baseline is not curves.baseline):
            self.request = len(recorded.prompt) - 1
        elif earlier is None:
            # A session opens at its first failure, or else at its largest prompt.
            self.request = int(np.argmax(recorded.failure > 0 if recorded.failure.any() else recorded.prompt))
        self.curves_changed.emit()
        if earlier is None or earlier.baseline is not curves.baseline:
            self._misses.refresh()
        self._select_wanted()

    def reveal(self, key: str, request: int | None, is_miss: bool) -> None:
        """Show the recorded version, and select a request as soon as its session's curves are there."""
        self._wanted = None if request is None else (key, request, is_miss)
        self.show_version(Version.RECORDED)
        self._select_wanted()

    def _select_wanted(self) -> None:
        if self._wanted and self.curves and self.curves.baseline.history.session.entry.key == self._wanted[0]:
            (_, request, is_miss), self._wanted = self._wanted, None
            self.select(request)
            self.request_revealed.emit(is_miss)

    def _find_misses(self) -> Job[list[CacheMiss]] | None:
        curves, prices = self.curves, self.workspace.prices
        if curves is None:
            return None
        account = partial(self.workspace.replayer.account, curves.replays[Version.RECORDED], prices)
        return lambda _: find_misses(account())

    def _take_misses(self, misses: list[CacheMiss]) -> None:
        self.misses = {miss.request: miss for miss in misses}
        self.misses_changed.emit()

    def _take_findings(self, findings: ContextFindings) -> None:
        self.findings = findings
        self.findings_changed.emit()


class _Job(NamedTuple):
    """One run of the background work. `curves` and `findings` are the last run's, to be used again."""

    replayer: Replayer
    session: Session
    settings: Settings
    is_previewing: bool
    curves: Curves | None
    findings: ContextFindings | None
    diagnose: Callable[..., list[Diagnosis]]
    prices: Prices
    shown_version: Version

    def run(self, ticket: Ticket) -> ContextFindings:
        baseline = self.replayer.baseline(self.session, ticket.check)
        marks = self.curves.marks if self.curves and self.curves.baseline is baseline else find_marks(baseline.history)
        live = None if self.is_previewing else live_savings(self.replayer, self.session, ticket.check, self.prices)
        as_curves = partial(self._curves, marks, live)
        replay = partial(self.replayer.replay, self.session, settings=self.settings, check=ticket.check)
        account = partial(self.replayer.account, prices=self.prices)
        if self.curves is None:
            ticket.report(as_curves({Version.RECORDED: replay(Version.RECORDED)}, {}))
        replays: dict[Version, Replay] = {one: replay(one) for one in VERSIONS if one is not Version.BOTH}
        accounts = {version: account(one) for version, one in replays.items()}
        last = self.curves.accounts.get(Version.BOTH) if self.curves and self.curves.baseline is baseline else None
        if last and self.settings.fold.enabled:
            # Folding a long session takes a few tenths of a second, so the other lines move first.
            ticket.report(as_curves(replays | {Version.BOTH: last.replay}, accounts | {Version.BOTH: last}))
        replays[Version.BOTH] = replay(Version.BOTH)
        accounts[Version.BOTH] = account(replays[Version.BOTH])
        ticket.report(as_curves(replays, accounts))
        previewer, earlier = self.replayer.previewer, self.findings
        is_known = earlier is not None and earlier.baseline is baseline
        return ContextFindings(
            baseline,
            self.settings,
            self.diagnose(self.replayer, self.session, self.settings, check=ticket.check),
            {version: savings.resending_saved(accounts[Version.ORIGINAL], accounts[version]) for version in VERSIONS},
            earlier.replies if earlier and is_known else list(savings.output_split(previewer, self.session)),
            earlier.audit if earlier and is_known else savings.audit(self.session),
            {
                gap.model: describe_gap(gap, previewer.counters.for_model(gap.model))
                for gap in savings.counter_gaps(baseline)
            },
        )

    def _curves(
        self, marks: list[Mark], live: Savings | None, replays: dict[Version, Replay], accounts: dict[Version, Account]
    ) -> Curves:
        if shown := replays.get(self.shown_version):
            # It is cached now, since it would hold up the GUI thread in a huge session.
            _ = shown.by_source
        totals = {
            version: SessionTotals.of(accounts[version]) if accounts else SessionTotals(replay.resent)
            for version, replay in replays.items()
        }
        if live is None:
            return Curves(self.settings, replays, alike_versions(replays), marks, accounts, totals, ran_live=False)
        groups = {Version.RECORDED: [Version.RECORDED]}
        if Version.ORIGINAL in replays:
            groups[Version.ORIGINAL] = [Version.ORIGINAL]
            totals[Version.ORIGINAL] = live.totals_without(totals[Version.ORIGINAL])
        return Curves(self.settings, replays, groups, marks, accounts, totals, ran_live=True)
