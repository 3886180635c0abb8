"""Test runs. Only a line that a runner marks as a pass is ever counted as one."""

import re
from collections import Counter
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.alarms import is_alarm
from dsh_engine.shorten.squeeze.edits import Fold, Lines, indentation
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.kinds.stacktrace import judge_frames, trace_kinds
from dsh_engine.shorten.squeeze.output import fold_output

_PASSING = Fold("{} lines of passing tests", say("Tests that passed"))

_PASS_FORMS = (
    r"[ \t]*+(?:[✓✔√] |--- PASS: |PASS(?:ED)?:? ++[^\s\d]|ok \d++(?![^\n]*# (?i:skip|todo))\b"
    r"|ok {1,3}\t|\[ ++OK \] |\[\+\] [^\n]*\dm?s\)?\r?$"
    r"|Passed \S++ \[|\[gw\d++\] \[ *\d++%\] PASSED |(?:\S++ )?\.++ *+\[ *\d++%\]$)"
    r"|(?![ \t]*+(?:FAIL|ERROR|E |not ok))[^\n]{1,400}"
    r"(?: PASSED(?: *+\[ *\d++%\])?|\.\.\. ?ok|\. ++Passed ++[\d.]++ sec| s = \.)$"
)
_PASS = re.compile(_PASS_FORMS)
_ALSO_FAILS = re.compile(r"FAIL|ERROR|[1-9] (?:fail|error)|ail\w{0,4}[:=] ?[1-9]")
_PASS_LINE = re.compile(rf"\n(?:{_PASS_FORMS})", re.MULTILINE)
_SUMMARY = re.compile(r"\n[^\n]{0,60}?(?:\b\d+ (?:passed|passing|failed|failing)\b|Ran \d+ tests?|test session starts)")
_ANNOUNCEMENT = re.compile(r"\s*(?:=== (?:RUN|PAUSE|CONT) |\[ RUN +\] |Start +\d+: |# Subtest: |1\.\.\d+$|$)")
_TAP_DETAIL = re.compile(r"\s+(?:---|\.\.\.|duration_ms: [\d.]+|type: '\w+')$")
_FAILURE_DETAIL = re.compile(
    r"[E>] |_{3}|\s*[-+] |\s*>? *\d+ \||\w+ += |\s*(?:[✕✗×●] |\d+\) )|(?:\S++ )?[.sxX]*+[FE][.sxXFE]*+ *+\["
)
_DURATION = re.compile(r"(\d+(?:\.\d+)?) ?(ms|s|sec)(?:\)|\]| = \.)?$")
_FEWEST_PASSES = {1: 6, 2: 2}
_MOST_OUT_OF_STEP = 3
_NO_DIGITS = str.maketrans("", "", "0123456789")


def _fits(sample: Sample) -> bool:
    if not any(hint in sample.text for hint in ("ok", "OK", "PASS", "ass", "fail", "✓", "✔", "√", "%]", "= .", "[+]")):
        return False
    return sample.count(_PASS_LINE) >= 3 or sample.count(_SUMMARY) > 0


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    frames = judge_frames(lines)
    passes = [row for row, line in enumerate(lines.texts) if _PASS.match(line) and not _ALSO_FAILS.search(line)]
    decided: dict[int, Fold | None] = dict.fromkeys(passes)
    if len(passes) >= _FEWEST_PASSES[job.level]:
        decided = dict.fromkeys(_with_surroundings(lines.texts, set(passes)), _PASSING)
        decided |= dict.fromkeys([*_slowest(lines.texts, passes), *_out_of_step(lines.texts, passes)])
    details = [row for row, line in enumerate(lines.texts) if row not in decided and _FAILURE_DETAIL.match(line)]
    decided |= dict.fromkeys(details) | dict(frames)
    return Compressed(fold_output(lines, job, decided, fold_names=True), trace_kinds(frames))


def _slowest(texts: list[str], passes: list[int]) -> list[int]:
    """The few passes that took over a second, and ten times as long as most."""
    timed = (
        (_DURATION.search(texts[row][-20:]), row) for row in passes if texts[row].endswith((")", "]", "s", "c", "."))
    )
    seconds = sorted((float(found[1]) / (1000 if found[2] == "ms" else 1), row) for found, row in timed if found)
    usual = seconds[len(seconds) // 2][0] if len(seconds) > 3 else 0
    return [row for taken, row in seconds[-3:] if taken > max(1, 10 * usual)]


def _out_of_step(texts: list[str], passes: list[int]) -> Iterator[int]:
    """A tick is not always a test's. Where nearly all such lines read alike or end alike, the few others stay."""
    wordings = "\n".join([texts[row] for row in passes]).translate(_NO_DIGITS).split("\n")
    for values in (wordings, [wording.rstrip().rpartition(" ")[2] for wording in wordings]):
        [(usual, count)] = Counter(values).most_common(1)
        if 0 < len(values) - count <= min(_MOST_OUT_OF_STEP, len(values) // 10):
            yield from (row for row, value in zip(passes, values, strict=True) if value != usual)


def _with_surroundings(texts: list[str], passes: set[int]) -> Iterator[int]:
    """The passes, with the lines that announce them and the headings of suites in which all passed."""
    yield from passes
    leads_to_pass = False
    # The depth of the nearest line below that is neither a pass nor part of one.
    other_depth = pass_depth = 0
    details = _tap_details(texts, passes)
    yield from details
    for row in reversed(range(len(texts))):
        depth = indentation(texts[row])
        if row in passes:
            leads_to_pass, pass_depth = True, depth
        elif row in details:
            continue
        elif leads_to_pass and (_ANNOUNCEMENT.match(texts[row]) or _is_heading(texts[row], other_depth, pass_depth)):
            yield row
        elif texts[row]:
            leads_to_pass, other_depth = False, depth


def _is_heading(line: str, other_depth: int, pass_depth: int) -> bool:
    depth = indentation(line)
    return 0 < depth < pass_depth and other_depth <= depth and line[depth].isalpha() and not is_alarm(line)


def _tap_details(texts: list[str], passes: set[int]) -> set[int]:
    details: set[int] = set()
    for row, line in enumerate(texts):
        if row not in passes and (row - 1 in passes or row - 1 in details) and _TAP_DETAIL.match(line):
            details.add(row)
    return details


TESTREPORT = Kind("testreport", _compress, fits=_fits)
