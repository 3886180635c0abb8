"""Whether a session has just stopped for lack of room."""

from dsh_engine.diagnosis.endings import bad_endings
from dsh_engine.diagnosis.window_use import WindowUse
from dsh_engine.index.session import Session
from dsh_engine.logs.model import Kind
from dsh_engine.replay.replay import metered_baseline
from dsh_engine.settings.sections import ModelSettings


def stopped_for_room_at(session: Session) -> int | None:
    """When the last turn ended for lack of room, in milliseconds since 1970. None if it ended in another way."""
    end = next((event for event in reversed(session.own_events) if event.kind is Kind.TURN_END), None)
    baseline = metered_baseline(session)
    request = next((one.request for one in bad_endings(baseline.history) if end and one.turn == end.turn), None)
    if end is None or request is None:
        return None
    window_use = WindowUse(baseline, ModelSettings())
    return end.time if window_use.overflowed[request] or window_use.starved[request] else None
