"""Finding the causes. This reads no text, so it is cheap enough to run on every session of a home."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from dsh_engine.dsh.host import (
    CLAMP_MARGIN,
    COMPACTION_SHARE,
    DEFAULT_HEADROOM,
    UNDECLARED_WINDOW,
    has_headroom_setting,
)
from dsh_engine.history.arrays import Flags, Floats
from dsh_engine.history.requests import History
from dsh_engine.index.session import Session
from dsh_engine.messages import Message, say
from dsh_engine.replay.limits import Failure
from dsh_engine.replay.replay import Replay, metered_baseline
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN

# A reply is close to starving below this many tokens, if that is also under a quarter of what was asked for.
_SCANT_REPLY = 1024


class Cause(StrEnum):
    FIXED_OVERHEAD = "fixed-overhead"
    WINDOW_UNDECLARED = "window-undeclared"
    CONTEXT_OVERFLOW = "context-overflow"
    OUTPUT_CLAMP = "output-clamp"
    COMPACTION_NEVER_RUNS = "compaction-never-runs"

    @property
    def headline(self) -> Message:
        return _HEADLINES[self]


_HEADLINES = {
    Cause.FIXED_OVERHEAD: say("The prompt and the tools leave no room"),
    Cause.WINDOW_UNDECLARED: say("dsh does not know the model's window"),
    Cause.CONTEXT_OVERFLOW: say("The prompt overflows the window"),
    Cause.OUTPUT_CLAMP: say("The clamp starves the reply"),
    Cause.COMPACTION_NEVER_RUNS: say("Compaction never runs"),
}


class Finding(NamedTuple):
    """`request` counts from 0; messages count from 1. Without `failed`, the session only came near."""

    cause: Cause
    request: int
    message: Message
    failed: bool


def session_causes(session: Session) -> list[Finding]:
    """The causes in a session as it was recorded. No counter changes which they are."""
    baseline = metered_baseline(History(session))
    return find_causes(Replay(baseline, baseline.sizes))


def find_causes(replay: Replay) -> list[Finding]:
    """The root cause first. A request that had no room from the start is put down to that alone."""
    limits, failure = replay.limits, replay.failure
    no_room = limits.has_no_room
    overflowed, starved = (failure == Failure.OVERFLOW) & ~no_room, (failure == Failure.STARVED) & ~no_room
    scant = (limits.output < np.minimum(limits.asked // 4, _SCANT_REPLY)) & ~(no_room | overflowed | replay.compacts)
    undeclared = _undeclared_trouble(replay)
    nearly_full = (limits.window > 0) & (_metered(replay) >= COMPACTION_SHARE * limits.window) & ~no_room
    uncompacted = (limits.threshold == 0) & (limits.window > 0) & ~undeclared
    uncompacted &= has_headroom_setting(replay.history.session.summary.version)
    troubles = (
        (Cause.FIXED_OVERHEAD, no_room & (failure > 0), no_room, _fixed_overhead),
        (Cause.WINDOW_UNDECLARED, undeclared & (failure > 0), undeclared, _window_undeclared),
        (Cause.CONTEXT_OVERFLOW, overflowed, overflowed, _context_overflow),
        (Cause.OUTPUT_CLAMP, starved, scant, _output_clamp),
        (
            Cause.COMPACTION_NEVER_RUNS,
            uncompacted & (overflowed | starved),
            uncompacted & (scant | nearly_full),
            _compaction_never_runs,
        ),
    )
    return [
        Finding(cause, request, describe(replay, request), bool(failed[request]))
        for cause, failed, near, describe in troubles
        for request in _first_of(failed if failed.any() else near)
    ]


def _first_of(requests: Flags) -> Iterator[int]:
    yield from np.flatnonzero(requests)[:1].tolist()


def _undeclared_trouble(replay: Replay) -> Flags:
    """Requests on an undeclared window at which the server showed that its real one is smaller."""
    history, limits = replay.history, replay.limits
    assumed: Flags = (limits.window == 0) | ((limits.window == UNDECLARED_WINDOW) & limits.clamps)
    stopped_early = history.cut_off & (history.generated < limits.output // 2)
    # Some servers drop the start of a long prompt without a word; then their usage stops growing with it.
    counted, reported = _four_characters(replay), history.reported
    stalled = (np.diff(counted) > reported[1:] / 4) & (np.diff(reported) <= 0) & (np.diff(history.route_of) == 0)
    truncated = np.append(False, stalled)[: len(counted)] & (reported > 0) & (reported < counted * 0.7)
    shown: Flags = history.overflowed | stopped_early | truncated
    return assumed & shown & (_metered(replay) < COMPACTION_SHARE * UNDECLARED_WINDOW)


def _four_characters(replay: Replay) -> Floats:
    return replay.limits.estimate.astype(np.float64) * (replay.history.units_per_token / UNITS_PER_HOST_TOKEN)


def _metered(replay: Replay) -> Floats:
    """Each prompt as dsh's own meter has it."""
    return np.where(replay.history.reported > 0, replay.history.reported, _four_characters(replay))


