"""Two ways to tell a kind of text by its look: a sample of its lines, and the stretches that a pattern covers."""

import re
from collections.abc import Iterator

from dsh_engine.shorten.squeeze.edits import Span

_SAMPLED_LINES = 32
_SAMPLED_WIDTH = 240
# A search stops every other thread, the window's too, so it goes this far at a time.
_STRIDE = 500_000


class Sample:
    """Lines from all over a text. Each stands between two line feeds, which patterns can search for quickly."""

    def __init__(self, text: str) -> None:
        self.whole = text
        lines = text.split("\n") if len(text) < _STRIDE else _some_lines(text)
        if len(lines) > _SAMPLED_LINES:
            # Pairs, so that records of a few lines cannot keep step with the stride.
            stride = 2 * len(lines) // _SAMPLED_LINES + 1
            lines = [*lines[::stride], *lines[1::stride], *lines[-4:]]
        self.lines = [line for raw in lines if (line := raw[:_SAMPLED_WIDTH].rstrip())]
        self.text = "\n" + "\n".join(self.lines) + "\n"

    def count(self, pattern: re.Pattern[str]) -> int:
        return len(pattern.findall(self.text))

    def share(self, pattern: re.Pattern[str]) -> float:
        return self.count(pattern) / max(len(self.lines), 1)


def _some_lines(text: str) -> list[str]:
    """Whole lines from all over a huge text, and its last."""
    width = _STRIDE // _SAMPLED_LINES
    parts = (text[start : start + width] for start in range(0, len(text), len(text) // _SAMPLED_LINES))
    return [*(line for part in parts for line in part.split("\n")[1:-1]), *text[-width:].split("\n")]


def line_runs(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """The whole lines that a pattern covers. It takes each line with the line feed before it, not the one after."""
    text, position = "\n" + text, 0
    while position < len(text):
        stop = position + _STRIDE
        found = pattern.search(text, position, stop + _STRIDE // 8)
        if found and found.end() > stop:
            found = pattern.match(text, found.start())
        if found:
            yield found.start(), min(found.end(), len(text) - 1)
        position = found.end() if found else stop
