import configparser
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from tests.support.indexing import run_command

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="POSIX only: desktop entries are for Linux")
def test_the_entry_starts_this_installation_and_removal_leaves_no_file(private_user, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/opt/my $apps/100%/python")
    assert run_command("desktop", "install").exit_code == 0
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(private_user / "data/applications/dsh-inspector.desktop", "utf-8")
    start = r'"/opt/my \\$apps/100%%/python" -P -m dsh_inspector open'
    assert entry["Desktop Entry"]["Exec"] == f"{start} %f"
    assert entry["Desktop Action demo"]["Exec"] == f"{start} --demo"
    theme, icon = private_user / "data/icons/hicolor", entry["Desktop Entry"]["Icon"]
    assert QImageReader(str(theme / f"48x48/apps/{icon}.png")).size().toTuple() == (48, 48)
    assert (theme / f"scalable/apps/{icon}.svg").is_file()

    assert run_command("desktop", "remove").exit_code == 0
    assert [path for path in private_user.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize(("suffix", "sizes"), [("ico", {16, 32, 48, 256}), ("icns", {32, 128, 512})])
def test_the_bundles_icons_hold_small_and_large_pictures(qapp, suffix, sizes):
    reader, found = QImageReader(str(ROOT / "packaging/icons" / f"dsh-inspector.{suffix}")), set()
    for number in range(reader.imageCount()):
        reader.jumpToImage(number)
        found.add(reader.read().width())
    assert found >= sizes
