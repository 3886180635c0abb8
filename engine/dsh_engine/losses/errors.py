"""Lines that report a failure.

The compressor keeps every line that might be one. The audit has to be surer, so this leaves out the lines
that only speak of failure: source code, prose, passed tests and routine log records.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate, chain, compress, count, starmap

from dsh_engine.dsh.tools import FILE_KINDS, ToolKind, tool_kind
from dsh_engine.index.session import Item
from dsh_engine.losses.model import Appearance, Fact, Need, Reason
from dsh_engine.shorten.squeeze.calls import DATA_SUFFIXES, command_of, file_suffix, printed_suffix
from dsh_engine.shorten.squeeze.edits import indentation
from dsh_engine.shorten.squeeze.failures import lines_that_may_fail, mentions_failure
from dsh_engine.shorten.squeeze.layouts import comparable_pieces
from dsh_engine.shorten.squeeze.origin import Origin
from dsh_engine.text.markers import MARKER

_LONGEST_LINE = 1000
_LONGEST_VERDICT = 10
_QUOTING_COMMAND = re.compile(r"\bgit (?:-\S+ )*(?:log|diff|show|blame)\b|--help\b|^man ")
_NEXT_COMMAND = re.compile(r"(?:&&|;|\n)\s*")
_CODE_SEARCH = re.compile(r"(?!.*\blogs?\b)(?:grep (?:\S+ )*-\w*r|rg |ag |git grep|.*-recurse.*select-string)")
_QUOTING_TOOLS = (ToolKind.LOOKUP, ToolKind.INSTRUCTIONS, ToolKind.AGENT, ToolKind.TODO, ToolKind.GOAL, ToolKind.LIST)
_LOCK_FILE = re.compile(r"(?:[-.]lock|shrinkwrap)\.json")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r"^(?:Line \d+: |\s*\d+(?:: |\t|:(?!\d\d:))|[^\s:]*[./][^\s:]*:\d+:(?!\d+: | (?:fatal )?error))")
_SOURCE = re.compile(
    r"(?:#(?! ?(?:\d|fail))|//|/\*|\* |@\w|\} ?(?:catch|else))"
    r"|(?:raise|throw|except|catch|return|import|from|def|class|func|function|const|let|var|if|elif|assert|with|export)"
    r"\b.*[(:=;{A-Z]"
    r"|[\w.]+\((?!\d).*[),;{]$|[\w.\[\]]+(?:: [\w.\[\], |]+)? :?= |\"\"\"|>>> |:raises? |\) (?:as|from) |f\""
)
_ROUTINE = re.compile(
    r"\b(?:PASS|PASSED|SKIPPED|XFAIL|DEBUG|TRACE)\b(?!.*\bFAIL)|^(?:ok |[✓✔√])|\.\.\. ok$|^=+ \w+ =+$"
)
_JSON_LINE = re.compile(r"""[\[{ ]*+"(?:[^"\\]|\\.)*+"\s*+(?::|,?$)""")
_JSON_FIELD = re.compile(r"""(?:"([^"\\]*+)"\s*+:\s*+)?("(?:[^"\\]|\\.)*+"|[\w.-]++|[\[{])""")
_FAILURE_KEY = re.compile(r"err|errors?|exception|fail(?:ed|ures?)|错误", re.IGNORECASE)
_OUTCOME_KEY = re.compile(
    r"status|state|result|outcome|level|severity|message|msg|reason|stderr|code|消息|信息", re.IGNORECASE
)
_DESCRIBING_KEY = re.compile(
    r"descr|title|summary|comment|doc|help|label|name|default|example|描述|说明", re.IGNORECASE
)
# Not a summary or a name, below which a report may list what failed.
_OPENS_A_DESCRIPTION = re.compile(r'"(?:\w*descr\w*|help|描述|说明)"\s*+:\s*+[\[{]\s*+$', re.IGNORECASE)
_INFORMATION = re.compile(r"\bINFO\b|level\W{1,4}info")
_SURE = re.compile(r"\b5\d\d\b|\b(?:ERROR|FATAL|FAILED|failed)\b|失败")
_HEADLINE = re.compile(r"(?:[-*] )?[\[【]?(?:([\w.]+(?: \w+)?)(?:: |：|[\]】])|([A-Z]+) )[^=]")
_STAMPED = re.compile(r"\[?(?:\d{2,4}[-/:]\d\d[-/:]\d\d|\w{3} +\d+ \d\d:)|\{.*\"level\"|time=|level=")
# Times, counts and ids: lines that differ only in these report the same failure.
_INCIDENTAL = re.compile(r"(?<![\w-])(?:[\dTZ:.+-]*\d[a-zZ]{0,2}|(?=[a-f-]*\d)[\da-f-]{6,})(?!\w)")
_SAME_HEX_DIGITS = bytes.maketrans(b"123456789abcdef", b"0" * 15)


class _Content(Enum):
    OUTPUT = auto()
    # Search results and pages: code or prose, with perhaps a log record among it.
    QUOTATIONS = auto()
    SOURCE = auto()


