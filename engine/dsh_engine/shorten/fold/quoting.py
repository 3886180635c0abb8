"""Quoting logged text, so that none of it can pass for the user's words, for a line of ours or for a marker."""

import json
from collections.abc import Iterable

from dsh_engine.logs.model import Kind
from dsh_engine.text.markers import MARKER_OPENING

QUOTE = "> "
SPEAKERS = {Kind.USER: "The user wrote", Kind.ASSISTANT: "You answered", Kind.INJECTED: "You were notified"}


def without_markers(text: str) -> str:
    """Give each marker in a text plain brackets, so that it is one no more."""
    return text.replace(MARKER_OPENING[0], "[").replace("⟧", "]")


def quoted_lines(lines: Iterable[str]) -> str:
    """Put each line behind a line break and a quotation sign, whichever character ended it."""
    return "".join(f"\n{QUOTE}{part}" for line in lines for part in without_markers(line).splitlines() if part.strip())


def quoted_words(text: str, longest: int) -> str:
    """Put a text on one line, in quotation marks. A long one loses its middle: a path's or command's end matters."""
    line = " ".join(without_markers(text).split())
    if len(line) > longest:
        line = f"{line[: longest // 2]}…{line[-longest // 2 :]}"
    return json.dumps(line, ensure_ascii=False)
