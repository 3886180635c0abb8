"""Replays against the requests that a model server received from the real dsh."""

import re

import pytest

from dsh_engine.history.requests import History
from dsh_engine.shorten.plan import Version
from tests.support.indexing import command_json, load
from tests.support.replaying import rebuilt_requests, replayed, sent_request
from tests.support.shared import read_jsonl, recorded_home


def saved_steps(home, session):
    rows = read_jsonl(recorded_home(home) / f"requests/{session}.jsonl.zst")
    return [sent_request(row["body"]) for row in rows if row["purpose"] == "step"]


def recording(scenario, label):
    rows = read_jsonl(recorded_home("v4") / "manifest.jsonl")
    return next(row["session"] for row in rows if (row["scenario"], row["label"]) == (scenario, label))


@pytest.mark.parametrize("home", ["v4", "v3", "v1-v2", "v0", "rewritten"])
def test_every_saved_request_is_rebuilt(open_index, home):
    index = open_index(recorded_home(home))
    files = sorted((recorded_home(home) / "requests").iterdir())
    assert files
    for file in files:
        session = file.name.removesuffix(".jsonl.zst")
        rebuilt, saved = rebuilt_requests(load(index, session), Version.RECORDED), saved_steps(home, session)
        if any("<type>image</type>" in message[1] for message in saved[-1]["messages"]):
            # An image's caption names the home, which has moved since.
            moved_by = len(str(index.source.path)) / 3.5
            assert rebuilt[-1].pop("limit") == pytest.approx(saved[-1].pop("limit"), abs=moved_by)
        assert rebuilt == saved, session


def requests_before_compaction(session):
    history = History(session)
    compactions = (event for event in session.events if event.kind == "summary" or event.author == "pruner")
    return min(map(history.request_after, compactions), default=len(history.requests))


@pytest.mark.parametrize("scenario", ["chinese", "small", "switch", "summary", "overflow", "code", "stacked"])
def test_a_plain_recording_predicts_its_budget_twin(open_index, scenario):
    index = open_index(recorded_home("v4"))
    plain, twin = (load(index, recording(scenario, label)) for label in ("plain", "budget"))
    until = min(map(requests_before_compaction, (plain, twin)))
    assert until >= 2
    assert rebuilt_requests(plain, Version.BUDGETED)[:until] == saved_steps("v4", twin.summary.id)[:until]


def test_the_budget_saves_the_small_session(open_index):
    plain = load(open_index(recorded_home("v4")), recording("small", "plain"))
    recorded, budgeted = replayed(plain), replayed(plain, Version.BUDGETED)
    assert (recorded.output_limit.tolist(), recorded.first_failure) == ([2048, 1], 1)
    assert (budgeted.output_limit.tolist(), budgeted.first_failure) == ([2048, 1847], None)


def test_the_requests_command_gives_the_results_that_the_server_got():
    home = recorded_home("v4")
    for file in sorted((home / "requests").iterdir()):
        bodies = [row["body"] for row in read_jsonl(file) if row["purpose"] == "step"]
        saved = [[one["content"] for one in body["messages"] if one["role"] == "tool"] for body in bodies]
        printed = command_json("requests", file.name.removesuffix(".jsonl.zst"), "--only", "recorded", "--home", home)
        results = [[one["text"] for one in request["messages"] if one["role"] == "tool"] for request in printed]
        assert at_any_home(results) == at_any_home(saved), file.name


def at_any_home(requests):
    """An image's caption names the home, which has moved since it was recorded."""
    return [[re.sub(r'"[^"]*attachments[^"]*"', "", text) for text in results] for results in requests]
