"""A text as an array, to scan it with numpy."""

import numpy as np
from numpy.typing import NDArray


def code_points(text: str) -> NDArray[np.uint32]:
    """Give each character's code, lone surrogates included, so that an index is an offset in the text."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
