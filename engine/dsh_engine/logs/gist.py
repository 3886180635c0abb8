"""A call on one line, as a person would name it."""

import re
from functools import lru_cache

from dsh_engine.logs.model import Call

_GIST_LENGTH = 300


def call_gist(call: Call, cwd: str) -> str:
    """What says most about a call, with paths relative to the project."""
    gist = call.gist(_GIST_LENGTH)
    return _project_folder(cwd).sub("", gist) if len(cwd.strip("/\\")) > len("C:") else gist


@lru_cache(maxsize=16)
def _project_folder(cwd: str) -> re.Pattern[str]:
    folder = r"[\\/]".join(map(re.escape, re.split(r"[\\/]", cwd.rstrip("/\\"))))
    return re.compile(rf"""^cd ["']?{folder}[\\/]?["']? ?(?:&&|;) ?|(?<![^\s"'=]){folder}[\\/](?=[^\s"'])""")
