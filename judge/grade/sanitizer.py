"""Reading what the sanitizers find."""

import os
import re
from pathlib import Path

from judge.model import Evidence, Excerpt, Ruling, Verdict

# The names are fixed, since the finding itself may quote hidden data.
_KINDS = {
    "undefined behaviour": r"runtime error: (.*)",
    "a failed assertion": r"([Aa]ssertion .* failed.*)",
    "an uncaught exception": r"(terminat\w+ .* (?:throwing|exception) .*)",
    "runaway memory use": r"AddressSanitizer: (hard rss limit exhausted.*)",
    "a memory error": r"ERROR: AddressSanitizer:? (?!ABRT)(.*?)(?: on (?:unknown )?address.*)?$",
}


def finding(stderr: bytes, source: Path) -> Ruling | None:
    """Name the finding and its place, and show it with its line of source."""
    report = os.fsdecode(stderr)
    for kind, pattern in _KINDS.items():
        if not (match := re.search(pattern, report, re.MULTILINE)):
            continue
        evidence = Evidence(finding=Excerpt((match[1][:240],)))
        trace = report[report.rfind("\n", 0, match.start()) + 1 :]
        place = re.search(rf"(?<![\w.-]){re.escape(source.name)}:([0-9]{{1,9}})", trace)
        lines = source.read_bytes().splitlines()
        if not place or not 1 <= (number := int(place[1])) <= len(lines):
            return Ruling(Verdict.RE, kind, evidence)
        code = Excerpt((os.fsdecode(lines[number - 1].strip())[:240],))
        return Ruling(Verdict.RE, f"{kind} at {source}:{number}", evidence._replace(source=code))
    return None
