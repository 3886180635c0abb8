"""What settings would save, and what the plugins really did. Resending and generation are never added together."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dsh_engine.history.wire import call_text
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Author, Event, Kind, Usage
from dsh_engine.replay.account import Account
from dsh_engine.replay.replay import Baseline
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer

_ANY_SETTINGS = Settings()


class Resending(NamedTuple):
    """Prompt tokens `saved` over all requests, and how many of those the provider had `cached` anyway."""

    saved: int
    cached: int


class Generation(NamedTuple):
    """What a cap on replies would save.

    Of the `output` tokens, `reasoning` were thought. `outputTokenCap` would have cut `saved`, from `replies_cut`.
    """

    output: int
    reasoning: int
    saved: int
    replies_cut: int

    @property
    def reasoning_share(self) -> float:
        return self.reasoning / self.output if self.output else 0.0


class Audit(NamedTuple):
    """The results that each author `replaced`, and the blocks that were logged with markers in them."""

    replaced: dict[Author, int]
    marked_answers: int
    marked_reasoning: int
    marked_results: int


class CounterGap(NamedTuple):
    """A model's prompts by its counter and by its provider, over the requests that have usage."""

    model: str
    requests: int
    counted: int
    reported: int

    @property
    def error(self) -> float | None:
        return self.counted / self.reported - 1 if self.reported else None


def resending_saved(original: Account, shortened: Account) -> Resending:
    saved = int(original.prompt.sum() - shortened.prompt.sum())
    fewer_hits = int(original.cached.sum() - shortened.cached.sum())
    return Resending(saved, max(min(fewer_hits, saved), 0))


def output_split(previewer: Previewer, session: Session) -> Iterator[tuple[int, int]]:
    """Each reply's output tokens, as reported or else by the counter, and how many of them were reasoning."""
    for event in session.own_events:
        if event.kind is Kind.ASSISTANT and event.is_item:
            usage = event.usage if event.usage and event.usage.output else _counted_usage(previewer, session, event)
            yield usage.output, round(reasoning_tokens(event, usage))


def _counted_usage(previewer: Previewer, session: Session, reply: Event) -> Usage:
    counter = previewer.counters.for_model(reply.route.model)
    calls = sum(counter.count(call_text(block.call)) for block in reply.blocks if block.call)
    return Usage(output=previewer.size(session, reply, Version.RECORDED, _ANY_SETTINGS, counter).tokens + calls)


def reasoning_tokens(reply: Event, usage: Usage) -> float:
    """How many of a reply's output tokens were reasoning: as reported, or else by its share of the length."""
    if usage.reasoning is not None:
        return min(usage.reasoning, usage.output)
    thought = sum(block.length for block in reply.blocks if block.type == "reasoning")
    calls = sum(len(block.call.arguments) for block in reply.blocks if block.call)
    return usage.output * thought / max(reply.length + calls, 1)


def generation_saved(replies: list[tuple[int, int]], settings: Settings) -> Generation:
    """Work out what `outputTokenCap` would save on `replies`, which is what `output_split` gave.

    Only the cap counts: what a plea for brevity does cannot be replayed.
    """
    cap = settings.squeeze.output_token_cap
    excess = [output - cap for output, _ in replies if output > cap] if cap else []
    all_output, all_reasoning = sum(output for output, _ in replies), sum(reasoning for _, reasoning in replies)
    return Generation(all_output, all_reasoning, sum(excess), len(excess))


def audit(session: Session) -> Audit:
    """Count what the plugins really did to a session, as its log shows."""
    replaced = {(event.author, event.number_in_log) for event in session.own_events if event.author}
    marked = Counter(
        "result" if event.kind is Kind.TOOL_RESULT else block.type
        for event in session.own_events
        if event.is_item
        for block in event.blocks
        if block.marked
    )
    authors = Counter(author for author, _ in sorted(replaced))
    return Audit(dict(authors), marked["text"], marked["reasoning"], marked["result"])


def counter_gaps(baseline: Baseline) -> list[CounterGap]:
    history, gaps = baseline.history, []
    for model in dict.fromkeys(name for _, name in history.models):
        places = [place for place, (_, name) in enumerate(history.models) if name == model]
        known = np.isin(history.model_of, places) & (history.reported > 0)
        counted = int((baseline.counted[known] - baseline.unlogged_tokens).sum())
        reported = int(history.reported[known].sum())
        gaps.append(CounterGap(model, int(known.sum()), counted, reported))
    return gaps
