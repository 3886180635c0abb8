"""The form of TokenSqueezer's markers."""

import hashlib
import re

MARKER_OPENING = "⟦TS:"
MARKER = re.compile(r"⟦TS:([0-9a-f]{8})⟧")


def marker_id(removed: str) -> str:
    return hashlib.sha1(removed.encode("utf-8", "surrogatepass"), usedforsecurity=False).hexdigest()[:8]


def format_marker(identifier: str) -> str:
    return f"{MARKER_OPENING}{identifier}⟧"
