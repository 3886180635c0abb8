"""Made-up output of each kind that the compressor knows, and a short way to compress it."""

import json

from dsh_engine.settings.sections import SqueezeSettings
from dsh_engine.shorten.squeeze.origin import Origin
from dsh_engine.shorten.squeeze.pipeline import squeeze

NAMES = [
    a + b
    for a in ("amber", "birch", "cedar", "delta", "ember", "fjord")
    for b in ["wood", "hill", "lake", "gate", "port"]
]


def compress(text, command="./run", *, tool="bash", role="result", cwd="", avoid=frozenset(), **settings):
    origin = Origin(role, tool, {"command": command} if command else {}, cwd) if role == "result" else Origin(role)
    return squeeze(text, origin, SqueezeSettings(**settings), avoid)


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def planted(text, row, line):
    rows = text.splitlines()
    return lines([*rows[:row], line, *rows[row:]])


def log(count=120):
    return lines(
        f"2026-05-04 08:{n // 60 % 60:02}:{n % 60:02} INFO served request {7000 + n} status 200 in {40 + n * 7 % 30}ms"
        for n in range(count)
    )


def records(count=40):
    return [{"id": n, "host": f"node-{n}", "up": True, "load": {"cpu": 20 + n * 7 % 30}} for n in range(count)]


def pretty_json(count=40):
    return json.dumps(records(count), indent=2) + "\n"


def yaml_list(count=30):
    return "hosts:\n" + lines(f"  - name: node-{n}\n    port: {8000 + n}\n    zone: west" for n in range(count))


def pytest_run(count=60):
    passes = lines(
        f"tests/test_shop.py::test_{NAMES[n % 30]}[{n}] PASSED      [{n * 100 // count:3}%]" for n in range(count)
    )
    failed = planted(passes, count // 2, "tests/test_shop.py::test_refund FAILED      [ 50%]")
    return f"{failed}E   assert 19 == 20\n1 failed, {count} passed in 0.31s\n[exit code: 1]"


def python_trace(count=12):
    def frames(folder):
        return lines(
            f'  File "{folder}/web/{NAMES[n % 30]}.py", line {n + 10}, in step_{n}\n    return app.call_{n}(request)'
            for n in range(count)
        )

    library = frames("/opt/venv/lib/python3.12/site-packages")
    own = '  File "/home/u/shop/views.py", line 7, in checkout\n    return render(cart, "node_modules")\n'
    return f"Traceback (most recent call last):\n{library}{own}{frames('/usr/lib/python3.12')}KeyError: 'sku'\n"


def matches(count=60):
    return lines(
        f"src/shop/orders/{NAMES[n // 6 % 30]}.py:{n + 1}:    limit = read_limit({n + 100})  " for n in range(count)
    )


def paths(count=60):
    return lines(f"src/shop/{NAMES[n // 20 % 30]}/{NAMES[n % 30]}.py" for n in range(count))


def source(count=8):
    body = "    total = total + price_of(item) * quantity  \n" * 6
    return "import os\n\n\n\n" + "".join(f"def step_{n}(total):\n{body}    return total\n\n\n" for n in range(count))


def diff(count=4):
    context = lines(f"     unchanged_statement_number_{n}(argument)  " for n in range(8))
    return "".join(
        f"diff --git a/m{n}.py b/m{n}.py\n--- a/m{n}.py\n+++ b/m{n}.py\n@@ -1,17 +1,17 @@\n"
        f"{context}-    old_{n}()\n+    new_{n}()  \n{context}"
        for n in range(count)
    )


def page(count=6):
    script = "<script>" + "window.track('view');" * 30 + "</script>"
    body = lines(f"    <div class='row'><p>Paragraph {NAMES[n % 30]}</p></div>" for n in range(count))
    return f"<!DOCTYPE html>\n<html><head><title>Shop</title>{script}</head>\n<body>\n{body}</body></html>\n"


def musing(count=8, start=0):
    return " ".join(
        f"Looking around the {NAMES[n % 30]} side of things gives a general feeling for how it hangs together."
        for n in range(start, start + count)
    )


def reply(count=8):
    return (
        f"## Findings\n\nI read the module. {musing(count)} The cache is not shared between workers. "
        f"{musing(count, 10)} The limit is 512 entries. {musing(count, 20)} Call `reset()` first.\n\nThat is all."
    )


def progress(count=60):
    return lines(f"   Compiling {NAMES[n % 30]}-{NAMES[n // 30 % 30]} v0.{n}.1" for n in range(count))


# By kind: a text of a given size, and a command that could have printed it.
SAMPLES = {
    "log": (log, "cat app.log"),
    "json": (pretty_json, "curl api"),
    "config": (yaml_list, "cat hosts.yaml"),
    "testreport": (pytest_run, "pytest -v"),
    "stacktrace": (python_trace, "python app.py"),
    "code": (source, "./dump"),
    "diff": (diff, "git diff"),
    "html": (page, "curl site"),
    "prose": (musing, "./story"),
    "terminal": (progress, "cargo build"),
}
