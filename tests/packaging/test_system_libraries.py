import subprocess
import sys
from pathlib import Path

import pytest

from dsh_engine.messages import InspectorError
from dsh_inspector.gui.shell import system_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="POSIX only: Qt needs system packages only on Linux")


@pytest.mark.parametrize(
    ("platform", "packages"),
    [("offscreen", "libegl1"), ("xcb", "libegl1 libxcb-cursor0"), ("wayland", "libegl1 libwayland-cursor0")],
)
def test_only_the_packages_that_the_platform_needs_are_named(monkeypatch, platform, packages):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setattr(system_check, "_loads", lambda library: "EGL" not in library and "cursor" not in library)
    with pytest.raises(InspectorError, match=rf"sudo apt install {packages}\. "):
        system_check.require_qt()


def test_pytest_names_the_package_too(tmp_path, monkeypatch):
    # The loader takes this empty file for the library, and fails on it.
    (tmp_path / "libEGL.so.1").touch()
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    command = [sys.executable, "-m", "pytest", "--collect-only"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert b"sudo apt install libegl1." in done.stderr
    assert b"Traceback" not in done.stdout + done.stderr
