"""Telling a build that lacks a GNU extension from one that has found a fault."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from judge.core.build.building import build
from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.diagnostics import Diagnostic
from judge.core.build.profile import Profile
from judge.core.errors import CompileError
from judge.core.model import Command
from judge.core.run.worker import Worker
from judge.tools.common.tokens import tokens

_GNU_HEADER = r"(?:bits|ext|tr1|tr2|debug|parallel)/[\w+./]+"

# What the standard leaves to compilers, except for its own __LINE__ and the like; and intrinsics.
_RESERVED_NAME = r"(?!__cplusplus|\w*__$)_[_A-Z]\w+|_mm\w+|_\w+_u64"

# What the message of a diagnostic may speak of.
_UNKNOWN_NAME = r"undeclared|undefined|unknown|incomplete|no \w+ named"
_TARGET_FEATURE = r"(requires|needs) target feature|target specific option"
_ANY_EXTENSION = r"-Wpedantic|-Wvla|-fconcepts"
_SYNTAX_EXTENSION = r"-Wvla|-fconcepts|ISO C.. forbids"


def is_gnu_header(header: str) -> bool:
    return re.fullmatch(_GNU_HEADER, header) is not None


class Extensions:
    """The extensions in a source that g++ compiles with this profile."""

    def __init__(self, worker: Worker, source: Path, profile: Profile) -> None:
        self._worker = worker
        self._source = source
        self._profile = profile
        code = source.read_bytes().decode("latin-1")  # so that columns count bytes
        self._lines = dict(enumerate(code.split("\n"), 1))
        words = {token[0] for token in tokens(code)}
        self._reserved_names = {word for word in words if re.fullmatch(_RESERVED_NAME, word)}

    def causes(self, messages: str, flags: Command) -> dict[str, str]:
        """Name, for each error of another build, the extension that it lacks; "" for a fault."""
        errors = [
            (diagnostic, notes)
            for diagnostic, notes in _with_notes(messages)
            if diagnostic.kind == "error"
        ]
        if _are_from_clang(messages):
            return {error.text: self._cause_in_clang(error, notes) for error, notes in errors}
        # Unlike clang, g++ goes on to blame each line that uses an unknown type.
        return {error.text: self._cause_in_gcc(error, flags) for error, _ in errors[:1]}

    def _cause_in_gcc(self, error: Diagnostic, flags: Command) -> str:
        if "-m32" in flags and "__int128" in self._pedantic_warnings[self._own_line(error)]:
            return "__int128"  # which the error does not name in `vector<__int128>`
        return self._extension_named_by(error)

    def _cause_in_clang(self, error: Diagnostic, notes: list[Diagnostic]) -> str:
        # An error inside a template has a note on the user's call.
        calls = [note for note in notes if "requested here" in note.message]
        for diagnostic in error, *calls:
            if name := self._extension_named_by(diagnostic) or self._name_at(diagnostic):
                return name
        line = self._own_line(error)
        if not line or re.search(_UNKNOWN_NAME, error.message):
            return ""
        if re.search(_SYNTAX_EXTENSION, self._pedantic_warnings[line]):
            return f"the syntax of line {line}"
        return ""

    def _extension_named_by(self, diagnostic: Diagnostic) -> str:
        if is_gnu_header(diagnostic.missing_header):
            return f"<{diagnostic.missing_header}>"
        if re.search(_TARGET_FEATURE, diagnostic.message):
            return "#pragma GCC target"
        # The __int128 in `array<__int128, 2>` is not what such a message is about.
        subject = re.split("<|; did you mean", diagnostic.message)[0]
        return self._first_reserved_name(subject)

    def _name_at(self, diagnostic: Diagnostic) -> str:
        """Return the reserved name that a diagnostic points at, such as that in `std::__lg`."""
        rest_of_line = self._lines.get(self._own_line(diagnostic), "")[diagnostic.column - 1 :]
        qualified_name = re.split(r"[^\w:]", rest_of_line)[0]
        return self._first_reserved_name(qualified_name)

    def _first_reserved_name(self, text: str) -> str:
        return next((word for word in re.findall(r"\w+", text) if word in self._reserved_names), "")

    def _own_line(self, diagnostic: Diagnostic) -> int:
        """Return the line of the source that it is on; 0 if it is in some header."""
        return diagnostic.line if diagnostic.is_in(self._source) else 0

    @cached_property
    def _pedantic_warnings(self) -> defaultdict[int, str]:
        """What g++ itself says of each line, when it is asked to point out its extensions."""
        flags = (*self._profile.flags, "-Wpedantic", "-fsyntax-only")
        messages = ""
        with suppress(CompileError):
            messages = build(
                self._worker, self._source, self._profile._replace(flags=flags)
            ).warnings
        by_line: defaultdict[int, str] = defaultdict(str)
        for warning, notes in _with_notes(messages):
            if re.search(_ANY_EXTENSION, warning.message):
                # Where it is in a macro, a note gives the line that uses the macro.
                lines = {self._own_line(diagnostic) for diagnostic in (warning, *notes)}
                for line in lines - {0}:
                    by_line[line] += warning.message
        return by_line


def _with_notes(messages: str) -> list[tuple[Diagnostic, list[Diagnostic]]]:
    """List each error and warning that points into a file, with the notes that follow it."""
    found: list[tuple[Diagnostic, list[Diagnostic]]] = []
    notes: list[Diagnostic] = []
    for diagnostic in diagnostics.parse(messages):
        if not diagnostic.column:
            continue
        if diagnostic.kind == "note":
            notes.append(diagnostic)
        else:
            notes = []
            found.append((diagnostic, notes))
    return found


def _are_from_clang(messages: str) -> bool:
    """Tell the compiler of a failed build by its last line, which only clang prints."""
    return re.search(r"errors? generated", messages) is not None
