"""How large a prompt may grow before the reply lacks room, or dsh starts a summary."""

from typing import NamedTuple

from dsh_engine.dsh.host import CLAMP_MARGIN, compaction_threshold
from dsh_engine.logs.model import NEWEST_FORMAT, Route

# 1,024 tokens, and some more for what dsh adds to a request after the folding.
_LEAST_REPLY = 1280
# With less than this for its steps, a model forgets what it has just read. A shorter reply is the lesser harm.
_STEPS_NEED = 8192
# For a model that declares no limit of its own.
_UNDECLARED_REPLY = 32_768


class Room(NamedTuple):
    """The loads up to which a reply has `ample` room, and the `least` that is of use."""

    ample: int
    least: int

    @classmethod
    def of(cls, route: Route) -> "Room | None":
        if not (window := route.window):
            return None
        ample = window - CLAMP_MARGIN - min(route.reserved or _UNDECLARED_REPLY, window // 3)
        if threshold := compaction_threshold(NEWEST_FORMAT, window, route.reserved or 0):
            ample = min(ample, threshold - CLAMP_MARGIN)
        least = window - CLAMP_MARGIN - _LEAST_REPLY
        return cls(min(ample, least), least)

    def limit(self, unfoldable: int) -> int:
        return min(max(self.ample, unfoldable + min((self.least - unfoldable) // 2, _STEPS_NEED)), self.least)


def load(tokens: int, client_tokens: int) -> int:
    """One figure for both limits: the client keeps a margin beside its own count, and the server counts truly."""
    return max(client_tokens, tokens - CLAMP_MARGIN)
