"""Lengths as dsh measures them: in UTF-16 units, four to a token."""

UNITS_PER_HOST_TOKEN = 4


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def host_tokens(text: str) -> int:
    return -(-utf16_length(text) // UNITS_PER_HOST_TOKEN)
