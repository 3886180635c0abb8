import ast
import re
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import jinja2
import pytest
from PySide6.QtCore import QCoreApplication

from dsh_engine.messages import InspectorError
from dsh_engine.profiles.patching.patch_file import read_bytes
from dsh_inspector.gui.kit.language import install_language, translated
from dsh_inspector.gui.panels.sessions.delegate import session_details
from dsh_resources import DEMO_HOME, FOLDER

ROOT = Path(__file__).parents[4]
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(scope="module")
def templates():
    """The first argument of every `say` and `tr`; one that is not a literal fails here."""
    trees = (ast.parse(path.read_bytes()) for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    in_code = {ast.literal_eval(call.args[0]) for call in calls if getattr(call.func, "id", "") in ("say", "tr")}
    pages = (jinja2.Environment().parse(path.read_text("utf-8")) for path in (FOLDER / "report").glob("*.html"))
    in_pages = (call for page in pages for call in page.find_all(jinja2.nodes.Call))
    return in_code | {call.args[0].value for call in in_pages if getattr(call.node, "name", "") == "say"}


@pytest.fixture(scope="module")
def catalogue():
    messages = ElementTree.parse(FOLDER / "translations" / "zh_CN.ts").iter("message")
    pairs = ((message.findtext("source"), message.find("translation")) for message in messages)
    return {source: translation.text for source, translation in pairs if translation.get("type") is None}


def fields(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_every_sentence_has_a_translation_with_the_same_fields(templates, catalogue):
    assert templates ^ catalogue.keys() == set(), "run packaging/update_translations.py, and translate"
    assert [source for source, text in catalogue.items() if not text or fields(source) != fields(text)] == []


def test_the_compiled_catalogue_is_current(qapp, catalogue):
    install_language("zh_CN")
    try:
        assert {source: QCoreApplication.translate("", source) for source in catalogue} == catalogue
    finally:
        install_language("en")


def test_switching_to_chinese_covers_menus_diagnoses_and_validation(visit):
    app = visit(DEMO_HOME)
    app.trigger("简体中文")
    app.wait(lambda: CHINESE.search(app.window.menuBar().actions()[0].text()))
    app.settle()
    field = app.window.settings_pane.field("budget.ratio")
    field.edited.emit("budget.ratio", 7)
    assert CHINESE.search(field.error.text())
    app.pick("Check the lock file")
    assert CHINESE.search(session_details(app.workspace.session.entry, app.workspace).partition("⚠")[2])


def test_the_systems_reason_for_a_file_error_is_translated(qapp, tmp_path):
    with pytest.raises(InspectorError) as caught:
        read_bytes(tmp_path)
    install_language("zh_CN")
    try:
        assert not re.search("[A-Za-z]", translated(caught.value.message).replace(str(tmp_path), ""))
    finally:
        install_language("en")
