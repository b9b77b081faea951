"""What a binary, and the sanitizers' report, say of why a C++ program died."""

import mmap
import os
import re
import struct
from pathlib import Path

from judge.core.build.base import Crash
from judge.core.files.text import CHUNK, read_start
from judge.core.model import Program

# These follow elf(5), and skip the fields that are not needed.
_ELF_MAGIC = b"\x7fELF\x02\x01"  # 64-bit, little-endian
_ELF_HEADER = "<32xQ14xHH"  # e_phoff, e_phentsize, e_phnum
_SEGMENT_HEADER = "<I36xQ"  # p_type, p_memsz
_LOADED_SEGMENT = 1  # PT_LOAD

# The summaries are fixed, since the finding itself may quote hidden data.
_FINDINGS = {
    "undefined behaviour": r"runtime error: (.*)",
    "a failed assertion": r"([Aa]ssertion .* failed.*)",
    "an uncaught exception": r"(terminat\w+ .* (?:throwing|exception) .*)",
    "runaway memory use": r"AddressSanitizer: (hard rss limit exhausted.*)",
    "a memory error": r"ERROR: AddressSanitizer:? (?!ABRT)(.*?)(?: on (?:unknown )?address.*)?$",
}
_FINDING_WIDTH = 240


def static_bytes(program: Program) -> int:
    """Add up the memory that a program's code and globals reserve; 0 for another binary format."""
    image = read_start(Path(program.command[0]), CHUNK)  # a linker puts the table of segments first
    if not image.startswith(_ELF_MAGIC):
        return 0
    table_start, entry_size, entries = struct.unpack_from(_ELF_HEADER, image)
    total = 0
    for index in range(entries):
        kind, size = struct.unpack_from(_SEGMENT_HEADER, image, table_start + index * entry_size)
        if kind == _LOADED_SEGMENT:
            total += size
    return total


def can_reserve(size: int) -> bool:
    try:
        mmap.mmap(-1, max(size, 1), mmap.MAP_PRIVATE).close()
    except (OSError, OverflowError):
        return False
    return True


def sanitizer_finding(stderr: bytes, source: Path) -> Crash | None:
    report = os.fsdecode(stderr)
    for summary, pattern in _FINDINGS.items():
        if finding := re.search(pattern, report, re.MULTILINE):
            line_start = report.rfind("\n", 0, finding.start()) + 1
            place_pattern = rf"(?<![\w.-]){re.escape(source.name)}:([0-9]{{1,9}})"
            place = re.search(place_pattern, report[line_start:])
            line = int(place[1]) if place else 0
            return Crash(summary, line, finding[1][:_FINDING_WIDTH])
    return None
