"""One side of a trial: a dsh with or without live mode, and the scratch folder that its tools work in."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dsh_engine.dsh.tools import LIVE_TOOL
from dsh_engine.logs.model import Route
from dsh_engine.messages import InspectorError, say
from dsh_engine.profiles.installed_dsh import find_dsh
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.trial.jobs import Files, Turn
from dsh_engine.trial.launch import Row, prepare_home
from dsh_engine.trial.runner import Event, Listener, Runner, scripted_order

# In characters. Some models may write for an hour if nothing stops them.
LONGEST_REPLY = 32_000


class Request(NamedTuple):
    """What dsh is about to send: the tools' schemas, and then the text of each message."""

    texts: list[str]
    is_shortened: bool
    is_folded: bool
    limits: str

    @classmethod
    def of(cls, event: Event) -> "Request":
        return cls(event["texts"], event["isShortened"], event["isFolded"], event["limits"])


class Side:
    """One dsh, with or without live mode. It starts at once: call `wait_until_ready`, and `close` at the end."""

    def __init__(self, home: Path, folder: Path, profile: Profile, settings: Settings, live: Row | None) -> None:
        dsh = find_dsh()
        if dsh is None:
            raise InspectorError(say("There is no dsh on the PATH. A trial runs the real dsh, so install it first."))
        self.home, self.folder, self.route, self.has_shell = home, folder, Route(), False
        self._is_live = live is not None
        folder.mkdir(exist_ok=True)
        environment = prepare_home(home, profile, settings, [live] if live else [])
        self.runner = Runner(dsh, home, environment, folder, [name for name in profile.target if name])

    def wait_until_ready(self) -> None:
        ready = self.runner.wait_until_ready()
        self.route = Route(ready["provider"], ready["model"], ready.get("window"), ready.get("reserved"))
        self.has_shell = ready["hasShell"]

    def close(self) -> None:
        self.runner.close()

    def record(self, turns: Sequence[Turn], files: Files, after: str = "") -> str:
        """Play scripted turns, and return the session, from whose end others can start. No model is called."""
        order = scripted_order(turns) | {"after": after, "keep": True, "quiet": True}
        return str(self._run(order, files, lambda _: {})["session"])

    def rehearse(self, turns: Sequence[Turn], files: Files, after: str = "") -> list[Request]:
        """The requests that scripted turns would send. No model is called."""
        requests = []

        def note(event: Event) -> Event:
            requests.append(Request.of(event))
            return {}

        self._run(scripted_order(turns) | {"after": after}, files, note)
        return requests

    def ask(self, prompt: str, files: Files, listener: Listener, after: str = "") -> Event:
        """Run one turn with the real model."""
        return self._run({"prompts": [prompt], "after": after, "longestReply": LONGEST_REPLY}, files, listener)

    def _run(self, order: Event, files: Files, listener: Listener) -> Event:
        self._lay_out(files)
        tools = ["read", "edit", "bash" if self.has_shell else "grep", *([LIVE_TOOL] if self._is_live else [])]
        ended = self.runner.run(order | {"tools": tools}, listener)
        if "script" in order and (error := ended.get("error")):
            raise self.runner.fault(error["message"])
        return ended

    def _lay_out(self, files: Files) -> None:
        """Make the folder hold just these files. The folder itself stays, since dsh runs in it."""
        for path in self.folder.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
            if name.endswith(".sh"):
                path.chmod(0o700)
