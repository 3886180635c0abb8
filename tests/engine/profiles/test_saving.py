"""Whatever goes wrong during a save, the patch file is whole."""

import errno
import os
import stat
import subprocess
import sys
import tempfile
import threading

import pytest

from dsh_engine.messages import InspectorError
from dsh_engine.profiles.apply import apply_changes, can_revert, revert_last_apply
from dsh_engine.profiles.patching import lock
from dsh_engine.profiles.patching.patch_file import PatchFile
from dsh_engine.profiles.patching.saving import FileEdit, save_edits
from dsh_engine.profiles.profiles import read_profile
from tests.support.profiles import TEMPLATE, make_profile, write
from tests.support.systems import posix_only

RATIO = {"budget.ratio": 0.25}


@pytest.fixture
def path(tmp_path):
    return make_profile(tmp_path)


def names(path):
    return sorted(file.name for file in path.parent.iterdir())


def on_call(monkeypatch, owner, name, number, action):
    real, calls = getattr(owner, name), []

    def interrupted(*arguments, **keywords):
        calls.append(arguments)
        if len(calls) == number:
            action()
        return real(*arguments, **keywords)

    monkeypatch.setattr(owner, name, interrupted)


def test_an_editors_save_in_the_middle_is_kept(tmp_path, path, monkeypatch):
    theirs = b"- id: result-budget # mine\n  config: {headShare: 0.5}\n"
    on_call(monkeypatch, os, "fsync", 2, lambda: write(path, theirs))
    (saved,) = apply_changes(tmp_path, "headless", RATIO).saved
    budget = read_profile(tmp_path, "headless").settings.budget
    assert (budget.ratio, budget.head_share, saved.backup.read_bytes()) == (0.25, 0.5, theirs)


def test_writers_take_turns(path):
    def disable(row):
        save_edits(path.parent, lambda: [FileEdit(file := PatchFile.read(path), file.append_disabling(row))])

    writers = [threading.Thread(target=disable, args=[f"row{number}"]) for number in range(4)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert path.read_bytes().count(b"disabled: true") == 4


def test_a_held_lock_is_respected(tmp_path, path, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE", 0.05)
    held = write(path.with_name("package.json.lock"), f"{os.getpid()}\n")
    with pytest.raises(InspectorError, match="Another program is changing"):
        apply_changes(tmp_path, "headless", RATIO)
    assert (path.read_bytes(), held.exists()) == (TEMPLATE, True)


@pytest.mark.parametrize(
    ("owner", "name", "number", "code"),
    [
        (os, "open", 1, errno.EROFS),
        (tempfile, "mkstemp", 2, errno.EROFS),
        (os, "fsync", 1, errno.ENOSPC),
        (os, "fsync", 2, errno.ENOSPC),
        (os, "replace", 1, errno.EBUSY),
    ],
)
def test_a_read_only_folder_or_a_full_disk_changes_nothing(tmp_path, path, monkeypatch, owner, name, number, code):
    def fail():
        raise OSError(code, os.strerror(code))

    before = names(path)
    on_call(monkeypatch, owner, name, number, fail)
    with pytest.raises(InspectorError, match=f"Cannot write .*headless.*{os.strerror(code)}"):
        apply_changes(tmp_path, "headless", RATIO)
    assert (path.read_bytes(), names(path)) == (TEMPLATE, before)


KILLED = """
import os, pathlib, psutil, sys
from dsh_engine.profiles.apply import apply_changes
os.replace = lambda *_: psutil.Process().kill()
apply_changes(pathlib.Path(sys.argv[1]), "headless", {"budget.ratio": 0.5})
"""


def test_a_kill_leaves_the_old_file_and_a_lock_that_is_taken_over(tmp_path, path):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False).returncode
    assert (path.read_bytes(), "package.json.lock" in names(path)) == (TEMPLATE, True)
    apply_changes(tmp_path, "headless", RATIO)
    assert read_profile(tmp_path, "headless").settings.budget.ratio == 0.25
    assert not [name for name in names(path) if ".lock" in name]


KILLED_JUST_AFTER = KILLED.replace("os.replace = lambda *_: ", "os.replace = lambda *two, go=os.replace: go(*two) or ")


@pytest.mark.parametrize("script", [KILLED, KILLED_JUST_AFTER], ids=["before the rename", "after it"])
def test_after_a_kill_the_last_apply_that_happened_is_reverted(tmp_path, path, script):
    apply_changes(tmp_path, "headless", RATIO)
    first = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode
    assert (path.read_bytes() == first) == (script == KILLED)
    revert_last_apply(tmp_path, "headless")
    assert path.read_bytes() == (TEMPLATE if script == KILLED else first)
    assert can_revert(tmp_path, "headless") == (script != KILLED)


@pytest.mark.parametrize("name", ["package.json.lock", "cordis.patch.yml"])
def test_a_brief_reader_neither_stops_a_save_nor_makes_the_lock_stick(path, name):
    def read_for_a_moment():
        threading.Timer(0.1, path.with_name(name).open("rb").close).start()
        return [FileEdit(file := PatchFile.read(path), file.append_disabling("row"))]

    save_edits(path.parent, read_for_a_moment)
    assert b"disabled: true" in path.read_bytes()
    assert "package.json.lock" not in names(path)


def test_an_old_lock_without_a_holder_is_taken_over(tmp_path, path):
    os.utime(write(path.with_name("package.json.lock"), ""), (0, 0))
    assert apply_changes(tmp_path, "headless", RATIO).saved


@posix_only("needs file modes and symbolic links")
def test_mode_and_link_are_kept_and_the_backup_is_private(tmp_path, path):
    real = path.rename(tmp_path / "dotfile.yml")
    real.chmod(0o664)
    path.symlink_to(real)
    (saved,) = apply_changes(tmp_path, "headless", RATIO).saved
    assert path.is_symlink()
    assert b"0.25" in real.read_bytes()
    assert [stat.S_IMODE(file.stat().st_mode) for file in (real, saved.backup)] == [0o664, 0o600]
