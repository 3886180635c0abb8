"""The shown session as a conversation, and the passage that is selected in it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from dsh_engine.conversation.costs import Costs
from dsh_engine.conversation.passages import Conversation, Passage
from dsh_engine.conversation.subagents import started_subagent
from dsh_engine.history.folds import SentRecord
from dsh_engine.index.session import SessionEntry
from dsh_engine.messages import Message
from dsh_engine.shorten.plan import Version
from dsh_engine.usage.spend import Spend
from dsh_inspector.gui.kit.language import tr, translated
from dsh_inspector.gui.kit.widgets import short_count
from dsh_inspector.gui.work.computed import Computed, Job
from dsh_inspector.gui.workspace import Spot, Workspace

THIRD_VERSIONS = (Version.COMPRESSED, Version.BOTH, Version.RECORDED)
_Folds = tuple[Version | None, Sequence[SentRecord]]


class InspectState(QObject):
    """Holds what the parts of the Inspect view share: the conversation, its costs and the selection.

    The workspace selects items. A passage that is none, such as a prompt, is selected here, as `aside`.
    `costs` follow the conversation a moment later. The conversation has the folds of the version `folding`.
    `third` is the version that the third pane shows.
    """

    conversation_changed = Signal()
    selection_changed = Signal()
    spends_changed = Signal()
    third_changed = Signal()
    spot_selected = Signal(object)  # a Spot, after its passage was selected

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.conversation: Conversation | None = None
        self.aside: Passage | None = None
        self.costs: Costs | None = None
        self.ran_live = False
        self.folding: Version | None = None
        self._records: Sequence[SentRecord] = ()
        chosen = workspace.preferences.third_version
        self.third = next((one for one in THIRD_VERSIONS if one == chosen), Version.COMPRESSED)
        self._usual_folding: Version | None = None
        self._wanted: Spot | None = None
        self._children: list[SessionEntry] = []
        self._reading = Computed(self, self._read, self._take, finish_running=True, is_urgent=True)
        self._planning = Computed(self, self._plan_folds, self._take_folds, finish_running=True)
        self._pricing = Computed(
            self, self._price, self._take_costs, after=[workspace.prices_changed], once=workspace.session_is_read
        )
        workspace.session_changed.connect(self._follow_session)
        workspace.settings_changed.connect(self._find_folds)
        workspace.prices_changed.connect(self._find_folds)
        workspace.sessions_changed.connect(self._find_children)
        workspace.item_changed.connect(self._follow_item)
        workspace.spot_requested.connect(self._go_to)
        self._follow_session()

    @property
    def passages(self) -> list[Passage]:
        return self.conversation.passages if self.conversation else []

    @property
    def is_of_shown_session(self) -> bool:
        """Whether the conversation is that of the shown session. It lags while a new one is read."""
        return self.conversation is not None and self.conversation.is_of(self.workspace.session)

    @property
    def spends(self) -> list[Spend]:
        """What each turn spent, for those that are priced so far."""
        return self.costs.turns if self.costs else []

    def step_cost(self, passage: Passage) -> str:
        """The cost of the step that a passage begins: money, or waiting time, or else the size of the prompt."""
        if self.costs is None:
            return ""
        if self.costs.is_in_tokens:
            return short_count(tokens) if (tokens := self.costs.amount_of(passage)) else ""
        text = self.costs.text_of(passage)
        return translated(text) if isinstance(text, Message) else text or ""

    @property
    def shows_recorded(self) -> bool:
        """Whether the cuts and folds on show are those in the log, and not those of the previewed settings."""
        return self.third is Version.RECORDED

    @property
    def has_subagents(self) -> bool:
        return bool(self._children)

    def turn_name(self, passage: Passage) -> str:
        return tr("Turn {number}", number=self.conversation.turns[passage.turn].number) if self.conversation else ""

    @property
    def place(self) -> int | None:
        """The place of the selected passage in the conversation."""
        item = self.workspace.item
        if not (self.conversation and self.is_of_shown_session):
            return None
        if self.aside:
            return self.conversation.find(self.aside)
        return self.conversation.place_of(item.event) if item else None

    @property
    def passage(self) -> Passage | None:
        return None if (place := self.place) is None else self.passages[place]

    def select(self, place: int) -> None:
        passage = self.passages[place]
        self.aside = None if passage.number else passage
        if passage.number and passage.number != self.workspace.item_number:
            self.workspace.select_item(passage.number)
        else:
            self.selection_changed.emit()

    def subagent_of(self, passage: Passage) -> SessionEntry | None:
        return started_subagent(passage, self._children) if self._children else None

    def _find_children(self) -> None:
        parent = self.workspace.session.summary.id if self.workspace.session else None
        entries = self.workspace.entries.values()
        self._children = [entry for entry in entries if entry.summary.parent == parent and entry.summary.is_subagent]

    def _follow_item(self) -> None:
        self.aside = self._wanted = None
        self.selection_changed.emit()

    def _follow_session(self) -> None:
        if not self.is_of_shown_session:
            self._planning.cancel()
            self.aside, self.folding, self._records = None, None, ()
        self.ran_live = bool(self.workspace.session and self.workspace.session.ran_live)
        self._find_children()
        self._reading.refresh()
        if self.workspace.session is None:
            self._take(None)
        self._find_folds()

    def choose_third(self, version: Version) -> None:
        self.workspace.preferences.third_version = version.value
        self._set_third(version)
        self._find_folds()

    def switch_cuts(self) -> None:
        """Switch between what a live session recorded and what the settings would do. It is not remembered."""
        self._set_third(Version.BOTH if self.shows_recorded else Version.RECORDED)
        self._find_folds()

    def _set_third(self, version: Version) -> None:
        if version is not self.third:
            self.third = version
            self.third_changed.emit()

    def _folding_version(self, wanted: Version | None = None) -> Version | None:
        """The version whose folds to show, if one has any. The real ones come first, unless others are `wanted`."""
        session, is_previewed = self.workspace.session, self.workspace.settings.fold.enabled
        if session is None or self.workspace.counts_sparingly:
            return None
        if self.ran_live and wanted in (None, Version.RECORDED):
            return Version.RECORDED
        return Version.BOTH if is_previewed and wanted is not Version.RECORDED else None

    def _find_folds(self) -> None:
        """Plan the folds anew. If another version folds now than before, the third pane follows."""
        earlier, self._usual_folding = self._usual_folding, self._folding_version()
        if earlier is not self._usual_folding:
            # Compression alone folds nothing, so it gives way to the version that does.
            chosen = next((one for one in THIRD_VERSIONS[1:] if one == self.workspace.preferences.third_version), None)
            is_live = self._usual_folding is Version.RECORDED
            self._set_third(Version.RECORDED if is_live else chosen or self._usual_folding or Version.COMPRESSED)
        self._planning.refresh()
        if self._folding_version(self.third) is None:
            self._take_folds((None, ()))

    def _plan_folds(self) -> Job[_Folds] | None:
        session, settings, planner = self.workspace.session, self.workspace.settings, self.workspace.previewer.planner
        if not (session and (version := self._folding_version(self.third))):
            return None
        return lambda ticket: (version, planner.plan(session, version, settings, ticket.check).records)

    def _take_folds(self, folds: _Folds) -> None:
        version, records = folds
        if (version, list(records)) != (self.folding, list(self._records)):
            self.folding, self._records = folds
            self._reading.refresh()

    def _read(self) -> Job[Conversation] | None:
        session, earlier, records = self.workspace.session, self.conversation, self._records
        return (lambda _: Conversation(session, earlier, records)) if session else None

    def _take(self, conversation: Conversation | None) -> None:
        if conversation and not conversation.is_of(self.workspace.session):
            return
        if not self.is_of_shown_session:
            self._pricing.cancel()
            self.costs = None
        earlier, self.conversation = self.passage, conversation
        self.conversation_changed.emit()
        if (
            earlier
            and (now := self.passage)
            and not self.aside
            and earlier.number == self.workspace.item_number
            and now.number != earlier.number
        ):
            # The selected call was running, and has its result now.
            self.workspace.select_item(now.number)
        if self.aside and self.passage != self.aside:
            # Other settings may fold otherwise, or not at all.
            self.aside = self.passage
            self.selection_changed.emit()
        self._pricing.catch_up()
        if self._wanted:
            self._go_to(self._wanted)

    def _price(self) -> Job[Costs] | None:
        conversation, prices = self.conversation, self.workspace.prices
        return (lambda _: Costs(conversation, prices)) if conversation else None

    def _take_costs(self, costs: Costs) -> None:
        self.costs = costs
        self.spends_changed.emit()

    def _go_to(self, spot: Spot) -> None:
        """Select the passage that a spot lies in. If its conversation is not here yet, the spot waits for it."""
        conversation, self._wanted = self.conversation, None
        if spot.position is None:
            if self.aside:
                self._follow_item()
        elif conversation is None or conversation.session is not self.workspace.session:
            self._wanted = spot
            return
        elif (place := conversation.place_of(conversation.session.events[spot.position])) is not None:
            self.select(place)
        self.spot_selected.emit(spot)
