"""Windows, where an open file is in others' way, a path ends at 260 characters, and a file mode keeps nobody out."""

import ctypes
import msvcrt
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, wintypes
from pathlib import Path
from typing import IO, TypeVar

assert sys.platform == "win32"  # mypy reads no further on other systems

T = TypeVar("T")

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_security = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel.CreateFileW.restype = _kernel.CreateSemaphoreW.restype = wintypes.HANDLE

_GENERIC_READ = wintypes.DWORD(0x80000000)
_SHARE_EVERYTHING = 7
_OPEN_EXISTING = 3
_INVALID_HANDLE = wintypes.HANDLE(-1).value
_OWN_TOKEN = wintypes.HANDLE(-4)
_TOKEN_USER = 1
_ACCESS_LIST = 4
_LARGEST_DESCRIPTOR = 1 << 17
# A folder's path may have 248 characters, and a backup adds up to 30 to a name.
_ALWAYS_SHORT_ENOUGH = 200
# dsh's own pauses when it finds a file busy.
_PAUSES = (0.02, 0.04, 0.08, 0.16, 0.2, 0.2, 0.2, 0.2)


def long_path(path: str | Path) -> str:
    """The form in which the system takes a path of any length. dsh spends five characters on each Chinese one."""
    whole = os.path.abspath(path)  # noqa: PTH100 - this also removes "..", which the long form may not hold
    if len(whole) < _ALWAYS_SHORT_ENOUGH or whole.startswith("\\\\?\\"):
        return os.fspath(path)
    return "\\\\?\\UNC" + whole[1:] if whole.startswith("\\\\") else "\\\\?\\" + whole


def open_shared(path: str | Path) -> IO[bytes]:
    """Open a file for reading. Unlike with `open`, others can still rename and delete it."""
    sys.audit("open", os.fspath(path), "rb", os.O_RDONLY)
    handle = _kernel.CreateFileW(long_path(path), _GENERIC_READ, _SHARE_EVERYTHING, None, _OPEN_EXISTING, 0, None)
    if handle == _INVALID_HANDLE:
        error = ctypes.WinError(ctypes.get_last_error())
        error.filename = os.fspath(path)
        raise error
    return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")


def patiently(action: Callable[[], T]) -> T:
    """Try for a second, since a file cannot be replaced or deleted while dsh or a virus scanner reads it."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def make_private(path: Path) -> None:
    """Admit only the user and the system; in a folder, to what is made there too. FAT disks have no such lists."""
    heirs = "OICI" if path.is_dir() else ""
    rules = f"D:P(A;{heirs};FA;;;{_user_id()})(A;{heirs};FA;;;SY)"
    descriptor = wintypes.LPVOID()
    _require(_security.ConvertStringSecurityDescriptorToSecurityDescriptorW(rules, 1, byref(descriptor), None))
    _security.SetFileSecurityW(long_path(path), _ACCESS_LIST, descriptor)
    _kernel.LocalFree(descriptor)


def copy_permissions(model: Path, path: Path) -> None:
    descriptor, size = ctypes.create_string_buffer(_LARGEST_DESCRIPTOR), wintypes.DWORD()
    if _security.GetFileSecurityW(long_path(model), _ACCESS_LIST, descriptor, len(descriptor), byref(size)):
        _security.SetFileSecurityW(long_path(path), _ACCESS_LIST, descriptor)


@contextmanager
def try_semaphore(name: str) -> Iterator[bool]:
    """Hold a named semaphore if it is free, and say whether it was."""
    handle = wintypes.HANDLE(_kernel.CreateSemaphoreW(None, 1, 1, name))
    _require(handle)
    taken = _kernel.WaitForSingleObject(handle, 0) == 0
    try:
        yield taken
    finally:
        if taken:
            _kernel.ReleaseSemaphore(handle, 1, None)
        _kernel.CloseHandle(handle)


def _user_id() -> str:
    """The user's security id. A file's owner would not do: an elevated program's files belong to the administrators."""
    user, size, text = (wintypes.LPVOID * 32)(), wintypes.DWORD(), wintypes.LPWSTR()
    _require(_security.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, user, ctypes.sizeof(user), byref(size)))
    _require(_security.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), byref(text)))
    return str(text.value)


def _require(success: object) -> None:
    if not success:
        raise ctypes.WinError(ctypes.get_last_error())
