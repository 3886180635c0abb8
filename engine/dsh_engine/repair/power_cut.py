"""After a power cut a file can have its new length without its new bytes, which then read as zeros."""

from typing import IO

import zstandard

from dsh_engine.logs.frames import Damage, read_frames
from dsh_engine.logs.limits import MIB

MAGIC_LENGTH = _CHECKSUM_LENGTH = 4


def start_of_zeros(file: IO[bytes], damage: Damage) -> int:
    end = damage.end
    while end > damage.start:
        start = file.seek(max(damage.start, end - MIB))
        if written := file.read(end - start).rstrip(b"\0"):
            return start + len(written)
        end = start
    return end


def is_power_cut(file: IO[bytes], damage: Damage) -> bool:
    """Whether the damage at the end of a log is zeros, after at most the sound start of one frame."""
    end = start_of_zeros(file, damage)
    if end == damage.end:
        return False
    if end - damage.start < MAGIC_LENGTH:
        return True
    if list(read_frames(file, end, damage.start)) != [Damage(damage.start, end, at_end=True, unfinished=True)]:
        return False
    if damage.end - end >= _CHECKSUM_LENGTH:
        return True
    # A checksum may end in a zero by chance, so what is left of it must fit.
    file.seek(damage.start)
    torn = file.read(end - damage.start)
    rows = zstandard.ZstdDecompressor().decompressobj().decompress(torn)
    checksum = zstandard.ZstdCompressor(write_checksum=True).compress(rows)[-_CHECKSUM_LENGTH:]
    return any(torn.endswith(checksum[:length]) for length in range(1, _CHECKSUM_LENGTH))
