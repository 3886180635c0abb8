"""Rebuilt requests and real ones, in one form so that they can be compared."""

import json
import re

from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_assignments
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from tests.support.scripted_model import message_text

_ROLES = {"system": "system", "header_system": "system", "assistant": "assistant", "tool_result": "tool"}
_IMAGE_CAPTION = re.compile(r'\nImage "[^\n]*before editing\.\Z')
_HALF_EMOJI = re.compile("[\ud800-\udfff\ufffd]")


def settings_of(*assignments):
    return with_assignments(Settings(), assignments)


def replayed(session, version=Version.RECORDED, *assignments):
    return Replayer(Previewer()).replay(session, version, settings_of(*assignments))


def rebuilt_requests(session, version, *assignments):
    """For each request: its messages as (role, text, reasoning, calls), its tools, and its output limit."""
    previewer, settings = Previewer(), settings_of(*assignments)
    plan = previewer.planner.plan(session, version, settings)
    replay = Replayer(previewer).replay_of(plan)
    history, requests = replay.history, []
    for request in range(len(history.requests)):
        messages = []
        for place in history.carried_by(request):
            event = history.messages[place].event
            texts = plan.texts(place)
            thoughts = {n for n, block in enumerate(event.blocks) if block.type == "reasoning"}
            text = "".join(text for n, text in enumerate(texts) if n not in thoughts)
            same_model = history.author_model[place] == history.model_of[request]
            reasoning = "".join(texts[n] for n in sorted(thoughts) if same_model)
            calls = [(block.call.name, block.call.parsed_arguments()) for block in event.blocks if block.call]
            messages.append((_ROLES.get(event.kind, "user"), _HALF_EMOJI.sub("", text), reasoning, calls))
        tools = [json.loads(schema.text) for schema in replay.limits.schemas[history.route_of[request]]]
        requests.append({"messages": messages, "tools": tools, "limit": int(replay.output_limit[request])})
    return requests


def sent_request(body):
    """The same for a real request, without what the client adds for an image."""
    messages = [
        (
            "system" if message["role"] == "developer" else message["role"],
            _HALF_EMOJI.sub("", _IMAGE_CAPTION.sub("", message_text(message))),
            message.get("reasoning_content") or "",
            [
                (one["function"]["name"], json.loads(one["function"]["arguments"]))
                for one in message.get("tool_calls", ())
            ],
        )
        for message in body["messages"]
        if message_text(message) != "Attached image(s) from tool result:"
    ]
    tools = [{key: tool["function"][key] for key in ("name", "description", "parameters")} for tool in body["tools"]]
    return {"messages": messages, "tools": tools, "limit": body["max_completion_tokens"]}


def tool_schema(name, characters):
    return {"name": name, "description": "d" * characters, "parameters": {}}


def with_usage(log, prompts, cached=None):
    """Give a `LogBuilder`'s replies the usage that a provider would report."""
    replies = [row for row in log.rows if row["type"] == "assistant/message"]
    for row, prompt, hit in zip(replies, prompts, cached or [0] * len(prompts), strict=True):
        row["data"]["usage"] = {"inputTokens": prompt - hit, "cacheReadTokens": hit, "outputTokens": 1}
    return log


def refused(log, message, code="CONTEXT_WINDOW_EXCEEDED"):
    """Add a request that the server turned down."""
    reason = {"kind": "error", "failure": {"code": code, "message": message}}
    stream = [{"type": "chunk", "chunk": {"type": "finish", "reason": reason}}]
    return log.add("assistant/attempt", {"turn": log.turn, "step": log.step + 1, "stream": stream})


def ended_by(log, message, code):
    """The same, and the turn ends with that error."""
    reason = {"kind": "error", "error": {"code": code, "message": message}}
    return refused(log, message, code).add("turn/end", {"turn": log.turn, "reason": reason})


def word_tokenizer(folder):
    """Write a tokenizer.json that makes one token of each word."""
    model = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    path = folder / "tokenizer.json"
    path.write_text(json.dumps({"version": "1.0", "pre_tokenizer": {"type": "WhitespaceSplit"}, "model": model}))
    return path
