"""The engine as the live plugin's child process: a request on each line of input, its answer on a line of output."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import IO, Any

import msgspec
from cachetools import LRUCache

from dsh_engine.history.live_tag import LiveTag
from dsh_engine.live.protocol import Adopt, AnyRequest, FoldSteps, Log, ShortenReply, ShortenResult, Start, UseTool
from dsh_engine.live.row import row_settings
from dsh_engine.live.running import RunningSession
from dsh_engine.live.tool import Refusal, use_tool
from dsh_engine.logs.model import Event
from dsh_engine.logs.parser import READ_TYPES
from dsh_engine.logs.rows import decode
from dsh_engine.messages import InspectorError
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.forms import MarkerBook, Stages, shorten
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA, prompt_sections
from dsh_engine.shorten.plan import Arrival, Version, first_form
from dsh_resources import LIVE_PLUGIN

# After dsh's own instructions.
_SECTION_ORDER = 9500
# The plugin sends a log again if its session has dropped out.
_RUNNING_SESSIONS = 32


class _RequestId(msgspec.Struct):
    id: int


_REQUEST = msgspec.json.Decoder(AnyRequest)
_NUMBER = msgspec.json.Decoder(_RequestId)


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
        self._books: defaultdict[str, MarkerBook] = defaultdict(MarkerBook)
        self._running: LRUCache[str, RunningSession] = LRUCache(_RUNNING_SESSIONS)

    def answer_line(self, line: bytes) -> bytes:
        # Decoded as the index decodes a log, so that both see the same text where it holds half an emoji.
        try:
            request: AnyRequest = decode(_REQUEST, line)
            return msgspec.json.encode({"id": request.id, "answer": self._answer(request)}) + b"\n"
        except Exception as error:
            # Another exception's own text might quote the session.
            cause = str(error) if isinstance(error, InspectorError) else type(error).__name__
            return msgspec.json.encode({"id": decode(_NUMBER, line).id, "error": cause}) + b"\n"

    def _answer(self, request: AnyRequest) -> dict[str, Any]:
        match request:
            case Start():
                return self._start(request)
            case Adopt():
                for original in request.originals:
                    for identifier, text in original.hidden_texts().items():
                        self._books[request.session].claim(identifier, text)
                return {}
            case ShortenResult():
                texts, stages = self._shorten(request, *request.read())
                return {"texts": texts, "tag": LiveTag.of(stages.compressed, stages.sent)}
            case ShortenReply():
                texts, _ = self._shorten(request, *request.reply.read())
                return {"texts": texts}
            case Log():
                return {"next": self._take_log(request)}
            case FoldSteps():
                folds = self._running[request.session].folds(request.time, request.prompts)
                return {"folds": [{"seqs": seqs, "text": text} for seqs, text in folds], "tag": LiveTag()}
            case UseTool():
                try:
                    return {"text": use_tool(request, self._settings, self._running.get(request.session))}
                except Refusal as refusal:
                    return {"refusal": str(refusal)}

    def _start(self, request: Start) -> dict[str, Any]:
        self._settings = settings = row_settings(request.config)
        digest = hashlib.sha256(LIVE_PLUGIN.read_bytes()).hexdigest()
        return {
            # Node keeps a module by its URL, so each version needs one of its own.
            "successor": None if request.plugin == digest else f"{LIVE_PLUGIN.as_uri()}?{digest}",
            "tool": TOOL_SCHEMA,
            "sections": [
                {"name": name, "order": _SECTION_ORDER + place, "text": text}
                for place, (name, text) in enumerate(prompt_sections(settings).items())
            ],
            "cap": settings.squeeze.output_token_cap,
            "effort": settings.squeeze.reasoning_effort,
            "fold": settings.fold.enabled,
            "logTypes": READ_TYPES,
            "shortenReplies": settings.live.shorten_replies,
        }

    def _take_log(self, request: Log) -> int:
        if request.start == 0:
            self._running[request.session] = RunningSession(request.session, request.cwd, self._settings)
        if (session := self._running.get(request.session)) is None or session.next_seq != request.start:
            return 0
        session.take(map(bytes, request.events), request.stop)
        return request.stop

    def _shorten(
        self, request: ShortenResult | ShortenReply, event: Event, texts: list[str]
    ) -> tuple[list[str | None], Stages]:
        """For each block of the message its new text, or None if it stays; and how those came about."""
        form = first_form(Arrival.of(event), Version.BOTH, self._settings)
        stages = shorten(event, form, partial(self._books[request.session].squeeze_blocks, event, texts, request.cwd))
        changed = (rewrite.text if rewrite.edits else None for rewrite in stages.sent)
        return [next(changed) if block.has_text else None for block in event.blocks], stages
