"""Giving the folder a session's messages in the forms that a plan has for them."""

from dataclasses import replace
from functools import cache

from dsh_engine.cache import SharedCache
from dsh_engine.history.folds import Folds
from dsh_engine.history.surface import SentMessage
from dsh_engine.history.wire import tool_schemas
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Event, Route
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import BudgetSettings, FoldSettings, Settings
from dsh_engine.shorten.fold.contents import Content, describe, fixed_size
from dsh_engine.shorten.fold.replaying import replay_folds
from dsh_engine.shorten.fold.room import Size
from dsh_engine.shorten.fold.walk import FoldWalk
from dsh_engine.shorten.form_cache import FormCache
from dsh_engine.shorten.forms import WHOLE, Form
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA, Overhead
from dsh_engine.shorten.plan import Check, Plan, Version, first_form, logged_arrival, with_live_tools
from dsh_engine.text.counter_choices import CounterChoices
from dsh_engine.text.counters import ESTIMATOR

_CACHED_NAMES = 1_000_000
_CACHED_WALKS = 3


class FoldSimulator:
    """Works out where live mode would have folded a logged session."""

    def __init__(self, forms: FormCache, counters: CounterChoices) -> None:
        self._forms, self._counters = forms, counters
        self._contents = SharedCache[Content](_CACHED_NAMES, lambda content: 20 + len(content.names))
        self._last_walked = SharedCache[dict[tuple[int, int], Content]](_CACHED_WALKS)

    def folds(self, plan: Plan, prices: Prices, check: Check) -> Folds:
        history, settings = plan.measured.history, plan.settings
        session = history.session

        @cache
        def fixed(route: Route) -> Size:
            schemas = with_live_tools(tool_schemas(session.tool_schemas(route)), settings, Overhead([TOOL_SCHEMA]))
            return fixed_size(schemas, plan.overhead.prompt)

        # What the messages hold does not depend on when they fold, nor on a budget that cuts none of them.
        shortening = replace(settings, fold=FoldSettings(enabled=True), budget=BudgetSettings())
        key = session.entry.log, len(session.events), shortening, plan.sizes.units.tobytes(), settings.budget.head_share
        known = self._last_walked.get(key, dict)

        def as_sent(message: SentMessage) -> Content:
            if (positions := (message.origin.position, message.event.position)) not in known:
                known[positions] = self._as_sent(session, settings, message)
            return known[positions]

        walk = FoldWalk(session, settings, prices, as_sent, fixed)
        folds = replay_folds(history, walk, check)
        counters = (self._counters.for_model(history.requests[one.first].route.model) for one in folds.records)
        records = [
            record._replace(tokens=counter.count(record.text))
            for record, counter in zip(folds.records, counters, strict=True)
        ]
        return folds._replace(records=records)

    def _as_sent(self, session: Session, settings: Settings, message: SentMessage) -> Content:
        """What a message holds in the form in which it is sent.

        Live mode decides on the replies in the log, also where it shortens them on their way.
        """
        origin = message.origin
        form = first_form(logged_arrival(session, origin), Version.BOTH, settings) if origin.call else WHOLE
        own = self._content(session, origin, origin, form)
        pruned = self._content(session, origin, message.event, WHOLE) if message.is_pruned else own
        return pruned if pruned.length <= own.length else own

    def _content(self, session: Session, origin: Event, event: Event, form: Form) -> Content:
        def compute() -> Content:
            sent = [rewrite.text for rewrite in self._forms.stages(session, event, form).sent]
            return describe(origin, session.texts(origin), sent, session.summary.cwd, size.estimate)

        size = self._forms.size(session, event, form, ESTIMATOR)
        return self._contents.get((session.entry.log, event.position, size), compute)
