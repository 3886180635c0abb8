"""Checking and mending long logs, beside a bare unpacking and JSON decoding of the same rows."""

import copy
import io
import tempfile

import msgspec
import zstandard

from dsh_engine.logs.sources import stat_log
from dsh_engine.repair.examine import examine
from dsh_engine.repair.mend import mend
from tests.benchmarks.timing import Row, best_of
from tests.support.broken_logs import Log


def long_log(rows):
    """A recorded session that goes on in turns of one call, its result and that result's replacement."""
    log = Log()
    step = [log.first(kind) for kind in ("step/start", "assistant/message", "tool/call", "tool/result", "step/end")]
    turn = len(log.all("turn/start"))
    while len(log.events) < rows:
        turn += 1
        log.add("turn/start", {"turn": turn})
        for event in step:
            placed = {"surfaceOp": "append"} if "surfaceOp" in event else {}
            seq = log.add(event["type"], copy.copy(event["data"]) | {"turn": turn}, **placed)
        log.replace_result(seq - 1, "shortened")
        log.add("turn/end", {"turn": turn, "reason": {"kind": "completed"}})
    return log


def decode_all(path):
    with path.open("rb") as file:
        for row in io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)):
            msgspec.json.decode(row)


def measure_log(rows):
    with tempfile.TemporaryDirectory() as home:
        log = long_log(rows)
        log.prune(0)
        path = log.save(home)
        file = stat_log(str(path))
        report = examine(file)
        assert [finding.rule for finding in report.findings] == ["dangling-prune"]
        floor = best_of(3, lambda: decode_all(path))
        yield Row(f"Doctor: check a log of {rows:,} frames", best_of(3, lambda: examine(file)), "bare decode", floor)
        yield Row(f"Doctor: mend a log of {rows:,} frames", best_of(1, lambda: mend(report)), "bare decode", floor)


def measure():
    for rows in (12_000, 120_000):
        yield from measure_log(rows)
