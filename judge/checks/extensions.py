"""Telling a build that lacks a GNU extension from one that has found a fault."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import Profile, build
from judge.execute.worker import Worker
from judge.formats.cpp import tokens
from judge.model import Command, CompileError

GNU_HEADER = r"(?:bits|ext|tr1|tr2|debug|parallel)/[\w+./]+"

# What the standard leaves to compilers, except for its own __LINE__ and the like; and intrinsics.
_RESERVED = r"(?!__cplusplus|\w*__$)_[_A-Z]\w+|_mm\w+|_\w+_u64"
_UNKNOWN_NAME = r"undeclared|undefined|unknown|incomplete|no \w+ named"
_DIAGNOSTIC = r"(?m)^(\S.*?):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)"


class Diagnostic(NamedTuple):
    whole: str
    kind: str
    message: str
    line: int  # 0 outside the source
    column: int


class Extensions:
    """Those of a source that g++ compiles with this profile."""

    def __init__(self, worker: Worker, source: Path, profile: Profile) -> None:
        self._worker, self._source, self._profile = worker, source, profile
        code = source.read_bytes().decode("latin-1")  # so that columns count bytes
        self._lines = dict(enumerate(code.split("\n"), 1))
        self._names = {word[0] for word in tokens(code) if re.fullmatch(_RESERVED, word[0])}

    def causes(self, words: str, flags: Command) -> dict[str, str]:
        """For each error of another build, the extension that it lacks, or "" for a fault."""
        errors = [each for each in self._diagnostics(words) if each[0].kind == "error"]
        if re.search(r"errors? generated", words):
            return {error.whole: self._in_clang(error, notes) for error, *notes in errors}
        # Unlike clang, g++ goes on to blame each line that uses an unknown type.
        return {error.whole: self._in_gcc(error, flags) for error, *_ in errors[:1]}

    def _in_gcc(self, error: Diagnostic, flags: Command) -> str:
        if "-m32" in flags and "__int128" in self._beyond_iso.get(error.line, ""):
            return "__int128"  # which the error does not name in `vector<__int128>`
        return self._named_in(error.message)

    def _in_clang(self, error: Diagnostic, notes: list[Diagnostic]) -> str:
        # An error inside a template has a note on the user's call.
        for each in error, *(note for note in notes if "requested here" in note.message):
            pointed_at = re.split(r"[^\w:]", self._lines.get(each.line, "")[each.column - 1 :])[0]
            if name := self._named_in(each.message) or self._named_in(pointed_at):
                return name
        if not error.line or re.search(_UNKNOWN_NAME, error.message):
            return ""
        is_gnu = re.search("-Wvla|-fconcepts|ISO C.. forbids", self._beyond_iso.get(error.line, ""))
        return f"the syntax of line {error.line}" if is_gnu else ""

    def _named_in(self, message: str) -> str:
        if header := re.match(rf"'?({GNU_HEADER})(?:' file not found|: No such file)", message):
            return f"<{header[1]}>"
        if re.search("(requires|needs) target feature|target specific option", message):
            return "#pragma GCC target"
        subject = re.split("<|; did you mean", message)[0]  # not the __int128 in array<__int128, 2>
        return next((word for word in re.findall(r"\w+", subject) if word in self._names), "")

    @cached_property
    def _beyond_iso(self) -> dict[int, str]:
        """What g++ itself says of each line, when asked to point out its extensions."""
        flags, words = (*self._profile.flags, "-Wpedantic", "-fsyntax-only"), ""
        with suppress(CompileError):
            words = build(self._worker, self._source, self._profile._replace(flags=flags)).warnings
        said: dict[int, str] = {}
        for warning, *notes in self._diagnostics(words):
            if re.search("-Wpedantic|-Wvla|-fconcepts", warning.message):
                for line in {each.line for each in (warning, *notes)} - {0}:  # a macro has two
                    said[line] = said.get(line, "") + warning.message
        return said

    def _diagnostics(self, words: str) -> list[list[Diagnostic]]:
        """Each error or warning, followed by its notes."""
        found: list[list[Diagnostic]] = []
        for match in re.finditer(_DIAGNOSTIC, words):
            path, line, column, kind, message = match.groups()
            is_ours = os.path.abspath(path) == os.path.abspath(self._source)
            if kind != "note" or not found:
                found.append([])
            found[-1].append(Diagnostic(match[0], kind, message, int(line) * is_ours, int(column)))
        return found
