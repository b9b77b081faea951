"""Helping the author of a confined program see what it may have been refused.

The kernel does not say what it has refused, and a C++ program seldom does.
"""

import os
import re
from functools import lru_cache
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.files.text import read_start
from judge.core.model import Excerpt, Program, Ruling, Run, Verdict
from judge.core.run.confinement import HOW_TO_LIFT, misses_a_module, tells_of_refusal
from judge.core.wording import listed

# Each has one group, for the name that is to be shown.
REACHING_OUT = (
    rb"\b(v?fork|popen|tmpfile|getenv|socket)\s*\(",
    rb"\b(subprocess|multiprocessing|os\.environ)\b",
    rb"\b(system)\s*\((?!\s*.(?i:pause|cls|clear))",
    rb"""["']((?:/(?!dev/|proc/self)\w+|\.\.)/[^"'\n]*)""",  # a path outside its folder
)
OPENING_A_FILE = rb"""(?:open|fstream\s*\w*)\s*[({]\s*["'](?!/dev/)([^"'\n]+)"""
_INERT = rb"(?:^|\s)(?://|#(?!\s*define))[^\r\n]*"  # a comment or an #include

_RULE = "it is confined: it may start no process, and use no outside file, variable or network"


def with_refusal_explained(ruling: Ruling, run: Run, program: Program) -> Ruling:
    """Add to a solution's failure whatever points to a refusal."""
    hint = ""
    if tells_of_refusal(run):
        if ruling.verdict is Verdict.RE:
            ruling = ruling._replace(message=f"{ruling.message}; it is confined, and was refused")
        hint = f"{_RULE}; {HOW_TO_LIFT}"
    elif misses_a_module(run):
        hint = f"it is confined, so finds only installed modules and its own; {HOW_TO_LIFT}"
    elif run.was_confined and not ruling.evidence.hint.lines:
        hint = hint_on(suspects(program.source, program.command[-1], REACHING_OUT))
    return ruling.with_evidence(hint=Excerpt((hint,))) if hint else ruling


def hint_on(names: tuple[str, ...]) -> str:
    return f"it uses {listed(names)}, but {_RULE}; {HOW_TO_LIFT}" if names else ""


@lru_cache  # since a program may fail thousands of cases
def suspects(source: Path, built: str, patterns: tuple[bytes, ...]) -> tuple[str, ...]:
    """List what the patterns find in a source, unless its binary shows that to be left out."""
    code, program = (read_start(file, MAX_SOURCE_BYTES) for file in (source, Path(built)))
    code = re.sub(_INERT, b"", code)
    names = dict.fromkeys(name for pattern in patterns for name in re.findall(pattern, code))
    return tuple(os.fsdecode(name) for name in names if name in program)
