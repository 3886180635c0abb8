from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QTreeWidgetItemIterator

from dsh_engine.repair.lock import session_lock
from dsh_inspector.gui.panels.problems.preview import MendPreview
from tests.support.broken_logs import Log, save_broken


def rows(listing):
    return [[one.value().text(column) for column in range(3)] for one in QTreeWidgetItemIterator(listing)]


def open_panel(visit, home):
    app = visit(home)
    app.trigger("Problems")
    return app, app.window.problems


def run_doctor(app):
    app.window.problems.check_button.click()
    app.settle()


def preview(panel):
    panel.mend_button.click()
    return next(dialog for dialog in panel.findChildren(MendPreview) if dialog.isVisible())


def test_what_could_not_be_read_is_listed_with_file_place_and_cause(visit, tmp_path, qtbot):
    path = save_broken(tmp_path, "row_that_is_not_json", "garbled")
    app, panel = open_panel(visit, tmp_path)
    heading, (place, cause, _) = rows(panel.listing)
    assert heading[1] == str(path.relative_to(tmp_path / "sessions"))
    assert (place, "not JSON" in cause, panel.mend_button.isEnabled()) == ("Row 10", True, False)

    run_doctor(app)
    heading, finding = rows(panel.listing)
    assert (heading[2], finding[0], panel.mend_button.isEnabled()) == ("dsh refuses it; no safe mend", "Row 10", False)
    panel.listing.topLevelItem(0).setSelected(True)
    qtbot.keyClick(panel.listing, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == f"{path}\n  Row 10 The row is not a JSON object."


def test_a_log_is_mended_only_after_the_preview_is_confirmed(visit, tmp_path):
    path = save_broken(tmp_path, "dangling_prune", "pruned")
    before = path.read_bytes()
    app, panel = open_panel(visit, tmp_path)
    assert rows(panel.listing) == []
    run_doctor(app)

    dialog = preview(panel)
    assert "note that dsh ignores" in rows(dialog.listing)[1][2]
    dialog.reject()
    app.settle()
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)

    preview(panel).confirm.click()
    app.settle()
    (backup,) = path.parent.glob("*.bak")
    heading, note = rows(panel.listing)
    assert (backup.read_bytes(), heading[2], backup.name in note[1]) == (before, "Mended", True)


def test_only_the_selected_log_is_mended_and_activating_it_opens_its_session(visit, tmp_path):
    paths = [save_broken(tmp_path, "old_source", session) for session in ("first", "second")]
    app, panel = open_panel(visit, tmp_path)
    run_doctor(app)
    for position in (0, 1):
        finding = panel.listing.topLevelItem(position).child(0)
        panel.listing.itemActivated.emit(finding, 0)
        assert app.workspace.selected_key == str(paths[position])
    finding.setSelected(True)
    preview(panel).confirm.click()
    app.settle()
    assert [len(list(path.parent.glob("*.bak"))) for path in paths] == [0, 1]


def test_an_open_session_is_left_alone_and_the_user_is_told(visit, tmp_path):
    path = save_broken(tmp_path, "dangling_prune", "held")
    app, panel = open_panel(visit, tmp_path)
    run_doctor(app)
    with session_lock(path.parent):
        preview(panel).confirm.click()
        app.settle()
    assert "Close it there first" in panel.findChild(QMessageBox).text()
    assert rows(panel.listing)[0][2] == "dsh refuses it; can be mended"


def test_a_check_can_be_stopped(visit, tmp_path):
    save_broken(tmp_path, "dangling_prune", "pruned")
    app, panel = open_panel(visit, tmp_path)
    panel.check_button.click()
    assert panel.check_button.text() == "Stop"
    run_doctor(app)
    assert (panel.check_button.text(), rows(panel.listing)) == ("Run the doctor", [])


def test_a_flood_of_findings_is_cut_short_and_their_markup_stays_text(visit, tmp_path):
    log = Log()
    for _ in range(60):
        log.add("plugin:<b>bold</b>\ud83d", {})
    log.save(tmp_path)
    app, panel = open_panel(visit, tmp_path)
    run_doctor(app)
    assert rows(panel.listing)[-1][0] == "Not shown: 10"
    assert "&lt;b&gt;bold" in panel.listing.topLevelItem(0).child(0).toolTip(1)
