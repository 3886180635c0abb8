"""Live mode for tests: its row for `--patch`, an engine that misbehaves on request, and the engine without dsh."""

import hashlib
import json
import sys
from pathlib import Path

from dsh_engine.live.server import LiveEngine
from dsh_engine.text.markers import MARKER
from dsh_inspector.launcher import engine_command
from dsh_resources import LIVE_PLUGIN

FAULTY_ENGINE = [sys.executable, str(Path(__file__).with_name("faulty_engine.py"))]


def live_row(harness, *, plugin=LIVE_PLUGIN, engine=(), **sections):
    engine = {"command": engine_command(), "status": str(harness.root / "status.json"), **dict(engine)}
    return {"insert": [{"id": "inspector-live", "name": plugin.as_uri(), "config": {**sections, "engine": engine}}]}


def reported_failures(harness):
    return json.loads((harness.root / "status.json").read_bytes())["failures"]


def repeated_lines(word, count=200):
    """Output that every level puts behind a marker."""
    return f"start of {word}\n" + f"waiting for the {word} service to answer\n" * count + f"end of {word}\n"


def first_marker(text):
    return MARKER.search(text)[1]


class Conversation:
    """Speaks to an engine as the plugin does."""

    def __init__(self, **config):
        self._engine = LiveEngine()
        self.setup = self.ask("start", config=config, plugin=hashlib.sha256(LIVE_PLUGIN.read_bytes()).hexdigest())

    def ask(self, op, **fields):
        """The answer, or the text of the error."""
        line = json.loads(self._engine.answer_line(json.dumps({"id": 7, "op": op, **fields}).encode()))
        assert line["id"] == 7
        return line.get("answer", line.get("error"))

    def shorten(self, content, tool="bash", **fields):
        return self.ask("result", **{"session": "one", "window": 8192, "content": content, "tool": tool, **fields})
