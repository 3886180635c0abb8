"""Where the bundle starts."""

import os
import sys

from dsh_inspector.__main__ import main


def restore_library_path() -> None:
    """Keep dsh and other children from loading the bundle's libraries in place of the system's.

    This process is not affected: its loader read the variable when it started.
    """
    if (original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None)) is None:
        os.environ.pop("LD_LIBRARY_PATH", None)
    else:
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_library_path()
    main()
