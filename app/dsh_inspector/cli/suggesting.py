"""Command lines for the user to copy. Tool names in them come from logs, so the shell must take them as text."""

import json
import re
import shlex
import sys
from collections.abc import Mapping


def patch_command_line(profile: str | None, changes: Mapping[str, object]) -> str:
    words = ["dsh-inspector", "patch", "--profile", profile or "NAME"]
    for name, value in changes.items():
        words += ["--set", f"{name}={_typed(value)}"]
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def _typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def _quoted_for_windows(word: str) -> str:
    """cmd and PowerShell share no escape, so what either would act on within quotes is left out."""
    return word if re.fullmatch(r"[\w.=-]+", word) else '"' + re.sub(r'["“”„%!$`\r\n]', "", word) + '"'
