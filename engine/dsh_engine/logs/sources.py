"""What the user named, and the logs in it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from dsh_engine.logs.limits import check_unpacked_size
from dsh_engine.messages import Message, say, system_cause

_GENERATION = re.compile(r"session(?:\.v([1-9][0-9]{0,8}))?\.jsonl(\.zstd)?")
_LOOSE_LOG = re.compile(r"(?!session\.(?:v0[0-9]*|migration)\.)[^.].*\.jsonl(?:\.zstd?)?", re.IGNORECASE)
_SHA256 = re.compile(r"[0-9a-f]{64}")
_HOME_DEPTH = 2
_LOOSE_DEPTH = 3
_MAX_IMAGE_BYTES = 32 << 20


class LogFile(NamedTuple):
    """A log on disk, or the `member` of a ZIP. `stamp` changes whenever the file does."""

    path: str
    size: int
    modified: float
    stamp: str
    inode: int
    member: str = ""

    @property
    def key(self) -> str:
        return f"{self.path}/{self.member}" if self.member else self.path

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if not self.member:
            with Path(self.path).open("rb") as file:
                yield file
            return
        with _open_member(self.path, self.member) as file:
            yield file


class Unreadable(NamedTuple):
    """A folder, link or ZIP whose logs could not be listed."""

    path: str
    cause: Message | str


@dataclass(frozen=True)
class LogSource:
    """A dsh home, a folder of logs, one log or an export ZIP. `profile` is set if its folder was named."""

    path: Path
    profile: str | None = None

    @classmethod
    def named(cls, path: str | os.PathLike[str] | None) -> "LogSource":
        resolved = Path(path or os.environ.get("DSH_HOME", "").strip() or "~/.dsh").expanduser().resolve()
        if resolved.parent.name == "profiles" and resolved.is_dir() and not (resolved / "sessions").is_dir():
            return cls(resolved.parents[1], resolved.name)
        return cls(resolved)

    @property
    def is_home(self) -> bool:
        return (self.path / "sessions").is_dir() or (self.path / "profiles").is_dir()

    @property
    def home(self) -> Path | None:
        """The dsh home that this is, or lies in."""
        if self.is_home:
            return self.path
        nearby = [self.path, *self.path.parents][: _HOME_DEPTH + 2]
        return next((folder.parent for folder in nearby if folder.name == "sessions"), None)

    @property
    def log_root(self) -> Path:
        return self.path / "sessions" if self.is_home else self.path

    def find_logs(self) -> Iterator[LogFile | Unreadable]:
        if self.path.is_file():
            return _file_logs(str(self.path))
        return _folder_logs(str(self.log_root), _HOME_DEPTH if self.is_home else _LOOSE_DEPTH, loose=not self.is_home)

    def read_image(self, log_key: str, attachment_id: str) -> bytes | None:
        """The bytes of an image. Only the digest in the id is used: a log must not name a path to open."""
        if not (digest := _SHA256.search(attachment_id)):
            return None
        try:
            if archive := re.match(r"(?i).*\.zip(?=/)", log_key):
                name = next((name for name in _members(archive[0]) if digest[0] in name), "")
                with _open_member(archive[0], name) as file:
                    return file.read(_MAX_IMAGE_BYTES)
            if self.home:
                with (self.home / "attachments/v1/objects" / digest[0][:2] / digest[0]).open("rb") as file:
                    return file.read(_MAX_IMAGE_BYTES)
        except OSError:
            pass
        return None


def is_log_name(name: str) -> bool:
    return bool(_LOOSE_LOG.fullmatch(name)) or name.lower().endswith(".zip")


def stat_log(path: str) -> LogFile:
    status = os.stat(path)  # noqa: PTH116 - a Path for each of 10,000 logs costs more than the call
    stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"
    return LogFile(path, status.st_size, status.st_mtime, stamp, status.st_ino)


def _current_logs(names: Iterable[str], *, loose: bool) -> list[str]:
    """Of one folder's files: the newest generation, and outside a home any other log too."""
    generations, others = [], []
    for name in names:
        if found := _GENERATION.fullmatch(name):
            generations.append((int(found[1] or 0), bool(found[2]), name))
        elif loose and is_log_name(name):
            others.append(name)
    return [max(generations)[2], *others] if generations else others


def _folder_logs(folder: str, depth: int, *, loose: bool) -> Iterator[LogFile | Unreadable]:
    try:
        with os.scandir(folder) as scan:
            entries = {entry.name: entry for entry in scan}
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        yield Unreadable(folder, system_cause(error))
        return
    for name in _current_logs(entries, loose=loose):
        yield from _file_logs(entries[name].path)
    for name, entry in entries.items() if depth else ():
        if entry.is_dir() and not name.startswith(".") and name != "node_modules":
            yield from _folder_logs(entry.path, depth - 1, loose=loose)


def _file_logs(path: str) -> Iterator[LogFile | Unreadable]:
    try:
        log = stat_log(path)
        # Opening a pipe would wait for ever.
        if not os.path.isfile(path):  # noqa: PTH113
            yield Unreadable(path, say("not a regular file"))
        elif path.lower().endswith(".zip"):
            yield from _archive_logs(log)
        else:
            yield log
    except OSError as error:
        yield Unreadable(path, system_cause(error))


def _archive_logs(archive: LogFile) -> Iterator[LogFile]:
    sizes = _members(archive.path)
    folders: dict[str, list[str]] = {}
    for member in sizes:
        folder, slash, name = member.rpartition("/")
        folders.setdefault(folder + slash, []).append(name)
    for folder, names in folders.items():
        for name in _current_logs(names, loose=False):
            yield archive._replace(member=folder + name, size=sizes[folder + name])


@contextmanager
def _zip_faults_as_os_errors() -> Iterator[None]:
    import zipfile
    import zlib

    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, UnicodeDecodeError) as error:
        raise OSError(f"unreadable ZIP: {error}") from None


def _members(path: str) -> dict[str, int]:
    import zipfile

    with _zip_faults_as_os_errors(), zipfile.ZipFile(path) as archive:
        return {member.filename: member.file_size for member in archive.infolist()}


@contextmanager
def _open_member(path: str, name: str) -> Iterator[IO[bytes]]:
    import zipfile

    with _zip_faults_as_os_errors(), zipfile.ZipFile(path) as archive:
        member = archive.getinfo(name)
        check_unpacked_size(member.file_size, min(member.compress_size, Path(path).stat().st_size))
        with archive.open(member) as file:
            yield file
