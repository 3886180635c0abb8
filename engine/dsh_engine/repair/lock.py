"""dsh's own lock on a session. Its file stays after dsh exits, so only taking the lock tells whether it is held."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dsh_engine.files import adopt_owner
from dsh_engine.messages import InspectorError, say


@contextmanager
def session_lock(folder: Path) -> Iterator[None]:
    """Keep dsh out of the session in `folder`; refuse if dsh is in it."""
    with _try_lock(folder / "session.lock") as taken:
        if not taken:
            raise InspectorError(say("dsh has the session in {folder} open. Close it there first.", folder=folder))
        yield


if sys.platform == "win32":
    import ctypes

    @contextmanager
    def _try_lock(path: Path) -> Iterator[bool]:
        """On Windows the lock is a semaphore named after the path, and no file is made."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateSemaphoreW.restype = ctypes.c_void_p
        digest = hashlib.sha256(str(path.absolute()).lower().encode()).hexdigest()
        handle = ctypes.c_void_p(kernel.CreateSemaphoreW(None, 1, 1, f"Local\\dsh-session-lock-{digest}"))
        if not handle:
            raise ctypes.WinError(ctypes.get_last_error())
        taken = kernel.WaitForSingleObject(handle, 0) == 0
        try:
            yield taken
        finally:
            if taken:
                kernel.ReleaseSemaphore(handle, 1, None)
            kernel.CloseHandle(handle)

else:
    import fcntl

    @contextmanager
    def _try_lock(path: Path) -> Iterator[bool]:
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o600)
        try:
            adopt_owner(path, like=path.parent)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield False
            else:
                yield True
        finally:
            os.close(descriptor)
