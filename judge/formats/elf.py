"""What a binary says of itself. The offsets are those of elf(5)."""

import struct
from pathlib import Path

from judge.formats.text import Text

_LOADED_SEGMENT = 1  # PT_LOAD


def static_bytes(binary: Path) -> int:
    """The memory that code and globals reserve; 0 for any format but 64-bit, little-endian ELF."""
    image = Text(binary, None)
    if not (head := image.read(0, 64)).startswith(b"\x7fELF\x02\x01"):
        return 0
    table, entry_size, entries = struct.unpack_from("<32xQ14xHH", head)
    segments = (
        struct.unpack("<I36xQ", image.read(table + i * entry_size, 48)) for i in range(entries)
    )
    return sum(size for kind, size in segments if kind == _LOADED_SEGMENT)
