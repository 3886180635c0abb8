"""What a test must do in one way on Windows and in another elsewhere."""

import ctypes
import hashlib
import os
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def posix_only(why):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"POSIX only: {why}")


def not_under_wine(why):
    return pytest.mark.skipif(IS_WINE, reason=f"Wine: {why}")


def own_folder(kind):
    return getattr(platformdirs, f"user_{kind}_path")("dsh-inspector", appauthor=False)


def long_form(path):
    return Path(f"\\\\?\\{path}") if IS_WINDOWS else path


def link_folder(link, target):
    """On Windows a junction, which needs no privilege."""
    if IS_WINE:
        pytest.skip("Wine: it makes no links")
    if IS_WINDOWS:
        import _winapi

        _winapi.CreateJunction(str(target), str(link))
    else:
        link.symlink_to(target)
    return link


def is_private(path):
    """Whether other users are kept out."""
    if not IS_WINDOWS:
        return stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)
    security, size, text = ctypes.WinDLL("advapi32"), ctypes.c_ulong(), ctypes.c_wchar_p()
    descriptor = ctypes.create_string_buffer(1 << 16)
    assert security.GetFileSecurityW(str(long_form(path)), 4, descriptor, len(descriptor), ctypes.byref(size))
    assert security.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, 4, ctypes.byref(text), None)
    # Each rule ends in whom it admits. SY is the system.
    return len({rule.rpartition(";")[2] for rule in text.value.split(")")[:-1]} - {"SY"}) == 1


@contextmanager
def lock_as_dsh_does(folder):
    path = folder / "session.lock"
    if IS_WINDOWS:
        from dsh_engine.system.windows import try_semaphore

        digest = hashlib.sha256(str(path).lower().encode()).hexdigest()
        with try_semaphore(f"Local\\dsh-session-lock-{digest}") as taken:
            assert taken
            yield
    else:
        import fcntl

        with os.fdopen(os.open(path, os.O_CREAT)) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
