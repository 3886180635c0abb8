"""Reading a ZIP in place. Its faults are raised as OSError, like those of any other file."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from dsh_engine.logs.limits import check_unpacked_size
from dsh_engine.logs.names import current_logs, is_archive_name
from dsh_engine.system import open_shared


def log_sizes(path: str) -> dict[str, int]:
    """The members that are logs. Beside dsh's own, another `.jsonl` is a file that was attached to the session."""
    sizes = member_sizes(path)
    folders: dict[str, list[str]] = {}
    for member in sizes:
        folder, slash, name = member.rpartition("/")
        if not is_archive_name(name):
            folders.setdefault(folder + slash, []).append(name)

    def logs(*, loose: bool) -> list[str]:
        return [folder + name for folder, names in folders.items() for name in current_logs(names, loose=loose)]

    return {member: sizes[member] for member in logs(loose=False) or logs(loose=True)}


@contextmanager
def _faults_as_os_errors() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, UnicodeDecodeError) as error:
        raise OSError(f"unreadable ZIP: {error}") from None


def member_sizes(path: str) -> dict[str, int]:
    with _faults_as_os_errors(), open_shared(path) as packed, zipfile.ZipFile(packed) as archive:
        return {member.filename: member.file_size for member in archive.infolist()}


@contextmanager
def open_member(path: str, name: str) -> Iterator[IO[bytes]]:
    with _faults_as_os_errors(), open_shared(path) as packed, zipfile.ZipFile(packed) as archive:
        member = archive.getinfo(name)
        check_unpacked_size(member.file_size, min(member.compress_size, os.fstat(packed.fileno()).st_size))
        with archive.open(member) as file:
            yield file
