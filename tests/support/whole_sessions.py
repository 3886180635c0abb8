"""What a setting saves over whole sessions and what their replies would miss, beside masking old results.

It works from the text of the requests alone, so it shares no rule with the folder, the cost model or the loss audit.
"""

import re
import tempfile
from collections import Counter, defaultdict
from functools import cache
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from dsh_engine.index.store import Index
from dsh_engine.logs.model import Kind
from dsh_engine.logs.sources import LogSource
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.shorten.request_texts import RequestTexts
from dsh_engine.text.tokens import estimate_tokens

_LONG_WORD = re.compile(r"[A-Za-z_][\w.-]{5,}[A-Za-z0-9]", re.ASCII)
_SIGN_OF_A_NAME = re.compile(r"[a-z][A-Z]|[\d._]")


class Savings(NamedTuple):
    """Shares of the original's tokens, of its input bill at two prices of a cached token, and of the replies."""

    tokens: float
    bill_at_a_tenth: float
    bill_at_a_fiftieth: float
    replies_that_miss: float


def _used_by(session, reply):
    calls = [block.call for block in reply.blocks if block.call]
    written = [
        text for text, block in zip(session.texts(reply), reply.text_blocks, strict=True) if block.type == "text"
    ]
    written += (text for call in calls for text in call.argument_strings())
    replaced = (str(call.parsed_arguments().get("old_string", "")) for call in calls if call.name == "edit")
    lines = {line.strip() for text in replaced for line in text.splitlines()}
    names = filter(_SIGN_OF_A_NAME.search, _LONG_WORD.findall("\n".join(written)))
    return {*names, *(line for line in lines if len(line) > 15)}


def _shows(request, text):
    return any(text in message.text for message in reversed(request))


def _with_ten_results(request):
    results, kept = 0, []
    for message in reversed(request):
        results += message.role == "tool"
        kept.append(message._replace(text="(omitted)") if message.role == "tool" and results > 10 else message)
    return kept[::-1]


def _count_session(session, settings, counts):
    planner, size, last = Previewer().planner, cache(estimate_tokens), defaultdict(list)
    plans = [planner.plan(session, version, settings) for version in (Version.ORIGINAL, Version.BOTH)]
    whole, shortened = map(RequestTexts, plans)
    for number, reply in enumerate(plans[0].history.requests):
        if reply.kind is not Kind.ASSISTANT:
            continue
        original = whole.of(number)
        needed = [text for text in _used_by(session, reply) if _shows(original, text)]
        sent = {"original": original, "ours": shortened.of(number), "masking": _with_ten_results(original)}
        for name, request in sent.items():
            sizes = [size(message.text) for message in request]
            cached = sum(sizes[: sum(takewhile(bool, map(eq, request, last[name])))])
            misses = not all(_shows(request, text) for text in needed)
            counts[name].update(cached=cached, fresh=sum(sizes) - cached, replies=1, misses=misses)
        last = sent


def whole_session_savings(home, settings):
    """The savings of `settings` under "ours", and of masking all results but the last ten under "masking"."""
    counts = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder, Index(LogSource.named(home), Path(folder) / "index.sqlite") as index:
        index.sync()
        for summary in index.sessions():
            _count_session(index.load(summary), settings, counts)
    original = counts.pop("original")

    def saved(count, price):
        return 1 - (count["fresh"] + price * count["cached"]) / (original["fresh"] + price * original["cached"])

    return {
        name: Savings(saved(count, 1), saved(count, 1 / 10), saved(count, 1 / 50), count["misses"] / count["replies"])
        for name, count in counts.items()
    }
