"""Finding the causes. This reads no text, so it is cheap enough to run on every session of a home."""

from collections.abc import Iterator

import numpy as np

from dsh_engine.diagnosis.endings import ending_findings
from dsh_engine.diagnosis.findings import Cause, Finding
from dsh_engine.diagnosis.window_use import WindowUse
from dsh_engine.dsh.host import CLAMP_MARGIN, COMPACTION_SHARE, DEFAULT_HEADROOM, compaction_threshold, is_before_0_2
from dsh_engine.history.arrays import Flags
from dsh_engine.history.requests import History
from dsh_engine.history.server import Overflow
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Author, Kind
from dsh_engine.messages import Message, in_a_row, say
from dsh_engine.replay.limits import Failure
from dsh_engine.replay.replay import Replay, metered_baseline
from dsh_engine.settings.sections import ModelSettings

# A reply is short of room below this many tokens, if that is also under a quarter of what was asked for.
_SCANT_REPLY = 1024


def session_causes(session: Session) -> list[Finding]:
    """Find the causes in a session as it was recorded."""
    return find_causes(WindowUse(metered_baseline(session), ModelSettings()))


def find_causes(window_use: WindowUse, headroom: int | None = None) -> list[Finding]:
    """List why the session failed or came near it: failures first, and of those the root cause first.

    `headroom` is the profile's `headroomTokens`, if known.
    """
    of_room = [
        one._replace(server_window=window_use.shown_window, is_what_if=window_use.is_what_if)
        for one in _room_findings(window_use, headroom)
    ]
    explained = window_use.overflowed | window_use.starved
    if window_use.is_what_if:
        explained = np.isin(window_use.baseline.failure, (Failure.OVERFLOW, Failure.STARVED))
    routes = {index: request.route for index, request in enumerate(window_use.history.requests)}
    found = (*of_room, *ending_findings(window_use.baseline, explained))
    return sorted((one._replace(route=routes.get(one.request)) for one in found), key=lambda one: not one.failed)


