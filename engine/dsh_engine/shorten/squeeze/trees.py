"""Trees that are drawn with lines, as those of files and of dependencies are."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Lines, Span, reformat
from dsh_engine.shorten.squeeze.job import line_runs
from dsh_engine.text.rewrite import Edit

_REASON = say("The lines of a tree shown as indentation")

_STEM = r"(?:\[INFO\] )?[│| \xa0]*+(?:[├└]─[─┬]?|[+`|\\]--?-?) "
_BRANCH = re.compile(_STEM)
_TREE = re.compile(rf"\n{_STEM}[^\n]*+(?:\n{_STEM}[^\n]*+){{3,}}+")


def find_trees(text: str) -> Iterator[Span]:
    if "─" in text or "-- " in text or "+- " in text:
        yield from line_runs(_TREE, text)


def stems(lines: Lines) -> list[int]:
    """The width of the drawing at the start of each line."""
    return [found.end() if (found := _BRANCH.match(line)) else 0 for line in lines.texts]


def depths(widths: list[int]) -> list[int]:
    ranks = {width: rank for rank, width in enumerate(sorted(set(widths)), 1)}
    return [ranks[width] for width in widths]


def as_indentation(lines: Lines, widths: list[int]) -> Iterator[Edit]:
    for start, width, depth in zip(lines.starts, widths, depths(widths), strict=False):
        if width:
            yield reformat(start, start + width, "  " * depth, _REASON)
