import platformdirs
import pytest
from PySide6.QtWidgets import QPushButton

from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder


@pytest.fixture
def app_home():
    home = platformdirs.user_config_path("dsh-desktop", appauthor=False, roaming=True) / "harness"
    LogBuilder(home).user("From the app.").flush()
    return home.resolve()


def test_commands_name_a_desktop_apps_home_when_the_usual_one_is_missing_or_empty(app_home, private_user):
    offer = f'For the sessions of DSH Desktop, add: --home "{app_home}"'
    assert offer in run_command("sessions").stderr
    (private_user / ".dsh" / "sessions").mkdir(parents=True)
    assert offer in run_command("sessions").stderr
    assert run_command("sessions", "--home", app_home).stderr == ""


def test_the_window_offers_it(app_home, visit):
    app = visit()
    (offer,) = (one for one in app.window.findChildren(QPushButton) if "DSH Desktop" in one.text())
    assert offer.isVisible()
    offer.click()
    app.wait(lambda: app.workspace.source.path == app_home and app.workspace.entries)


def test_a_sqlite_store_beside_the_logs_is_a_named_problem(home, visit):
    LogBuilder(home).user("Hi.").flush()
    app = visit(home)
    store = home / "sessions" / ".segments" / "sessions.sqlite"
    store.parent.mkdir()
    store.touch()
    app.wait(lambda: app.workspace.problems)
    (problem,) = command_json("index", "--home", home)["problems"]
    assert (problem["file"], "storage: sqlite" in problem["message"]) == (str(store), True)
    assert "storage: sqlite" in run_command("diagnose", "", "--home", home).stderr


def test_the_headers_and_events_of_the_next_dsh_read_without_a_problem(home):
    log = LogBuilder(home, origin="side", parentSession="gone").system("All sections.").user("Hi.").reply("Hello.")
    log.add("agent/retry", {"turn": 1, "attempt": {"of": 3}}).system("One changed section.").reply("Again.").flush()
    assert command_json("index", "--home", home)["problems"] == []
    last = command_json("requests", log.id, "--only", "recorded", "--home", home)[-1]
    assert [one["text"] for one in last["messages"] if one["role"] == "system"] == [
        "All sections.",
        "One changed section.",
    ]