def _room_findings(window_use: WindowUse, headroom: int | None) -> Iterator[Finding]:
    """Find where the window was too full. A request that had no room from the start is put down to that alone."""
    failed, limits = window_use.overflowed | window_use.starved, window_use.corrected.limits
    if window_use.is_misdeclared and (request := window_use.overflow) is not None:
        overflow = _overflow(window_use, request)
        if window_use.is_undeclared:
            account = _window_undeclared(window_use.replay, request)
            yield overflow._replace(cause=Cause.WINDOW_UNDECLARED, account=account, error=None)
        yield overflow
        if window_use.is_unworkable:
            return
    no_room = limits.has_no_room & window_use.own
    for request, has_failed in _first(window_use, no_room & failed, no_room):
        error = (
            None if window_use.is_misdeclared or window_use.is_what_if else window_use.history.requests[request].outcome
        )
        yield Finding(Cause.FIXED_OVERHEAD, request, _fixed_overhead(window_use, request), has_failed, error=error)
    roomy = window_use.own & ~no_room
    if window_use.is_misdeclared:
        scant = roomy & failed
    else:
        for request, _ in _first(window_use, window_use.overflowed & roomy):
            yield _overflow(window_use, request)
        scant = limits.output < np.minimum(limits.asked // 4, _SCANT_REPLY)
        scant &= roomy & ~(window_use.overflowed | window_use.replay.compacts)
        for request, has_failed in _first(window_use, window_use.starved & roomy, scant):
            yield Finding(Cause.OUTPUT_CLAMP, request, _output_clamp(window_use.replay, request), has_failed)
    if not is_before_0_2(window_use.history.session.summary.version):
        known = roomy & (limits.window > 0)
        nearly_full = window_use.metered >= COMPACTION_SHARE * limits.window
        for request, has_failed in _first(window_use, known & failed, known & (scant | nearly_full)):
            yield from _compaction(window_use, request, has_failed, headroom)


def _first(window_use: WindowUse, failed: Flags, near: Flags | None = None) -> Iterator[tuple[int, bool]]:
    """Yield the first request that failed, or else the first that came near, and whether it failed."""
    if (request := window_use.worst_of(failed)) is not None:
        yield request, True
    elif near is not None and near.any():
        yield int(np.argmax(near)), False


def _window_undeclared(replay: Replay, request: int) -> Message:
    model, assumed = replay.history.requests[request].route.model, int(replay.limits.window[request])
    if not assumed:
        return say(
            "No window is declared for {model}, so dsh cannot tell when the conversation is too long.", model=model
        )
    return say(
        "No window is declared for {model}, so dsh assumes its defaults: a window of {assumed:,} tokens, and replies of"
        " up to {asked:,}. The server holds less.",
        model=model,
        assumed=assumed,
        asked=int(replay.limits.asked[request]),
    )


def _overflow(window_use: WindowUse, request: int) -> Finding:
    history, replay = window_use.history, window_use.replay
    kind = Overflow.REFUSED if window_use.is_what_if else Overflow(history.server.overflow[request])
    told = say("dsh believes that the window is {window:,}.", window=int(replay.limits.window[request]))
    is_refusal = not window_use.is_what_if and kind is not Overflow.TRUNCATED
    went_on = say("dsh had to shorten the conversation to go on.")
    message = in_a_row(
        _truncation(window_use) if kind is Overflow.TRUNCATED else _too_long(window_use, request, kind),
        told if window_use.is_misdeclared and not window_use.is_undeclared else None,
        went_on if is_refusal and _was_retried(history, request) else None,
    )
    cause = Cause.PROMPT_TRUNCATED if kind is Overflow.TRUNCATED else Cause.CONTEXT_OVERFLOW
    is_guess = kind is Overflow.PROBABLE or (kind is Overflow.FILLED and not window_use.shown_window)
    error = history.requests[request].outcome if is_refusal else None
    return Finding(cause, request, message, failed=True, is_certain=not is_guess, error=error)


def _was_retried(history: History, request: int) -> bool:
    """Whether a later request of the same turn was answered."""
    turn, later = history.requests[request].turn, history.requests[request + 1 :]
    return any(one.turn == turn and one.kind is Kind.ASSISTANT for one in later)


def _truncation(window_use: WindowUse) -> Message:
    return say(
        "From request {request} on, the server read no more than {held:,} tokens and dropped the rest without an"
        " error. The conversation grew to about {prompt:,}, so the model did not see all of it.",
        request=int(np.argmax(window_use.overflowed)) + 1,
        held=window_use.shown_window or int(window_use.history.reported[window_use.overflowed].max()),
        prompt=int(window_use.replay.prompt[window_use.overflowed].max()),
    )


def _too_long(window_use: WindowUse, request: int, kind: Overflow) -> Message:
    limits, prompt = window_use.replay.limits, int(window_use.replay.prompt[request])
    declared = 0 if window_use.is_misdeclared else int(limits.window[request])
    window = window_use.shown_window if window_use.shown_window and not window_use.is_what_if else declared
    figures = {"request": request + 1, "prompt": prompt, "window": window}
    if kind is Overflow.FILLED:
        total = prompt + int(window_use.history.generated[request])
        return say(
            "The server stopped the reply to request {request} when prompt and reply came to {total:,} tokens.",
            total=total,
            **figures,
        )
    if prompt <= window and limits.set_aside[request]:
        return say(
            "Request {request} has only {prompt:,} tokens, but dsh also reserved {reply:,} for the reply (maxTokens)."
            " Together they are more than the server's window of {window:,}.",
            reply=int(limits.set_aside[request]),
            **figures,
        )
    if 0 < window < prompt:
        is_counted = window_use.history.server.counts[request] > 0
        size = say("{prompt:,}", prompt=prompt) if is_counted else say("about {prompt:,}", prompt=prompt)
        return say(
            "Request {request} has {size} tokens, which is {excess:,} more than the server's window of {window:,}.",
            size=size,
            excess=prompt - window,
            **figures,
        )
    if kind is Overflow.PROBABLE:
        failure = say(
            "Request {request} failed, probably because it was too long: at about {prompt:,} tokens, it was the"
            " largest so far.",
            **figures,
        )
    else:
        failure = say("The server refused request {request}, of about {prompt:,} tokens, as too long.", **figures)
    if window:
        return in_a_row(failure, say("The window is {window:,}.", window=window))
    held = say("The largest prompt that fit had {held:,}.", held=window_use.held) if window_use.held else None
    return in_a_row(failure, say("The log does not show the server's window."), held)


def _fixed_overhead(window_use: WindowUse, request: int) -> Message:
    history, limits = window_use.history, window_use.corrected.limits
    instructions = int(history.system_estimate[request])
    taken = say(
        "Before you type a word, dsh's instructions take {instructions:,} tokens and the descriptions of its {count}"
        " tools take {tools:,}. The window has {window:,}.",
        instructions=instructions,
        count=len(limits.schemas[history.route_of[request]]),
        tools=int(limits.fixed[request]) - instructions,
        window=int(limits.window[request]),
    )
    left = say(
        "dsh always keeps another {margin:,} free, so the reply to request {request} may have only {limit:,} of its"
        " {asked:,} tokens.",
        **_reply_figures(window_use.corrected, request),
    )
    return in_a_row(taken, left if limits.clamps[request] else None)


def _reply_figures(replay: Replay, request: int) -> dict[str, int]:
    limit, asked = int(replay.output_limit[request]), int(replay.limits.asked[request])
    return {"request": request + 1, "margin": CLAMP_MARGIN, "limit": limit, "asked": asked}


def _output_clamp(replay: Replay, request: int) -> Message:
    return say(
        "The window holds {window:,} tokens. The conversation took {estimate:,}, and dsh always keeps"
        " {margin:,} free. So the reply to request {request} could have only {limit:,} of its {asked:,}"
        " tokens.",
        estimate=int(replay.limits.estimate[request]),
        window=int(replay.limits.window[request]),
        **_reply_figures(replay, request),
    )


def _compaction(
    window_use: WindowUse, request: int, has_failed: bool, profile_headroom: int | None
) -> Iterator[Finding]:
    limits = window_use.corrected.limits
    window, reserved = int(limits.window[request]), int(limits.reserved[request])
    headroom = _headroom_at_the_time(window_use, request, profile_headroom)
    threshold = compaction_threshold(window_use.history.session.summary.version, window, reserved, headroom)
    prompt = int(window_use.metered[request])
    # A prompt that is refused for its reply limit alone has not grown too long.
    has_failed &= not (window_use.replay.limits.set_aside[request] and prompt < window // 2)
    if threshold is None:
        message = say(
            "To summarise older messages, dsh needs {reserved:,} tokens for the reply and {headroom:,} to"
            " spare (headroomTokens). The window has only {window:,}, so the conversation grows until it no"
            " longer fits.",
            window=window,
            reserved=reserved,
            headroom=headroom or DEFAULT_HEADROOM,
        )
        yield Finding(Cause.COMPACTION_NEVER_RUNS, request, message, has_failed)
    elif has_failed and prompt <= threshold and limits.output[request] < min(_SCANT_REPLY, limits.asked[request]):
        message = say(
            "Room ran out at {prompt:,} tokens, but dsh waits until {threshold:,} to summarise older"
            " messages (headroomTokens is {headroom:,}).",
            headroom=headroom or DEFAULT_HEADROOM,
            threshold=threshold,
            prompt=prompt,
        )
        yield Finding(Cause.COMPACTION_TOO_LATE, request, message, has_failed)


def _headroom_at_the_time(window_use: WindowUse, request: int, profile_headroom: int | None) -> int | None:
    """Guess the `headroomTokens` that this request ran with.

    The profile may have been changed since. Its value counts unless the log passed that threshold unchecked.
    """
    history, limits = window_use.history, window_use.baseline.limits
    window, reserved = int(limits.window[request]), int(limits.reserved[request])
    threshold = compaction_threshold(history.session.summary.version, window, reserved, profile_headroom)
    has_compacted = any(event.author is Author.PRUNER or event.kind is Kind.SUMMARY for event in history.session.events)
    was_passed = threshold is not None and window_use.metered[window_use.own].max() > threshold and not has_compacted
    return profile_headroom if profile_headroom and not was_passed else history.implied_headroom
