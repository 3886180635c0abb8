"""Markdown: prose, with padded tables, comments, badges and long addresses around it."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import hide, reformat, without_overlaps, worth_a_marker
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.kinds.prose import compress_prose
from dsh_engine.text.rewrite import Edit

_TABLE_REASON = say("A table row without its padding")
_DECORATION_REASON = say("Markup that a reader of the page does not see as text")

_HEADING = re.compile(r"\n#{1,6} \S")
_MARKUP = re.compile(r"\n\s*(?:[-*+] |\d+\. |\||> )|\]\(|\*\*\w|`\w")
_TABLE_ROW = re.compile(r"^\|[^\n`]*\|", re.MULTILINE)
_CELL_PADDING = re.compile(r"(?<= ) +|(?<=---)-+")
_IMAGE = r"!\[[^\[\]\n]*+\]\([^()\s]*+\)"
_DECORATIONS = (
    (re.compile(rf"(?:(?:\[{_IMAGE}\]\([^()\s]*+\)|{_IMAGE})[ \r\n]{{0,2}}){{2,}}+"), "(images)"),
    (re.compile(r"<!--[^<>]*-->"), "(comment)"),
    (re.compile(r"(?<=\]\()[^()\s]{120,}+(?=\))"), "address"),
)


def _fits(sample: Sample) -> bool:
    has_heading = sample.whole.startswith("# ") or "\n## " in sample.whole or sample.count(_HEADING) > 0
    return has_heading and (sample.share(_MARKUP) >= 0.15 or "\n\n## " in sample.whole.replace("\r", ""))


def _compress(text: str, job: Job) -> Compressed:
    return Compressed(without_overlaps([*compress_prose(text, job).edits, *_tables(text), *_decorations(text, job)]))


def _tables(text: str) -> Iterator[Edit]:
    for row in _TABLE_ROW.finditer(text):
        if (tight := _CELL_PADDING.sub("", row[0])) != row[0]:
            yield reformat(*row.span(), tight, _TABLE_REASON)


def _decorations(text: str, job: Job) -> Iterator[Edit]:
    for pattern, note in _DECORATIONS:
        for found in pattern.finditer(text):
            if worth_a_marker(hidden := found[0].rstrip(), job.level):
                yield hide(found.start(), found.start() + len(hidden), note, _DECORATION_REASON)


MARKDOWN = Kind("markdown", _compress, fits=_fits)
