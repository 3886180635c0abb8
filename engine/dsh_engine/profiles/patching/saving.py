"""Putting edited patch files in place, so that whatever happens dsh finds a whole one."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dsh_engine.files import back_up, delete_file, explaining_write_errors, replace_file
from dsh_engine.messages import InspectorError, say
from dsh_engine.profiles.patching.diff import private_diff
from dsh_engine.profiles.patching.lock import profile_lock
from dsh_engine.profiles.patching.patch_file import PatchFile, read_bytes


class FileEdit(NamedTuple):
    before: PatchFile
    after: PatchFile

    def diff(self) -> str:
        old, new = (None if file.data is None else file.document for file in self)
        return private_diff(str(self.before.path), old, new)


class Saved(NamedTuple):
    """`backup` is None if there was no file before."""

    edit: FileEdit
    backup: Path | None


class ChangedMeanwhile(InspectorError):
    def __init__(self, path: Path) -> None:
        super().__init__(say("Another program keeps changing {file}, so it was left alone.", file=str(path)))


Announce = Callable[[Sequence[Saved]], None]


def save_edits(
    profile_folder: Path, make_edits: Callable[[], Sequence[FileEdit]], announce: Announce = lambda _: None
) -> list[Saved]:
    """Call `make_edits` under dsh's lock and save its edits.

    A text editor takes no lock. If one saves in between, `make_edits` is called again, to start from its text.
    Just before a file changes, `announce` gets all that will then have been saved.
    """
    saved: list[Saved] = []
    with profile_lock(profile_folder):
        for attempts_left in (2, 1, 0):
            try:
                for edit in make_edits():
                    if edit.before.data != edit.after.data:
                        saved.append(_save(edit, lambda coming: announce([*saved, coming])))
                break
            except ChangedMeanwhile:
                if not attempts_left:
                    raise
    return saved


def _save(edit: FileEdit, announce: Callable[[Saved], None]) -> Saved:
    path, old, new = edit.before.path, edit.before.data, edit.after.data
    if old is not None and not os.access(path, os.W_OK):
        raise InspectorError(say("Cannot write {file}: it is read-only.", file=str(path)))
    unchanged = partial(_require_content, path, old)
    backup = None if old is None else back_up(path, old)
    announce(Saved(edit, backup))
    try:
        if new is None:
            unchanged()
            with explaining_write_errors(path):
                delete_file(path.resolve())
        else:
            PatchFile.parse(path, new)
            replace_file(path, new, for_dsh=True, last_check=unchanged)
    except InspectorError:
        if backup:
            delete_file(backup)
        raise
    return Saved(edit, backup)


def _require_content(path: Path, data: bytes | None) -> None:
    if read_bytes(path) != data:
        raise ChangedMeanwhile(path)
