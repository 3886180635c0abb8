"""The prompt as folding keeps track of it. It is told of each message as it comes, and carries folds out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from dsh_engine.history.folds import RecordKind
from dsh_engine.logs.model import Kind, Position
from dsh_engine.settings.sections import FoldSettings
from dsh_engine.shorten.fold import recall, records
from dsh_engine.shorten.fold.contents import Content, describe_text
from dsh_engine.shorten.fold.entries import Entry, Mention, PromptMessage, ReadText, Role
from dsh_engine.shorten.fold.excerpts import Worth, room_for, telling_lines
from dsh_engine.shorten.fold.markers import call_marker, message_marker
from dsh_engine.shorten.fold.room import Size
from dsh_engine.shorten.fold.working_set import WorkingSet

_USERS_ROLES = (Role.NOTICE, Role.PROMPT, Role.RECORD, Role.RECALL)
_position = attrgetter("position")


class Fold(NamedTuple):
    """One change to the prompt: `text` replaces all messages from `position` to `last_position`."""

    position: Position
    last_position: Position
    text: str
    kind: RecordKind

    def covers(self, position: Position, last_position: Position) -> bool:
        """Whether this fold replaces all of a span of messages.

        A simulated recall is in no log. It has the position of the prompt after it, and a lower `last_position`.
        """
        is_same = (position, last_position) == (self.position, self.last_position)
        return is_same or (self.position <= position <= self.last_position and last_position <= self.last_position)


class Prompt:
    """The messages that the next request will carry, grouped into `entries`.

    `on_change` is told how many tokens precede a message that changed, and whether a fold changed it.
    """

    def __init__(self, settings: FoldSettings, read: ReadText, on_change: Callable[[int, bool], None]) -> None:
        self.entries: list[Entry] = []
        self.size = Size()
        self.replies = self.blocks = 0
        # How many tokens more it would have without folding.
        self.saved = 0
        self.working = WorkingSet(settings)
        self.writer = records.RecordWriter(read, self.working)
        # The results that could still be folded in place, and every message that a marker stands for.
        self.whole_results: dict[Position, PromptMessage] = {}
        self.marked: list[PromptMessage] = []
        # By the plugin that sent them.
        self.newest_notices: dict[str, PromptMessage] = {}
        self.new_folds: list[Fold] = []
        self.has_outdated_records = False
        self._read, self._on_change = read, on_change

    # What the log says

    def add(self, position: Position, content: Content) -> None:
        """Append a message. A result joins the step that called for it."""
        event, last = content.event, self.entries[-1] if self.entries else None
        self.replies += event.ends_request
        self.blocks += max(len(event.blocks), 1)
        self.size = self.size.plus(content.size)
        message = self._whole_message(position, content)
        if self.working.has_running_work and event.kind in (Kind.INJECTED, Kind.TOOL_RESULT):
            self.working.note_news(self._read(event))
        if event.call and last and last.role is Role.STEP and not last.has_all_results:
            last.messages.append(message)
            last.last_position = position
            self._note_result(message, call_marker(last.messages[0].content.digest, event.call, content.digest))
            return
        role = _role_of(content)
        self.entries.append(Entry(role, position, position, [message]))
        if role in (Role.PROMPT, Role.ANSWER) or (role is Role.NOTICE and event.kind is Kind.INJECTED):
            message.marker = message_marker(content.digest)
            self.marked.append(message)
        if role is Role.NOTICE:
            self.newest_notices[event.source] = message
        elif role is Role.ANSWER:
            self.working.note_answer(self.replies)
        elif role is Role.PROMPT:
            self.working.note_prompt(self._read(event), self.replies)

    def add_recall(self, position: Position, last_position: Position, text: str) -> None:
        """Append the folded text that was brought back for a prompt."""
        content = describe_text(text)
        self.entries.append(Entry(Role.RECALL, position, last_position, [self._whole_message(position, content)]))
        self._resize(Size(), content.size)

    def rewrite(self, position: Position, content: Content) -> None:
        """Give one message another text, as when dsh prunes a result. A folded one stays as it is."""
        if (message := self._message_at(position)) and not message.is_folded:
            self._on_change(self._tokens_before(position), False)
            self.size = self.size.minus(message.shown.size).plus(content.size)
            message.content = message.shown = content
            if message.is_short:
                self.whole_results.pop(position, None)

    def summarise(self, position: Position, last_position: Position, content: Content) -> None:
        """Put dsh's summary in the place of a span of messages."""
        self._on_change(self._tokens_before(position), False)
        span = Fold(position, last_position, "", RecordKind.STEPS)
        touched = [
            entry
            for entry in self.entries
            if entry.position <= last_position and position <= max(entry.position, entry.last_position)
        ]
        for entry in touched:
            self.working.forget([*entry.messages, *(mention.message for mention in entry.mentions)])
            for message in entry.messages:
                self.whole_results.pop(message.position, None)
            if span.covers(entry.position, entry.last_position):
                self.entries.remove(entry)
            else:
                # In a replay, a summary may end inside a record, which then stays as it is for good.
                entry.role = Role.SYSTEM
        summary = Entry(Role.NOTICE, position, position, [self._whole_message(position, content)])
        self.entries.insert(bisect_left(self.entries, position, key=_position), summary)
        self.size = Size.total(entry.size for entry in self.entries)
        self.saved = sum(message.content.size.tokens - message.shown.size.tokens for message in self._messages())

    def adopt(self, fold: Fold) -> None:
        """Take in a fold that the log holds."""
        if fold.kind is RecordKind.STEPS:
            if run := [entry for entry in self.entries if fold.covers(entry.position, entry.last_position)]:
                self._put_record(run, fold.text)
        elif message := self._message_at(fold.position):
            if fold.kind is RecordKind.RESULT:
                shown = set(fold.text.split("\n"))
                optional = (line for line in self.writer.ranked(message).lines if line.worth is not Worth.OUTCOME)
                message.excerpt = sorted(line for line in optional if line.text in shown)
            self._show(message, fold.text)

    def _whole_message(self, position: Position, content: Content) -> PromptMessage:
        return PromptMessage(position, content, shown=content, step=self.replies)

    def _note_result(self, result: PromptMessage, marker: str) -> None:
        result.marker = marker
        self.marked.append(result)
        self.working.note_result(result)
        if not result.is_short:
            self.whole_results[result.position] = result

    # Looking at it

    def tokens_before_each(self) -> dict[Position, int]:
        """How many tokens precede each message, by its position."""
        before: dict[Position, int] = {}
        tokens = 0
        for message in self._messages():
            before.setdefault(message.position, tokens)
            tokens += message.shown.size.tokens
        return before

    def runs(self, can_fold: Callable[[Entry], bool]) -> list[list[Entry]]:
        """The runs of entries that one record each could stand for.

        A record has the user's role. Mistral refuses that straight after a result, and many chat templates drop the
        reasoning of all steps before it. So a run never begins with a step that follows another.
        """
        runs: list[list[Entry]] = [[]]
        follows_model = False
        for entry in self.entries:
            can_begin = entry.role in _USERS_ROLES or not follows_model
            if (runs[-1] or can_begin) and can_fold(entry):
                runs[-1].append(entry)
            elif runs[-1]:
                runs.append([])
            if not entry.is_system_message:
                follows_model = entry.role not in _USERS_ROLES
        return [kept for run in runs if (kept := self._leaving_thinking(run))]

    def _leaving_thinking(self, run: list[Entry]) -> list[Entry]:
        """Shorten a run so that the turn in progress still begins with signed thinking. Claude can refuse it else."""
        signed = [place for place, entry in enumerate(run) if entry.has_signed_reasoning]
        following = self._after(run) if signed else []
        if following and all(entry.role is not Role.ANSWER for entry in following):
            first_step = next((entry for entry in following if entry.role is Role.STEP), None)
            if first_step and not first_step.has_signed_reasoning:
                return run[: signed[-1]]
        return run

    def _after(self, run: Sequence[Entry]) -> list[Entry]:
        return self.entries[self.entries.index(run[-1]) + 1 :]

    def _messages(self) -> list[PromptMessage]:
        return [message for entry in self.entries for message in entry.messages]

    def _tokens_before(self, position: Position) -> int:
        # Counted from the end, since most changes are near it.
        tokens = self.size.tokens
        for entry in reversed(self.entries):
            tokens -= sum(message.shown.size.tokens for message in entry.messages if message.position >= position)
            if entry.position < position:
                break
        return tokens

    def _message_at(self, position: Position) -> PromptMessage | None:
        """Find the message at a position, unless a record stands for it."""
        # The last such entry, since a simulated recall shares the position of its prompt.
        place = bisect_right(self.entries, position, key=_position) - 1
        if place < 0 or self.entries[place].role is Role.RECORD:
            return None
        return next((message for message in self.entries[place].messages if message.position == position), None)

    def _names_shown(self, without: Iterable[PromptMessage]) -> set[str]:
        gone = set(without)
        return set().union(*(message.shown.names for message in self._messages() if message not in gone))

    # Folding

    def fold_results(self, results: Sequence[PromptMessage]) -> None:
        """Fold results in place, each to an excerpt of the lines that the rest of the prompt does not show."""
        shown = self._names_shown(without=results) if results else set()
        # The newest go first, so that a name stays where the model saw it last.
        for result in sorted(results, key=_position, reverse=True):
            if not self.working.is_outdated(result):
                result.excerpt = telling_lines(self.writer.ranked(result), room_for(result.content.length), shown)
            self.fold_result(result, self.writer.folded_result(result))

    def fold_result(self, result: PromptMessage, text: str) -> None:
        """Put `text` in the place of a result, unless it is no shorter."""
        del self.whole_results[result.position]
        if Size.of_text(text).tokens < result.content.size.tokens:
            self._show(result, text)
            self.new_folds.append(Fold(result.position, result.position, text, RecordKind.RESULT))

    def fold_recall(self, entry: Entry) -> None:
        self._show(entry.messages[0], recall.FOLDED_AGAIN)
        self.new_folds.append(Fold(entry.position, entry.last_position, recall.FOLDED_AGAIN, RecordKind.RECALL))

    def fold_runs(self, runs: Sequence[list[Entry]], room: float, room_for_needed: float) -> None:
        """Replace each run of entries with one record.

        In those records, what must stay shares `room_for_needed` tokens, and all the rest shares `room`.
        """
        if not runs:
            return
        of_steps = [message for run in runs for entry in run if entry.role is Role.STEP for message in entry.messages]
        whole = (message for message in of_steps if message.position in self.whole_results)
        self.fold_results([result for result in whole if not self.working.must_stay(result)])
        shown = self._names_shown(without=(message for message in of_steps if not message.marker))
        possible = [self._mentions_in(run, shown) for run in runs]
        chosen = self.writer.choose_mentions(possible, room, room_for_needed)
        for run, possible_mentions, mentions in zip(runs, possible, chosen, strict=True):
            if marker := _last_marker(run):
                left_out = _left_out(run) + len(possible_mentions) - len(mentions)
                self._fold_run(run, self.writer.record(mentions, left_out, marker))

    def _fold_run(self, run: Sequence[Entry], text: str) -> None:
        is_shorter = Size.of_text(text).most < Size.total(entry.size for entry in run).most
        # No record covers a system message, and the steps after one can fold only once those before it have.
        next_is_system = any(entry.is_system_message for entry in self._after(run)[:1])
        frees_later_steps = next_is_system and run[-1].role is Role.STEP
        if is_shorter or frees_later_steps or any(entry.is_outdated for entry in run):
            self._put_record(run, text)
            fold = Fold(run[0].position, run[-1].last_position, text, RecordKind.STEPS)
            outside = [other for other in self.new_folds if not fold.covers(other.position, other.last_position)]
            self.new_folds = [*outside, fold]

    def _mentions_in(self, run: Sequence[Entry], shown: set[str] | None = None) -> list[Mention]:
        return [mention for entry in run for mention in self.writer.mentions_in(entry, shown)]

    def _show(self, message: PromptMessage, text: str) -> None:
        """Show a text in the place of one message."""
        self._on_change(self._tokens_before(message.position), True)
        content = describe_text(text)
        self._resize(message.shown.size, content.size)
        message.shown, message.is_folded = content, True
        self.whole_results.pop(message.position, None)

    def _put_record(self, run: Sequence[Entry], text: str) -> None:
        """Show a record in the place of a run of entries, and note which of their messages it tells of."""
        position, last_position = run[0].position, run[-1].last_position
        self._on_change(self._tokens_before(position), True)
        content, possible = describe_text(text), self._mentions_in(run)
        is_outdated = not text.startswith(records.HEADING)
        mentions = possible if is_outdated else self.writer.mentioned(possible, text)
        logged = (message for entry in run if entry.role is not Role.RECALL for message in entry.messages)
        unfolded = content._replace(size=Size.total(message.content.size for message in logged))
        message = PromptMessage(position, unfolded, content, self.replies, _last_marker(run))
        left_out = _left_out(run) + len(possible) - len(mentions)
        record = Entry(Role.RECORD, position, last_position, [message], mentions, left_out, is_outdated)
        told_whole = {told for told, _ in mentions if self.writer.tells_whole(told)}
        for covered, _ in possible:
            covered.is_folded, covered.excerpt = covered not in told_whole, []
            self.whole_results.pop(covered.position, None)
        self.working.forget({covered for covered, _ in possible} - told_whole)
        self._resize(Size.total(entry.size for entry in run), content.size)
        start = self.entries.index(run[0])
        self.entries[start : start + len(run)] = [record]
        self.has_outdated_records = any(entry.is_outdated for entry in self.entries)

    def _resize(self, old: Size, new: Size) -> None:
        self.size = self.size.minus(old).plus(new)
        self.saved += old.tokens - new.tokens


def _role_of(content: Content) -> Role:
    event = content.event
    if event.kind is Kind.ASSISTANT and event.is_item:
        return Role.STEP if any(block.call for block in event.blocks) else Role.ANSWER
    if event.kind is Kind.USER:
        return Role.NOTICE if content.has_image else Role.PROMPT
    # A change of tools is logged as a message, but not sent as one.
    return Role.NOTICE if event.kind in (Kind.INJECTED, Kind.SUMMARY) and content.length else Role.SYSTEM


def _left_out(run: Sequence[Entry]) -> int:
    """How many messages the records in a run have left out already."""
    return sum(entry.left_out for entry in run)


def _last_marker(run: Sequence[Entry]) -> str:
    markers = (message.marker for entry in reversed(run) for message in reversed(entry.messages))
    return next(filter(None, markers), "")
