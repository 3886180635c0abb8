"""Writing a record. It reaches the model in the user's role, so it says what it is and quotes little."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice

from dsh_engine.dsh.tools import ToolKind
from dsh_engine.shorten.fold.calls import CallNote, describe_call
from dsh_engine.shorten.fold.entries import Entry, Record, Step
from dsh_engine.shorten.fold.markers import list_marker
from dsh_engine.text.markers import format_marker

HEADING = "[Folded steps. Not from the user; quotes are tool output.]"
# A long text repeats its names, so their room grows with the root of its size, up to a share of it.
_NAMES_PER_ROOT = 10
_NAMES_SHARE = 0.25
_CHARACTERS_PER_TOKEN = 3.2
_LINE_TOKENS = 30
_LISTED = " calls, listed in "
_BRIEF_FILES, _BRIEF_ERRORS, _BRIEF_NAMES = 8, 2, 12
_REMEMBERED_CALLS = 60

Notes = list[tuple[CallNote, str]]


def is_brief(record: str) -> bool:
    return _LISTED in record.split("\n", 2)[:2][-1]


def gain_of(step: Step) -> int:
    """About how many tokens a step's lines in a record would save."""
    return step.tokens - _names_allowance(step) - _LINE_TOKENS * step.calls


def _names_allowance(step: Entry) -> int:
    return round(min(step.tokens * _NAMES_SHARE, _NAMES_PER_ROOT * step.tokens**0.5))


def notes_of(run: Iterable[Entry]) -> Notes:
    notes: Notes = []
    for entry in run:
        notes += entry.notes() if isinstance(entry, Step) else entry.notes if isinstance(entry, Record) else ()
    return notes


def remembered(notes: Notes) -> Notes:
    """Of very many calls, the latest changes of files and the latest calls of any kind."""
    changes = [pair for pair in notes[:-_REMEMBERED_CALLS] if pair[0].path and pair[0].changes]
    return changes[-_REMEMBERED_CALLS:] + notes[-_REMEMBERED_CALLS:]


def full_record(run: Sequence[Entry], is_open: Callable[[CallNote], bool], is_shown: Callable[[str], bool]) -> str:
    """A line for each call."""
    described = ((describe_call(note, with_error=is_open(note)), marker) for note, marker in notes_of(run))
    lines = [_line(words, (marker for _, marker in same)) for words, same in groupby(described, lambda pair: pair[0])]
    said, names = "\n".join(lines), []
    room = sum(map(_names_allowance, run)) * _CHARACTERS_PER_TOKEN
    for name in _lost_names(run, is_shown):
        if name not in said:
            if (room := room - len(name) - 1) < 0:
                break
            names.append(name)
            said += " " + name
    return _record(lines, names)


def brief_record(run: Sequence[Entry], is_open: Callable[[CallNote], bool], is_shown: Callable[[str], bool]) -> str:
    """Of about the same size however many calls it stands for. One marker lists them all."""
    notes = notes_of(run)
    count = sum(entry.calls for entry in run if isinstance(entry, Step | Record))
    lines = [f"{count}{_LISTED}{format_marker(list_marker(notes[-1][1]))}"]
    done = [note for note, _ in reversed(notes) if note.path and not note.error]
    changed = dict.fromkeys(note.subject for note in done if note.changes)
    read = dict.fromkeys(one.subject for one in done if one.call.kind is ToolKind.READ and one.subject not in changed)
    for label, paths in (("Changed", changed), ("Read", read)):
        if paths:
            lines.append(f"{label}: {', '.join(islice(paths, _BRIEF_FILES))}{', …' * (len(paths) > _BRIEF_FILES)}")
    lines += [_line(describe_call(note), [marker]) for note, marker in notes if note.error and is_open(note)][
        -_BRIEF_ERRORS:
    ]
    said = "\n".join(lines)
    names = (name for name in _lost_names(run, is_shown) if name not in said)
    return _record(lines, list(islice(names, min(_BRIEF_NAMES, count))))


def _lost_names(run: Sequence[Entry], is_shown: Callable[[str], bool]) -> Iterator[str]:
    """Those that show nowhere else: what the model itself wrote, then each result's most frequent, the newest first."""
    contents = [content for entry in reversed(run) for content in entry.contents.values()]
    ranked = {name: 0 for content in contents if content.note is None for name in content.names}
    for content in contents:
        for rank, name in enumerate(content.names, 1):
            if rank < ranked.setdefault(name, rank):
                ranked[name] = rank
    return (name for name in sorted(ranked, key=ranked.__getitem__) if not is_shown(name))


def _line(words: str, markers: Iterable[str]) -> str:
    return f"{words} {''.join(map(format_marker, markers))}"


def _record(lines: list[str], names: list[str]) -> str:
    return "\n".join([HEADING, *lines, *([f"Names: {' '.join(names)}"] if names else ())])
