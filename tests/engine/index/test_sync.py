import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_engine.index import writer
from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource, stat_log
from dsh_engine.messages import InspectorError
from tests.support.indexing import load
from tests.support.logs import LogBuilder, encode, frame, server_log
from tests.support.systems import is_private, long_form


def snapshot(index):
    sessions = map(index.load, index.sessions())
    return [(one.summary, [(event, one.texts(event)) for event in one.events]) for one in sessions], index.problems()


def fresh_snapshot(home):
    with tempfile.TemporaryDirectory() as folder, Index(LogSource.named(home), Path(folder) / "index") as index:
        index.sync()
        return snapshot(index)


def log_bytes(word, pack):
    log = (
        LogBuilder("unused", isSeeded=True)
        .user("go")
        .tool("bash", f"{word} 1")
        .add("session/end-seed", {"inherited": True})
    )
    log.tool("read", f"{word} 二").replace("short").reply("done", reasoning=word).end_turn()
    return pack([log.header]) + b"".join(pack(log.rows[start : start + 3]) for start in range(0, len(log.rows), 3))


@given(
    st.sampled_from([frame, encode]),
    st.lists(st.tuples(st.sampled_from(["alpha", "omega"]), st.floats(0, 1.1)), min_size=2, max_size=6),
)
def test_after_any_appends_truncations_and_rewrites_the_index_equals_a_fresh_one(pack, steps):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "session.v4.jsonl"
        with Index(LogSource.named(path), Path(folder) / "index") as index:
            for moment, (word, share) in enumerate(steps):
                data = log_bytes(word, pack)
                path.write_bytes(data[: int(len(data) * share)])
                os.utime(path, (moment, moment))
                index.sync()
                assert snapshot(index) == fresh_snapshot(path)


@given(
    st.sampled_from([frame, encode]),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 9),
            st.binary(max_size=3) | st.sampled_from([b'"', b"-", b"9" * 30, b"null", b"[]"]),
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_no_mutation_crashes_the_reader_or_changes_another_session(pack, mutations):
    with tempfile.TemporaryDirectory() as home:
        LogBuilder(home, "bystander").tool("bash", "untouched").flush()
        (bystander,), _ = fresh_snapshot(home)
        data = bytearray(log_bytes("alpha", pack))
        for share, length, replacement in mutations:
            start = int(len(data) * share)
            data[start : start + length] = replacement
        path = LogBuilder(home, "victim").flush().path
        path.rename(path.with_suffix("")).write_bytes(data)
        assert bystander in fresh_snapshot(home)[0]


def test_any_field_of_any_row_may_have_the_wrong_type(home, open_index):
    log = LogBuilder(home, tools=[{"name": "bash"}]).system("s").user("u").tool("bash", "r").replace("x").end_turn()

    def variants(value):
        yield from (None, 10**30, -1, "text", [], {}, [[1]], True)
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            for variant in variants(value[key]):
                yield value | {key: variant} if isinstance(value, dict) else [*value[:key], variant, *value[key + 1 :]]

    rows = [log.header, *log.rows]
    for number, changed in enumerate(
        variant for variant in variants(rows) if isinstance(variant, list) and len(variant) > 1
    ):
        (home / f"{number}.jsonl").write_bytes(encode(changed))
    (home / "sessions").rmdir()
    index = open_index(home)
    assert sum(len(index.load(entry).items) for entry in index.sessions()) > number


def test_an_append_reads_on_and_a_deletion_leaves_no_trace(home, open_index):
    log = LogBuilder(home, tools=[{"name": "secret-tool"}]).tool("bash", "secret-value").flush()
    index = open_index(home)
    before = load(index)
    log.tool("bash", "more").flush()
    assert index.sync({str(log.path)}) == {str(log.path)}
    after = index.load(index.find(""), before)
    assert (after.entry.log, len(after.items), index.sync()) == (before.entry.log, 4, set())
    log.path.unlink()
    index.sync()
    assert index.sessions() == []
    index.close()
    assert b"secret" not in index.path.read_bytes()


def test_reading_leaves_the_home_alone_and_the_index_is_private(home, open_index):
    LogBuilder(home).tool("bash", "x").flush()

    def listing():
        return {path: path.stat().st_mtime_ns for path in home.rglob("*")}

    before, index = listing(), open_index(home)
    assert listing() == before
    assert all(is_private(path) for path in (index.path.parent, *index.path.parent.iterdir()))


def test_a_sync_that_was_stopped_between_commits_is_taken_up(home, monkeypatch):
    monkeypatch.setattr(writer, "_SECONDS_PER_COMMIT", -1)
    log = LogBuilder(home)
    for number in range(5):
        log.tool("bash", str(number)).flush()

    def stop(progress):
        if progress.done_bytes > progress.total_bytes / 2:
            raise KeyboardInterrupt

    with Index(LogSource.named(home)) as index:
        with pytest.raises(KeyboardInterrupt):
            index.sync(on_progress=stop)
        partial = load(index)
        index.sync()
        assert 0 < len(partial.items) < len(load(index).items)
        assert (load(index).entry.log, snapshot(index)) == (partial.entry.log, fresh_snapshot(home))


