import subprocess
import sys

import pytest

from dsh_engine.index.store import Index
from tests.support.indexing import run_command
from tests.support.logs import LogBuilder

PROGRAM = [sys.executable, "-m", "dsh_inspector"]


@pytest.mark.parametrize("code_page", ["gbk", "cp1252"])
def test_a_pipe_gets_markers_and_chinese_as_they_are(home, monkeypatch, code_page):
    text = "订单 ⟦TS:0123abcd⟧"
    LogBuilder(home).tool("bash", text).flush()
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    shown = subprocess.run([*PROGRAM, "show", "1", "2", "--home", home], capture_output=True, check=True)
    refused = subprocess.run([*PROGRAM, "items", text, "--home", home], capture_output=True, check=False)
    assert text in shown.stdout.decode()
    assert text in refused.stderr.decode()


def test_a_pipe_that_is_closed_early_is_no_error(home):
    LogBuilder(home).tool("bash", "".join(f"line {number}\n" for number in range(50_000))).flush()
    words = [*PROGRAM, "show", "1", "2", "--home", home]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.read(10)
        program.stdout.close()
        assert program.stderr.read() == b""


def test_running_out_of_memory_is_explained(home, monkeypatch):
    monkeypatch.setattr(Index, "sync", lambda *_, **__: bytearray(1 << 60))
    done = run_command("sessions", "--home", home)
    assert (done.exit_code, done.stderr.startswith("Error: There is not enough free memory")) == (1, True)
