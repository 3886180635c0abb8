"""The real dsh serving its `web` profile, and chats with it as its page would hold them."""

import http.client
import json
import re
import subprocess
import sys
import time
import uuid

import yaml

from tests.support.harness import TIMEOUT, Harness

_ADDRESS = re.compile(r"http://127\.0\.0\.1:(\d+)(/\?token=\S+)")


class WebHarness(Harness):
    """`serve`, then `chat` in a `new_session`. The model is declared in the profile's own patch file, as a user's is.

    Commands run without a sandbox, so script harmless ones. `server_window` is what the model really holds, if that
    is not the `window` that dsh is told.
    """

    server_window = None

    @property
    def patch_path(self):
        return self.home / "profiles" / "web" / "cordis.patch.yml"

    def create_profile(self):
        self.dump_config("web")
        rows = [row for row in self._base_rows() if "config" in row]
        self.patch_path.write_text(yaml.safe_dump(rows, sort_keys=False), encoding="utf-8")

    def serve(self):
        if not self.patch_path.exists():
            self.create_profile()
        self.env.setdefault("DSH_PERMISSION_MODE", "danger-full-access")
        patches = [*self.patches, self._patch_file("rows", self.rows)]
        self.server = self._launch("web", patches, ["--no-open", "--port", "0"])
        port, login = self.until(lambda: _ADDRESS.search(self.server.console())).groups()
        self._port, self._cookie = int(port), ""
        response, _ = self._send("GET", login)
        self._cookie = response.getheader("set-cookie").partition(";")[0]

    def stop(self):
        self.server.process.terminate()
        self.server.process.wait(TIMEOUT)

    def until(self, condition):
        """Wait for a true value, and return it."""
        deadline = time.monotonic() + TIMEOUT
        while not (value := condition()):
            assert self.server.process.poll() is None, self.server.console()
            assert time.monotonic() < deadline, self.server.console()
            time.sleep(0.05)
        return value

    def new_session(self, preset=None):
        chosen = {"agentPreset": preset} if preset else {}
        return self._call("session/create", cwd=str(self.workspace), **chosen)["sessionId"]

    def chat(self, session, prompt="Go on.", replies=(), subagents=None):
        """Run one turn to its end. Returns the requests of its steps: no titles or summaries."""
        self.model.window = self.server_window or self.window
        self.model.script(replies, subagents)
        earlier_requests, earlier_turns = len(self.model.requests), len(self.endings(session))
        content = [{"type": "text", "text": prompt}]
        self._call("session/prompt", requestId=str(uuid.uuid4()), sessionId=session, mode="queue", content=content)
        self.until(lambda: len(self.endings(session)) > earlier_turns)
        if self.model.failures:
            raise self.model.failures.pop(0)
        return [request for request in self.model.requests[earlier_requests:] if request.purpose == "step"]

    def endings(self, session):
        """How each turn ended, such as `completed` or `max-tokens`."""
        try:
            rows = self.log_rows(session)
        except ValueError:  # There is no log yet, or its last line is half written.
            return []
        return [row["data"]["reason"]["kind"] for row in rows if row["type"] == "turn/end"]

    def inspector(self, *arguments):
        """Run dsh-inspector as the user of this dsh."""
        command = [sys.executable, "-m", "dsh_inspector", *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False)

    def _call(self, method, **request):
        message = {"type": "client-request", "rpcId": str(uuid.uuid4()), "method": method}
        response, text = self._send("POST", f"/api/{method}", message | {"payload": {"args": {"request": request}}})
        assert response.status == 200, text
        result = json.loads(text)["result"]
        assert result["ok"], text
        return result.get("value")

    def _send(self, method, path, message=None):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=TIMEOUT)
        headers = {"cookie": self._cookie, "content-type": "application/json"}
        try:
            connection.request(method, path, message and json.dumps(message), headers)
            response = connection.getresponse()
            return response, response.read().decode()
        finally:
            connection.close()
