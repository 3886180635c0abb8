"""A diff of a patch file that shows the settings that change and nothing else, since such files hold API keys."""

import difflib
import re

from dsh_engine.profiles.patching.masking import MaskedPatch
from dsh_engine.profiles.patching.splice import Document

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def private_diff(name: str, before: Document | None, after: Document | None) -> str:
    """A unified diff without context; None is no file. It compares the true lines, and prints them masked."""
    old, new = MaskedPatch(before), MaskedPatch(after)
    old_lines, new_lines = _lines(old.text_against(new)), _lines(new.text_against(old))
    lines = []
    matcher = difflib.SequenceMatcher(None, _lines(old.text), _lines(new.text))
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            # The row's id stands in for the missing context.
            row = old.row_around(old_start + 1) if old_end > old_start else new.row_around(new_start + 1)
            lines.append(f"@@ -{_span(old_start, old_end)} +{_span(new_start, new_end)} @@ {row}".rstrip())
            lines += [f"-{line}" for line in old_lines[old_start:old_end]]
            lines += [f"+{line}" for line in new_lines[new_start:new_end]]
    printable = (_UNPRINTABLE.sub("\ufffd", line) for line in lines)
    return "".join(f"{line}\n" for line in (f"--- {name}", f"+++ {name}", *printable)) if lines else ""


def _lines(text: str) -> list[str]:
    return [line.rstrip("\r\n") for line in _LINE.findall(text)]


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
