"""What a call did, and what came of it."""

import json
import posixpath
import re
import sys
from typing import NamedTuple

from dsh_engine.dsh.tools import ToolKind
from dsh_engine.logs.model import Call, Event
from dsh_engine.text.markers import MARKER
from dsh_engine.text.tokens import estimate_tokens

WHOLE_FILE = range(1, sys.maxsize)
_LONGEST_SUBJECT = 70
_LONGEST_RESULT = 40
_LONGEST_ERROR = 160
_SCANNED = 2000

_FILE_NAME = re.compile(r"(?<![\w.@-])[\w.@-]*\w\.[A-Za-z]\w{0,7}(?![\w(.])")
_OTHER_FOLDER = re.compile(r"^\s*(?:cd|Set-Location) (?:\"[^\"]*\"|\S+)\s*(?:&&|;)\s*")
_SHOWS_FILE = re.compile(r"\b(?:cat|head|tail|sed|awk|nl|grep|rg|type|gc|get-content|select-string|git diff)\b", re.I)
_CHANGES_FILE = re.compile(r"\bsed -i|<<|\b(?:set-content|out-file)\b", re.I)
_HERE_DOCUMENT = re.compile(r"(<<.*)\n(?s:.*)")
_LINE_LABEL = re.compile(r"^(\d{1,9}): ", re.MULTILINE)
_GOES_ON = re.compile(r"offset=\d+ to continue|characters omitted")
_ERROR = re.compile(r"error|exception|fail|fatal|denied|not found|no such|cannot|错误|失败", re.IGNORECASE)
_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|\[exit code: -?\d+\]\s*$")


class CallNote(NamedTuple):
    """`subject` and `outcome` are the words for a record, and `error` quotes a failure.

    `names` are those of the files that the call works on, without their folders. If the call or its result has text
    of theirs, it `shows_text`. `tokens` is the size of both.
    A file tool also has the file's `path`, and the `lines` that it shows as they are now.
    """

    call: Call
    subject: str
    outcome: str
    error: str
    names: tuple[str, ...]
    shows_text: bool
    changes: bool
    tokens: int
    path: str = ""
    lines: range = range(0)

    @property
    def job(self) -> tuple[str, str]:
        """Equal for a call and a second try at it."""
        return self.call.name, self.path or self.call.command or self.call.arguments


def note_call(result: Event, original: str, sent: str, cwd: str, sent_tokens: int = 0) -> CallNote | None:
    if (call := result.call) is None:
        return None
    kind, command, path = call.kind, call.command, _relative(call.path or "", cwd)
    outcome, error = _outcome(result, original), _error_line(original) if result.failed else ""
    tokens = sent_tokens + estimate_tokens(call.arguments)
    if path and kind in (ToolKind.READ, ToolKind.WRITE, ToolKind.EDIT):
        lines = range(0) if result.failed else _lines_shown(kind, sent)
        changes = kind is not ToolKind.READ
        if not result.failed:
            outcome = "" if changes else _describe_lines(lines)
        name = posixpath.basename(path).lower()
        return CallNote(call, _brief(path), outcome, error, (name,), not result.is_error, changes, tokens, path, lines)
    searched = (call.parsed_arguments().get("path") if kind is ToolKind.SEARCH else "") or ""
    words = _HERE_DOCUMENT.sub(r"\1", command[:_SCANNED])
    names = tuple(dict.fromkeys(_FILE_NAME.findall(f"{words} {searched}".lower())))
    changes = _CHANGES_FILE.search(command) is not None
    shows_text = changes or bool(searched) or _SHOWS_FILE.search(command) is not None
    subject = _OTHER_FOLDER.sub("", command, count=1) or call.gist()
    subject = subject.replace(f"{cwd}/", "") if cwd else subject
    return CallNote(call, _brief(subject), outcome, error, names, shows_text, changes, tokens)


def describe_call(note: CallNote, *, with_error: bool = True) -> str:
    outcome = f"{note.outcome}: {note.error}" if note.error and with_error else note.outcome
    return " ".join(filter(None, (note.call.name, note.subject, outcome and f"→ {outcome}")))


def _relative(path: str, cwd: str) -> str:
    folder = cwd.replace("\\", "/").rstrip("/") + "/"
    return path[len(folder) :] if cwd and path.lower().startswith(folder.lower()) else path


def _brief(text: str) -> str:
    line = " ".join(MARKER.sub("", text[: 4 * _LONGEST_SUBJECT]).split())
    return line if len(line) <= _LONGEST_SUBJECT else line[: _LONGEST_SUBJECT - 1] + "…"


def _lines_shown(kind: ToolKind, sent: str) -> range:
    if kind is not ToolKind.READ:
        return WHOLE_FILE if kind is ToolKind.WRITE else range(0)
    if not (labels := _LINE_LABEL.findall(sent)):
        return range(0)
    first, last, ending = int(labels[0]), int(labels[-1]), sent[-400:]
    reaches_end = _GOES_ON.search(ending) is None and (first == 1 or "End of file" in ending)
    return range(first, sys.maxsize if reaches_end else last + 1)


def _describe_lines(lines: range) -> str:
    if not lines or lines == WHOLE_FILE:
        return ""
    return f"from line {lines.start}" if lines.stop == sys.maxsize else f"lines {lines.start}-{lines.stop - 1}"


def _outcome(result: Event, text: str) -> str:
    if result.failed:
        return f"exit {result.exit_code}" if result.exit_code else "failed"
    if len(text := text.strip()) <= _LONGEST_RESULT:
        return _quoted(text) if text else "no output"
    return f"{count} lines" if (count := text.count("\n") + 1) > 1 else "ok"


def _error_line(text: str) -> str:
    """The last line that speaks of an error: programs end on their verdict."""
    lines = [line.strip() for line in _NOT_TEXT.sub("", text[-4 * _SCANNED :]).split("\n") if line.strip()]
    line = next((line for line in reversed(lines) if _ERROR.search(line)), lines[-1] if lines else "")
    return _quoted(line[:_LONGEST_ERROR])


def _quoted(text: str) -> str:
    """On one line and in quotes, so that no output can pass for a line of the record."""
    return json.dumps(" ".join(MARKER.sub("", text).split()), ensure_ascii=False)
