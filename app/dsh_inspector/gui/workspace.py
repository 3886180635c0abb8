"""The state that all views share: one source of logs, the selection in it, and the settings being tried."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from dsh_engine.index.problems import Problem
from dsh_engine.index.session import Item, Session, SessionEntry, fullest_copies
from dsh_engine.index.store import Index, SyncProgress
from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import InspectorError, Message
from dsh_engine.prices.own import OwnPrices
from dsh_engine.prices.prices import Prices
from dsh_engine.profiles.changes import differences
from dsh_engine.profiles.profiles import Profile
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import SettingError, with_values
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.sheet import Span
from dsh_engine.usage.spend import Spend
from dsh_inspector.gui.kit.preferences import LastPlace, Preferences
from dsh_inspector.gui.work.background import Lane, stand_aside, stop_all_lanes
from dsh_inspector.gui.work.computed import Condition
from dsh_inspector.gui.work.indexer import Indexer, IndexReport

# Past either, compressing and auditing a whole session takes more than several seconds and hundreds of megabytes.
HUGE_SESSION_CHARACTERS = 32_000_000
HUGE_SESSION_ITEMS = 20_000
_MANY_ITEMS = 1000


class Spot(NamedTuple):
    """What to bring into view: a `span` of the item's original text, or else the first `words` in its call.

    With a `position`, it is the message there, which is no item, and the words are in its text.
    """

    span: Span | None = None
    words: str = ""
    position: int | None = None


class _Target(NamedTuple):
    """What to select once its session has loaded."""

    key: str
    number: int = 0
    spot: Spot | None = None


class WantedInContext(NamedTuple):
    """What to open in the Context view: a session, and maybe a request, its cache miss or the diagnosis."""

    key: str
    request: int | None = None
    is_miss: bool = False
    is_diagnosis: bool = False


class Workspace(QObject):
    """Holds what all views share, and signals each change to it.

    It lives on the GUI thread. `index`, `previewer`, sessions and settings may be handed to jobs.
    `baseline` is what the chosen profile has now, or the plugins' defaults; `settings` is what is previewed.
    """

    sessions_changed = Signal(object)  # the keys of the entries that came, changed or went
    index_state_changed = Signal()  # `progress`, `problems` or `has_synced`
    session_changed = Signal()  # another session, or more of the same
    session_lost = Signal(str)  # the title of the shown session, whose log has gone
    item_changed = Signal()
    settings_changed = Signal()
    baseline_changed = Signal()
    profile_read = Signal()  # `profile_reading`
    prices_changed = Signal()
    alarms_changed = Signal(object)  # the keys of the sessions concerned
    view_requested = Signal(str)
    export_requested = Signal(str)  # the export choice to open on, or nothing for the usual one
    fix_requested = Signal(object)  # a diagnosis's Fix to apply
    room_requested = Signal(bool)  # whether the view wants the room that the sessions take
    context_wanted = Signal()
    spot_requested = Signal(object)  # a Spot in the selected session
    spends_changed = Signal()

    def __init__(self, source: LogSource, index_file: Path | None, preferences: Preferences) -> None:
        super().__init__()
        self.source = source
        self.preferences = preferences
        self.index = Index(source, index_file)
        # If the user's own prices cannot be read, list prices stand in, and Overview says why.
        self.prices = Prices()
        self.prices_fault: Message | None = None
        try:
            self.prices = Prices.of_user()
        except InspectorError as error:
            self.prices_fault = error.message
        self.previewer = Previewer(prices=self.prices)
        self.replayer = Replayer(self.previewer)
        self.entries: dict[str, SessionEntry] = {}
        self.problems: list[Problem] = []
        self.progress: SyncProgress | None = None
        self.has_synced = False
        self.alarms: dict[str, list[Message]] = {}
        # By session id, each with its subagents.
        self.spends: dict[str, Spend] = {}
        self.spends_by_day: dict[date, Spend] = {}
        self.session: Session | None = None
        self.item_number = 0
        place = preferences.places.get(str(source.path), LastPlace())
        self.profile = source.profile or place.profile
        self.profile_reading: Profile | None = None
        self.baseline = self.settings = Settings()
        self._target = _Target(place.session, place.item)
        self._loader = Lane(self, finish_running=True, is_urgent=True)
        self._indexer = Indexer(self.index, self)
        self._indexer.reported.connect(self._take_report, Qt.ConnectionType.QueuedConnection)
        self._is_closed = False
        # Until the home is read, the newest session so far stands in for the newest of all.
        self._stand_in = ""
        # It waits here, since the Context view may be built only later.
        self.wanted_in_context: WantedInContext | None = None
        self._counted_whole: set[str] = set()

    def start(self) -> None:
        self._indexer.watcher.start()

    def close(self, only_within: QObject | None = None) -> None:
        """Stop all work and close the index. A second workspace stops only the jobs `only_within` its own window."""
        if not self._is_closed:
            self._is_closed = True
            self._indexer.stop()
            stop_all_lanes(only_within)
            self.index.close()

    def rescan(self) -> None:
        self._indexer.watcher.rescan()

    @property
    def is_polling(self) -> bool:
        return self._indexer.watcher.is_polling

    @property
    def place(self) -> LastPlace:
        """Where the user is now, to be restored at the next launch."""
        return LastPlace(self.profile, self.changes, self._target.key, self.item_number or self._target.number)

    @property
    def log_format(self) -> int | None:
        """The format version of the newest log, which tells the version of dsh."""
        return self.entries[self._newest(self.entries)].summary.version if self.entries else None

    # Settings

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from the baseline, by full name."""
        return differences(self.baseline, self.settings)

    def set_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()

    def change_settings(self, values: Mapping[str, object]) -> None:
        """Change settings by full name. On a SettingError, the last good settings stay."""
        self.set_settings(with_values(self.settings, values))

    def set_baseline(self, profile: str | None, baseline: Settings) -> None:
        """Start from another baseline, and carry the user's changes over if they are still valid on it."""
        changes = self.changes
        self.profile, self.baseline = profile, baseline
        try:
            self.set_settings(with_values(baseline, changes))
        except SettingError:
            self.set_settings(baseline)
        self.baseline_changed.emit()

    def change_prices(self, change: Callable[[OwnPrices], OwnPrices]) -> None:
        """Change and store the user's own prices. On an InspectorError, the prices stay."""
        self.prices, self.prices_fault = Prices.change_users(change), None
        self.previewer.planner.prices = self.prices
        self.prices_changed.emit()

    @cached_property
    def distinct_entries(self) -> list[SessionEntry]:
        """One entry for each session: the fullest, where there are copies."""
        return fullest_copies(self.entries.values())

    def tool_names(self) -> list[str]:
        return sorted({name for entry in self.entries.values() for name in entry.summary.totals.tool_use if name})

    # Selection

    @property
    def selected_key(self) -> str:
        """The session that is shown, or about to be."""
        return self._target.key

    @property
    def item(self) -> Item | None:
        return self.session.items[self.item_number - 1] if self.session and self.item_number else None

    @property
    def counts_sparingly(self) -> bool:
        """Whether the session is too huge to be gone through as a whole until the user asks for that."""
        if (session := self.session) is None or self.selected_key in self._counted_whole:
            return False
        return session.summary.totals.result_chars > HUGE_SESSION_CHARACTERS or len(session.items) > HUGE_SESSION_ITEMS

    @property
    def index_is_read(self) -> Condition:
        """Holds once every log is indexed.

        Logs come in parts while the index is being filled, and a total of some parts would be wrong.
        """
        return Condition(lambda: self.has_synced and self.progress is None, self.index_state_changed)

    @property
    def session_is_read(self) -> Condition:
        """Holds once the shown session is read, or while it is still short.

        A long log comes in many parts while it is first read, and each would be gone through from its start.
        """
        return Condition(
            lambda: self.progress is None or self.session is None or len(self.session.items) <= _MANY_ITEMS,
            self.index_state_changed,
        )

    def count_whole_session(self) -> None:
        """Have the selected session gone through as a whole, however huge it is."""
        self._counted_whole.add(self.selected_key)
        self.session_changed.emit()

    def select_session(self, key: str) -> None:
        if key != self._target.key:
            self._load(_Target(key))

    def select_item(self, number: int) -> None:
        if number != self.item_number and self.session and 0 <= number <= len(self.session.items):
            self.item_number = number
            self.item_changed.emit()

    def reveal(self, key: str, number: int, spot: Spot | None = None) -> None:
        """Open an item in the Inspect view."""
        self.view_requested.emit("inspect")
        self._load(_Target(key, number, spot or Spot()))

    def reveal_request(self, key: str, request: int | None = None, *, is_miss: bool = False) -> None:
        """Open a session as recorded in Context, maybe at a request, counted from 0, or at its cache miss."""
        self._reveal_in_context(WantedInContext(key, request, is_miss))

    def reveal_diagnosis(self, key: str) -> None:
        self._reveal_in_context(WantedInContext(key, is_diagnosis=True))

    def _reveal_in_context(self, wanted: WantedInContext) -> None:
        self.select_session(wanted.key)
        self.wanted_in_context = wanted
        self.view_requested.emit("context")
        self.context_wanted.emit()

    def set_follow(self, follow: bool) -> None:
        """Turn on or off the following of whichever session was written last."""
        self.preferences.follow = follow
        if follow and self.entries:
            self._load(_Target(self._newest(self.entries)))

    def set_alarms(self, alarms: Mapping[str, list[Message]]) -> None:
        """Record what diagnosis says about each of these sessions; an empty list for a healthy one."""
        self.alarms.update(alarms)
        self.alarms_changed.emit(set(alarms))

    def set_spends(self, spends: dict[str, Spend], by_day: dict[date, Spend]) -> None:
        self.spends, self.spends_by_day = spends, by_day
        self.spends_changed.emit()

    @staticmethod
    def _newest(entries: Mapping[str, SessionEntry]) -> str:
        return max(entries, key=lambda key: entries[key].summary.updated)

    def _take_report(self, report: IndexReport) -> None:
        if self._is_closed:
            return
        stand_aside()
        is_first_sync = not self.has_synced
        present = {key: entry for key, entry in report.changes.items() if entry}
        self.entries.update(present)
        for key in report.changes.keys() - present.keys():
            self.entries.pop(key, None)
        vars(self).pop("distinct_entries", None)  # forget the cached property
        self.progress = report.progress
        if report.problems is not None:
            self.problems, self.has_synced = report.problems, True
        if self.preferences.follow and present:
            # Another log's clock may be ahead, so the session that was just written wins.
            self._load(_Target(self._newest(self.entries if is_first_sync else present)))
        elif is_first_sync and self.entries and self._target.key == self._stand_in:
            self._open_newest()
        elif self._target.key in present:
            self._load(self._target)
        elif self._target.key not in self.entries and (self.has_synced or not self._target.key):
            self._replace_lost_session(present)
        if report.changes:
            self.sessions_changed.emit(set(report.changes))
        self.index_state_changed.emit()

    def _replace_lost_session(self, new: Mapping[str, SessionEntry]) -> None:
        """Show the lost session's successor, or else the newest session.

        A newer generation of the shown session is another file with the same id.
        """
        shown = self.session.summary.id if self.session else None
        if successor := next((key for key, entry in new.items() if entry.summary.id == shown), None):
            self._load(_Target(successor, self.item_number))
        elif self.entries:
            if self.session and self.session.entry.key == self._target.key:
                self.session_lost.emit(self.session.summary.title)
            self._open_newest()
        elif self.session:
            self._target = _Target("")
            self._show(None, 0)

    def _open_newest(self) -> None:
        """Open the newest session, but a subagent's only if there is no other."""
        own = {key: entry for key, entry in self.entries.items() if not entry.summary.is_subagent}
        self._stand_in = self._newest(own or self.entries)
        self._load(_Target(self._stand_in))

    def _load(self, target: _Target) -> None:
        """Read the target's session in the background, and then show it."""
        self._target = target
        if (entry := self.entries.get(target.key)) is None:
            return
        index, earlier = self.index, self.session
        self._loader.submit(lambda _: index.load(entry, earlier), self._take_session)

    def _take_session(self, session: Session) -> None:
        target, count = self._target, len(session.items)
        if session.entry.key != target.key:
            return
        self._target = _Target(target.key)
        is_same = self.session is not None and self.session.entry.key == target.key
        kept = self.item_number if is_same else 0
        default = count if self.preferences.follow else kept
        self._show(session, min(target.number or default or _first_item(session), count))
        if target.spot:
            self.spot_requested.emit(target.spot)

    def _show(self, session: Session | None, number: int) -> None:
        def identity() -> object:
            return self.session and (self.session.entry.log, self.item)

        before, is_new = identity(), session is not self.session
        self.session, self.item_number = session, number
        if is_new:
            self.session_changed.emit()
        if identity() != before:
            self.item_changed.emit()


def _first_item(session: Session) -> int:
    """The number of the first item that has text. A reply that only calls tools has none."""
    return next((item.number for item in session.items if item.length), 1)
