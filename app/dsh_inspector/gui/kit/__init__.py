"""What the window is built from: widgets, theme, icons, charts, the text view and language."""

import builtins

import PySide6.QtCore  # noqa: F401

# For `from __feature__ import`, which we never use, PySide hooks every import and reads the module's source. That slows
# the start, and now and then breaks the import of pydantic, which the list prices need.
builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
