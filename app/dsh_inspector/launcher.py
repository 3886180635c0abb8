"""How another program starts this one."""

import os
import sys


def engine_command() -> list[str]:
    """What the live plugin runs to get the engine of this very installation."""
    if getattr(sys, "frozen", False):
        # An AppImage is mounted at a new path each time.
        return [os.environ.get("APPIMAGE") or sys.executable, "live", "serve"]
    # -P keeps the working folder off the module path.
    return [sys.executable, "-P", "-m", "dsh_inspector", "live", "serve"]
