"""What a call did, and what kind of text came of it."""

import posixpath
import re
import sys
from typing import NamedTuple

from dsh_engine.dsh.tools import CHANGING_KINDS, ToolKind, tool_kind
from dsh_engine.logs.content import text_field
from dsh_engine.logs.model import Call, Event
from dsh_engine.shorten.fold.quoting import quoted_words

WHOLE_FILE = range(1, sys.maxsize)
_LONGEST_SUBJECT = 200
_LONGEST_DESCRIPTION = 100
_SCANNED = 2000

_FILE_NAME = re.compile(r"(?<![\w.@-])[\w.@-]*\w\.[A-Za-z]\w{0,7}(?![\w(]|\.\w)", re.ASCII)
_LOG_NAME = re.compile(r"\.(?:log|out|err|txt|jsonl|ndjson|csv|tap)(?:\.\d+)?$")
_OTHER_FOLDER = re.compile(r"^\s*(?:cd|Set-Location) (?:\"[^\"]*\"|\S+)\s*(?:&&|;)\s*")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_SHOWS_FILE = re.compile(
    r"\s*(?:cat|head|tail|sed|awk|nl|grep|rg|type|gc|get-content|select-string|git (?:diff|show))\b", re.IGNORECASE
)
_CHANGES_FILE = re.compile(r"\bsed -i|\b(?:cat|tee)\b[^\n]*<<|\b(?:set-content|out-file|apply_patch)\b", re.IGNORECASE)
_REDIRECTION = re.compile(
    r"(?<!2)>|\b(?:tee|xargs|add-content)\b|\b(?:sed|awk)\b.*\s(?:-\w*i|--in-place)", re.IGNORECASE
)
_HERE_DOCUMENT = re.compile(r"(<<.*)\n((?s:.*))")
_PATCHED_FILE = re.compile(r"^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b/)?)(.+)$", re.MULTILINE)
_INNER_TOOL = re.compile(r"\btools\s*(?:\.\s*|\[\s*[\"'])([\w-]+)")
_LINE_LABEL = re.compile(r"^(\d{1,9}): ", re.MULTILINE)
_GOES_ON = re.compile(r"offset=\d+ to continue|characters omitted")
_STARTED_WORK = re.compile(
    r"(?:\bstarted (?:background \w+|subagent) |moved to background job |\bjobId\"?: ?[\"'])([\w.:-]*\w)", re.IGNORECASE
)
_FROM_THE_USER = re.compile(r"\bthe user\b|用户", re.IGNORECASE)
_OLD_TEXT, _NEW_TEXT = ("old_string", "old_str"), ("new_string", "new_str", "content", "file_text")
_GATHERING_KINDS = frozenset({ToolKind.READ, ToolKind.SEARCH, ToolKind.LIST, ToolKind.LOOKUP, ToolKind.LIVE})


class CallNote(NamedTuple):
    """What folding needs to know of a call and its result.

    `words` say on one line what ran. `tools` are the tool's name, and those of the tools that its program calls.
    `files` are the names, without their folders, of the files whose text the call or its result holds.
    A file tool also has its file's `path`, and the `lines` that it shows.
    `is_output`: the result reports on something that ran, so its words of failure count. In source code they do not.
    `started` is the id of work that goes on in the background.
    """

    call: Call
    words: str
    tools: frozenset[str]
    kinds: frozenset[ToolKind]
    files: tuple[str, ...]
    path: str
    lines: range
    changes_files: bool
    is_gathered: bool
    is_output: bool
    is_from_user: bool
    started: str


def note_call(result: Event, original: str, sent: str, cwd: str) -> CallNote | None:
    """Describe the call that gave a result. It is None for any other message."""
    if (call := result.call) is None:
        return None
    kind, command = call.kind, call.command
    inner = _INNER_TOOL.findall("\n".join(call.argument_strings())) if kind is ToolKind.PROGRAM else []
    kinds = frozenset([kind, *map(tool_kind, inner)])
    is_file_tool = kind in (ToolKind.READ, ToolKind.WRITE, ToolKind.EDIT)
    path = _relative(call.path or "", cwd) if is_file_tool else ""
    shows_files = bool(command) and only_shows_files(command)
    changes_files = not kinds.isdisjoint(CHANGING_KINDS) or _CHANGES_FILE.search(command) is not None
    paths = [path] if path else _paths_in(call) if shows_files or changes_files or kind is ToolKind.SEARCH else []
    files = () if result.is_error else tuple(dict.fromkeys(posixpath.basename(one).lower() for one in paths))
    is_source = shows_files or is_file_tool or kind in (ToolKind.SEARCH, ToolKind.LIST, ToolKind.DIFF, ToolKind.LOOKUP)
    is_log = not changes_files and any(map(_LOG_NAME.search, files))
    started = _STARTED_WORK.search(original[-_SCANNED:])
    return CallNote(
        call,
        _words(call, ", ".join(paths) if kind is ToolKind.PATCH else path, cwd),
        frozenset([call.name, *inner]),
        kinds,
        files,
        path,
        _lines_shown(kind, sent) if path and not result.failed else range(0),
        changes_files=changes_files and not result.is_error,
        is_gathered=not changes_files and (shows_files or not kinds.isdisjoint(_GATHERING_KINDS)),
        is_output=result.failed or is_log or not is_source,
        is_from_user=result.is_error and _FROM_THE_USER.search(original[:200]) is not None,
        started=started[1] if started else "",
    )


