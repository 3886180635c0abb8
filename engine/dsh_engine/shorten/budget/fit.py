"""Cutting one tool result to its budget."""

import math
import re
from collections.abc import Sequence
from typing import Any

from dsh_engine.messages import say
from dsh_engine.text.rewrite import Edit, Rewrite, Stage
from dsh_engine.text.tokens import PricedText

_NOTICE_RESERVE = 64
_SHELL_PREFIXES = ("bash", "pwsh", "shell", "terminal")
_SHELL_HINT = "Re-run with narrower output (grep, head, tail, wc) instead of printing everything."
_GENERAL_HINT = "Narrow the request to see the omitted part."
_JAVASCRIPT_WHITESPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_LAST_LINE_LABEL = re.compile(r"(?:.*[\n\r\u2028\u2029]|)([0-9]{1,4000}): ", re.DOTALL)

# A span, and the notice that takes its place.
Cut = tuple[int, int, str]


def fit_content(blocks: Any, budget: int, tool: str, head_share: float) -> list[Any] | None:
    """The content blocks as dsh-result-budget would leave them, or None if it would change nothing."""
    if not isinstance(blocks, list):
        return None
    places = [place for place, block in enumerate(blocks) if _is_text_block(block)]
    rewrites = fit_texts([PricedText(blocks[place]["text"]) for place in places], budget, tool, head_share)
    if not any(rewrite.edits for rewrite in rewrites):
        return None
    fitted = list(blocks)
    for place, rewrite in zip(places, rewrites, strict=True):
        fitted[place] = {**blocks[place], "text": rewrite.text}
    return fitted


def _is_text_block(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") == "text" and isinstance(block.get("text"), str)


def fit_texts(texts: Sequence[PricedText], budget: int, tool: str, head_share: float) -> list[Rewrite]:
    """Fit the text blocks of one result."""
    reason = say("Over the budget of {budget:,} tokens", budget=budget)
    return [
        Rewrite(priced.text, (Edit(*cut, Stage.BUDGET, reason, removes=True),) if cut else ())
        for priced, cut in zip(texts, find_cuts(texts, budget, tool, head_share), strict=True)
    ]


def uses_head_share(tool: str) -> bool:
    return tool != "read"


def find_cuts(texts: Sequence[PricedText], budget: int, tool: str, head_share: float) -> list[Cut | None]:
    """The cut in each text block of one result. They share the budget, first come first served."""
    cuts: list[Cut | None] = []
    allowance = budget
    for priced in texts:
        if priced.fits(allowance):
            allowance -= priced.tokens
            cuts.append(None)
            continue
        room = max(allowance - _NOTICE_RESERVE, 0)
        cuts.append(_cut_middle(priced, room, tool, head_share) if uses_head_share(tool) else _cut_file(priced, room))
        allowance = 0
    return cuts


def _cut_middle(priced: PricedText, room: int, tool: str, head_share: float) -> Cut:
    start = priced.prefix_length(math.floor(room * head_share))
    end = len(priced.text) - (priced.suffix_length(math.floor(room * (1 - head_share))) if room else 0)
    hint = _SHELL_HINT if tool.startswith(_SHELL_PREFIXES) else _GENERAL_HINT
    return start, end, f"\n\n[... {end - start} characters omitted to fit this model's context window. {hint} ...]\n\n"


def _cut_file(priced: PricedText, room: int) -> Cut:
    text = priced.text
    affordable = priced.prefix_length(room)
    last_break = text.rfind("\n", 0, affordable)
    whole_lines = last_break if last_break >= 0 else affordable
    closing = "\n</content>" if text.rstrip(_JAVASCRIPT_WHITESPACE).endswith("</content>") else ""
    if label := _LAST_LINE_LABEL.match(text, 0, whole_lines):
        line = int(label[1])
        notice = f"Showing up to line {line}. Use offset={line + 1} to continue."
        return whole_lines, len(text), f"\n\n(Trimmed to fit this model's context window. {notice}){closing}"
    notice = (
        f"{len(text) - affordable} characters omitted: this line is too long for this model's context window. "
        "Inspect it with bash (grep, cut)"
    )
    return affordable, len(text), f"\n\n[... {notice} ...]{closing}"
