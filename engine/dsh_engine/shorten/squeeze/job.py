"""What the compressors know about the text in hand, and what each of them offers."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dsh_engine.settings.sections import SqueezeSettings
from dsh_engine.shorten.squeeze.edits import Span
from dsh_engine.shorten.squeeze.origin import Origin
from dsh_engine.text.rewrite import Edit

_SAMPLED_LINES = 32
_SAMPLED_WIDTH = 240


class Job(NamedTuple):
    """`command` is the call's shell command or program, in lower case.

    `source` is the suffix, perhaps empty, of a source file that the command prints, and None if it prints none.
    `wants_listing` says that the command asks for a list of things. `size` is that of the whole text.
    """

    origin: Origin
    settings: SqueezeSettings
    level: int
    command: str
    source: str | None
    wants_listing: bool
    size: int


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


class Compressed(NamedTuple):
    """Sorted edits of a section. `kinds` names other kinds that were found inside it."""

    edits: Iterable[Edit]
    kinds: tuple[str, ...] = ()


@dataclass(frozen=True)
class Kind:
    """A kind of text. `find` gives its places in a longer text; `fits` judges a text that no kind found.

    `is_source`: the model may edit it, so it changes only at level 2. `quotes_source`: its blanks and names stay.
    `is_structured`: hiding repeated lines would cut across its new layout.
    """

    name: str
    compress: Callable[[str, Job], Compressed]
    find: Callable[[str, Job], Iterable[Span]] = lambda text, job: ()
    fits: Callable[[Sample], bool] = lambda sample: False
    is_source: bool = False
    quotes_source: bool = False
    is_structured: bool = False


def line_runs(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """The whole lines that a pattern covers. It takes each line with the line feed before it, not the one after."""
    for found in pattern.finditer("\n" + text):
        yield found.start(), min(found.end(), len(text))
