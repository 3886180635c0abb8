"""Writing files so that a crash leaves the old content or the new, and nobody else can read either."""

import os
import stat
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dsh_engine.messages import InspectorError, say, system_cause

# All at once, or in pieces for a file too large to hold.
Content = bytes | Iterable[bytes]


def replace_file(
    path: Path, data: Content, *, keep_mode: bool = False, last_check: Callable[[], None] | None = None
) -> None:
    """Give `path` new content in one step, writing through a symbolic link.

    The file ends up owner-only, unless it exists and `keep_mode` is set. `last_check` runs when the new content
    is on disk and only the rename is left; by raising, it keeps the old file.
    """
    target = Path(os.path.realpath(path))
    with explaining_write_errors(path):
        if path.exists() and not path.is_file():
            raise InspectorError(say("Cannot write {file}: it is not a regular file.", file=str(path)))
        temporary = _write_new(target.parent, f".{target.name}.", ".tmp", data)
        try:
            if keep_mode and target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            if last_check:
                last_check()
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def back_up(path: Path, data: Content, folder: Path | None = None) -> Path:
    """Keep `data`, the present content of `path`, in a new owner-only file beside it or in `folder`."""
    folder = folder or path.parent
    with explaining_write_errors(folder):
        return _write_new(folder, f"{path.name}.{time.strftime('%Y%m%d-%H%M%S')}-", ".bak", data)


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = say("Cannot write {file}: {cause}.", file=str(path), cause=system_cause(error))
        raise InspectorError(message) from error


def _write_new(folder: Path, prefix: str, suffix: str, data: Content) -> Path:
    descriptor, name = tempfile.mkstemp(suffix, prefix, folder)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        Path(name).unlink()
        raise
    return Path(name)
