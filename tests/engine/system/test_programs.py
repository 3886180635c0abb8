import json
import os
import sys

from dsh_engine.system.programs import run_program
from tests.support.systems import IS_WINDOWS, IS_WINE

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


def test_arguments_reach_a_script_of_npm_as_they_are(tmp_path):
    folder = tmp_path / "R&D tools"
    folder.mkdir()
    script = folder / ("dsh.cmd" if IS_WINDOWS else "dsh")
    call = f'"{sys.executable}" -c "{ECHO}"'
    script.write_text(f"@{call} %*\n" if IS_WINDOWS else f'#!/bin/sh\n{call} "$@"\n')
    script.chmod(0o700)
    words = ["--patch", r"C:\a&echo.b\p.yml", "a^b (c)", "订单"]
    # Wine's cmd.exe expands a script's arguments a second time.
    words += [] if IS_WINE else ["%PATH%"]
    assert json.loads(run_program([str(script), *words], os.environ, 60).stdout) == words
