"""Folding what programs print, line by line. Logs, terminals, test reports and traces all end here."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.alarms import HOST_NOTICE
from dsh_engine.shorten.squeeze.edits import Fold, Lines, hide, indentation, reformat, without_overlaps
from dsh_engine.shorten.squeeze.job import Job
from dsh_engine.shorten.squeeze.rarity import Survey, tally
from dsh_engine.text.rewrite import Edit

SIMILAR = Fold("{} similar lines", say("Lines that differ from those shown only in ordinary numbers or names"))
_BLOB_REASON = say("Encoded data")
_RULE_REASON = say("A rule or bar made shorter")

# What a recogniser has decided about some lines, by number. None keeps a line.
Decided = Mapping[int, Fold | None]

_SHORTEST_BLOB = 400
_BLOB = re.compile(rf"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{{{_SHORTEST_BLOB},}}+")
_BLOB_END = 24
_RULE = re.compile(r"([=_─━-])\1{15,}+")
_DETAIL = re.compile(r"[E>+-] |\s*\d*\s\|")
_PLACE = re.compile(r"\s*+(?:--> )?((?:[A-Z]:)?[^\s:(]+\.[A-Za-z]\w*+)(?::(\d++):|\((\d++),\d++\))")
_TITLE_SIGNS = ("==", "--- ", "##", "** ", "*** ", ">>> ")
_MOST_PLACES = 60
_MOST_DETAIL_LINES = {1: 8, 2: 2}
_LONGEST_PARAGRAPH = 10
_FARTHEST_HEADING = 50
_LAST_LINES = {1: 2, 2: 1}

Verdicts = list[Fold | None]


def fold_output(lines: Lines, job: Job, decided: Decided, *, fold_names: bool) -> list[Edit]:
    """Hide the routine lines among those that are not decided."""
    verdicts: Verdicts = [None] * len(lines)
    tags = [""] * len(lines)
    open_rows = [row for row in range(len(lines)) if row not in decided]
    if len(open_rows) > 3:
        survey = Survey([lines.texts[row] for row in open_rows], job.level, job.command)
        if routine := survey.routine(fold_names=fold_names):
            for place, tag in routine.items():
                verdicts[open_rows[place]], tags[open_rows[place]] = SIMILAR, tag
            alarms = [open_rows[place] for place in survey.alarms()]
            staying = {row for row in open_rows if not verdicts[row]}.union(alarms)
            _keep_context(lines, staying, verdicts, job.level)
            _keep_titles(lines, staying, [open_rows[place] for place in survey.record_starts()], verdicts)
            _keep_paragraphs(lines, alarms, verdicts)
            _keep_ending(lines, verdicts, job.level)
    for row, verdict in decided.items():
        verdicts[row] = verdict
    _bridge_empty_lines(lines, verdicts)

    def remark(first: int, stop: int) -> str:
        wants_places = job.level == 1 and verdicts[first] is SIMILAR
        return tally(tags[first:stop]) + (_places(lines.texts[first:stop]) if wants_places else "")

    edits = list(lines.fold(verdicts, job.level, remark))
    # Rules cost little in most tokenizers, so they alone are not worth a legend.
    edits += _shorten_rules(lines.text) if edits else ()
    for row, line in enumerate(lines.texts):
        if len(line) >= _SHORTEST_BLOB:
            edits += hide_blobs(lines.text, lines.starts[row], lines.starts[row + 1])
    return without_overlaps(edits)


def _places(hidden: list[str]) -> str:
    """Where the hidden messages of a compiler or a linter point, since that is what a fix needs."""
    files: dict[str, dict[str, None]] = {}
    for found in filter(None, map(_PLACE.match, hidden)):
        files.setdefault(found[1], {})[found[2] or found[3]] = None
    if not files:
        return ""
    if sum(map(len, files.values())) > 2 * _MOST_PLACES or len(files) > _MOST_PLACES:
        return f" about {len(files)} files" if len(files) > 1 else f" about {next(iter(files))}"
    return " at " + " ".join(f"{name}:{','.join(numbers)}" for name, numbers in files.items())


def hide_blobs(text: str, start: int, end: int) -> Iterator[Edit]:
    """Hide the middle of base64 and hex data."""
    for found in _BLOB.finditer(text, start, end):
        first, stop = found.start() + _BLOB_END, found.end() - _BLOB_END
        yield hide(first, stop, f"({stop - first} characters)", _BLOB_REASON)


def _shorten_rules(text: str) -> Iterator[Edit]:
    return (reformat(found.start() + 3, found.end(), "", _RULE_REASON) for found in _RULE.finditer(text))


def _keep_context(lines: Lines, staying: set[int], verdicts: Verdicts, level: int) -> None:
    """A line stays with the heading that it is indented under, and the indented or marked lines that explain it."""
    texts = lines.texts
    for row in staying:
        verdicts[row] = None
        if not texts[row]:
            continue
        depth = indentation(texts[row])
        for below in range(row + 1, min(row + 1 + _MOST_DETAIL_LINES[level], len(texts))):
            if below in staying or (indentation(texts[below]) <= depth and not _DETAIL.match(texts[below])):
                break
            verdicts[below] = None
        for above in range(row - 1, max(row - _FARTHEST_HEADING, -1), -1) if depth else ():
            if above in staying and indentation(texts[above]) <= depth:
                break
            if indentation(texts[above]) < depth:
                verdicts[above] = None
                break


def _keep_titles(lines: Lines, staying: set[int], record_starts: list[int], verdicts: Verdicts) -> None:
    """A line stays with the title of its part: a ruled line, the first after an empty one, or the first of a cycle."""
    texts = lines.texts
    titles = [row for row in range(1, len(texts)) if not texts[row - 1] or texts[row].startswith(_TITLE_SIGNS)]
    titles = sorted(titles + record_starts)
    for row in staying:
        if texts[row] and (above := bisect_right(titles, row)) and row - titles[above - 1] < _FARTHEST_HEADING:
            verdicts[titles[above - 1]] = None


def _keep_paragraphs(lines: Lines, alarms: list[int], verdicts: Verdicts) -> None:
    """Where empty lines set short records apart, a failure's record says what it was that failed."""
    for row in alarms:
        before = lines.texts[max(row - _LONGEST_PARAGRAPH, 0) : row][::-1]
        if "" in before:
            first = row - before.index("")
            verdicts[first:row] = [None] * (row - first)


def _keep_ending(lines: Lines, verdicts: Verdicts, level: int) -> None:
    """The last lines say where a program stood when it ended, however ordinary they look."""
    wanted = _LAST_LINES[level]
    for row in reversed(range(len(lines))):
        verdicts[row] = None
        wanted -= bool(lines.texts[row]) and not HOST_NOTICE.match(lines.texts[row])
        if not wanted:
            break


def _bridge_empty_lines(lines: Lines, verdicts: Verdicts) -> None:
    for row in range(1, len(lines) - 1):
        if not lines.texts[row] and verdicts[row - 1] is verdicts[row + 1]:
            verdicts[row] = verdicts[row - 1]
