"""How another program starts this one."""

import sys
from pathlib import Path


def program_command() -> list[str]:
    """What starts this very installation, with standard input and output."""
    if getattr(sys, "frozen", False):
        # The Windows bundle has a second program for the window, which has no standard streams.
        program = Path(sys.executable)
        return [str(program.with_name("dsh-inspector.exe") if program.name == "dsh-inspector-gui.exe" else program)]
    # -P keeps the working folder off the module path.
    return [sys.executable, "-P", "-m", "dsh_inspector"]


def engine_command() -> list[str]:
    """What the live plugin runs to get the engine."""
    return [*program_command(), "live", "serve"]
