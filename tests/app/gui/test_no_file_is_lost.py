"""Every writer, aimed at dsh's files and at the user's own."""

import os
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from dsh_engine import write_guard
from dsh_engine.messages import InspectorError
from dsh_inspector.gui.panels.export.report_dialog import ReportDialog
from dsh_resources import LIVE_PLUGIN
from tests.support.indexing import run_command
from tests.support.logs import LogBuilder
from tests.support.profiles import make_profile, write

posix = pytest.mark.skipif(os.name != "posix", reason="POSIX only: needs links")

REPORT = ("report", "--format", "csv", "--output")
EXPORT = ("patch", "--preset", "small", "--output")
INDEX = ("index", "--index")
DSH_FILES = [
    "sessions/--project--/session-1/session.v4.jsonl.zstd",
    "sessions/--project--/session-1/session.v5.jsonl",
    "sessions/--project--/empty",
    "profiles/headless/cordis.patch.yml",
    "profiles/headless/package.json",
    "profiles/headless/node_modules/dsh-result-budget/index.js",
    "profiles/new/cordis.patch.yml",
    "storages/new.json",
    "cordis.patch.yml",
    "settings.yaml",
    ".env",
    "of-a-later-dsh.json",
]


def filled(home):
    LogBuilder(home).user("Look").tool("bash", "output").reply("Done.").flush()
    make_profile(home)
    for name, text in ((".env", "KEY=1"), ("of-a-later-dsh.json", "{}"), ("sessions/--project--/empty", "")):
        write(home / name, text)
    return home


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def backups(path):
    return [backup.read_bytes() for backup in path.parent.glob(f"{path.name}.*.bak")]


@pytest.mark.parametrize("writer", [REPORT, EXPORT, INDEX])
@pytest.mark.parametrize("target", ["home", "other"])
def test_no_command_writes_a_file_of_dsh(home, tmp_path, monkeypatch, writer, target):
    filled(home), filled(tmp_path / "other")
    monkeypatch.chdir(tmp_path / target / "profiles")
    before = contents(tmp_path)
    for name in DSH_FILES:
        for path in (tmp_path / target / name, Path("..", name)):
            result = run_command(*writer, path, "--home", home)
            assert (result.exit_code, str(path) in result.stderr) == (1, True), path
    assert contents(tmp_path) == before


@posix
@pytest.mark.parametrize("writer", [REPORT, EXPORT, INDEX])
def test_no_link_leads_around_the_guard(home, tmp_path, writer):
    log, patch = filled(home) / DSH_FILES[0], make_profile(home, "web")
    (tmp_path / "to-log").symlink_to(log)
    (tmp_path / "hard").hardlink_to(log)
    (tmp_path / "to-nothing-yet").symlink_to(home / "cordis.patch.yml")
    (tmp_path / "folder").symlink_to(patch.parent)
    patch.symlink_to(patch.rename(tmp_path / "dotfile.yml"))
    write(tmp_path / "loose.jsonl", "{}\n")
    before = contents(tmp_path)
    for name in ("to-log", "hard", "to-nothing-yet", "folder/package.json", "dotfile.yml", "loose.jsonl", patch):
        assert run_command(*writer, tmp_path / name, "--home", home).exit_code == 1, name
    assert contents(tmp_path) == before


@pytest.mark.parametrize("writer", [REPORT, EXPORT])
def test_only_our_own_unchanged_file_is_replaced_without_a_backup(home, tmp_path, writer):
    path = tmp_path / "out"

    def run(ratio):
        result = run_command(*writer, path, "--home", home, "--set", f"budget.ratio={ratio}")
        assert result.exit_code == 0
        return result.output

    filled(home)
    run(0.1), run(0.2)
    assert backups(path) == []
    write(path, edited := path.read_bytes() + b"- id: mine\n")
    assert ".bak" in run(0.3)
    run(0.4)
    assert backups(path) == [edited]


def test_a_folder_that_only_resembles_a_home_is_written_to(tmp_path):
    (tmp_path / "sessions").mkdir()
    for path in (tmp_path / "sessions/report.html", tmp_path / "cordis.patch.yml"):
        assert [write_guard.save_output(path, text) for text in (b"one", b"two")] == [None, None]


def test_an_edit_during_the_save_is_kept(tmp_path, monkeypatch):
    path = write(tmp_path / "notes", "first")
    monkeypatch.setattr(os, "fsync", lambda _: write(path, "second"))
    with pytest.raises(InspectorError, match="left alone"):
        write_guard.save_output(path, b"ours")
    assert contents(tmp_path) == {path: b"second"}


@pytest.mark.parametrize("then", ["install", "remove"])
@pytest.mark.parametrize("group", ["live", "desktop"])
def test_an_installed_file_that_was_edited_is_kept(home, private_user, group, then):
    if group == "desktop" and sys.platform != "linux":
        pytest.skip("POSIX only: desktop entries are for Linux")
    copy = make_profile(home).with_name(LIVE_PLUGIN.name)
    path = copy if group == "live" else private_user / "data/applications/dsh-inspector.desktop"
    run_command(group, "install", "--home", home)
    write(path, edited := path.read_bytes() + b"mine\n")
    assert f"{path}." in run_command(group, then, "--home", home).output
    assert backups(path) == [edited]


def save_the_patch(app):
    app.trigger("Export settings…")
    dialog = app.window.settings_pane.export_dialog
    for button in (dialog.choice.buttons["save"], dialog.run_button):
        button.click()
        app.settle()
    return dialog.verdict.text()


def save_a_report(app):
    app.trigger("Save a report…")
    dialog = app.window.findChildren(ReportDialog)[-1]
    dialog.save.click()
    app.settle()
    return dialog.outcome.text()


def save_a_version(app):
    app.trigger("Save this version…")
    app.wait(QApplication.activeModalWidget)
    box = QApplication.activeModalWidget()
    text = box.text()
    box.close()
    return text


@pytest.mark.parametrize("save", [save_the_patch, save_a_report, save_a_version])
def test_the_dialogs_share_the_guard(home, tmp_path, visit, monkeypatch, save):
    app, before = visit(filled(home)), contents(home)
    app.pick("session-1", 1)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(home / DSH_FILES[0]), ""))
    assert "belongs to dsh" in save(app)
    assert contents(home) == before
    notes = write(tmp_path / "notes", "mine")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(notes), ""))
    assert "The earlier text is in" in save(app)
    assert backups(notes) == [b"mine"]
