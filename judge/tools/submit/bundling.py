"""Making one file to submit, and proving that it is the same program as the source."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from judge.core.build.base import read_source
from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.compiling import compile_to
from judge.core.build.cpp.headers import SUPPLY_BITS, searched_folders
from judge.core.build.cpp.language import CPP, in_first_standard
from judge.core.build.profile import WARNING_FLAGS, Profile
from judge.core.errors import CompileError
from judge.core.model import Command
from judge.core.run.worker import Worker
from judge.tools.common.tokens import tokens
from judge.tools.submit import inclusions
from judge.tools.submit.inclusions import Visit
from judge.tools.submit.pasting import Paster
from judge.tools.submit.toolchains import bare

MAX_SUBMITTED_BYTES = 50_000

# These macros differ between any two builds, or between any two files.
_FIXED_MACROS = tuple(f'-D__{name}__=""' for name in ("DATE", "TIME", "TIMESTAMP", "FILE_NAME"))
_TOKENS_SHOWN = 12


class Bundle(NamedTuple):
    code: bytes
    notes: list[str]


class NotTheSameError(Exception):
    """No way of pasting gives the source's program. The message says how they differ."""


def bundle(worker: Worker, source: Path, profile: Profile) -> Bundle:
    """Paste the headers in, and check that the result is the same program and compiles alone.

    Of the user's flags only the header folders count, so that -DLOCAL is off.
    """
    read_source(source)  # for its clearer refusals
    return in_first_standard(profile, lambda one: _bundle(worker, source, one))


def _bundle(worker: Worker, source: Path, profile: Profile) -> Bundle:
    folders = searched_folders(profile.cxxflags + worker.compiler.user_flags)
    flags = (*CPP.flags(profile), *WARNING_FLAGS, SUPPLY_BITS)
    original = _Unit(worker, source, flags + tuple(f"-I{folder or '.'}" for folder in folders))
    alone = _Unit(worker, worker.lasting_path("bundle.cpp"), flags)
    system = _Unit(worker, worker.scratch_file(), flags).system_folders()
    visit = original.trace(system)

    for code, found_headers in _candidates(visit, folders, system):
        alone.file.write_bytes(code)
        difference = _difference(original, visit, alone, system)
        if not difference:
            notes = [
                f"__has_include({header}) is true here, so the bundle has what that switches on"
                for header in dict.fromkeys(found_headers)
            ]
            return Bundle(code, notes + _new_warnings(original, alone))
    raise NotTheSameError(f"{source} would not be the same program in one file: {difference}")


class _Unit(NamedTuple):
    """A file and its flags, as an online judge's compiler would take them."""

    worker: Worker
    file: Path
    flags: Command

    def system_folders(self) -> list[str]:
        return inclusions.system_folders(self._compile("-E", "-v")[1])

    def trace(self, system: list[str]) -> Visit:
        output, _ = self._compile(*inclusions.TRACING_FLAGS)
        return inclusions.read_trace(self.file, output.read_bytes(), system)

    def preprocessed(self, file_names: list[str], *macros: str) -> str:
        """Return the program that the compiler proper would get, without these files' names."""
        output, _ = self._compile("-E", "-P", "-w", *_FIXED_MACROS, *macros)
        text = os.fsdecode(output.read_bytes())
        for name in sorted(file_names, key=len, reverse=True):
            text = text.replace(re.sub(r'["\\]', r"\\\g<0>", name), "FILE")
        return text

    def warnings(self) -> Counter[str]:
        """Build it, and count the warnings without their places, which pasting moves."""
        _, messages = self._compile()
        return Counter(warning.message for warning in diagnostics.warnings(messages))

    def _compile(self, *extra_flags: str) -> tuple[Path, str]:
        worker, output = self.worker, self.worker.scratch_file()
        flags = self.flags + extra_flags + CPP.language_flags(self.file)
        return output, compile_to(worker, bare(worker.compiler), self.file, flags, output)


def _candidates(
    visit: Visit, folders: list[str], system: list[str]
) -> Iterator[tuple[bytes, list[str]]]:
    """Yield the texts that may serve, least changed first, each with its `found_headers`."""
    own_path, *included = visit.local_files()
    if set(included) == {own_path}:  # `#include __FILE__` needs no pasting
        yield read_source(Path(own_path)), []
    for answers in False, True:
        paster = Paster(folders, system, answers)
        yield os.fsencode(paster.paste(visit)), paster.found_headers


def _difference(original: _Unit, visit: Visit, alone: _Unit, system: list[str]) -> str:
    """Say how the two differ in more than line numbers and file names; "" if they do not."""
    try:
        own_path, *included = alone.trace(system).local_files()
    except CompileError as error:
        return diagnostics.headline(str(error)).replace(str(alone.file), alone.file.name)
    if others := [path for path in included if path != own_path]:
        return f"it would still include {others[0]}"

    names = [*visit.local_files(), own_path]
    old, new = _unlike_tokens(original.preprocessed(names), alone.preprocessed(names))
    if old == new:
        return ""
    # They may differ only in numbers, and with __LINE__ fixed not even in those. To fix it from the
    # start could hide an #if that depends on it.
    if re.sub("[0-9]+", "0", " ".join(old)) == re.sub("[0-9]+", "0", " ".join(new)):
        old, new = _unlike_tokens(
            original.preprocessed(names, "-D__LINE__=1"), alone.preprocessed(names, "-D__LINE__=1")
        )
    for at, (old_token, new_token) in enumerate(zip_longest(old, new)):
        if old_token != new_token:
            was, becomes = (" ".join(each[at : at + _TOKENS_SHOWN]) for each in (old, new))
            return f"`{was}` would become `{becomes}`"
    return ""


def _unlike_tokens(before: str, after: str) -> tuple[list[str], list[str]]:
    """Split both into tokens from the first line that differs, and so skip megabytes of headers."""
    start = os.path.commonprefix([before, after]).rfind("\n") + 1  # noqa: RUF071 (texts, not paths)
    old, new = ([token[0] for token in tokens(text[start:])] for text in (before, after))
    return old, new


def _new_warnings(original: _Unit, alone: _Unit) -> list[str]:
    try:
        warnings = alone.warnings()
    except CompileError as error:
        original.warnings()  # if this fails too, its errors name lines that the user knows
        messages = str(error).replace(str(alone.file), alone.file.name)
        summary = f"{original.file} compiles with its headers, but not alone"
        raise CompileError(f"{summary}\n{messages}") from None
    if warnings:
        warnings -= original.warnings()
    return [f"Pasting the headers in brings a new warning: {warning}" for warning in warnings]
