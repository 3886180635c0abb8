"""Installs the program in clean environments outside the checkout, opens the demo and exports a patch.

uv run python packaging/check_install.py                                            # the wheel and a git URL
uv run --group packaging --group harness python packaging/check_install.py bundle   # the PyInstaller bundle
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
import yaml

from dsh_inspector.cli.main import COMMANDS
from dsh_resources import DEMO_HOME

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 600
RATIO = 0.07
SETTING = ("--set", f"budget.ratio={RATIO}")
DEMO_SESSIONS = len(list(DEMO_HOME.glob("sessions/*/*")))


def require(condition: object, fault: str) -> None:
    if not condition:
        raise click.ClickException(fault)


def run(*command: object, cwd: Path, env: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, timeout=PATIENCE, check=False)
    output, complaints = (data.decode(errors="replace") for data in (done.stdout, done.stderr))
    require(done.returncode == 0, f"{' '.join(words)} exited with {done.returncode}:\n{output}{complaints}")
    return output


class NewUser:
    """Someone with an empty home folder, and nothing of this checkout in their environment."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        self.env = {
            **{name: os.environ[name] for name in ("SYSTEMROOT", "LANG") if name in os.environ},
            **dict.fromkeys(("HOME", "USERPROFILE", "TEMP"), str(folder)),
            **dict.fromkeys(("WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder)),
            "PATH": os.defpath,
            "QT_QPA_PLATFORM": "offscreen",
        }

    def run(self, *command: object) -> str:
        return run(*command, cwd=self.folder, env=self.env)

    def require_patch(self, patch: Path) -> None:
        """The patch has the setting, and the window logged no error on the way."""
        for log in self.folder.rglob("errors.log"):
            raise click.ClickException(f"The window logged an error:\n{log.read_text('utf-8')}")
        ratios = [entry.get("config", {}).get("ratio") for entry in yaml.safe_load(patch.read_bytes())]
        require(RATIO in ratios, f"The patch lacks the ratio {RATIO}:\n{patch.read_text('utf-8')}")


def check_commands(program: Path, user: NewUser) -> None:
    """Each command is imported only when it runs, so only running it shows that nothing was left out."""
    home = shutil.copytree(DEMO_HOME, user.folder / ".dsh")
    user.run(program, "--version")
    for name in COMMANDS:
        user.run(program, name, "--help")
    sessions = json.loads(user.run(program, "sessions", "--json"))
    require(len(sessions) == DEMO_SESSIONS, f"`sessions` lists {len(sessions)} of {DEMO_SESSIONS}.")
    session = max(sessions, key=lambda one: one["result_chars"])["id"]
    for name in ("index", "counter", "pins", "profiles", "schema", "doctor"):
        user.run(program, name)
    for name in ("items", "replay", "diagnose", "losses", "tune"):
        user.run(program, name, session)
    user.run(program, "show", session, 1)
    user.run(program, "search", "订单")
    user.run(program, "report", session, "--output", "report.html")
    user.run(program, "outline", home)
    user.run(program, "patch", "--profile", "headless", *SETTING, "--output", "command.patch.yml")
    user.require_patch(user.folder / "command.patch.yml")
    for action in ("install", "status", "remove"):
        user.run(program, "live", action)
    if sys.platform == "linux":
        user.run(program, "desktop", "install")


def check_environment(requirement: str, scratch: Path) -> None:
    scripts = scratch / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run("uv", "venv", "--python", sys.executable, scripts.parent, cwd=scratch)
    run("uv", "pip", "install", "--compile-bytecode", "--python", scripts.parent, requirement, cwd=scratch)
    user = NewUser(scratch / "user")
    patch, script = user.folder / "window.patch.yml", Path(__file__).with_name("export_from_window.py")
    shown = int(user.run(scripts / "python", "-I", script, patch, "--demo", *SETTING))
    require(shown == DEMO_SESSIONS, f"The window shows {shown} of {DEMO_SESSIONS} sessions.")
    user.require_patch(patch)
    check_commands(scripts / "dsh-inspector", user)


def check_wheel(scratch: Path) -> None:
    run("uv", "build", "--out-dir", scratch / "dist", cwd=ROOT)
    check_environment(str(next(scratch.glob("dist/*.whl"))), scratch)


def check_git(scratch: Path) -> None:
    check_environment(f"git+{ROOT.as_uri()}", scratch)


def check_bundle(scratch: Path) -> None:
    folders = "--distpath", scratch / "dist", "--workpath", scratch / "build"
    run(sys.executable, "-m", "PyInstaller", *folders, ROOT / "packaging" / "dsh-inspector.spec", cwd=scratch)
    program = (scratch / "dist" / "dsh-inspector").rename(scratch / "moved 程序") / "dsh-inspector"
    user = NewUser(scratch / "user")
    # No script can reach into a frozen window, so here the patch comes from the command alone.
    with frozen_window(program, user):
        check_commands(program, user)
    # The scripted rig around the real dsh is written for Linux.
    if sys.platform == "linux":
        check_live_mode(program, user, scratch)


@contextmanager
def frozen_window(program: Path, user: NewUser) -> Iterator[None]:
    index, deadline = user.folder / "window.sqlite", time.monotonic() + PATIENCE
    command = [str(program), "--demo", "--index", str(index), *SETTING]
    with subprocess.Popen(command, cwd=user.folder, env=user.env) as window:
        try:
            while indexed_logs(index) < DEMO_SESSIONS:
                require(window.poll() is None and time.monotonic() < deadline, "The window did not read the demo.")
                time.sleep(0.1)
            yield
            require(window.poll() is None, "The window closed by itself.")
        finally:
            window.terminate()
    require(window.returncode == 0 or sys.platform == "win32", f"The window exited with {window.returncode}.")


def indexed_logs(index: Path) -> int:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{index.as_uri()}?mode=ro", uri=True)) as database:
        return int(database.execute("SELECT count(*) FROM logs").fetchone()[0])
    return 0


def check_live_mode(program: Path, user: NewUser, scratch: Path) -> None:
    """The real dsh, with a scripted model, gets a shortened result from the bundle's engine."""
    sys.path.append(str(ROOT))
    from tests.support.harness import Harness
    from tests.support.profiles import make_profile
    from tests.support.scripted_model import read

    with Harness(scratch / "dsh", window=8192, max_tokens=1024) as dsh:
        make_profile(dsh.home)
        log = "waiting for the database to answer\n" * 600
        dsh.write("server.log", log)
        user.run(program, "live", "install", "--home", dsh.home, "--profile", "headless")
        turn = dsh.run("Look.", [read("server.log"), "Done."])
        require(turn.exit_code == 0, f"dsh failed:\n{turn.stderr}")
        (result,) = turn.steps[-1].results
        require("database" in result and len(result) < len(log) / 4, f"Live mode did not shorten:\n{result[:500]}")


CHECKS = {"wheel": check_wheel, "git": check_git, "bundle": check_bundle}


@click.command(help=__doc__.splitlines()[0])
@click.argument("kinds", nargs=-1, type=click.Choice(list(CHECKS)))
def main(kinds: tuple[str, ...]) -> None:
    for kind in kinds or ("wheel", "git"):
        with tempfile.TemporaryDirectory(prefix="dsh-inspector-") as scratch:
            CHECKS[kind](Path(scratch))
        click.echo(f"{kind}: passed")


if __name__ == "__main__":
    main()
