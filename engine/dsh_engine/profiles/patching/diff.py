"""A diff that shows what changes and nothing else, since patch files hold API keys."""

import difflib
import re

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# A comment, one of flow style's delimiters, or what stands between them.
_PIECE = re.compile(r"""(?<!\S)#.*|[,{}\[\]]|(?:"(?:\\.|[^"\\])*"|'[^']*'|(?<=\S)#|[^,{}\[\]#])+""")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ROW_ID = re.compile(r"""\s*-\s+\{?id:\s*["']?([\w.-]+)""")
_SECRET = re.compile(r"""((?:key|secret|password|token|authorization)["']?:\s*)\S.*""", re.IGNORECASE)
_ELISIONS = re.compile(r"…(?:[\s,{}\[\]]*…)+")


def private_diff(name: str, before: str, after: str) -> str:
    """A unified diff without context. Where a line changes in part, an ellipsis stands for the rest of it."""
    old, new = ([line.rstrip("\r\n") for line in _LINE.findall(text)] for text in (before, after))
    lines = []
    for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            removed, added = old[old_start:old_end], new[new_start:new_end]
            shared = _pieces(removed) & _pieces(added)
            lines.append(f"@@ -{_span(old_start, old_end)} +{_span(new_start, new_end)} @@{_row(new, new_start)}")
            lines += [f"-{_elided(line, shared)}" for line in removed] + [f"+{_elided(line, shared)}" for line in added]
    return "".join(f"{line}\n" for line in (f"--- {name}", f"+++ {name}", *lines)) if lines else ""


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _row(lines: list[str], start: int) -> str:
    """The id of the row that a hunk lies in, which stands in for the missing context."""
    if start >= len(lines) or lines[start].lstrip().startswith(("- id:", "- insert:", "[")):
        return ""
    found = next(filter(None, map(_ROW_ID.match, reversed(lines[:start]))), None)
    return f" {found[1]}" if found else ""


def _pieces(lines: list[str]) -> set[str]:
    return {piece.strip() for line in lines for piece in _PIECE.findall(line)}


def _elided(line: str, shared: set[str]) -> str:
    def hide(piece: re.Match[str]) -> str:
        text = piece[0].strip()
        is_label = re.fullmatch(r"""[,{}\[\]-]?|(- )?["']?(config|exclude|toolSkip|budget|squeeze|live)["']?:""", text)
        return piece[0].replace(text, "…") if text in shared and not is_label else _SECRET.sub(r"\1…", piece[0])

    return _UNPRINTABLE.sub("\ufffd", _ELISIONS.sub("…", _PIECE.sub(hide, line)))
