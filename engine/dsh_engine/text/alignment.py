"""Lining up two texts whose edits are not known."""

from dsh_engine.messages import Message
from dsh_engine.text.codes import code_points
from dsh_engine.text.rewrite import Edit, Rewrite, Stage


def _common_start(first: str, second: str) -> int:
    length = min(len(first), len(second))
    differs = code_points(first[:length]) != code_points(second[:length])
    return int(differs.argmax()) if differs.any() else length


def align_by_ends(original: str, replacement: str, reason: Message) -> Rewrite:
    """A recorded replacement, as one edit between the start and the end that it shares with the original."""
    if original == replacement:
        return Rewrite(original)
    start = _common_start(original, replacement)
    tail = _common_start(original[start:][::-1], replacement[start:][::-1])
    middle = replacement[start : len(replacement) - tail]
    return Rewrite(original, (Edit(start, len(original) - tail, middle, Stage.RECORDED, reason, removes=True),))
