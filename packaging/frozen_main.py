"""Where the bundle starts."""

import multiprocessing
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
    # So a child that is this same program has to set up its library path afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    # The helpers of a long job are this same program. For them, the call does not return.
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        restore_environment()
    main()
