"""Lengths as dsh measures them: in UTF-16 units, four to a token. And counts written short."""

UNITS_PER_HOST_TOKEN = 4


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def host_tokens(text: str) -> int:
    return -(-utf16_length(text) // UNITS_PER_HOST_TOKEN)


def short_count(count: float) -> str:
    """950, 4.3k, 48k, 1.2M."""
    for size, unit in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        # What would round up to 1000 of the next smaller unit is 1 of this one.
        if abs(count) >= size - size / 2000:
            return f"{count / size:.{int(abs(count) < 10 * size)}f}".removesuffix(".0") + unit
    return f"{count:.0f}"


def change(before: float, after: float) -> str:
    """−82%, or nothing if the two are equal."""
    if before == after or not before:
        return ""
    percent = abs(after - before) * 100 / before
    if percent < 0.05:
        return "≈0%"
    if 0 < after < before:
        percent = min(percent, 99)
    return f"{'−' if after < before else '+'}{percent:.{int(percent < 1)}f}%"
