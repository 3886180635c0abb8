"""What the model said to the user."""

from dsh_engine.shorten.squeeze.job import Compressed, Job, Kind
from dsh_engine.shorten.squeeze.skeleton import Depth, fold_sentences


def _compress(text: str, job: Job) -> Compressed:
    depth = Depth.OUTLINE if job.level == 1 else Depth.BONES
    if job.size < job.settings.answer_fold_floor:
        depth = Depth.ALL_BUT_REPEATS
    return Compressed(fold_sentences(text, depth, job.level, job.settings.answer_elide_min_chars))


ANSWER = Kind("answer", _compress)
