import os
import stat

import pytest

from dsh_engine.files import back_up, replace_file, save_own_file
from dsh_engine.messages import InspectorError
from tests.support.systems import is_private, posix_only

posix = posix_only("needs file modes and symbolic links")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
def test_files_are_owner_only_unless_the_mode_is_kept(tmp_path):
    path = tmp_path / "file"
    replace_file(path, b"one", for_dsh=True)
    assert mode(path) == 0o600
    path.chmod(0o640)
    replace_file(path, b"two", for_dsh=True)
    assert (path.read_bytes(), mode(path)) == (b"two", 0o640)
    replace_file(path, b"three")
    assert mode(path) == mode(back_up(path, b"three")) == 0o600


@posix
def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "link").symlink_to("real")
    replace_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_failed_last_check_keeps_the_old_file_and_leaves_nothing_behind(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with pytest.raises(ZeroDivisionError):
        replace_file(path, b"new", last_check=lambda: 1 / 0)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_backups_never_overwrite_each_other(tmp_path):
    backups = [back_up(tmp_path / "file", content) for content in (b"one", b"two")]
    assert [backup.read_bytes() for backup in backups] == [b"one", b"two"]


@pytest.mark.parametrize("name", ["missing/file", "."])
def test_a_failure_names_the_file(tmp_path, name):
    with pytest.raises(InspectorError, match=f"Cannot write .*{tmp_path.name}"):
        replace_file(tmp_path / name, b"")


@posix
def test_a_file_written_by_root_stays_its_users(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr(os, "chown", lambda path, *owner, **_: given.append(owner))
    user = tmp_path.stat().st_uid, tmp_path.stat().st_gid
    replace_file(tmp_path / "report", b"")
    assert given == []
    replace_file(tmp_path / "patch", b"", for_dsh=True)
    replace_file(tmp_path / "report", b"")
    back_up(tmp_path / "patch", b"")
    assert given == [user] * 3


def test_other_users_are_kept_out_of_what_is_written(tmp_path):
    shared, own = tmp_path / "shared", tmp_path / "new" / "own"
    shared.write_bytes(b"")
    shared.chmod(0o666)
    assert not is_private(shared)
    replace_file(shared, b"for dsh", for_dsh=True)
    assert not is_private(shared)
    replace_file(shared, b"report")
    save_own_file(own, b"")
    assert all(map(is_private, [shared, own, own.parent, back_up(shared, b"")]))
