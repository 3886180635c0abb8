"""Where dsh and its desktop apps keep their homes."""

import os
from pathlib import Path

import platformdirs

from dsh_engine.logs.sources import LogSource
from dsh_engine.messages import Message, say


def other_homes(source: LogSource) -> dict[Path, Message]:
    """The homes that exist beside the one that is open, each with the name of its program."""
    community_app = platformdirs.user_config_path("dsh-desktop", appauthor=False, roaming=True) / "harness"
    known = {
        LogSource.named("~/.dsh").path: say("dsh and DeepSeek's desktop app"),
        LogSource.named(community_app).path: say("DSH Desktop"),
        LogSource.named("~/.dsh-community").path: say("the community desktop app"),
    }
    # Not Path.is_dir, which raises where a folder is closed to us.
    found = (home for home in known if home != source.path and os.path.isdir(home / "sessions"))  # noqa: PTH112
    return {home: known[home] for home in found}
