"""Lengths as dsh measures them: in UTF-16 units, four to a token. And counts written short."""

import math

UNITS_PER_HOST_TOKEN = 4


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def host_tokens(text: str) -> int:
    """The tokens that dsh counts for a text, rounded up."""
    return math.ceil(utf16_length(text) / UNITS_PER_HOST_TOKEN)


def short_count(count: float) -> str:
    """Write a count short: 950, 4.3k, 48k, 1.2M."""
    for size, unit in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        # What would round up to 1000 of the next smaller unit is 1 of this one.
        if abs(count) >= size - size / 2000:
            decimals = 1 if abs(count) < 10 * size else 0
            return f"{count / size:.{decimals}f}".removesuffix(".0") + unit
    return f"{count:.0f}"


def change(before: float, after: float) -> str:
    """Write a change as a percentage, such as −82%, or nothing if the two are equal."""
    if before == after or not before:
        return ""
    percent = abs(after - before) * 100 / before
    if percent < 0.05:
        return "≈0%"
    if 0 < after < before:
        percent = min(percent, 99)
    sign = "−" if after < before else "+"
    decimals = 1 if percent < 1 else 0
    return f"{sign}{percent:.{decimals}f}%"
