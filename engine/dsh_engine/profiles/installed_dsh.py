"""Running the dsh that is on the PATH, to see what it makes of a profile."""

import os
import shutil
import subprocess
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any

from dsh_engine.messages import InspectorError, say
from dsh_engine.profiles.patching.layers import PRESET_PLUGIN
from dsh_engine.profiles.patching.patch_file import PatchFile
from dsh_engine.system.programs import run_program

_PATIENCE = 60


def find_dsh() -> str | None:
    return shutil.which("dsh")


def dump_config(dsh: str, home: Path, profile: str, patch: Path | None = None) -> subprocess.CompletedProcess[bytes]:
    command = [dsh, "--profile", profile, *(("--patch", str(patch.absolute())) if patch else ()), "--dump-config"]
    environment = os.environ | {"DSH_HOME": str(home), "DSH_TELEMETRY_DISABLED": "1"}
    try:
        return run_program(command, environment, _PATIENCE)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InspectorError(say("Cannot run dsh: {cause}", cause=str(error))) from error


def dumped_rows(dump: subprocess.CompletedProcess[bytes]) -> list[dict[str, Any]]:
    return PatchFile.parse(Path("dsh --dump-config"), dump.stdout).entries


def installed_presets() -> list[dict[str, Any]] | None:
    """The rows of the agent presets that this dsh ships, or None if there is none to ask."""
    dsh = find_dsh()
    return _presets_of(dsh, Path(dsh).stat().st_mtime) if dsh else None


@lru_cache(maxsize=1)
def _presets_of(dsh: str, _modified: float) -> list[dict[str, Any]] | None:
    # In a home of its own, since dsh writes to the one that it dumps, and refuses the desktop profile.
    with tempfile.TemporaryDirectory() as home:
        try:
            rows = dumped_rows(dump_config(dsh, Path(home), "web"))
        except InspectorError:
            return None
    return [row for row in rows if row.get("name") == PRESET_PLUGIN] or None
