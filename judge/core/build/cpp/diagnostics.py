"""Reading the messages of g++ and clang++."""

import os
import re
from pathlib import Path
from typing import NamedTuple

_DIAGNOSTIC = r"""(?xm)
    ^(?P<text> (?P<file>\S.*?) (?::(?P<line>[0-9]{1,10}))? (?::(?P<column>[0-9]{1,10}))?
       :[ ](?:fatal[ ])?(?P<kind>error|warning|note):[ ](?P<message>.*) )
    """

# It may not be a line of the source that the compiler quotes, nor the source's own #error.
_SHORT_OF_RESOURCES = (
    r"(?m)^(?!\s|.*error: #error).*(: No space left on device|: Resource temporarily unavailable"
    r"|: Cannot allocate memory|virtual memory exhausted|out of memory allocating"
    r"|signal terminated program|terminated with signal|File size limit exceeded)"
)

# One line, with the includes that lead to it and the code that it quotes.
_INCLUDED_FROM = r"(?:In file included from .*\n(?: +from .*\n)*)*"
_BLOCK = rf"(?m)^{_INCLUDED_FROM}(?P<headline>.+)(?:\n[ \t](?! *[•*] ).*)*"
_FEW_CANDIDATES = 3


class Diagnostic(NamedTuple):
    """One line of the form `file:line:column: kind: message`."""

    text: str  # all of it
    file: str  # or the name of a tool, such as collect2
    line: int  # 0 if none is given
    column: int  # likewise
    kind: str  # "error", "warning" or "note"
    message: str

    @property
    def option(self) -> str:
        """The option that asked for this warning, such as `[-Wshadow]`; "" if none did."""
        found = re.search(r"\[-W.*\]$", self.message)
        return found[0] if found else ""

    @property
    def missing_header(self) -> str:
        """The header that it says was not found; "" if it says something else."""
        found = re.match(r"'?(.+?)(?:' file not found|: No such file)", self.message)
        return found[1] if found else ""

    def is_in(self, source: Path) -> bool:
        return os.path.abspath(self.file) == os.path.abspath(source)


def parse(messages: str) -> list[Diagnostic]:
    return [
        Diagnostic(text, file, int(line or 0), int(column or 0), kind, message)
        for text, file, line, column, kind, message in re.findall(_DIAGNOSTIC, messages)
    ]


def without_overload_notes(messages: str) -> str:
    """Drop the notes on why each of many overloads fails, which would bury the errors."""
    if len(re.findall(r"(?:note:|[•*]) candidate", messages)) <= _FEW_CANDIDATES:
        return messages
    dropped = r"(?!.*requested here)\S.*?: note: .*| +[•*] .*"  # g++ 16 nests them under bullets
    blocks = re.finditer(_BLOCK, messages)
    return "\n".join(block[0] for block in blocks if not re.fullmatch(dropped, block["headline"]))


def errors(messages: str) -> list[Diagnostic]:
    return [diagnostic for diagnostic in parse(messages) if diagnostic.kind == "error"]


def warnings(messages: str) -> list[Diagnostic]:
    return [diagnostic for diagnostic in parse(messages) if diagnostic.kind == "warning"]


def blames_source(messages: str, source: Path) -> bool:
    """Tell whether the first error is in the source itself."""
    found = errors(messages)
    return bool(found) and found[0].is_in(source)


def blames_machine(messages: str) -> bool:
    """Tell whether the compiler ran out of disk space, memory or processes."""
    return re.search(_SHORT_OF_RESOURCES, messages) is not None


def headline(messages: str) -> str:
    """Pick the one line that best says why a build failed."""
    found = re.search("(undefined reference|multiple definition).*", messages) or re.search(
        r"(?m)^.*\berror\b.*", messages
    )
    return found[0] if found else messages.partition("\n")[0]
