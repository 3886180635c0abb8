"""What files need that Windows does otherwise than Linux and macOS."""

import sys

if sys.platform == "win32":
    from dsh_engine.system.windows import copy_permissions, long_path, make_private, open_shared, patiently
else:
    from dsh_engine.system.posix import copy_permissions, long_path, make_private, open_shared, patiently

__all__ = ["copy_permissions", "long_path", "make_private", "open_shared", "patiently"]
