"""How many tokens one result may have, and which tools are exempt."""

import math
import re

from dsh_engine.settings.sections import BudgetSettings

_SMALLEST_USABLE_SHARE = 0.25


def result_budget(window: object, reserved: int | None, settings: BudgetSettings) -> int:
    if not isinstance(window, int | float) or not 0 < window < math.inf:
        return settings.fallback_tokens
    usable = max(window - (reserved or 0), window * _SMALLEST_USABLE_SHARE)
    budget = max(usable * settings.ratio, settings.min_tokens)
    if settings.max_tokens is not None:
        budget = min(budget, settings.max_tokens)
    # JavaScript rounds halves up; Python's round() goes to the even number.
    return math.floor(budget + 0.5)


def is_excluded(tool: str, patterns: tuple[str, ...]) -> bool:
    """Whether a tool's name matches a pattern.

    Only `*` is special, and like JavaScript's dot it does not cross a line end.
    """
    anything = "[^\n\r\u2028\u2029]*"
    return any(re.fullmatch(anything.join(map(re.escape, pattern.split("*"))), tool) for pattern in patterns)
