"""One running dsh, spoken to through the trial's plugin."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import Any

import psutil

from dsh_engine.messages import InspectorError, say
from dsh_engine.settings.disclosure import shown_sentence
from dsh_engine.system.programs import launch_options
from dsh_engine.trial.jobs import Turn

Event = dict[str, Any]
Listener = Callable[[Event], Event]

_SILENT_SECONDS = 180


class Runner:
    """Starts dsh and exchanges events with the trial's plugin.

    dsh's errors may quote a config, so of what they quote only the `names` are shown.
    """

    def __init__(
        self, dsh: str, home: Path, environment: Mapping[str, str], folder: Path, names: Sequence[str]
    ) -> None:
        self._names = names
        self._complaints = home / "stderr.txt"
        with self._complaints.open("wb") as complaints:
            self._process = subprocess.Popen(
                **launch_options([dsh, "--profile", "headless"], environment),
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=complaints,
            )

    def wait_until_ready(self) -> Event:
        """Wait for dsh to start, and return what it says of its model and its sandbox."""
        return self._receive_in_time()

    def run(self, order: Event, listener: Listener) -> Event:
        """Run one session to its end. `listener` answers what the plugin asks on the way."""
        self._send(order)
        event = self._receive_in_time()
        while event["type"] != "done":
            self._send(listener(event))
            # A model may take any time.
            event = self._receive() if event["type"] == "request" and "script" not in order else self._receive_in_time()
        return event

    def fault(self, message: str) -> InspectorError:
        return InspectorError(say("dsh cannot run the trial: {cause}", cause=shown_sentence(message, self._names)))

    def kill(self) -> None:
        """End dsh, from any thread. On Windows, it is a child of the program that was started."""
        if self._process.poll() is None:
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            self._process.kill()

    def close(self) -> None:
        self.kill()
        # Leaving the block closes the pipes and waits.
        with suppress(OSError), self._process:
            pass

    def _send(self, message: Event) -> None:
        assert self._process.stdin
        # If dsh has gone, the next read says so.
        with suppress(OSError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def _receive_in_time(self) -> Event:
        """Receive an event, or give up on a silent dsh. One that cannot load the plugin waits for ever."""
        watchdog, started = Timer(_SILENT_SECONDS, self.kill), time.monotonic()
        watchdog.start()
        try:
            return self._receive()
        except InspectorError:
            if time.monotonic() - started >= _SILENT_SECONDS:
                raise InspectorError(say("dsh has stopped answering. Please try again.")) from None
            raise
        finally:
            watchdog.cancel()

    def _receive(self) -> Event:
        assert self._process.stdout
        for line in self._process.stdout:
            if line.startswith(b'{"trial":') and line.endswith(b"\n"):
                event: Event = json.loads(line)["trial"]
                if event["type"] == "fault":
                    raise self.fault(event["message"])
                return event
        lines = self._complaints.read_text("utf-8", "replace").splitlines()
        cause = next((line for line in lines if "Error" in line or line.startswith("dsh: ")), "")
        raise InspectorError(say("dsh ended in the middle of the trial. {cause}", cause=shown_sentence(cause)))


def scripted_order(turns: Sequence[Turn]) -> Event:
    """The order to play these turns, with real calls and no model."""
    return {"prompts": [turn.prompt for turn in turns], "script": list(_replies(turns))}


def _replies(turns: Sequence[Turn]) -> Iterator[list[Event]]:
    for turn_number, turn in enumerate(turns):
        for step_number, step in enumerate(turn.steps):
            # Mistral takes only ids of nine letters or digits.
            call = {"id": f"call{turn_number:03}{step_number:02}", "name": step.tool}
            arguments = json.dumps(step.arguments, ensure_ascii=False)
            yield [_reasoning(f"Next I use {step.tool}."), {"type": "tool-call", **call, "arguments": arguments}]
        yield [_reasoning("I can reply now."), {"type": "text", "text": turn.closing}]


def _reasoning(text: str) -> Event:
    """Make a block of reasoning. DeepSeek refuses a history with a reply that has none."""
    return {"type": "reasoning", "text": f"{text}\n"}
