"""What a binary, and the sanitizers' report, say of why a C++ program died."""

import mmap
import os
import re
import struct
from pathlib import Path

from judge.core.build.base import Crash
from judge.core.files.text import Text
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
    image = Text(Path(program.command[0]), most_bytes=None)
    header = image.read(0, struct.calcsize(_ELF_HEADER))
    if not header.startswith(_ELF_MAGIC):
        return 0
    table_start, entry_size, entries = struct.unpack(_ELF_HEADER, header)
    total = 0
    for index in range(entries):
        entry = image.read(table_start + index * entry_size, struct.calcsize(_SEGMENT_HEADER))
        kind, size = struct.unpack(_SEGMENT_HEADER, entry)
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