def test_a_second_instance_may_take_over_between_two_commits(home, open_index, monkeypatch):
    monkeypatch.setattr(writer, "_SECONDS_PER_COMMIT", -1)
    LogBuilder(home).tool("bash", "one").flush().tool("bash", "two").flush()
    with Index(LogSource.named(home)) as index:
        index.sync(on_progress=lambda _: open_index(home))
        assert snapshot(index) == fresh_snapshot(home)


@pytest.fixture
def busy_home(home):
    for number in range(60):
        LogBuilder(home, f"s{number}").tool("bash", server_log(1500)).flush().tool("bash", "x").flush()
    return home


def index_process(home, index_file, **options):
    command = [sys.executable, "-m", "dsh_inspector", "index", "--home", home, "--index", index_file]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)


def test_the_index_survives_a_kill_and_two_instances_at_once(busy_home, tmp_path, open_index):
    index_file, journal = tmp_path / "index", tmp_path / "index-wal"
    with index_process(busy_home, index_file) as killed:
        while killed.poll() is None:
            with suppress(FileNotFoundError):
                if journal.stat().st_size > 500_000:
                    break
        killed.kill()
    pair = [index_process(busy_home, index_file) for _ in range(2)]
    assert [process.wait() for process in pair] == [0, 0]
    index = open_index(busy_home, index_file)
    assert (snapshot(index), index.notices) == (fresh_snapshot(busy_home), [])


def test_a_full_disk_is_named_and_the_next_sync_finishes(busy_home):
    with Index(LogSource.named(busy_home)) as index:
        index.query("PRAGMA max_page_count=100")
        with pytest.raises(InspectorError, match="disk is full"):
            index.sync()
        assert 0 < index.count_sessions() < 60
        index.query("PRAGMA max_page_count=100000")
        index.sync()
        assert snapshot(index) == fresh_snapshot(busy_home)


def make_older(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version=0")


def overwrite_events(path):
    data = path.read_bytes()
    start = data.index(b"needle") // 16384 * 16384
    path.write_bytes(data[:start] + b"\xff" * 16384 + data[start + 16384 :])


@pytest.mark.parametrize("spoil", [make_older, overwrite_events, lambda path: path.write_bytes(b"junk" * 999)])
def test_an_older_or_corrupt_index_is_rebuilt_and_says_so(home, open_index, spoil):
    LogBuilder(home).tool("bash", "needle").flush()
    first = open_index(home)
    first.close()
    spoil(first.path)
    index = open_index(home)
    assert snapshot(index) == fresh_snapshot(home)
    assert "rebuilt" in str(index.notices[0])


def test_a_named_index_file_that_holds_something_else_is_never_lost(home, tmp_path, open_index):
    notes, database = tmp_path / "notes.txt", tmp_path / "other.db"
    notes.write_text("my notes, which are no database at all\n" * 9)
    open_index(home, notes)
    assert next(tmp_path.glob("notes.txt.*.bak")).read_text().startswith("my notes")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TABLE mine (x)")
    before = database.read_bytes()
    with pytest.raises(InspectorError, match="another program"):
        open_index(home, database)
    assert database.read_bytes() == before


def test_the_text_of_a_deleted_source_leaves_the_cache_when_another_is_opened(home, tmp_path, open_index):
    homes = {name: tmp_path / name for name in ("kept", "deleted")}
    for name, path in homes.items():
        LogBuilder(path).tool("bash", f"password of the {name} one").flush()
        with Index(LogSource.named(path)) as index:
            index.sync()
    shutil.rmtree(homes["deleted"])
    cache = b"".join(path.read_bytes() for path in open_index(home).path.parent.glob("*.sqlite"))
    assert (b"the kept one" in cache, b"the deleted one" in cache) == (True, False)


@pytest.mark.parametrize("spoil", [overwrite_events, lambda path: path.write_bytes(b"junk" * 999)])
def test_a_damaged_index_that_cannot_be_deleted_is_rebuilt_in_place(home, open_index, monkeypatch, spoil):
    """Windows refuses to delete the file while the first instance has it open."""

    def refuse(*_, **__):
        raise PermissionError

    LogBuilder(home).tool("bash", "needle").flush()
    expected = fresh_snapshot(home)
    first = open_index(home)
    first.query("PRAGMA wal_checkpoint(TRUNCATE)")
    spoil(first.path)
    monkeypatch.setattr(Path, "unlink", refuse)
    second = open_index(home)
    assert snapshot(second) == snapshot(first) == expected
    assert "rebuilt" in str(second.notices[0])
    assert first.query("PRAGMA integrity_check") == [("ok",)]


def test_a_log_can_be_renamed_and_deleted_while_it_is_read(home):
    path = LogBuilder(home).flush().path
    content = path.read_bytes()
    with stat_log(str(path)).open() as file:
        path.rename(path.with_name("renamed")).unlink()
        assert file.read() == content


def test_a_log_with_a_path_of_over_260_characters_is_indexed(home, open_index):
    log = LogBuilder(home).tool("bash", "needle").flush()
    project = log.path.parent.parent
    project.rename(long_form(project.with_name(f"--{'~8BA2' * 48}--")))
    index = open_index(home)
    assert ([len(entry.key) > 260 for entry in index.sessions()], index.problems()) == ([True], [])


def test_an_index_in_a_shared_folder_is_private_with_its_helper_files(home, tmp_path, open_index):
    LogBuilder(home).flush()
    open_index(home, tmp_path / "index.db")
    assert [is_private(file) for file in tmp_path.glob("index.db*")] == [True] * 3