def _fixed_overhead(replay: Replay, request: int) -> Message:
    limits = replay.limits
    prompt = int(replay.history.system_estimate[request])
    figures = {
        "prompt": prompt,
        "count": len(limits.schemas[replay.history.route_of[request]]),
        "schemas": int(limits.fixed[request]) - prompt,
        "window": int(limits.window[request]),
    }
    if not limits.clamps[request]:
        return say(
            "The system prompt takes {prompt:,} and {count} tool schemas take {schemas:,} of the window's {window:,}"
            " tokens, before the first word of the conversation.",
            **figures,
        )
    return say(
        "The system prompt takes {prompt:,} and {count} tool schemas take {schemas:,} of the window's {window:,}"
        " tokens. The client keeps {margin:,} free, so request {request} may write {limit:,} of {asked:,}. No budget"
        " ratio can change that.",
        **figures,
        **_reply_figures(replay, request),
    )


def _reply_figures(replay: Replay, request: int) -> dict[str, int]:
    limit, asked = int(replay.output_limit[request]), int(replay.limits.asked[request])
    return {"request": request + 1, "margin": CLAMP_MARGIN, "limit": limit, "asked": asked}


def _output_clamp(replay: Replay, request: int) -> Message:
    return say(
        "Request {request} may write {limit:,} of {asked:,} tokens: the client counts its prompt as {estimate:,} and"
        " keeps {margin:,} more of the window's {window:,} free.",
        estimate=int(replay.limits.estimate[request]),
        window=int(replay.limits.window[request]),
        **_reply_figures(replay, request),
    )


def _context_overflow(replay: Replay, request: int) -> Message:
    history, logged = replay.history, replay.failure is replay.baseline.failure
    window = int(replay.limits.capacity[request])
    figures = {"request": request + 1, "prompt": int(replay.prompt[request]), "window": window}
    if not window:
        return say("The server refused request {request}, of about {prompt:,} tokens, as too long.", **figures)
    following = history.requests[request + 1 : request + 2]
    if logged and following and following[0].turn == history.requests[request].turn and history.answered[request + 1]:
        return say(
            "Request {request} has about {prompt:,} tokens, and the server's window is {window:,}. dsh went on only by"
            " compacting the history.",
            **figures,
        )
    return say("Request {request} has about {prompt:,} tokens, and the server's window is {window:,}.", **figures)


def _compaction_never_runs(replay: Replay, request: int) -> Message:
    return say(
        "dsh compacts only if the window ({window:,}) is larger than the reserved output ({reserved:,}) plus"
        " headroomTokens ({headroom:,}). So the prompt grows unchecked, to {prompt:,} tokens at request {request}.",
        window=int(replay.limits.window[request]),
        reserved=int(replay.limits.reserved[request]),
        headroom=replay.history.implied_headroom or DEFAULT_HEADROOM,
        prompt=int(replay.prompt[request]),
        request=request + 1,
    )


def _window_undeclared(replay: Replay, request: int) -> Message:
    figures = {
        "model": replay.history.requests[request].route.model,
        "request": request + 1,
        # The usage of a server that drops text is too low.
        "prompt": int((replay.prompt if replay.history.overflowed[request] else replay.baseline.counted)[request]),
    }
    if not replay.limits.window[request]:
        return say(
            "No window is declared for {model}, so dsh cannot tell when to compact. The server ran out of room at"
            " request {request}, with about {prompt:,} tokens.",
            **figures,
        )
    return say(
        "dsh takes the window of {model} to be {assumed:,}, its default, and sizes budgets and compaction by that. The"
        " server ran out of room at request {request}, with about {prompt:,} tokens.",
        assumed=UNDECLARED_WINDOW,
        **figures,
    )
