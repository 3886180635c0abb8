"""Logs that the real harness wrote, and one made-up log for each fault that readers meet."""

from pathlib import Path

import pytest

from dsh_engine.logs.model import Author, Kind
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from tests.support.indexing import command_json, load
from tests.support.shared import read_jsonl, recorded_home


@pytest.mark.parametrize("name", ["v4", "v3", "v0", "v1-v2", "rewritten", "public"])
def test_sessions_have_the_independently_counted_figures(name):
    home = recorded_home(name)
    expected = {row["id"]: row for row in read_jsonl(home / "expected.jsonl")}
    listed = command_json("sessions", "--home", home)
    assert len(listed) == len(expected)
    assert {row["id"]: {key: row[key] for key in expected[row["id"]]} for row in listed} == expected
    assert command_json("index", "--home", home)["problems"] == []


def test_each_odd_log_gives_its_expected_values(open_index):
    home = recorded_home("odd")
    index = open_index(home)
    summaries = {entry.summary.id: entry.summary for entry in index.sessions()}
    troubled = {Path(problem.file).parent.name for problem in index.problems()}
    for row in read_jsonl(home / "expected.jsonl"):
        name = row["id"]
        assert row["problem"] in (None, name in troubled), name
        assert (name in summaries) == (row["tool_results"] is not None), name
        for key in {"tool_results", "result_chars", "prompt_tokens", "output_tokens"} & row.keys():
            assert row[key] is None or getattr(summaries[name].totals, key) == row[key], name
        if "tools" in row:
            assert [item.tool for item in load(index, name).items if item.is_result] == row["tools"]


def test_every_trim_that_the_real_plugin_recorded_is_reproduced_from_its_original(open_index):
    index, previewer = open_index(recorded_home("v4")), Previewer()
    trims = 0
    for entry in index.sessions():
        session = index.load(entry)
        originals = {event.number_in_log: event for event in session.events if event.is_item}
        for event in session.events:
            if event.author is Author.BUDGET:
                trims += 1
                blocks = previewer.blocks(session, originals[event.number_in_log], Version.BUDGETED, Settings())
                assert tuple(block.text for block in blocks) == session.texts(event)
    assert trims == 57


@pytest.mark.parametrize("name", ["v4", "v3", "v0"])
def test_every_format_gives_a_system_prompt_tools_and_named_results(open_index, name):
    index = open_index(recorded_home(name))
    for session in map(index.load, index.sessions()):
        assert any(event.kind in (Kind.SYSTEM, Kind.HEADER_SYSTEM) for event in session.events)
        assert session.tool_schemas(session.summary.route)
        assert all(item.tool for item in session.items if item.is_result)
        assert all(event.author is not Author.OTHER for event in session.events)
