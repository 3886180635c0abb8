"""Two ways to tell a kind of text by its look: a sample of its lines, and the stretches that a pattern covers."""

import re
from collections.abc import Iterator

from dsh_engine.shorten.squeeze.edits import Span

_SAMPLED_LINES = 32
_SAMPLED_WIDTH = 240


class Sample:
    """Lines from all over a text. Each stands between two line feeds, which patterns can search for quickly."""

    def __init__(self, text: str) -> None:
        self.whole = text
        lines = text.split("\n")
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


def line_runs(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """The whole lines that a pattern covers. It takes each line with the line feed before it, not the one after."""
    for found in pattern.finditer("\n" + text):
        yield found.start(), min(found.end(), len(text))
