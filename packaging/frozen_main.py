"""Where the bundle starts."""

import os
import sys

from dsh_inspector.__main__ import main


def restore_environment() -> None:
    """Keep dsh and other children from loading the bundle's libraries in place of the system's.

    This process is not affected: its loader read the library path when it started.
    """
    if (original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None)) is None:
        os.environ.pop("LD_LIBRARY_PATH", None)
    else:
        os.environ["LD_LIBRARY_PATH"] = original
    # PyInstaller sets these, but Qt finds its plugins beside its libraries without them.
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_environment()
    main()
