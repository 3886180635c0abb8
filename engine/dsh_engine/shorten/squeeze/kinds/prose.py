"""Running text from a tool. It may be instructions, so level 1 only hides what it says twice."""

import re

from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind, Sample
from dsh_engine.shorten.squeeze.skeleton import Depth, fold_sentences

_RUNNING_TEXT = re.compile(r"\n[^\n]*?(?:(?: [^\W\d_]{1,20},?){7}|[\u3040-\u9fff][，。、])")
_DIGITS = re.compile(r"\d+")


def _fits(sample: Sample) -> bool:
    # A program that prints sentences starts them all alike.
    openings = {_DIGITS.sub("", line.strip()[:12]) for line in sample.lines}
    is_varied = len(openings) > len(sample.lines) / 2 or len(sample.whole) > 300 * sample.whole.count("\n")
    return is_varied and sample.share(_RUNNING_TEXT) >= 0.6


def compress_prose(text: str, job: Job) -> Compressed:
    return Compressed(fold_sentences(text, Depth.ALL_BUT_REPEATS if job.level == 1 else Depth.OUTLINE, job.level))


PROSE = Kind("prose", compress_prose, fits=_fits)
