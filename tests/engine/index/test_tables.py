"""The index as `sqlite3` or Datasette sees it."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.indexing import load
from tests.support.logs import LogBuilder
from tests.support.replaying import refused
from tests.support.shared import DATA, recorded_home


def ask(index, sql):
    with closing(sqlite3.connect(index.path)) as connection:
        return connection.execute(sql).fetchall()


def test_sessions_requests_and_items_have_plain_columns(home, open_index):
    usage = {"inputTokens": 5, "cacheReadTokens": 70, "cacheWriteTokens": 300, "outputTokens": 9}
    log = LogBuilder(home).user("Look.").reply("So.", usage=usage).tool("bash", "no\n[exit code: 2]").flush()
    index = open_index(home)
    refused(log, "too long").summarise(3, log.last_result, "Short.", model="cheap", usage={"inputTokens": 40}).flush()
    index.sync()
    assert ask(index, "SELECT session, title, model, requests, prompt_tokens FROM sessions") == [
        ("session-1", "Look.", "small", 3, 375)
    ]
    assert ask(index, "SELECT number, kind, model, prompt_tokens, cached_tokens, cache_write_tokens FROM requests") == [
        (1, "reply", "small", 375, 70, 300),
        (2, "reply", "small", 0, 0, 0),
        (3, "failed", "small", 0, 0, 0),
        (None, "summary", "cheap", 40, 0, 0),
    ]
    assert ask(index, "SELECT number, tool, size, is_error FROM items") == [
        (1, None, 3, 0),
        (2, None, 0, 0),
        (3, "bash", 17, 1),
    ]
    log.path.unlink()
    index.sync()
    assert [ask(index, f"SELECT * FROM {table}") for table in ("sessions", "requests", "items")] == [[], [], []]


def test_a_fork_has_rows_only_for_its_own_part(home, open_index):
    log = LogBuilder(home, isSeeded=True).user("Look.").tool("bash", "old").flush()
    index = open_index(home)
    log.restart(inherited=True).tool("grep", "new").flush()
    index.sync()
    assert ask(index, "SELECT number, tool FROM items") == [(1, None), (2, "grep")]
    assert ask(index, "SELECT number FROM requests") == [(1,)]


@pytest.mark.parametrize("name", ["v0", "v4"])
def test_the_rows_are_those_of_the_loaded_sessions(open_index, name):
    index = open_index(recorded_home(name))
    for session in map(index.load, index.sessions()):
        where = f"WHERE log = {session.entry.log}"
        assert ask(index, f"SELECT number, size FROM items {where}") == [
            (one.number, one.length) for one in session.items
        ]
        requests = [(event.seq,) for event in session.own_events if event.ends_request]
        assert ask(index, f"SELECT seq FROM requests {where} AND number") == requests


def test_failed_attempts_have_their_usage(open_index):
    index = open_index(DATA / "faults" / "usage-of-attempts")
    assert ask(index, "SELECT sum(prompt_tokens) FROM requests") == [(78_473,)]
    assert load(index).summary.totals.prompt_tokens == 19_073
