"""The compressor: its speed, what it saves and what it keeps, beside headroom.

Set HEADROOM_PYTHON to an interpreter that has `headroom-ai` to run the peer too. As a program, this
measures any cases (JSON Lines with `tool`, `command`, `text`, and `needle` or `needles`) or dsh homes.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_engine.settings.sections import Settings, SqueezeSettings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.tokens import estimate_tokens
from tests.benchmarks.timing import Row
from tests.support.outputs import SAMPLES, compress, log
from tests.support.shared import DATA, read_jsonl

_PLANTED = DATA / "planted-lines.jsonl.zst"
_ROUNDS = 3

# Headroom remembers the texts that it has seen, so each round is a new process, warmed up on another text.
_PEER = """
import importlib.util, json, os, sys, time
litellm = importlib.util.find_spec("litellm").submodule_search_locations[0]
os.environ["TIKTOKEN_CACHE_DIR"] = os.path.join(litellm, "litellm_core_utils", "tokenizers")
import headroom

def compress(case):
    function = {"name": case["tool"], "arguments": json.dumps({"command": case["command"]})}
    messages = [
        {"role": "user", "content": "Run it."},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "1", "content": case["text"]},
    ]
    result = headroom.compress(messages, model="gpt-4o", protect_recent=0, kompress_model="disabled")
    return result.messages[-1]["content"]

warm_up, cases = json.load(sys.stdin)
for case in warm_up:
    compress(case)
start = time.process_time()
texts = [compress(case) for case in cases]
print(json.dumps([time.process_time() - start, texts]))
"""


def _least_cpu_time(action):
    times = []
    for _ in range(_ROUNDS):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def _ours(cases, level):
    def run():
        return [
            compress(case["text"], case["command"], tool=case["tool"], cwd=case.get("cwd", ""), level=level).text
            for case in cases
        ]

    return _least_cpu_time(run), run()


def _headroom(cases):
    python = os.environ.get("HEADROOM_PYTHON")
    if not python:
        return None
    warm_up = [{"tool": "bash", "command": command, "text": make()} for make, command in SAMPLES.values()]
    quiet = {"HEADROOM_OFFLINE": "1", "HEADROOM_BEACON": "off", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    rounds = []
    for _ in range(_ROUNDS):
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | quiet | {"HOME": home, "USERPROFILE": home}
            request = json.dumps([warm_up, cases]).encode()
            done = subprocess.run(
                [python, "-c", _PEER], input=request, env=environment, capture_output=True, check=True
            )
        rounds.append(json.loads(done.stdout.splitlines()[-1]))
    return min(rounds)


def _quality(cases, texts):
    saved = 1 - sum(map(estimate_tokens, texts)) / sum(estimate_tokens(case["text"]) for case in cases)
    wanted, kept = Counter(), Counter()
    for case, text in zip(cases, texts, strict=True):
        for needle in case.get("needles") or [case["needle"]]:
            wanted[case.get("tone", "needles")] += 1
            kept[case.get("tone", "needles")] += needle in text
    return f"saves {saved:.1%}, keeps " + " and ".join(f"{kept[tone]}/{wanted[tone]} {tone}" for tone in wanted)


def measure_cases(cases, name):
    peer = _headroom(cases)
    for level in (1, 2):
        seconds, texts = _ours(cases, level)
        row = Row(f"Compress one case of {name}, level {level}", seconds / len(cases), note=_quality(cases, texts))
        if peer:
            note = f"{row.note}; headroom {_quality(cases, peer[1])}"
            row = row._replace(beside="headroom", theirs=peer[0] / len(cases), note=note)
        yield row


def home_savings(home):
    """The estimated tokens of a home's items at first and at each level, in all and by tool."""
    totals, previewer = {}, Previewer()
    levels = [Settings(squeeze=SqueezeSettings(level=level)) for level in range(3)]
    with tempfile.TemporaryDirectory() as folder, Index(LogSource.named(home), Path(folder) / "index.sqlite") as index:
        index.sync()
        for session in map(index.load, index.sessions()):
            for item in session.items:
                sizes = {"original": previewer.tokens(session, item, Version.ORIGINAL, levels[0])}
                sizes |= {n: previewer.tokens(session, item, Version.COMPRESSED, each) for n, each in enumerate(levels)}
                for group in ("all", item.tool or "replies"):
                    totals.setdefault(group, Counter()).update(sizes)
    return totals


def _growth():
    """The worst ratio of the time for 1 MB to that for 100 KB."""
    shapes = {
        kind: (lambda size, make=make: make(size * 100 // len(make(100))), command)
        for kind, (make, command) in SAMPLES.items()
    }
    units = {"one line": "word ", "open brackets": '[{"a":', "open tags": "<html>\n<script>", "open fences": "```a\n"}
    shapes |= {name: (lambda size, unit=unit: unit * (size // len(unit)), "./run") for name, unit in units.items()}
    rows = []
    for name, (make, command) in shapes.items():
        small, large = make(100_000), make(1_000_000)
        before, after = (
            _least_cpu_time(lambda text=text, command=command: compress(text, command, level=2))
            for text in (small, large)
        )
        scaled = before * len(large) / len(small) / 10
        rows.append(Row(f"Compress 1 MB, the kind that grows fastest ({name})", after, "a tenth of it", scaled))
    return max(rows, key=lambda row: row.ours / row.theirs)


def measure():
    yield from measure_cases(read_jsonl(_PLANTED), "planted-lines")
    short = log(7)
    for tool in ("bash", "read"):
        seconds = _least_cpu_time(lambda tool=tool: [compress(short, tool=tool) for _ in range(1000)]) / 1000
        yield Row(f"Compress a {tool} result of {len(short)} characters", seconds)
    yield _growth()


def _report(path):
    if not path.is_dir():
        yield from measure_cases(read_jsonl(path), path.name)
        return
    for group, sizes in home_savings(path).items():
        if whole := sizes["original"]:
            yield f"{path.name} {group}: {whole:,} tokens; " + ", ".join(
                f"{1 - sizes[n] / whole:.1%}" for n in range(3)
            )


if __name__ == "__main__":
    for line in [line for name in sys.argv[1:] for line in _report(Path(name))] or measure():
        print(line)
