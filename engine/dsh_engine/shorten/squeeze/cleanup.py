"""Layer 1: what a terminal would not have shown."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.alarms import is_alarm
from dsh_engine.text.rewrite import Edit, Stage

_ESCAPE_REASON = say("Terminal escape")
_CONTROL_REASON = say("Control character")
_REDRAW_REASON = say("Progress that was drawn over")
_RETURN_REASON = say("A carriage return that starts a new line")
_TRAILING_REASON = say("Blanks at the end of a line")
_EMPTY_REASON = say("A run of empty lines")

_AFTER_ESC = r"(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n⟦]*+(?:\x07|\x1b\\)|[()][0-9AB]|[=>78M])"
_ESCAPES = re.compile(rf"\x1b{_AFTER_ESC}(?:\x1b{_AFTER_ESC})*+")
_TO_FIRST_COLUMN = re.compile(r"\x1b\[[01]?G")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")
_NOT_CONTROLS = b"\t\n\r" + bytes(range(0x20, 0x7F))
# Bold and underline in manual pages, and spinners.
_OVERSTRUCK = re.compile(r"(.)\x08\1|[_|/\\-]\x08.")
_SEPARATORS = frozenset("\x00\x0b\x0c\x1c\x1d\x1e\x1f")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_FRAME = re.compile(r"([^\r\n]*+)(\r*+)(\n?)")
_PROGRESS = re.compile(r"\d ?%|\d ?/ ?\d+(?![/\d])|[#=█━▓░]{3}|[⠁-⣿]|\d ?[kKMG]i?B|^\s*[|/\\-]?\s*$")
_CELL_BORDER = re.compile(r"[,;\t](?! |(?<=\d,)\d{3}\b)")
_TRAILING = re.compile(r"(?<![ \t])[ \t]++(?=\r?\n|\Z)")
_EMPTY_LINES = re.compile(r"\n\r?\n((?:\r?\n)++)")
_LINE_END_BLANKS = (" \n", "\t\n", " \r", "\t\r")


def escapes(text: str, *, redraws: bool = False) -> Iterator[Edit]:
    """With `redraws`, a move to the first column becomes the carriage return that it stands for."""
    if "\x1b" in text:
        for found in _ESCAPES.finditer(text):
            replacement = "\r" if redraws and _TO_FIRST_COLUMN.search(found[0]) else ""
            yield Edit(*found.span(), replacement, Stage.LOSSLESS, _ESCAPE_REASON)


def controls(text: str) -> Iterator[Edit]:
    # Several times as fast as the search, which nearly always finds nothing.
    if not text.encode("ascii", "ignore").translate(None, _NOT_CONTROLS):
        return
    done = 0
    for found in _CONTROLS.finditer(text):
        start, end = found.span()
        replacement = ""
        if found[0] == "\b" and start > done and _OVERSTRUCK.match(text, start - 1):
            start -= 1
        elif found[0].startswith("\b\b"):
            replacement = "\r"
        elif found[0][0] in _SEPARATORS and _separates_words(text, start, end):
            replacement = " "
        done = end
        yield Edit(start, end, replacement, Stage.LOSSLESS, _CONTROL_REASON)


def _separates_words(text: str, start: int, end: int) -> bool:
    """`find -print0` puts NUL between names; UTF-16 that was read as UTF-8 has it after every letter."""
    around = text[max(start - 2, 0) : start] + text[end : end + 2]
    return start > 0 and end < len(text) and "\x00" not in around and (text[start - 1] + text[end]).isprintable()


def redraws(text: str) -> Iterator[Edit]:
    """Drop progress that was drawn over. Any other text before a carriage return becomes a line of its own."""
    if not _LONE_RETURN.search(text):
        return
    dropping_from = None
    for found in _FRAME.finditer(text):
        frame, returns, newline = found.groups()
        drawn_over = bool(returns) and not newline and found.end() < len(text)
        if drawn_over and _is_progress(frame) and _is_followed(text, found.end()):
            dropping_from = found.start() if dropping_from is None else dropping_from
            continue
        if dropping_from is not None:
            yield Edit(dropping_from, found.start(), "", Stage.LOSSLESS, _REDRAW_REASON)
            dropping_from = None
        if len(returns) > len(newline):
            replacement = "\n" if drawn_over else ""
            yield Edit(found.start(2), found.end(2) - len(newline), replacement, Stage.LOSSLESS, _RETURN_REASON)


def _is_progress(frame: str) -> bool:
    """Some programs end the rows of a table in a bare carriage return, and those can hold a percentage too."""
    return _PROGRESS.search(frame) is not None and len(_CELL_BORDER.findall(frame)) < 2 and not is_alarm(frame)


def _is_followed(text: str, position: int) -> bool:
    """Blanks that wipe the line at the very end must not take the last state with them."""
    return bool(text[position : position + 400].partition("\n")[0].strip())


def trailing_blanks(text: str) -> Iterator[Edit]:
    if text.endswith((" ", "\t")) or any(blank in text for blank in _LINE_END_BLANKS):
        for found in _TRAILING.finditer(text):
            yield Edit(*found.span(), "", Stage.LOSSLESS, _TRAILING_REASON)


def empty_lines(text: str) -> Iterator[Edit]:
    for found in _EMPTY_LINES.finditer(text):
        yield Edit(*found.span(1), "", Stage.LOSSLESS, _EMPTY_REASON)
