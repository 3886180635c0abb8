import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dsh_engine.messages import InspectorError, UsageError
from dsh_engine.text.counter_choices import CounterChoices
from tests.support.replaying import word_tokenizer
from tests.support.systems import posix_only

FILE = "/org/model/resolve/main/tokenizer.json"


@pytest.fixture
def requests(tmp_path, monkeypatch, private_user):
    """What a hub on the loopback address is sent, by a user who is logged in to it in every way."""
    seen, tokenizer = [], word_tokenizer(tmp_path).read_bytes()

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response({FILE: 302, "/blob": 200}.get(self.path, 401))
            self.send_header("Location", "/blob")
            self.end_headers()
            self.wfile.write(tokenizer)

        def log_request(self, *_):
            seen.append((self.command, self.path, {name.lower(): value for name, value in self.headers.items()}))

    (private_user / ".netrc").write_text("default login me password hunter2\n")
    (private_user / "token").write_text("hf_hunter2")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(private_user))
        monkeypatch.setenv("HF_TOKEN", "hf_hunter2")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield seen
        server.shutdown()


def test_only_the_name_is_sent(requests):
    choices = CounterChoices()
    choices.choose(["a"], "org/model")
    assert choices.for_model("a").count("x y") == 2
    assert [(method, path) for method, path, _ in requests] == [("GET", FILE), ("GET", "/blob")]
    for _, _, headers in requests:
        assert headers.keys() == {"host", "accept", "accept-encoding", "connection", "user-agent"}
        assert headers["user-agent"] == "dsh-inspector"


def test_a_model_that_needs_a_login_names_the_way_out(requests):
    with pytest.raises(InspectorError, match=r"401.*download its tokenizer\.json"):
        CounterChoices().choose(["a"], "org/gated")
    assert len(requests) == 1


CLIMBING = pytest.param("org/..", marks=posix_only("on Windows this names the working folder"))


@pytest.mark.parametrize("source", ["my models/qwen", "org/model?x=1", "me:hunter2@host/model", CLIMBING])
def test_what_is_no_hub_name_is_not_sent(requests, source):
    with pytest.raises(UsageError, match="is not a counter"):
        CounterChoices().choose(["a"], source)
    assert requests == []


def test_nothing_is_sent_in_offline_mode(requests, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(InspectorError, match="HF_HUB_OFFLINE"):
        CounterChoices().choose(["a"], "org/model")
    assert requests == []