def error_needs(item: Item, text: str) -> list[Need]:
    """One need for each different failure in a result. It is met while any line that reports it stays."""
    content = _content_of(item)
    if not item.is_result or content is _Content.SOURCE:
        return []
    failures: defaultdict[str, list[Appearance]] = defaultdict(list)
    for start, line in chain.from_iterable(starmap(_suspects, comparable_pieces(text))):
        report = _PLACE.sub("", _COLOUR.sub("", line).rstrip(), count=1)
        is_failure = _reports_failure(report.lstrip()) and (content is _Content.OUTPUT or _is_record(report))
        if is_failure and not (_JSON_LINE.match(report.lstrip()) and _stands_in_a_description(text, start, report)):
            appearance = Appearance(item.number, start + len(line) - len(line.lstrip()), start + len(line.rstrip()))
            failures[_INCIDENTAL.sub("", report.lstrip())].append(appearance)
    return [Need(Reason.ERROR_LINE, (Fact(tuple(appearances)),)) for appearances in failures.values()]


def is_output(item: Item) -> bool:
    """Whether an item is what a program reported or a file of data, rather than source or quotations."""
    return item.is_result and _content_of(item) is _Content.OUTPUT


def _content_of(item: Item) -> _Content:
    call = item.event.call
    if not call or item.event.is_error:
        return _Content.OUTPUT
    arguments, kind = call.parsed_arguments(), tool_kind(call.name)
    if kind in FILE_KINDS or kind is ToolKind.SEARCH:
        path = str(arguments.get("file_path") or arguments.get("include") or arguments.get("path") or "unnamed")
        if not _is_source(file_suffix(path[-200:].lower()), path):
            return _Content.OUTPUT
        return _Content.QUOTATIONS if kind is ToolKind.SEARCH else _Content.SOURCE
    command = command_of(Origin("result", call.name, arguments))
    steps = [step for step in _NEXT_COMMAND.split(command) if step and not step.startswith(("cd ", "echo "))]
    if steps and all(_is_source(printed_suffix(step), step) or _QUOTING_COMMAND.search(step) for step in steps):
        return _Content.SOURCE
    is_search = kind in _QUOTING_TOOLS or (steps and all(map(_CODE_SEARCH.match, steps)))
    return _Content.QUOTATIONS if is_search else _Content.OUTPUT


def _is_source(suffix: str | None, naming: str) -> bool:
    """Whether a file with this suffix holds source.

    A JSON file may be a report, so its fields are judged one by one. A lock file is no report.
    """
    return bool(_LOCK_FILE.search(naming)) if suffix == "json" else suffix not in (None, *DATA_SUFFIXES)


def _suspects(offset: int, text: str) -> Iterator[tuple[int, str]]:
    """The lines that may report a failure, with their starts. Of those that differ only in ids, one is tested."""
    lines = text.split("\n")
    shapes = text.encode("utf-8", "surrogatepass").translate(_SAME_HEX_DIGITS).split(b"\n")
    samples = {
        line: shape for shape, line in dict(zip(shapes, lines, strict=True)).items() if len(line) <= _LONGEST_LINE
    }
    if suspect := {samples[line] for line in lines_that_may_fail(samples)}:
        before = list(accumulate(map(len, lines), initial=offset))
        for place in compress(count(), map(suspect.__contains__, shapes)):
            yield before[place] + place, lines[place]


def _reports_failure(line: str) -> bool:
    if _JSON_LINE.match(line):
        line = _outcome_fields(line)
    if not mentions_failure(MARKER.sub("", line)) or _SOURCE.match(line) or _ROUTINE.search(line):
        return False
    return not _INFORMATION.search(line) or _SURE.search(line) is not None


def _stands_in_a_description(text: str, start: int, line: str) -> bool:
    """Whether a line lies inside a description.

    In indented JSON, a description can be a list of lines, or have one for each language.
    """
    above = (_PLACE.sub("", one, count=1) for one in reversed(text[max(start - _LONGEST_LINE, 0) : start].splitlines()))
    opening = next((one for one in above if indentation(one) < indentation(line)), "")
    return _OPENS_A_DESCRIPTION.search(opening) is not None


def _outcome_fields(line: str) -> str:
    """Pick the fields of a JSON line that say how something went. A description may only speak of failure."""
    fields = []
    for key, value in _JSON_FIELD.findall(line):
        text = value.strip('"')
        if _DESCRIBING_KEY.search(key) and not _OUTCOME_KEY.fullmatch(key):
            continue
        if _FAILURE_KEY.fullmatch(key) and text not in ("", "{", "["):
            fields.append(f"{key}: {text}")
        elif _OUTCOME_KEY.search(key) or (key and len(text) <= _LONGEST_VERDICT) or _is_record(text):
            fields.append(f"{key}={text}" if text.isdigit() else text)
    return ", ".join(fields)


def _is_record(line: str) -> bool:
    """Whether a line starts as a program's report does: with the time, or with the failure as its label."""
    headline = _HEADLINE.match(line)
    return bool(_STAMPED.match(line) or (headline and mentions_failure(f"{headline[1] or headline[2]}:")))
