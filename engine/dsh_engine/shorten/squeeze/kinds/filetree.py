"""Lists and trees of files. Level 1 keeps every name, apart from those in folders that tools fill."""

import re
from collections import Counter
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import Fold, Lines, Span, reformat, runs, without_overlaps
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, line_runs
from dsh_engine.shorten.squeeze.rarity import Survey
from dsh_engine.shorten.squeeze.records import FEWEST_PADDED_ROWS, PADDING_REASON
from dsh_engine.shorten.squeeze.trees import as_indentation, depths, find_trees, stems
from dsh_engine.text.rewrite import Edit

_GROUP_REASON = say("Files grouped under their folder")
_GENERATED = Fold("{} entries in installed or generated folders", say("Files that tools put there"))
_ALIKE_REASON = say("Files of a type that is common in this list")

_NAME = r"(?:[A-Za-z]:)?(?:[\w@.+~/\\-]++|[\w@.+~/\\-]++:)\r?(?=\n|\Z)"
_LONG_ENTRY = r"(?:[-dlcbps][-rwxsStT]{9}[.+@]?|[-dl][-a][-r][-h][-s][-l]?) ++\d[^\n]*+"
_LIST = re.compile(rf"\n(?:{_NAME}|{_LONG_ENTRY})(?:\n(?:\r?\n)?(?:{_NAME}|{_LONG_ENTRY})){{4,}}+")
_LONG_LISTING = re.compile(_LONG_ENTRY)
_FILE_LIKE = re.compile(r"[A-Za-z_][^\s/\\.]{0,40}[/\\]|\.[A-Za-z]\w{0,5}\r?$|^[-d][-ra]", re.MULTILINE)
_SUFFIX = re.compile(r"\.[A-Za-z]\w{0,7}$")
_TOOL_FOLDER = re.compile(
    r"(?:^|[/\\])(node_modules|\.git|__pycache__|\.?venv|site-packages|\.\w+_cache|\.tox)(?=[/\\]|$)"
)
_DETAILS = re.compile(r"\S{9,} ++(?:\S++ ++){4}|\S++ ++(?:\S++ ++){2}(?:[AP]M ++)?")
_PADDING = re.compile(r"  +")
_FEWEST_ALIKE = 8


def _find(text: str, job: Job) -> Iterator[Span]:
    if trees := list(find_trees(text)):
        yield from trees
        return
    for start, end in line_runs(_LIST, text):
        head = text[start : min(end, start + 2000)]
        if 3 * len(_FILE_LIKE.findall(head)) > head.count("\n"):
            yield start, end


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    widths = stems(lines)
    verdicts = _in_tool_folders(lines, widths, job)
    if job.level == 2:
        verdicts = [verdict or alike for verdict, alike in zip(verdicts, _alike(lines, job), strict=True)]
    folds = list(lines.fold(verdicts, job.level))
    layout = as_indentation(lines, widths) if any(widths) else _grouped(lines, folds)
    return Compressed(without_overlaps([*folds, *layout, *_without_padding(lines, widths)]))


def _in_tool_folders(lines: Lines, widths: list[int], job: Job) -> list[Fold | None]:
    """A folder that the call names, or that holds everything, is what the model wanted to see."""
    asked = str(job.origin.arguments).lower()
    verdicts: list[Fold | None] = []
    inside = None
    wanted: dict[str, bool] = {}
    for line, width, depth in zip(lines.texts, widths, depths(widths), strict=True):
        if inside is not None and depth > inside:
            verdicts.append(_GENERATED)
            continue
        found = _TOOL_FOLDER.search(line[width:])
        if found and found[1] not in wanted:
            wanted[found[1]] = found[1] in asked
        is_unasked = found is not None and not wanted[found[1]]
        inside = depth if is_unasked and width else None
        verdicts.append(
            _GENERATED if is_unasked and not width and verdicts and _is_like(lines, len(verdicts)) else None
        )
    return verdicts if verdicts.count(None) > 2 else [None] * len(verdicts)


def _is_like(lines: Lines, row: int) -> bool:
    """The first entry of a tool's folder stays, to name it."""
    found = _TOOL_FOLDER.search(lines.texts[row])
    return found is not None and lines.texts[row - 1].startswith(lines.texts[row][: found.end()])


def _alike(lines: Lines, job: Job) -> Iterator[Fold | None]:
    """Of a long run of one type of file, the first two and the last stay, and any with an unusual name or details."""
    suffixes = [found[0] if (found := _SUFFIX.search(line[-9:])) else "" for line in lines.texts]
    for first, stop in runs(suffixes):
        if not suffixes[first] or stop - first < _FEWEST_ALIKE:
            yield from [None] * (stop - first)
            continue
        fold = Fold(f"{{}} more {suffixes[first]} files", _ALIKE_REASON)
        names = [re.sub(r"\d+", "", re.split(r"[/\\ ]", line)[-1]) for line in lines.texts[first:stop]]
        counts = Counter(names)
        is_patterned = len(counts) <= len(names) / 4
        staying = {0, 1, len(names) - 1, *_with_odd_details(lines.texts[first:stop], job)}
        for place, name in enumerate(names):
            yield None if place in staying or (is_patterned and counts[name] == 1) else fold


def _with_odd_details(entries: list[str], job: Job) -> set[int]:
    """In a long listing: a mode, an owner or a size that stands out."""
    if not _LONG_LISTING.match(entries[0]):
        return set()
    details = [found[0] if (found := _DETAILS.match(entry)) else "" for entry in entries]
    return set(range(len(entries))).difference(Survey(details, job.level).routine(fold_names=True))


def _grouped(lines: Lines, folds: list[Edit]) -> Iterator[Edit]:
    """Neighbours in one folder go under it. A marker ends a group, since it may hide other folders."""
    starts, ends = {edit.start for edit in folds}, {edit.end for edit in folds}
    folders, is_hidden = [], False
    for start, line in zip(lines.starts, lines.texts, strict=False):
        is_hidden = start in starts or (is_hidden and start not in ends)
        cut = max(line.rfind("/", 0, -1), line.rfind("\\", 0, -1)) + 1
        folders.append("" if is_hidden or " " in line or line.endswith(":") else line[:cut])
    for first, stop in runs(folders):
        if (size := len(folders[first])) > 4 and stop - first > 2:
            yield reformat(lines.starts[first], lines.starts[first] + size, folders[first] + "\n\t", _GROUP_REASON)
            for start in lines.starts[first + 1 : stop]:
                yield reformat(start, start + size, "\t", _GROUP_REASON)


def _without_padding(lines: Lines, widths: list[int]) -> Iterator[Edit]:
    """The name comes last in a long listing, and its own blanks stay."""
    if len(lines) >= FEWEST_PADDED_ROWS and not any(widths):
        for start, line in zip(lines.starts, lines.texts, strict=False):
            if (details := _DETAILS.match(line)) and "  " in details[0]:
                yield reformat(start, start + details.end(), _PADDING.sub(" ", details[0]), PADDING_REASON)


FILETREE = Kind("filetree", _compress, _find, is_structured=True)
