import errno
import queue
import shutil

import pytest
from watchdog import events
from watchdog.observers.api import BaseObserver, EventEmitter

from dsh_engine.index.store import Index
from dsh_engine.index.watching import Watcher
from dsh_engine.logs.sources import LogSource
from tests.support.logs import LogBuilder, frame
from tests.support.systems import posix_only


class Watched:
    def __init__(self, path):
        self.index = Index(LogSource.named(path))
        self._states = queue.Queue()
        self.watcher = Watcher(self.index.source, self._sync)
        self.watcher.start()

    def _sync(self, written):
        self.index.sync(written)
        self._states.put({entry.summary.id: entry.summary.totals.tool_results for entry in self.index.sessions()})

    def expect(self, state):
        while self._states.get(timeout=20) != state:
            pass


@pytest.fixture
def watch():
    started = []
    yield lambda path: started.append(Watched(path)) or started[-1]
    for one in started:
        one.watcher.stop()
        one.index.close()


def test_a_new_session_an_append_a_newer_generation_and_a_deletion_are_seen(home, watch):
    watched = watch(home)
    watched.expect({})
    log = LogBuilder(home, "a").flush()
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})
    log.path.with_name("session.v5.jsonl.zstd").write_bytes(frame([log.header]))
    watched.expect({"a": 0})
    shutil.rmtree(log.path.parent)
    watched.expect({})
    assert not watched.watcher.is_polling


def test_a_home_that_appears_moves_away_and_comes_back_is_followed(tmp_path, watch):
    home = tmp_path / "deep" / "down" / ".dsh"
    watched = watch(home)
    watched.expect({})
    log = LogBuilder(home, "a").flush()
    watched.expect({"a": 0})
    home.rename(tmp_path / "elsewhere")
    watched.expect({})
    (tmp_path / "elsewhere").rename(home)
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})


def test_a_change_that_a_new_watch_misses_is_seen(home, watch, monkeypatch):
    monkeypatch.setattr(BaseObserver, "schedule", lambda *_, **__: None)
    monkeypatch.setattr("dsh_engine.index.watching._LOOK_SECONDS", 1)
    log = LogBuilder(home, "a").flush()
    watched = watch(home)
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})


def test_a_burst_and_a_rewritten_tail_end_in_the_right_state(home, watch):
    watched, logs = watch(home), [LogBuilder(home, f"s{number}") for number in range(20)]
    watched.expect({})
    for _ in range(15):
        for log in logs:
            log.tool("bash", "x").flush()
    watched.expect({log.id: 15 for log in logs})
    logs[0].path.write_bytes(frame([logs[0].header]))
    watched.expect({log.id: 15 for log in logs} | {"s0": 0})


def test_a_single_log_is_watched(home, watch):
    log = LogBuilder(home, "a").flush()
    watched = watch(log.path)
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})


@pytest.mark.parametrize("from_the_start", [True, False])
def test_without_watches_left_it_polls(home, watch, monkeypatch, from_the_start):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    if from_the_start:
        monkeypatch.setattr(BaseObserver, "schedule", refuse)
    watched = watch(home)
    watched.expect({})
    monkeypatch.setattr(BaseObserver, "schedule", refuse)
    log = LogBuilder(home, "a").flush()
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})
    assert watched.watcher.is_polling


@posix_only("only inotify follows links")
@pytest.mark.parametrize("linked", ["sessions", "sessions/--project--", "sessions/--project--/a"])
def test_sessions_that_are_linked_in_are_watched(home, tmp_path, watch, linked):
    log = LogBuilder(home, "a").flush()
    (home / linked).symlink_to((home / linked).rename(tmp_path / "other disk"))
    watched = watch(home)
    watched.expect({"a": 0})
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})


@pytest.mark.parametrize("depth", [1, 2])
def test_a_folder_that_is_moved_away_and_back_is_seen(home, tmp_path, watch, depth):
    folder = LogBuilder(home, "a").flush().path.parents[depth - 1]
    watched = watch(home)
    watched.expect({"a": 0})
    folder.rename(tmp_path / "away")
    watched.expect({})
    (tmp_path / "away").rename(folder)
    watched.expect({"a": 0})


def test_lost_events_lead_to_a_rescan(home, watch, monkeypatch):
    log = LogBuilder(home, "a").flush()
    watched = watch(home)
    watched.expect({"a": 0})
    queue_event = EventEmitter.queue_event

    def overflow(emitter, _):
        queue_event(emitter, events.EventsLostEvent(emitter.watch.path, is_directory=True))

    monkeypatch.setattr(EventEmitter, "queue_event", overflow)
    log.tool("bash", "x").flush()
    watched.expect({"a": 1})


def test_nothing_above_the_logs_is_watched(home, watch, monkeypatch):
    LogBuilder(home, "a").flush()
    folders = []
    monkeypatch.setattr(BaseObserver, "schedule", lambda _, __, path, **___: folders.append(path))
    watch(home).expect({"a": 0})
    assert folders == [str(home / "sessions")]
