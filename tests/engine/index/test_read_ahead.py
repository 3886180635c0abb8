"""Logs that a helper process reads end up in the index just as those that the writer reads itself."""

import multiprocessing
import shutil
import time

import pytest

from dsh_engine.index import read_ahead, reader, writer
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource, stat_log
from tests.support.logs import LogBuilder
from tests.support.shared import DATA

TABLES = ("sessions", "requests", "items", "events", "problems", "toolset_uses")


def contents(index):
    """Every row, under its log's key in place of the random id."""
    found = {}
    for table in TABLES:
        rows = index.query(f"SELECT key, stamp, progress, {table}.* FROM {table} JOIN logs ON log = id")
        found[table] = sorted((row[:3] + row[4:] for row in rows), key=repr)
    return found


@pytest.fixture
def helped(monkeypatch):
    """Gives a function that turns the helper on, and a list of the logs that it has read."""
    read, update = [], writer.LogWriter.update

    def update_slowly(self, whole=None):
        if whole:
            read.append(whole)
        elif not read:
            time.sleep(0.2)  # Otherwise all is done before the helper has started.
        update(self, whole)

    def turn_on():
        monkeypatch.setattr(read_ahead, "_WORTH_A_HELPER", 0)
        monkeypatch.setattr(read_ahead, "_BYTES_PER_TASK", 1)
        monkeypatch.setattr(read_ahead, "usable_cores", lambda: 2)
        monkeypatch.setattr(writer.LogWriter, "update", update_slowly)
        return read

    return turn_on


def test_a_helper_gives_the_same_rows(home, tmp_path, open_index, helped):
    for name in ("v4", "v0", "odd"):
        shutil.copytree(DATA / "homes" / name / "sessions", home / "sessions", dirs_exist_ok=True)
    alone = contents(open_index(home, tmp_path / "alone"))
    read = helped()
    assert contents(open_index(home, tmp_path / "helped")) == alone
    assert all(alone.values())
    assert read


def test_a_sync_that_is_stopped_leaves_no_helper(home, helped):
    for number in range(5):
        LogBuilder(home, f"s{number}").tool("bash", "x").flush()
    helped()

    def stop(_):
        raise KeyboardInterrupt

    with Index(LogSource.named(home)) as index, pytest.raises(KeyboardInterrupt):
        index.sync(on_progress=stop)
    assert multiprocessing.active_children() == []


def test_a_log_that_is_gone_or_unpacks_too_far_is_left_to_the_writer(home, monkeypatch):
    monkeypatch.setattr(reader, "_MOST_HANDED_OVER", 50_000)
    logs = [LogBuilder(home, f"s{size}").tool("bash", "x" * size).flush().path for size in (1, 99_999, 2)]
    gone, large, small = (stat_log(str(path)) for path in logs)
    logs[0].unlink()
    assert list(reader.extract_whole([gone, large, small])) == [small]


def test_a_log_that_is_written_in_several_parts_gives_the_same_rows(tmp_path, open_index, monkeypatch):
    home = DATA / "homes" / "v4"
    at_once = contents(open_index(home, tmp_path / "at once"))
    monkeypatch.setattr(writer, "_MOST_HELD", 0)
    assert contents(open_index(home, tmp_path / "in parts")) == at_once