def file_names_in(text: str) -> set[str]:
    """Find the file names in a text, in lower case as a note's `files` are."""
    return set(_FILE_NAME.findall(text[: 10 * _SCANNED].lower()))


def old_and_new_lines(call: Call) -> tuple[list[str], list[str]]:
    """The lines that a call expects in a file, and those that it leaves in their place."""
    arguments = call.parsed_arguments()
    if call.kind is ToolKind.PATCH:
        lines = [line for line in "\n".join(call.argument_strings()).splitlines() if line[:3] not in ("---", "+++")]
        old, new = ([line[1:] for line in lines if line.startswith((sign, " "))] for sign in "-+")
    elif document := _HERE_DOCUMENT.search(call.command):
        old, new = [], document[2].splitlines()
    else:
        edits = inner if isinstance(inner := arguments.get("edits"), list) else [arguments]
        old, new = (
            [line for edit in edits for key in keys for line in text_field(edit, key).splitlines()]
            for keys in (_OLD_TEXT, _NEW_TEXT)
        )
    return old, new


def changed_lines(call: Call) -> tuple[list[str], list[str]]:
    """The lines that a call takes out of files, and those that it puts in."""
    old, new = old_and_new_lines(call)
    unchanged = set(old) & set(new)
    return [line for line in old if line not in unchanged], [line for line in new if line not in unchanged]


def _words(call: Call, path: str, cwd: str) -> str:
    """Say on one line what a call ran."""
    arguments = call.parsed_arguments()
    description = text_field(arguments, "description")
    command = _HERE_DOCUMENT.sub(r"\1 …", _OTHER_FOLDER.sub("", call.command, count=1))
    others = " ".join(text for text in call.argument_strings() if text != description)
    subject = path or command or others
    subject = subject.replace(f"{cwd}/", "") if cwd else subject
    texts = (description, _LONGEST_DESCRIPTION), (subject, _LONGEST_SUBJECT)
    quotes = ": ".join(quoted_words(text, longest) for text, longest in texts if text)
    return f"{quoted_words(call.name, _LONGEST_DESCRIPTION)[1:-1]} {quotes}".rstrip()


def only_shows_files(command: str) -> bool:
    """Whether a command only shows files. `cat a.py | head` does, but `pytest | tail` does not."""
    unquoted = _QUOTED.sub("", _OTHER_FOLDER.sub("", command, count=1))
    if _CHANGES_FILE.search(command) or _REDIRECTION.search(unquoted):
        return False
    return all(_SHOWS_FILE.match(one) for one in re.split(r"&&|\|\||;|\n", unquoted) if one.strip())


def _paths_in(call: Call) -> list[str]:
    if patched := _PATCHED_FILE.findall("\n".join(call.argument_strings())):
        return [path.strip().replace("\\", "/") for path in patched]
    arguments = call.parsed_arguments()
    command = _HERE_DOCUMENT.sub(r"\1", call.command[:_SCANNED])
    return _FILE_NAME.findall(f"{command} {text_field(arguments, 'path')} {text_field(arguments, 'code')[:_SCANNED]}")


def _relative(path: str, cwd: str) -> str:
    folder = cwd.replace("\\", "/").rstrip("/") + "/"
    return path[len(folder) :] if cwd and path.lower().startswith(folder.lower()) else path


def _lines_shown(kind: ToolKind, sent: str) -> range:
    """Which lines of its file a read shows, or a write has set."""
    if kind is not ToolKind.READ:
        return WHOLE_FILE if kind is ToolKind.WRITE else range(0)
    if not (labels := _LINE_LABEL.findall(sent)):
        return range(0)
    first, last, ending = int(labels[0]), int(labels[-1]), sent[-400:]
    reaches_end = _GOES_ON.search(ending) is None and (first == 1 or "End of file" in ending)
    return range(first, sys.maxsize if reaches_end else last + 1)
