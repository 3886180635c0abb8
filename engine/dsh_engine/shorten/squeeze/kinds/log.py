"""Logs: lines that start with a time or a level. Events that only repeat a pattern fold, whatever they name."""

import re

from dsh_engine.shorten.squeeze.edits import Lines
from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.kinds.stacktrace import judge_frames, trace_kinds
from dsh_engine.shorten.squeeze.output import fold_output

_EVENT = re.compile(
    r"\n(?:[^\n]{0,36}?\d\d:\d\d:\d\d|[^\n]{0,24}?\b(?:INFO|DEBUG|TRACE|WARN|WARNING|ERROR|NOTICE)\b"
    r"|\[ *\d+\.\d+\]|\[?(?:info|debug|warn)\b)"
)


def _fits(sample: Sample) -> bool:
    return sample.share(_EVENT) >= 0.45


def _compress(text: str, job: Job) -> Compressed:
    lines = Lines(text)
    frames = judge_frames(lines)
    fold_names = job.level == 2 or not job.wants_listing
    return Compressed(fold_output(lines, job, frames, fold_names=fold_names), trace_kinds(frames))


LOG = Kind("log", _compress, fits=_fits)
