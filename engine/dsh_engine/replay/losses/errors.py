"""Lines that report a failure.

The compressor keeps every line that might be one. An alarm has to be surer, so this leaves out the lines
that only speak of failure: source code, prose, passed tests and routine log records.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, compress, count

from dsh_engine.index.session import Item
from dsh_engine.logs.model import Call
from dsh_engine.replay.losses.model import Clue, Need, Reason, Sighting
from dsh_engine.squeeze.alarms import is_alarm, may_alarm
from dsh_engine.squeeze.origin import Origin
from dsh_engine.squeeze.sources import GUARANTEED_KINDS, command_of, printed_source
from dsh_engine.text.markers import MARKER

_LONGEST_LINE = 1000
_QUOTING_COMMAND = re.compile(r"\bgit (?:-\S+ )*(?:log|diff|show|blame)\b|--help\b|^man ")
_NEXT_COMMAND = re.compile(r"(?:&&|;|\n)\s*")
_PROSE_TOOL = re.compile("web|fetch|skill|search|agent|todo|glob")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r"(?:Line \d+: |\d+[:\t] ?|[^\s:]+:\d+:(?!\d+: | (?:fatal )?error))?\s*")
_SOURCE = re.compile(
    r"(?:#(?! ?(?:\d|fail))|//|/\*|\* |@\w|\} ?(?:catch|else))"
    r"|(?:raise|throw|except|catch|return|import|from|def|class|func|function|const|let|var|if|elif|assert|with|export)"
    r"\b.*[(:=;{A-Z]"
    r"|[\w.]+\((?!\d).*[),;{]$|[\w.\[\]]+ :?= "
)
_ROUTINE = re.compile(
    r"\b(?:PASS|PASSED|SKIPPED|XFAIL|DEBUG|TRACE)\b(?!.*\bFAIL)|^(?:ok |[✓✔√])|\.\.\. ok$|^=+ \w+ =+$"
)
_INFORMATION = re.compile(r"\bINFO\b|level\W{1,4}info")
_SURE = re.compile(r"\b5\d\d\b|\b(?:ERROR|FATAL|FAILED|failed)\b|失败")
_HEADLINE = re.compile(r"[\W\d]*(\w+(?: \w+)?)[:：\]]")
# Times, counts and ids: lines that differ only in these report the same failure.
_INCIDENTAL = re.compile(r"(?<![\w-])(?:[\dTZ:.+-]*\d[a-zZ]{0,2}|(?=[a-f-]*\d)[\da-f-]{6,})(?!\w)")
_SAME_HEX_DIGITS = bytes.maketrans(b"123456789abcdef", b"0" * 15)


def error_needs(item: Item, text: str) -> list[Need]:
    """One need for each different failure in a result. It is met while any line that reports it stays."""
    call = item.event.call
    if not item.is_result or (call and not item.event.is_error and _quotes_source(call, len(text))):
        return []
    is_prose = not item.event.is_error and _PROSE_TOOL.search(item.tool or "") is not None
    failures: defaultdict[str, list[Sighting]] = defaultdict(list)
    for start, line in _suspects(text):
        plain = _COLOUR.sub("", line).rstrip()
        label = _PLACE.match(plain)
        report = plain[label.end() if label else 0 :]
        if _reports_failure(report, is_prose):
            indent = len(line) - len(line.lstrip())
            failures[_INCIDENTAL.sub("", report)].append(
                Sighting(item.number, start + indent, start + len(line.rstrip()))
            )
    return [Need(Reason.ERROR_LINE, (Clue(tuple(sightings)),)) for sightings in failures.values()]


def _quotes_source(call: Call, size: int) -> bool:
    arguments = call.parsed_arguments()
    if call.name.lower() in GUARANTEED_KINDS:
        path = str(arguments.get("file_path") or arguments.get("path") or "unnamed").lower()
        return printed_source(f"cat '{path[-200:]}'", size) is not None
    command = command_of(Origin("result", call.name, arguments))
    steps = [step for step in _NEXT_COMMAND.split(command) if step and not step.startswith(("cd ", "echo "))]
    return bool(steps) and all(
        printed_source(step, size) is not None or _QUOTING_COMMAND.search(step) for step in steps
    )


def _suspects(text: str) -> Iterator[tuple[int, str]]:
    """The lines that may be alarms, and where each starts. One line is tested for all that differ only in ids."""
    lines = text.split("\n")
    shapes = text.encode("utf-8", "surrogatepass").translate(_SAME_HEX_DIGITS).split(b"\n")
    samples = dict(zip(shapes, lines, strict=True))
    if suspect := {shape for shape, line in samples.items() if len(line) <= _LONGEST_LINE and may_alarm(line)}:
        before = list(accumulate(map(len, lines), initial=0))
        for place in compress(count(), map(suspect.__contains__, shapes)):
            yield before[place] + place, lines[place]


def _reports_failure(line: str, is_prose: bool) -> bool:
    if not is_alarm(MARKER.sub("", line)) or _SOURCE.match(line) or _ROUTINE.search(line):
        return False
    if is_prose:
        return (headline := _HEADLINE.match(line)) is not None and is_alarm(headline[1] + ":")
    return not _INFORMATION.search(line) or _SURE.search(line) is not None
