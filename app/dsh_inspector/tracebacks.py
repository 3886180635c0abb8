"""The account of an unexpected error, fit to be passed on: its message may quote a patch file or a log."""

import traceback

from dsh_engine.settings.disclosure import shown_sentence


def describe_crash(error: BaseException) -> str:
    """Each error of the chain, the first cause first, with its frames and the plain words of its message."""
    parts = []
    for one in _chain(error):
        frames = "".join(traceback.format_tb(one.__traceback__))
        parts.append(f"Traceback (most recent call last):\n{frames}{type(one).__name__}: {shown_sentence(str(one))}\n")
    return "\nThat led to this error:\n\n".join(reversed(parts))


def _chain(last: BaseException) -> list[BaseException]:
    errors = [last]
    while (earlier := errors[-1].__cause__ or errors[-1].__context__) is not None and earlier not in errors:
        errors.append(earlier)
    return errors
