"""Reading what the sanitizers find."""

import os
import re
from pathlib import Path

# The names are fixed, since the finding itself may quote hidden data.
_KINDS = {
    "undefined behaviour": r"runtime error: (.*)",
    "a failed assertion": r"([Aa]ssertion .* failed.*)",
    "an uncaught exception": r"(terminat\w+ .* (?:throwing|exception) .*)",
    "runaway memory use": r"AddressSanitizer: (hard rss limit exhausted.*)",
    "a memory error": r"ERROR: AddressSanitizer:? (?!ABRT)(.*?)(?: on (?:unknown )?address.*)?$",
}


def finding(stderr: bytes, source: Path) -> tuple[str, str, int] | None:
    """Its kind, its own words, and its line in the source, or 0."""
    report = os.fsdecode(stderr)
    for kind, pattern in _KINDS.items():
        if match := re.search(pattern, report, re.MULTILINE):
            trace = report[report.rfind("\n", 0, match.start()) + 1 :]
            place = re.search(rf"(?<![\w.-]){re.escape(source.name)}:([0-9]{{1,9}})", trace)
            return kind, match[1][:240], int(place[1]) if place else 0
    return None
