"""What the model said to itself. It goes over the same names again and again, so each counts once."""

from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind
from dsh_engine.shorten.squeeze.skeleton import Depth, fold_sentences


def _compress(text: str, job: Job) -> Compressed:
    depth = Depth.BONES if job.level == 1 else Depth.BARE_BONES
    if job.size < job.settings.reasoning_fold_min_chars:
        depth = Depth.ALL_BUT_REPEATS
    return Compressed(fold_sentences(text, depth, job.level, job.settings.reasoning_elide_min_chars))


REASONING = Kind("reasoning", _compress)
