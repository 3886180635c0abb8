"""What live mode has saved in a session, from its log alone: no setting plays a part."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dsh_engine.dsh.tools import LIVE_TOOL
from dsh_engine.history.folds import Folds
from dsh_engine.history.requests import History
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Author, Kind, Position
from dsh_engine.messages import Message, say
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.cost import MoneySaved
from dsh_engine.replay.replay import Baseline, Replay
from dsh_engine.replay.replayer import Replayer
from dsh_engine.replay.totals import SessionTotals
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.live_prompt import sections_in
from dsh_engine.shorten.measuring import Sizes
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.units import utf16_length


class Savings(NamedTuple):
    """What live mode saved in a session.

    Tokens over all the session's requests: `sent`, `removed` from `results` results, and `added` by live mode.
    `money` is the whole bill without and with live mode, if prices were given and the model has one.
    """

    results: int
    sent: int
    removed: int
    added: int
    money: MoneySaved | None = None

    @property
    def saved(self) -> int:
        return self.removed - self.added

    @property
    def share(self) -> float:
        """The saving as a share of what would have been sent without live mode."""
        return self.saved / max(self.sent + self.saved, 1)

    def totals_without(self, original: SessionTotals) -> SessionTotals:
        """The session without live mode. Its `original` version still holds live mode's tool and instructions."""
        return original._replace(tokens=self.sent + self.saved, bill=self.money.before if self.money else None)

    def describe(self) -> Message:
        return say(
            "Shortened results: {results:,}. Tokens over all requests: {removed:,} removed, {added:,} added by the"
            " tool, its results and the instructions, {sent:,} sent.",
            **self._asdict(),
        )


def live_savings(
    replayer: Replayer, session: Session, check: Callable[[], None] = lambda: None, prices: Prices | None = None
) -> Savings | None:
    """Work out what live mode saved, by replaying the session without it.

    None if no request of the session was made in live mode. Shortened replies are in no log, and do not count.
    """
    if (replays := replays_without_live(replayer, session, check)) is None:
        return None
    unshortened, without_live = replays
    baseline = unshortened.baseline
    recorded = Replay(baseline, baseline.sizes)
    removed, added = unshortened.resent - recorded.resent, unshortened.resent - without_live.resent
    money = None
    if prices:
        money = replayer.account(recorded, prices).saved_against(replayer.account(without_live, prices))
    return Savings(len(_shortened(baseline.history)), recorded.resent, removed, added, money)


class WithoutLive(NamedTuple):
    """A session that ran in live mode: `unshortened`, and `plain`, which also lacks all that live mode added."""

    unshortened: Replay
    plain: Replay


def replays_without_live(
    replayer: Replayer, session: Session, check: Callable[[], None] = lambda: None
) -> WithoutLive | None:
    """Replay a session as if live mode had not run. None if it did not."""
    baseline = replayer.baseline(session, check)
    history = baseline.history
    schemas = [[schema for schema in declared if schema.name != LIVE_TOOL] for declared in history.schemas]
    has_folded = any(message.event.kind is Kind.RECORD for message in history.messages)
    if not (_shortened(history) or has_folded) and schemas == history.schemas:
        return None
    restored = _restored_sizes(replayer.previewer, baseline, check)
    unfolded = Folds(history.ending_at(history.unfolded_last))
    return WithoutLive(
        Replay(baseline, restored, folds=unfolded),
        Replay(baseline, _without_additions(baseline, restored), folds=unfolded, schemas=schemas),
    )


def _shortened(history: History) -> set[Position]:
    """The positions of the results that live mode shortened."""
    return {message.origin.position for message in history.messages if message.event.author is Author.LIVE}


def _restored_sizes(previewer: Previewer, baseline: Baseline, check: Callable[[], None]) -> Sizes:
    """The sizes of the messages, with each result that live mode shortened at its original size."""
    history, sizes = baseline.history, np.array(baseline.sizes)
    for place, message in enumerate(history.messages):
        if message.event.author is Author.LIVE:
            check()
            counter = previewer.counters.for_model(history.message_model(message))
            sizes[:, place] = previewer.size(history.session, message.origin, Version.ORIGINAL, Settings(), counter)
    return Sizes(*sizes)


def _without_additions(baseline: Baseline, sizes: Sizes) -> Sizes:
    """The sizes without live mode's instructions, its messages and its tool's results."""
    history, less = baseline.history, Sizes(*np.array(sizes))
    for place, message in enumerate(history.messages):
        event = message.origin
        if event.kind is Kind.SYSTEM:
            sections = sections_in("".join(history.session.texts(event)))
            less.tokens[place] -= baseline.count_fixed(history.message_model(message), sections)
            less.units[place] -= utf16_length(sections)
        elif event.source == Author.LIVE or (event.call and event.call.name == LIVE_TOOL):
            less.tokens[place] = less.units[place] = 0
    return less
