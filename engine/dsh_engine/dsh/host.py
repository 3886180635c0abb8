"""The arithmetic of dsh and of pi-ai, its client for local and third-party models. Lengths are in UTF-16 units."""

import math

# pi-ai keeps this much of the window free, whatever its size.
CLAMP_MARGIN = 4096
# The window and the reply limit that pi-ai assumes of a model that declares nothing: up to dsh 0.2.1, and since.
_DEFAULT_REPLY_LIMITS = {262_144: 32_768, 1_000_000: 128_000}
IMAGE_UNITS = 4800
DEFAULT_HEADROOM = 65_536
# dsh summarises at this share of the window at the latest.
COMPACTION_SHARE = 0.8
# The reasons with which a turn ends when nothing cut it short.
GOOD_ENDINGS = ("completed", "forked", "")

_RETAINED_SHARE = 0.16
_FIRST_FORMAT_OF_0_2 = 4


def is_default_window(window: int | None) -> bool:
    return not window or window in _DEFAULT_REPLY_LIMITS


def default_reply_limit(logged_window: int | None) -> int:
    """The reply limit that pi-ai assumes. A log does not name its dsh, but a default window gives it away."""
    return _DEFAULT_REPLY_LIMITS.get(logged_window or 0, min(_DEFAULT_REPLY_LIMITS.values()))


def clamp_units_per_token(log_format: int) -> float:
    """The units that pi-ai counts as a token when it clamps the reply limit."""
    return 4 if is_before_0_2(log_format) else 3.5


def is_before_0_2(log_format: int) -> bool:
    """Whether a dsh older than 0.2 wrote this format.

    Such a dsh has no `headroomTokens`, and lets no plugin replace a logged result.
    """
    return log_format < _FIRST_FORMAT_OF_0_2


def compaction_threshold(log_format: int, window: int, reserved: int, headroom: int | None = None) -> int | None:
    """The prompt size at which dsh compacts, or None if it never does."""
    if is_before_0_2(log_format):
        return math.floor(COMPACTION_SHARE * window) or None
    threshold = math.floor(min(COMPACTION_SHARE * window, window - reserved - (headroom or DEFAULT_HEADROOM)))
    # dsh also gives up if what it would keep after a summary is itself over the threshold.
    return threshold if threshold > max(math.floor(_RETAINED_SHARE * (window - reserved)), 0) else None
