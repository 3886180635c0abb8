"""Matches of a search, grouped by file. The matched text is source, and is never altered."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Lines, Span, reformat, without_overlaps
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, line_runs
from dsh_engine.shorten.squeeze.records import MOST_ROWS_SHOWN, routine_runs
from dsh_engine.text.rewrite import Edit

_GROUP_REASON = say("Matches grouped under their file")
_FOLD_REASON = say("Matches that differ from those shown only in ordinary numbers or names")

_PATH = r"(?:[A-Za-z]:)?(?=[^\s:]{0,300}[./\\])(?![\d\[])[^\s:]{1,300}+"
_MATCH = re.compile(rf"({_PATH}):(?=\d++:)|(?:Line )?(?=\d++: ?)")
_CONTEXT_LINE = r"[^\s:]{1,300}?-\d++-|--\r?$"
_NUMBERED_CONTEXT = re.compile(r"\d+-")
_FLAT = re.compile(
    rf"\n(?:{_PATH}:\d++:(?!\d*+:? ?(?:error|warning|note))[^\n]*+)"
    rf"(?:\n(?:{_PATH}:\d++:|{_CONTEXT_LINE})[^\n]*+){{2,}}+",
    re.MULTILINE,
)
# dsh's own grep, and ripgrep with headings.
_GROUPED = re.compile(r"\n\S[^\n]*+(?:\n(?:Line )?\d++[:-](?!\d\d)[^\n]*+)++(?:\n\r?(?=\n))?")
_SEARCH = re.compile(r"grep|\b(?:rg|ag|ack|findstr|select-string|sls)\b|search")
_FOUND = re.compile(r"Found \d+ (?:of \d+ )?match")


class _Match(NamedTuple):
    """`prefix` is the length of what comes before the line number. `top` is the row of the heading, if it is first."""

    row: int
    top: int
    path: str
    prefix: int


def _find(text: str, job: Job) -> Iterator[Span]:
    is_search = _SEARCH.search(job.command or job.origin.tool.lower())
    if _FOUND.match(text) or (is_search and next(line_runs(_GROUPED, text[:2000]), (1,))[0] == 0):
        yield 0, len(text)
    elif is_search or not job.command:
        yield from line_runs(_FLAT, text)


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    matches = list(_matches(lines))
    folds = list(_folds(lines, matches, job.level))
    hidden = {row for first, stop, _ in folds for row in range(first, stop)}
    edits = [lines.hide(first, stop, note, _FOLD_REASON) for first, stop, note in folds]
    return Compressed(without_overlaps([*edits, *_group(lines, [each for each in matches if each.row not in hidden])]))


def _matches(lines: Lines) -> Iterator[_Match]:
    path, heading = "", None
    for row, line in enumerate(lines.texts):
        if found := _MATCH.match(line):
            path = found[1] or path
            yield _Match(row, row if heading is None or found[1] else heading, path, found.end())
            heading = None
        elif path and line.startswith(path + "-") and line[len(path) + 1 :][:1].isdigit():
            yield _Match(row, row, path, len(path) + 1)
        elif line and line != "--" and not (_NUMBERED_CONTEXT.match(line) and lines.texts[row - 1]):
            path, heading = line, row


def _folds(lines: Lines, matches: list[_Match], level: int) -> Iterator[tuple[int, int, str]]:
    """Level 1 folds only a flood of matches, and only within a file, so every file keeps its name."""
    if level == 1 and len(matches) <= MOST_ROWS_SHOWN:
        return
    units = [f"{each.path if level == 1 else ''} {lines.texts[each.row][each.prefix :]}" for each in matches]
    for (first, stop), note in routine_runs(units, level, "matches", fold_names=level == 2):
        for start, end in _unbroken(lines, matches, first, stop, within_file=level == 1):
            files = len({each.path for each in matches[start:end]})
            said = note if end - start == stop - first else f"{end - start} similar matches"
            yield matches[start].top, matches[end - 1].row + 1, said + (f" in {files} files" if files > 1 else "")


def _unbroken(lines: Lines, matches: list[_Match], first: int, stop: int, *, within_file: bool) -> Iterator[Span]:
    """Cut a run of matches wherever something else stands between two of them."""
    start = first
    for place in range(first + 1, stop + 1):
        if place < stop:
            before, here = matches[place - 1], matches[place]
            is_broken = any(line not in ("", "--") for line in lines.texts[before.row + 1 : here.top])
            if not is_broken and not (within_file and here.path != before.path):
                continue
        start += within_file and (not start or matches[start - 1].path != matches[start].path)
        if place - start > 2:
            yield start, place
        start = place


def _group(lines: Lines, shown: list[_Match]) -> Iterator[Edit]:
    named = None
    for place, match in enumerate(shown):
        start = lines.starts[match.row]
        is_flat = match.prefix == len(match.path) + 1 and lines.texts[match.row].startswith(match.path)
        if match.top < match.row:
            named = match.path
        if match.path == named:
            if match.prefix:
                yield reformat(start, start + match.prefix, "", _GROUP_REASON)
        elif not is_flat:
            # Its heading went behind a marker.
            yield reformat(start, start + match.prefix, match.path + "\n" if match.path else "", _GROUP_REASON)
            named = match.path
        elif place + 1 < len(shown) and shown[place + 1].path == match.path:
            yield reformat(start + match.prefix - 1, start + match.prefix, "\n", _GROUP_REASON)
            named = match.path
        else:
            named = None


SEARCHRESULTS = Kind("searchresults", _compress, _find, quotes_source=True, is_structured=True)
