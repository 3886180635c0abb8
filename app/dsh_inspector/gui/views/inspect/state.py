"""The shown session as a conversation, and the passage that is selected in it."""

from PySide6.QtCore import QObject, Signal

from dsh_engine.conversation.passages import Conversation, Passage
from dsh_engine.conversation.subagents import started_subagent
from dsh_engine.conversation.weights import turn_spend
from dsh_engine.index.session import SessionEntry
from dsh_engine.usage.spend import Spend
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Spot, Workspace


class InspectState(QObject):
    """The workspace selects items. A passage that is none, such as a prompt, is selected here, as `aside`.

    `spends` has an entry for each turn, once they are priced.
    """

    conversation_changed = Signal()
    selection_changed = Signal()
    spends_changed = Signal()
    spot_selected = Signal(object)  # a Spot, after its passage was selected

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.conversation: Conversation | None = None
        self.aside: Passage | None = None
        self.spends: list[Spend] = []
        self._wanted: Spot | None = None
        self._children: list[SessionEntry] = []
        self._reader, self._pricer = Lane(self, finish_running=True, is_urgent=True), Lane(self)
        workspace.session_changed.connect(self._read)
        workspace.sessions_changed.connect(self._find_children)
        workspace.item_changed.connect(self._follow_item)
        workspace.spot_requested.connect(self._go_to)
        workspace.prices_changed.connect(self._price)
        self._read()

    @property
    def passages(self) -> list[Passage]:
        return self.conversation.passages if self.conversation else []

    @property
    def is_of_shown_session(self) -> bool:
        """It is not, for the moment that a newly selected session takes to read."""
        return self.conversation is not None and self.conversation.is_of(self.workspace.session)

    @property
    def has_subagents(self) -> bool:
        return bool(self._children)

    def turn_name(self, passage: Passage) -> str:
        return tr("Turn {number}", number=self.conversation.turns[passage.turn].number) if self.conversation else ""

    @property
    def place(self) -> int | None:
        """That of the selected passage."""
        item = self.workspace.item
        if not (self.conversation and self.is_of_shown_session):
            return None
        if self.aside:
            return self.conversation.find(self.aside)
        return self.conversation.place_of(item.event) if item else None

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

    def _read(self) -> None:
        session, earlier = self.workspace.session, self.conversation
        if not self.is_of_shown_session:
            self.aside = None
        self._find_children()
        if session is None:
            self._reader.cancel()
            self._take(None)
        else:
            self._reader.submit(lambda _: Conversation(session, earlier), self._take)

    def _take(self, conversation: Conversation | None) -> None:
        if conversation and not conversation.is_of(self.workspace.session):
            return
        if not self.is_of_shown_session:
            self.spends = []
        self.conversation = conversation
        self.conversation_changed.emit()
        self._price()
        if self._wanted:
            self._go_to(self._wanted)

    def _price(self) -> None:
        turns, prices = self.conversation.turns if self.conversation else [], self.workspace.prices
        self._pricer.submit(lambda _: [turn_spend(turn, prices) for turn in turns], self._take_spends)

    def _take_spends(self, spends: list[Spend]) -> None:
        self.spends = spends
        self.spends_changed.emit()

    def _go_to(self, spot: Spot) -> None:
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
