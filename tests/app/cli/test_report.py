import csv
import json
import os
import shutil
from html.parser import HTMLParser

import pytest

from dsh_resources import DEMO_HOME
from tests.support.indexing import command_json, run_command
from tests.support.logs import LogBuilder, server_log
from tests.support.profiles import make_profile
from tests.support.replaying import ended_by
from tests.support.shared import DATA

MARKUP = "<script>alert(1)</script><img src=x>"
SECRETS = ("sk-live-7f3a91", "hunter2", "private-folder")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(home, tmp_path):
    log = LogBuilder(home, window=131072, cwd="/srv/private-folder").user("The password is hunter2")
    text = f"=1+1\n{server_log(400)}ERROR {MARKUP} 错误\ud83d\x1b[0m sk-live-7f3a91\n{server_log(400)}"
    log.tool("bash", text, command="login hunter2").tool(f"@{MARKUP}", " -2").reply("It is sk-live-7f3a91.")
    ended_by(log.next_turn("More."), "401: hunter2 is wrong", "AUTH").flush()

    def make(name, *options):
        path = tmp_path / name
        result = run_command("report", "--home", home, "--set", "model.window=8k", "--output", path, *options)
        assert result.exit_code == 0, result.output
        assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
        return path.read_bytes().decode("utf-8-sig")

    return make


@pytest.mark.parametrize("name", ["r.html", "r.csv", "r.json"])
def test_log_text_is_left_out_unless_asked_for(report, name):
    assert [secret for secret in SECRETS if secret in report(name)] == []
    assert all(secret in report(name, "--include-text") for secret in SECRETS[:2])


def test_the_page_stands_alone_and_log_text_stays_text(report):
    page = Page(report("r.html", "--include-text"))
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert page.tags.count("polyline") >= 5
    assert f"ERROR {MARKUP} 错误" in page.text
    assert "\x1b" not in page.text
    assert "A request did not fit the window" in page.text
    assert "For the recommended setting" in page.text


def test_cells_stay_text_in_a_spreadsheet(report):
    rows = list(csv.DictReader(report("r.csv", "--include-text").splitlines(keepends=True)))
    assert (rows[1]["text"][:5], rows[3]["tool"], rows[3]["text"]) == ("'=1+1", f"'@{MARKUP}", "' -2")
    assert max(len(cell) for row in rows for cell in row.values()) < 32_767 / 2
    assert rows[1]["budgeted_losses"] == "2"


def test_the_table_agrees_with_the_other_commands(report, home):
    rows, options = json.loads(report("r.json")), ("session-1", "--home", home, "--set", "model.window=8k")
    assert [row["tokens"] for row in rows] == [item["tokens"] for item in command_json("items", *options)]
    assert sum(len(row["losses"]) for row in rows) == len(command_json("losses", *options)) > 0
    assert command_json("report", *options) == rows


def test_a_plugin_is_not_installed_to_be_turned_off():
    options = "--home", DEMO_HOME, "--profile", "headless", "--set", "squeeze.compressToolResults=false"
    page = Page(
        run_command(
            "report", "ff51", *options, "--set", "squeeze.compressOutput=false", "--set", "budget.ratio=0.2"
        ).stdout
    )
    previewed = page.text.partition("For the recommended setting")[0]
    assert "id: result-budget" in previewed
    assert "tokensqueezer" not in previewed


def test_a_plugin_that_is_wanted_gets_a_row_even_at_its_defaults():
    page = Page(run_command("report", "ff51", "--home", DEMO_HOME, "--profile", "headless").stdout)
    assert "id: tokensqueezer" in page.text


def test_an_empty_home_and_an_unknown_ending(home, tmp_path):
    assert "Nothing to tune" in run_command("report", "--home", home).stdout
    (patch := tmp_path / "cordis.patch.yml").write_text("[]")
    assert run_command("report", "--home", home, "--output", patch).exit_code == 2
    assert patch.read_text() == "[]"


def test_the_page_advises_what_diagnose_does_for_the_profile(tmp_path):
    home = shutil.copytree(DATA / "faults" / "model-policy", tmp_path / "faulty")
    make_profile(home, "own")
    options = "f7f8", "--home", home, "--profile", "own"
    fixes = [one["fix"]["message"] for one in command_json("diagnose", *options)]
    assert any("dsh-result-budget" in fix for fix in fixes)
    page = Page(run_command("report", *options).stdout)
    assert [fix for fix in fixes if fix not in page.text] == []


def test_the_page_advises_for_the_dsh_that_wrote_the_newest_log(tmp_path):
    home = shutil.copytree(DATA / "faults" / "model-policy", tmp_path / "mixed")
    before = [one["fix"]["message"] for one in command_json("diagnose", "f7f8", "--home", home)]
    LogBuilder(home, "older-dsh", version=3, createdAt=4_000_000_000_000).flush()
    fixes = [one["fix"]["message"] for one in command_json("diagnose", "f7f8", "--home", home) if one["fix"]]
    assert fixes
    assert fixes != before
    page = Page(run_command("report", "f7f8", "--home", home).stdout)
    assert [fix for fix in fixes if fix not in page.text] == []


def test_advice_that_a_patch_cannot_carry_comes_with_its_command(tmp_path):
    run_command(
        "report",
        "--home",
        DEMO_HOME,
        "--profile",
        "headless",
        "--set",
        "fold.enabled=true",
        "-o",
        tmp_path / "page.html",
    )
    page = Page((tmp_path / "page.html").read_text("utf-8"))
    assert (
        "dsh-inspector live install --profile headless --home FOLDER --set squeeze.level=1 --set fold.enabled=true"
        in page.text
    )
