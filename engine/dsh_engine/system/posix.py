"""Linux and macOS, where a reader stands in nobody's way and a path is long enough as it is."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

T = TypeVar("T")


def long_path(path: str | Path) -> str:
    return os.fspath(path)


def open_shared(path: str | Path) -> IO[bytes]:
    return Path(path).open("rb")


def patiently(action: Callable[[], T]) -> T:
    return action()


def make_private(path: Path) -> None:
    mode = 0o700 if path.is_dir() else 0o600
    # A FAT disk has no modes.
    with suppress(PermissionError):
        path.chmod(mode)


def copy_permissions(model: Path, path: Path) -> None:
    path.chmod(stat.S_IMODE(model.stat().st_mode))
