"""Building with the sanitizers, and reading what they find."""

import os
import re
from pathlib import Path

from judge.model import Excerpt, Limits

FLAGS = (
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_GLIBCXX_SANITIZE_VECTOR",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
SLOWDOWN = 5
FRAME_GROWTH = 4  # guard zones surround each local variable

# The names are fixed, since the finding itself may quote hidden data.
_KINDS = {
    "undefined behaviour": r"runtime error: (.*)",
    "a failed assertion": r"([Aa]ssertion .* failed.*)",
    "an uncaught exception": r"(terminat\w+ .* (?:throwing|exception) .*)",
    "runaway memory use": r"AddressSanitizer: (hard rss limit exhausted.*)",
    "a memory error": r"ERROR: AddressSanitizer:? (?!ABRT)(.*?)(?: on (?:unknown )?address.*)?$",
}


def relaxed(limits: Limits) -> Limits:
    return limits._replace(
        cpu_s=SLOWDOWN * limits.cpu_s,
        wall_s=SLOWDOWN * limits.wall_s,
        memory_mib=None,
        spare_stack_mib=limits.spare_stack_mib + FRAME_GROWTH * (limits.memory_mib or 0),
    )


def finding(stderr: bytes, source: Path) -> tuple[str, tuple[Excerpt, ...]] | None:
    """Name the finding and its place, and show it with its line of source."""
    report = os.fsdecode(stderr)
    for kind, pattern in _KINDS.items():
        if not (match := re.search(pattern, report, re.MULTILINE)):
            continue
        evidence = (Excerpt("finding", (match[1][:240],)),)
        trace = report[report.rfind("\n", 0, match.start()) + 1 :]
        place = re.search(rf"(?<![\w.-]){re.escape(source.name)}:([0-9]{{1,9}})", trace)
        lines = source.read_bytes().splitlines()
        if not place or not 1 <= (number := int(place[1])) <= len(lines):
            return kind, evidence
        code = Excerpt(f"line {number}", (os.fsdecode(lines[number - 1].strip())[:240],))
        return f"{kind} at {source}:{number}", (*evidence, code)
    return None
