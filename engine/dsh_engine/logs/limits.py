"""How much a log may hold. The limits are far above real use and exist to refuse bombs quickly."""

from dsh_engine.messages import InspectorError, say

MIB = 1 << 20
MAX_ROW_BYTES = 64 * MIB
MAX_UNPACKED_BYTES = 8192 * MIB
# Real logs shrink five or six times.
MAX_EXPANSION = 100
EXPANSION_ALLOWANCE = 96 * MIB
MAX_FAULTS = 1000


class LimitError(InspectorError):
    """The rest of a log is refused."""


def check_unpacked_size(unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise LimitError(say("The log unpacks to more than {limit:,} MiB.", limit=MAX_UNPACKED_BYTES // MIB))
    if unpacked > EXPANSION_ALLOWANCE + MAX_EXPANSION * packed:
        raise LimitError(say("The log unpacks to more than {limit} times its size.", limit=MAX_EXPANSION))


def check_row_size(size: int) -> None:
    if size > MAX_ROW_BYTES:
        raise LimitError(say("A row is longer than {limit} MiB.", limit=MAX_ROW_BYTES // MIB))


def check_fault_count(faults: int) -> None:
    if faults > MAX_FAULTS:
        raise LimitError(say("More than {limit:,} places are unreadable, so the rest is not read.", limit=MAX_FAULTS))
