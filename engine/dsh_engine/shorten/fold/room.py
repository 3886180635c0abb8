"""How large a prompt may grow before the reply lacks room, or dsh starts a summary."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dsh_engine.dsh.host import CLAMP_MARGIN, clamp_units_per_token, compaction_threshold
from dsh_engine.logs.model import NEWEST_FORMAT, Route
from dsh_engine.text.tokens import estimate_tokens
from dsh_engine.text.units import utf16_length

# 1,024 tokens, and some more for what dsh adds to a request after the folding.
_LEAST_REPLY = 1280
# With less than this for its steps, a model forgets what it has just read. A shorter reply is the lesser harm.
_STEPS_NEED = 8192
# For a model that declares no limit of its own.
_UNDECLARED_REPLY = 32_768


class Size(NamedTuple):
    """The size of a text, counted in the two ways that limit a request.

    `tokens` is our estimate of the server's count. `client_tokens` is the count by which dsh's client limits the reply.
    """

    tokens: int = 0
    client_tokens: int = 0

    @classmethod
    def of(cls, tokens: int, units: int) -> "Size":
        """Make the size of a text of `units` UTF-16 units."""
        return cls(tokens, math.ceil(units / clamp_units_per_token(NEWEST_FORMAT)))

    @classmethod
    def of_text(cls, text: str) -> "Size":
        return cls.of(estimate_tokens(text), utf16_length(text))

    @classmethod
    def total(cls, sizes: Iterable["Size"]) -> "Size":
        return cls(*map(sum, zip(*sizes, strict=True)))

    def plus(self, other: "Size") -> "Size":
        return Size(self.tokens + other.tokens, self.client_tokens + other.client_tokens)

    def minus(self, other: "Size") -> "Size":
        return Size(self.tokens - other.tokens, self.client_tokens - other.client_tokens)

    @property
    def load(self) -> int:
        """How full a prompt of this size makes the window, by the stricter of the two counts.

        The client keeps a margin beside its count, and the server does not.
        """
        return max(self.client_tokens, self.tokens - CLAMP_MARGIN)

    @property
    def most(self) -> int:
        """The most that a text can add to a prompt's load."""
        return max(self)


class Room(NamedTuple):
    """How large a prompt's load may be.

    Up to `ample` a reply has all the room it needs, and up to `least` just enough.
    """

    ample: int
    least: int

    @classmethod
    def of(cls, route: Route, headroom: int | None) -> "Room | None":
        """Work out the room on a route, if its window is known.

        `headroom` is that of dsh's compaction, or None if dsh never summarises.
        """
        if not (window := route.window):
            return None
        for_reply = min(route.reserved or _UNDECLARED_REPLY, window // 3)
        ample = window - CLAMP_MARGIN - for_reply
        # Where the default headroom allows no summary, the reply lacks room before any lower one would start one.
        if headroom and (usual := compaction_threshold(NEWEST_FORMAT, window, route.reserved or 0)):
            threshold = compaction_threshold(NEWEST_FORMAT, window, route.reserved or 0, headroom)
            ample = min(ample, (threshold or usual) - CLAMP_MARGIN)
        least = window - CLAMP_MARGIN - _LEAST_REPLY
        return cls(min(ample, least), least)

    def limit(self, unfoldable: int) -> int:
        """The load above which to fold. It rises above `ample` where little would be left beside what cannot fold."""
        for_steps = min((self.least - unfoldable) // 2, _STEPS_NEED)
        return min(max(self.ample, unfoldable + for_steps), self.least)
