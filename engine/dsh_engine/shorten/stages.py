"""Settings applied to the blocks of one message. The panes and the live plugin both come through here."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from dsh_engine.dsh.tools import LIVE_TOOL
from dsh_engine.logs.model import Event, Route
from dsh_engine.messages import say
from dsh_engine.settings.sections import Settings, SqueezeSettings
from dsh_engine.shorten.budget.allowance import is_excluded, result_budget
from dsh_engine.shorten.budget.fit import fit_texts
from dsh_engine.shorten.squeeze.origin import Origin
from dsh_engine.text.rewrite import Edit, Rewrite, Stage
from dsh_engine.text.tokens import PricedText, estimate_tokens


def what_if_route(route: Route, settings: Settings) -> Route:
    """The logged route under the what-if model. A cap lowers the request's `maxTokens`, and so what is reserved."""
    reserved = route.reserved if settings.model.reserved is None else settings.model.reserved
    if settings.model.reserved is None and settings.model.window and (reserved or 0) > settings.model.window:
        # No model reserves more than its window, so the logged figure cannot be that of the what-if model.
        reserved = settings.model.window // 4
    if (cap := settings.squeeze.output_token_cap) is not None:
        reserved = min(reserved or cap, cap)
    return replace(route, window=settings.model.window or route.window, reserved=reserved)


def budget_for(tool: str, route: Route, settings: Settings) -> int | None:
    """The budget of one result that was asked for on `route`, or None if its tool is excluded."""
    if tool == LIVE_TOOL or is_excluded(tool, settings.budget.exclude):
        return None
    route = what_if_route(route, settings)
    return result_budget(route.window, route.reserved, settings.budget)


def budget_blocks(texts: Sequence[PricedText], tool: str, route: Route, settings: Settings) -> list[Rewrite]:
    if (budget := budget_for(tool, route, settings)) is None:
        return [Rewrite(priced.text) for priced in texts]
    return fit_texts(texts, budget, tool, settings.budget.head_share)


class MarkerBook:
    """The marker ids of one session. An id belongs to the first text that takes it."""

    def __init__(self) -> None:
        self._holders: dict[str, int] = {}

    def claim(self, identifier: str, text: str) -> bool:
        return self._holders.setdefault(identifier, hash(text)) == hash(text)

    def squeeze(self, text: str, origin: Origin, settings: SqueezeSettings) -> Rewrite:
        # Its patterns take a while to compile, which the window's start should not wait for.
        from dsh_engine.shorten.squeeze.pipeline import squeeze

        avoid: set[str] = set()
        while True:
            rewrite = squeeze(text, origin, settings, avoid)
            taken = {identifier for identifier, hidden in rewrite.markers.items() if not self.claim(identifier, hidden)}
            if not taken:
                return rewrite
            avoid |= taken

    def squeeze_blocks(self, event: Event, texts: Iterable[str], cwd: str, settings: SqueezeSettings) -> list[Rewrite]:
        """Compress a message's text blocks. A signed one stays whole: its provider would refuse a changed one."""
        blocks = zip(event.text_blocks, texts, block_origins(event, cwd), strict=True)
        return [
            Rewrite(text) if block.signed or _comes_from_live_tool(origin) else self.squeeze(text, origin, settings)
            for block, text, origin in blocks
        ]


def _comes_from_live_tool(origin: Origin) -> bool:
    """With programmatic tool calls, the result is that of the program which called the tool."""
    program = origin.arguments.get("code") if origin.tool == "run_code" else None
    return origin.tool == LIVE_TOOL or (isinstance(program, str) and f"tools.{LIVE_TOOL}(" in program)


def block_origins(event: Event, cwd: str) -> list[Origin]:
    if event.call:
        return [Origin("result", event.call.name, event.call.parsed_arguments(), cwd)] * len(event.text_blocks)
    return [Origin("reasoning" if block.type == "reasoning" else "answer", cwd=cwd) for block in event.text_blocks]


def reply_tokens(event: Event, texts: Sequence[PricedText]) -> list[int]:
    """The estimate of each block of a reply, tool calls included."""
    remaining = iter(texts)
    return [
        next(remaining).tokens
        if block.has_text
        else estimate_tokens(block.call.name + block.call.arguments)
        if block.call
        else 0
        for block in event.blocks
    ]


def cap_blocks(event: Event, texts: Sequence[PricedText], cap: int | None) -> list[Rewrite]:
    """Where `outputTokenCap` would have stopped a reply. The logged usage, if any, scales the estimate."""
    estimates = reply_tokens(event, texts)
    generated = event.usage.output if event.usage and event.usage.output else sum(estimates)
    if cap is None or generated <= cap:
        return [Rewrite(priced.text) for priced in texts]
    left = sum(estimates) * cap // generated
    reason = say("Past the output cap of {cap:,} tokens", cap=cap)
    rewrites, remaining = [], iter(texts)
    for block, estimate in zip(event.blocks, estimates, strict=True):
        if block.has_text:
            priced = next(remaining)
            cut = Edit(priced.prefix_length(left), len(priced.text), "", Stage.OUTPUT_CAP, reason, removes=True)
            rewrites.append(Rewrite(priced.text, (cut,) if cut.start < cut.end else ()))
        left = max(left - estimate, 0)
    return rewrites
