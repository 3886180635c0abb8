"""The losses of each version of an item."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dsh_engine.cache import SharedCache
from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR
from dsh_engine.losses.folded import FoldAudit, Reliance, find_reliances
from dsh_engine.losses.minority import outcome_needs
from dsh_engine.losses.model import Fact, Loss, Need
from dsh_engine.losses.pins import Pins, pin_needs
from dsh_engine.losses.refetch import refetches
from dsh_engine.losses.scan import Scan
from dsh_engine.losses.used import used_later
from dsh_engine.losses.visibility import Visibility
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Check, Plan, Version, never_stop
from dsh_engine.shorten.preview import Previewer

AUDITED = (Version.BUDGETED, Version.COMPRESSED, Version.BOTH, Version.RECORDED)
_ANY_SETTINGS = Settings()
_LONGEST_QUOTE = 1000
_CACHED_SESSIONS = 64
_CACHED_FOLDED_SESSIONS = 4
_CACHED_ITEMS = 50_000
# Each takes about 200 bytes, and one long result can have thousands.
_CACHED_APPEARANCES = 150_000


def _needs_weight(needs: list[Need]) -> int:
    return 2 + sum(2 + len(fact.appearances) for need in needs for fact in need.facts)


class _PlanAudit(NamedTuple):
    plan: Plan
    visible: Visibility
    original: Visibility
    fold_losses: dict[int, list[Loss]]


class Auditor:
    """Finds what each version of a session loses.

    It keeps the needs of recent sessions, so a new setting only tests spans. Any thread may call it.
    """

    def __init__(self, previewer: Previewer) -> None:
        self.previewer = previewer
        self._used = SharedCache[dict[int, list[Need]]](_CACHED_SESSIONS)
        self._reliances = SharedCache[list[Reliance]](_CACHED_FOLDED_SESSIONS)
        self._own_needs = SharedCache[list[Need]](_CACHED_APPEARANCES, _needs_weight)
        self._refetched = SharedCache[list[Loss]](_CACHED_ITEMS)

    def needs(self, session: Session, item: Item, pins: Pins, check: Check = never_stop) -> list[Need]:
        """The needs that are reported in this item. The first call traces the whole session; `check` may stop it."""

        def used_by_item() -> dict[int, list[Need]]:
            by_item = defaultdict(list)
            for need in used_later(Scan(session, check), check):
                by_item[need.number].append(need)
            return by_item

        def text() -> str:
            return self.previewer.rewrite(session, item, Version.ORIGINAL, _ANY_SETTINGS).original

        key = (session.entry.log, item.event.position)
        used = self._used.get((session.entry.log, len(session.events)), used_by_item)
        errors = self._own_needs.get_once(key, lambda: outcome_needs(item, text())) if item.is_result else []
        return [*used.get(item.number, ()), *errors, *self._pinned(session, item, pins)]

    def _pinned(self, session: Session, item: Item, pins: Pins) -> list[Need]:
        def find() -> list[Need]:
            return pin_needs(item.number, BLOCK_SEPARATOR.join(session.texts(item.event)), pins)

        return self._own_needs.get((session.entry.log, item.event.position, pins), find) if pins else []

    def losses(
        self, session: Session, settings: Settings, pins: Pins = (), versions: Sequence[Version] = AUDITED
    ) -> list[Loss]:
        """The losses of a session, by item, then by version, then in the order of the text."""
        return self.losses_in([self.previewer.planner.plan(session, version, settings) for version in versions], pins)

    def losses_in(self, plans: Sequence[Plan], pins: Pins = (), check: Check = never_stop) -> list[Loss]:
        items = plans[0].history.session.items
        return [loss for *_, losses in self.item_by_item(plans, items, pins, check) for loss in losses]

    def item_by_item(
        self, plans: Sequence[Plan], items: Iterable[Item], pins: Pins, check: Check
    ) -> Iterator[tuple[Item, list[Need], list[Loss]]]:
        """Each item with its needs, and its losses in all of `plans`, which are versions of one session."""
        session, audit = plans[0].history.session, [self._audit_of(plan, pins, check) for plan in plans]
        for item in items:
            check()
            needs = self.needs(session, item, pins, check)
            yield item, needs, [loss for one in audit for loss in self._losses(one, item, needs)]

    def all_losses(self, plan: Plan, cut_items: Iterable[Item], pins: Pins, check: Check) -> list[Loss]:
        """Find the losses of one plan, given the items that it cuts. The others can lose only by folding."""
        session, audit = plan.history.session, self._audit_of(plan, pins, check)
        by_item = {item.number: self._losses(audit, item, self.needs(session, item, pins, check)) for item in cut_items}
        return [loss for some in (audit.fold_losses | by_item).values() for loss in some]

    def count_starved(self, plan: Plan, check: Check) -> int:
        """Count the edits and answers that lack much of what was read for them.

        With folding they are among the losses. Under cuts alone they are not, since an item's panes show its cut.
        """
        session = plan.history.session
        audit = FoldAudit(plan, self._original(session, check))
        return sum(1 for reliance in self.reliances(session, check) if audit.lacking_lines(reliance))

    def reliances(self, session: Session, check: Check = never_stop) -> list[Reliance]:
        key = session.entry.log, len(session.events)
        return self._reliances.get_once(key, lambda: find_reliances(session, check))

    def _original(self, session: Session, check: Check) -> Plan:
        return self.previewer.planner.plan(session, Version.ORIGINAL, _ANY_SETTINGS, check)

    def _audit_of(self, plan: Plan, pins: Pins, check: Check) -> _PlanAudit:
        session = plan.history.session
        original = self._original(session, check)
        by_item: dict[int, list[Loss]] = {}
        if plan.records:
            missed = FoldAudit(plan, original).losses(self.reliances(session, check), check)
            for loss in (*missed, *self._folded_pins(plan, pins)):
                by_item.setdefault(loss.number, []).append(loss)
        return _PlanAudit(plan, Visibility(plan), Visibility(original), by_item)

    def _losses(self, audit: _PlanAudit, item: Item, needs: list[Need]) -> list[Loss]:
        plan, session, losses = audit.plan, audit.plan.history.session, []
        if plan.version is Version.RECORDED and item.is_result:
            key = (session.entry.log, item.event.position, len(session.events))
            losses += self._refetched.get(key, lambda: self._refetches(session, item))
        losses += self._cut_losses(audit, item, needs)
        # Both audits can find that a cut hid something from the same reply.
        known = {(loss.reason, loss.use and loss.use.number) for loss in losses}
        of_folds = audit.fold_losses.get(item.number, ())
        losses += (loss for loss in of_folds if (loss.reason, loss.use and loss.use.number) not in known)
        return sorted(losses, key=lambda loss: loss.start)

    def _cut_losses(self, audit: _PlanAudit, item: Item, needs: list[Need]) -> Iterator[Loss]:
        plan, visible, original, _ = audit

        def is_lost(fact: Fact) -> bool:
            """Whether this version is what hides a fact.

            What dsh's summaries hide is no setting's doing; nor, in a simulation, is what its pruner hides.
            """
            if not visible.hides_all(fact) or any(visible.is_folded(one, fact.due) for one in fact.appearances):
                return False
            if plan.version is Version.RECORDED:
                return not all(visible.is_summarised(one, fact.due) for one in fact.appearances)
            return not original.hides_all(fact)

        for need in needs:
            if lost := list(filter(is_lost, need.facts)):
                yield self._loss(plan, item, need, lost)

    def _folded_pins(self, plan: Plan, pins: Pins) -> Iterator[Loss]:
        session = plan.history.session
        for item in session.items if pins else ():
            if (needs := self._pinned(session, item, pins)) and (records := plan.records_of(item)):
                losses = (self._loss(plan, item, need, need.facts) for need in needs)
                yield from (loss._replace(is_folded=True) for loss in losses if loss.text not in records[-1].text)

    def _loss(self, plan: Plan, item: Item, need: Need, lost: Sequence[Fact]) -> Loss:
        firsts = (fact.appearances[0] for fact in lost)
        spans = [span for span in firsts if span.start < span.end]
        start, end = min((span.start for span in spans), default=0), max((span.end for span in spans), default=0)
        text = self.previewer.rewrite(plan.history.session, item, Version.ORIGINAL, _ANY_SETTINGS).original[start:end]
        return Loss(item.number, plan.version, need.reason, start, end, text[:_LONGEST_QUOTE], need.use)

    def _refetches(self, session: Session, item: Item) -> list[Loss]:
        recorded = self.previewer.rewrite(session, item, Version.RECORDED, _ANY_SETTINGS)
        return [
            loss._replace(text=recorded.original[loss.start : loss.end][:_LONGEST_QUOTE])
            for loss in refetches(session, item, recorded)
        ]
