"""The engine as the live plugin's child process: a request on each line of input, its answer on a line of output."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import partial
from pathlib import Path
from typing import IO, Any

import msgspec
from cachetools import LRUCache

from dsh_engine.dsh.thinking import binds_thinking
from dsh_engine.history.folds import RecordKind, has_bound_thinking, why_no_folding
from dsh_engine.history.live_tag import LiveTag
from dsh_engine.live.marker_guard import refusal_of
from dsh_engine.live.protocol import (
    Adopt,
    AnyRequest,
    CheckCall,
    FoldSteps,
    Log,
    Offer,
    ShortenReply,
    ShortenResult,
    Start,
    UseTool,
)
from dsh_engine.live.row import prices_file, row_settings
from dsh_engine.live.running import RunningSession
from dsh_engine.live.tool import Refusal, use_tool
from dsh_engine.logs.content import compact_json, field_of
from dsh_engine.logs.model import Call, Event, Kind
from dsh_engine.logs.parser import READ_TYPES
from dsh_engine.logs.rows import decode
from dsh_engine.messages import InspectorError
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.fold.dsh_config import DshConfig
from dsh_engine.shorten.forms import MarkerBook, Stages, shorten
from dsh_engine.shorten.live_prompt import SECTIONS, TOOL_SCHEMA, prompt_sections, sections_found
from dsh_engine.shorten.plan import Arrival, Version, first_form
from dsh_engine.text.markers import PLACEHOLDER, take_markers_out
from dsh_resources import LIVE_PLUGIN

# After dsh's own instructions.
_SECTION_ORDER = 9500
# The plugin sends a log again if its session has dropped out.
_RUNNING_SESSIONS = 32


class _RequestId(msgspec.Struct):
    id: int


_REQUEST = msgspec.json.Decoder(AnyRequest)
_REQUEST_ID = msgspec.json.Decoder(_RequestId)


def serve(requests: Iterable[bytes], answers: IO[bytes]) -> None:
    """Answer until the input ends, which it does however dsh ends."""
    engine = LiveEngine()
    for line in requests:
        answers.write(engine.answer_line(line))
        answers.flush()


class LiveEngine:
    """Keeps the settings, and what the plugin has sent of each session. A new engine learns that from the log."""

    def __init__(self) -> None:
        self._settings = Settings()
        self._only_expands = False
        self._prices_file: Path | None = None
        self._books: defaultdict[str, MarkerBook] = defaultdict(MarkerBook)
        self._running: LRUCache[str, RunningSession] = LRUCache(_RUNNING_SESSIONS)

    def answer_line(self, line: bytes) -> bytes:
        """Answer one request. A failure is answered too, so that the plugin can let the original through."""
        # Decoded as the index decodes a log, so that both see the same text where it holds half an emoji.
        try:
            request: AnyRequest = decode(_REQUEST, line)
            return msgspec.json.encode({"id": request.id, "answer": self._answer(request)}) + b"\n"
        except Exception as error:
            # Another exception's own text might quote the session.
            cause = str(error) if isinstance(error, InspectorError) else type(error).__name__
            return msgspec.json.encode({"id": decode(_REQUEST_ID, line).id, "error": cause}) + b"\n"

    def _answer(self, request: AnyRequest) -> dict[str, Any]:
        match request:
            case Start():
                return self._start(request)
            case Adopt():
                for original in request.originals:
                    for identifier, text in original.hidden_texts().items():
                        self._books[request.session].claim(identifier, text)
                return {}
            case Offer():
                return self._offer(request)
            case CheckCall():
                call = Call("", request.tool, compact_json(request.arguments))
                return {"refusal": refusal_of(call, *self._running[request.session].marker_ids())}
            case ShortenResult():
                texts, stages = self._shorten(request, *request.read(), can_expand=request.can_expand)
                tag = LiveTag.of(stages.compressed, stages.sent)
                ours = {marker.id for marker in tag.markers}
                return {"blocks": [None if text is None else _logged(text, ours) for text in texts], "tag": tag}
            case ShortenReply():
                texts, _ = self._shorten(request, *request.reply.read())
                return {"blocks": [None if text is None else {"text": text} for text in texts]}
            case Log():
                return {"next": self._take_log(request)}
            case FoldSteps():
                return self._fold(request)
            case UseTool():
                try:
                    return {"text": use_tool(request, self._settings, self._running.get(request.session))}
                except Refusal as refusal:
                    return {"refusal": str(refusal)}

    def _start(self, request: Start) -> dict[str, Any]:
        self._settings = settings = row_settings(request.config)
        self._only_expands = field_of(request.config, "engine", "expandOnly") is True
        self._prices_file = prices_file(request.config)
        sections = {} if self._only_expands else prompt_sections(settings)
        digest = hashlib.sha256(LIVE_PLUGIN.read_bytes()).hexdigest()
        return {
            # Node keeps a module by its URL, so each version needs one of its own.
            "successor": None if request.plugin == digest else f"{LIVE_PLUGIN.as_uri()}?{digest}",
            "tool": TOOL_SCHEMA,
            "sections": [
                {"name": name, "order": _SECTION_ORDER + place, "text": sections.get(name, "")}
                for place, name in enumerate(SECTIONS)
            ],
            "onlyExpands": self._only_expands,
            "placeholder": PLACEHOLDER,
            "cap": settings.squeeze.output_token_cap,
            "effort": settings.squeeze.reasoning_effort,
            "fold": settings.fold.enabled,
            "logTypes": READ_TYPES,
            "shortenReplies": settings.live.shorten_replies,
        }

    def _offer(self, request: Offer) -> dict[str, Any]:
        """Say which tool and prompt sections the next request gets.

        A chat whose reasoning is bound keeps what it has, since any change of its tools or prompt would end it.
        """
        next_reply = Event.unlogged(Kind.ASSISTANT, route=request.route)
        replies = [reply.read()[0] for reply in request.reasoned]
        if binds_thinking(request.model) or any(map(has_bound_thinking, replies)):
            reason = why_no_folding([*replies, next_reply]) if self._settings.fold.enabled else None
            return {
                "tool": request.had_tool,
                "sections": sections_found(request.system),
                "notice": reason and str(reason),
            }
        if self._only_expands:
            return {"tool": request.has_markers, "sections": {}}
        return {"tool": True, "sections": prompt_sections(self._settings)}

    def _fold(self, request: FoldSteps) -> dict[str, Any]:
        """Say which messages to replace before the coming step, and what text to bring back."""
        session = self._running[request.session]
        config = DshConfig(request.headroom, has_long_cache=request.cache_retention == "long")
        folds, recall = session.decide(request.route, config, request.time, request.prompts)
        return {
            "folds": [
                {"seqs": session.seqs_of(fold), "block": _logged(fold.text), "isResult": fold.kind is RecordKind.RESULT}
                for fold in folds
            ],
            "recall": _logged(recall) if recall else None,
            "tag": LiveTag(folded=True),
        }

    def _take_log(self, request: Log) -> int:
        """Take in a stretch of a session's log, and return the seq to send next: 0 asks for all of it again."""
        if request.start == 0:
            prices = Prices.of_user_or_listed(self._prices_file)
            self._running[request.session] = RunningSession(request.session, request.cwd, self._settings, prices)
        if (session := self._running.get(request.session)) is None or session.next_seq != request.start:
            return 0
        session.take(map(bytes, request.events), request.stop)
        return request.stop

    def _shorten(
        self, request: ShortenResult | ShortenReply, event: Event, texts: list[str], *, can_expand: bool = True
    ) -> tuple[list[str | None], Stages]:
        """Shorten a message. Return each block's new text, or None if it stays, and the stages that led there."""
        form = first_form(Arrival.of(event), Version.BOTH, self._settings)
        form = form if can_expand else form._replace(squeeze=None)
        stages = shorten(event, form, partial(self._books[request.session].squeeze_blocks, event, texts, request.cwd))
        changed = (rewrite.text if rewrite.edits else None for rewrite in stages.sent)
        return [next(changed) if block.has_text else None for block in event.blocks], stages


def _logged(text: str, ours: Container[str] | None = None) -> dict[str, Any]:
    """The fields of a text block for the log, which holds none of our markers in its text."""
    plain, taken = take_markers_out(text, ours)
    return {"text": text} if plain == text else {"text": plain, "inspectorMarkers": taken}
