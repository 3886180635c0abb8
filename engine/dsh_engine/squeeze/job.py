"""What the compressors know about the text in hand."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dsh_engine.config.settings import SqueezeSettings
from dsh_engine.squeeze.edits import Span
from dsh_engine.squeeze.origin import Origin
from dsh_engine.text.rewrite import Edit


class Job(NamedTuple):
    """`command` is the call's shell command or program, in lower case."""

    origin: Origin
    settings: SqueezeSettings
    level: int
    command: str


class Compressed(NamedTuple):
    """Sorted edits of a section. `kinds` names other kinds that were found inside it."""

    edits: Iterable[Edit]
    kinds: tuple[str, ...] = ()


@dataclass(frozen=True)
class Kind:
    """A kind of text: where it is in a longer one, and how to shorten it.

    `is_source`: the model may edit it, so it changes only at level 2. `quotes_source`: its blanks and names stay.
    `is_structured`: hiding repeated lines would cut across its own layout.
    """

    name: str
    compress: Callable[[str, Job], Compressed]
    find: Callable[[str, Job], Iterable[Span]] = lambda text, job: ()
    is_source: bool = False
    quotes_source: bool = False
    is_structured: bool = False
