"""Asking the preprocessor which includes it carries out, and where each leads."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.files.walk import is_inside

# With these flags the output has each macro's definition, and repeats each include that counts.
TRACING_FLAGS = ("-E", "-dD", "-dI")

# Literals are matched only to be skipped, since a raw string may hold lines like the other two.
_TRACE = re.compile(
    rb"""(?xm)
      ^\#[ ](?P<line>\d+)[ ]"(?P<file>.*)"(?P<flags>[ \d]*)\n
    | ^\#(?:include|include_next|import)[ ](?P<header>".*?"|<.*?>).*
    | R"(?P<fence>[^(\s"]*)\((?s:.*?)\)(?P=fence)"
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])'
    """
)
_ENTERS_FILE, _RETURNS_TO_FILE, _SYSTEM_HEADER = b"1", b"2", b"3"


class Visit(NamedTuple):
    """One reading of a file by the preprocessor."""

    path: str  # as __FILE__ gives it
    is_local: bool
    inclusions: list["Inclusion"]
    output: list[bytes]  # what the preprocessor made of the file's own text

    def local_files(self) -> list[str]:
        """List this file if it is local, and each local one that is read from it."""
        paths = [self.path] if self.is_local else []
        for inclusion in self.inclusions:
            if inclusion.visit:
                paths += inclusion.visit.local_files()
        return paths


class Inclusion(NamedTuple):
    line: int  # as any #line has numbered it
    header: str  # with its quotes or brackets, and with any macro expanded
    visit: Visit | None = None  # None if the preprocessor knew that its guard leaves it empty


def system_folders(verbose_messages: str) -> list[str]:
    """Read the compiler's own header folders from what it says under -v."""
    listing = verbose_messages.partition("#include <...> search starts here:\n")[2]
    lines = listing.partition("End of search list.")[0].splitlines()
    return [line.strip() for line in lines]


def is_in_any(path: str, folders: Sequence[str]) -> bool:
    return any(is_inside(Path(path), Path(folder)) for folder in folders)


def read_trace(source: Path, trace: bytes, system: Sequence[str]) -> Visit:
    """Build the tree of inclusions from the output of TRACING_FLAGS."""
    open_files = [Visit(str(source.absolute()), is_local=True, inclusions=[], output=[])]
    line, read_up_to = 1, 0
    for found in _TRACE.finditer(trace):
        if not found["line"] and not found["header"]:
            continue
        current = open_files[-1]
        text = trace[read_up_to : found.start()]
        current.output.append(text.strip())
        line += text.count(b"\n")
        read_up_to = found.end()
        if found["header"]:
            current.inclusions.append(Inclusion(line, os.fsdecode(found["header"])))
            continue

        line, flags = int(found["line"]), found["flags"].split()
        if _ENTERS_FILE in flags:
            path = os.fsdecode(found["file"].decode("unicode_escape").encode("latin-1"))
            # Whatever follows `#pragma GCC system_header` has that flag too, wherever it lies.
            is_system = _SYSTEM_HEADER in flags and (
                not current.is_local or is_in_any(path, system)
            )
            header = Visit(path, not is_system and not path.startswith("<"), [], [])
            if current.inclusions:  # <built-in> and its like come before any
                current.inclusions[-1] = current.inclusions[-1]._replace(visit=header)
            open_files.append(header)
        elif _RETURNS_TO_FILE in flags and len(open_files) > 1:
            open_files.pop()
    return open_files[0]
