"""A text as an array, to scan it with numpy."""

import numpy as np
from numpy.typing import NDArray


def code_points(text: str) -> NDArray[np.uint32]:
    """One entry for each character, lone surrogates included, so that places in it are offsets in the text."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
