"""Compiling a preamble only once: a precompiled header, or PCH.

The source itself is never changed, so that its messages keep their lines. The compiler loads the
PCH, and then reads the preamble a second time, which must have no effect.
"""

import re
import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.core.build.base import read_source
from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.compiling import compile_artifact, compile_to
from judge.core.build.cpp.preamble import leading_line_count, preambles
from judge.core.build.profile import Profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.cache import VERSIONS_KEPT, Artifact
from judge.core.files.digests import fingerprint
from judge.core.model import Command
from judge.core.run.compiler import Compiler
from judge.core.run.worker import Worker

_SHARED_BY = 5  # sources in one run; with fewer, a PCH costs more time than it saves

# What these flags bring in comes before the source, and so before its preamble.
_FLAGS_THAT_COME_FIRST = ("-include", "-imacros", "@")

# To the cache, all are versions of one thing. So it keeps only the last few, at 100 MB each.
_CACHE_KEY = "a precompiled header"
_SUFFIX = ".hpp.gch"

# g++ would keep in a PCH the macros that `#pragma GCC target` or `optimize` defines, which a plain
# build never sees. pop_options undoes only the former, so these are popped once the PCH is loaded.
_OPTIMISATION_MACROS = """
    OPTIMIZE OPTIMIZE_SIZE FAST_MATH FINITE_MATH_ONLY NO_MATH_ERRNO SUPPORT_SNAN
    RECIPROCAL_MATH NO_SIGNED_ZEROS NO_TRAPPING_MATH ASSOCIATIVE_MATH ROUNDING_MATH
"""
_SECOND_READING = b"the_second_reading_starts_here"
_PASSED_BETWEEN_HEADERS = b"#define __need_"  # by the C library, which leaves some lying about
_LINE_MARKER = rb'(?m)^# \d+ "(.*)"([ \d]*)\n'
_SYSTEM_HEADER = b"3"  # among a line marker's flags

_one_at_a_time = threading.Lock()  # so that two workers do not both build the same one
_made_in_this_run: set[str] = set()


class Build(NamedTuple):
    """One source, and how it is to be compiled."""

    worker: Worker
    compiler: Compiler
    source: Path
    flags: Command


def compile_quickly(build: Build, code: bytes, profile: Profile, language: Command) -> Artifact:
    """Compile with a PCH where that gives the same binary and messages, and otherwise plainly."""
    worker, compiler, source, flags = build
    all_flags = flags + compiler.user_flags
    can_precompile = profile.precompiles and not any(
        flag.startswith(_FLAGS_THAT_COME_FIRST) for flag in all_flags
    )
    candidates = preambles(source, code) if can_precompile else []
    this_code = fingerprint(code)
    for preamble in candidates:
        version = fingerprint((compiler.identity(), flags, preamble))
        subject = version, str(source.absolute())
        note = worker.cache.read_note(subject)
        if note.get("shows_in_warnings"):
            continue
        worker.cache.write_note(subject, last_code=this_code)
        is_second_version = note.get("last_code", this_code) != this_code
        is_wanted = is_second_version or _count_preambles(profile.peers)[preamble] >= _SHARED_BY
        pch = _find_or_make(build, preamble, version, is_wanted)
        if pch is None or pch.warnings:
            continue

        binary = _compile_with(pch, build._replace(flags=flags + language), code)
        if binary and not _tells_of_pch(binary.warnings):
            return binary
        if binary and preamble != candidates[-1]:  # from now on, the shorter one will serve
            worker.cache.write_note(subject, shows_in_warnings=True)
        break
    return compile_artifact(worker, compiler, source, flags + language, worker.lasting_path())


def _compile_with(pch: Artifact, build: Build, code: bytes) -> Artifact | None:
    """Return None if it fails in a way that a plain build might not."""
    worker, compiler, source, flags = build
    name = pch.path.with_suffix("")  # no such file exists: the compiler adds .gch, and so finds it
    pops = _gcc_pragmas(f'pop_macro("__{macro}__")' for macro in _OPTIMISATION_MACROS.split())
    try:
        popping = _stored_header(worker, pops)
        pch_flags = "-include", str(name), "-include", str(popping)
        text_of_pch = pch.dependencies[0]
        compiler = compiler.handed([pch.path, text_of_pch, popping])
        binary = compile_artifact(worker, compiler, source, flags, worker.lasting_path(), pch_flags)
    except (CompileError, JudgeError) as error:
        messages = str(error)
        if diagnostics.blames_stale_pch(messages):  # as clang does after a mere `touch`
            pch.path.unlink(missing_ok=True)
        if _tells_of_pch(messages) or not diagnostics.blames_source(messages, source):
            return None
        if diagnostics.errors(messages)[0].line <= leading_line_count(code):
            return None
        raise
    # The binary stays current after the PCH has gone.
    files = dict.fromkeys(binary.dependencies + pch.dependencies)
    return binary._replace(
        dependencies=[file for file in files if not file.startswith(f"{name.parent}/")]
    )


def _tells_of_pch(messages: str) -> bool:
    """Tell whether they name a file of the cache's, where a plain build would name the source."""
    return re.search(r"[0-9a-f]{24}\.hpp", messages) is not None


@cache
def _count_preambles(sources: tuple[Path, ...]) -> Counter[bytes]:
    counts: Counter[bytes] = Counter()
    for source in sources:
        with suppress(CompileError, JudgeError, OSError):  # its own build will say what is wrong
            counts.update(preambles(source, read_source(source)))
    return counts


def _find_or_make(build: Build, preamble: bytes, version: str, is_wanted: bool) -> Artifact | None:
    cache = build.worker.cache
    if not is_wanted:
        return cache.find(_CACHE_KEY, _SUFFIX, version)
    with _one_at_a_time, suppress(CompileError, JudgeError):  # a plain build will say why
        if len(_made_in_this_run) == VERSIONS_KEPT:  # one more would only push another out
            return cache.find(_CACHE_KEY, _SUFFIX, version)

        def make() -> Artifact:
            _made_in_this_run.add(version)
            return _precompile(build, preamble)

        return cache.get(_CACHE_KEY, make, _SUFFIX, version)
    return None


def _precompile(build: Build, preamble: bytes) -> Artifact:
    """Make the PCH. One that may not be used is empty, and its `warnings` say why."""
    worker, compiler, _, flags = build
    pushes = [f'push_macro("__{macro}__")' for macro in _OPTIMISATION_MACROS.split()]
    before, after = _gcc_pragmas([*pushes, "GCC push_options"]), _gcc_pragmas(["GCC pop_options"])
    # clang looks for the text again each time that it uses the PCH, so that is kept too.
    header = _stored_header(worker, before + preamble + after)
    doubt = _doubt_of_second_reading(build, preamble)
    if doubt:  # then only the dependencies are needed, to ask again once they have changed
        flags += ("-E",)
    pch = compile_artifact(worker, compiler, header, flags, worker.scratch_file())
    for warning in diagnostics.warnings(pch.warnings):
        # The second reading gives again what is said of the preamble's own pragmas.
        if not (warning.is_in(header) and "pragmas" in warning.option):
            doubt = doubt or "a warning would be lost"
    return pch._replace(path=worker.scratch_file() if doubt else pch.path, warnings=doubt)


def _gcc_pragmas(pragmas: Iterable[str]) -> bytes:
    lines = "".join(f"#pragma {pragma}\n" for pragma in pragmas)
    return f"#ifndef __clang__\n{lines}#endif\n".encode()


def _stored_header(worker: Worker, text: bytes) -> Path:
    return worker.cache.get(text, lambda: Artifact(worker.scratch_file([text]), []), ".hpp").path


def _doubt_of_second_reading(build: Build, preamble: bytes) -> str:
    """Say how reading the preamble twice could differ from reading it once; "" if it cannot."""
    worker, compiler, _, flags = build
    file = worker.lasting_path()

    def preprocess(text: bytes, *options: str) -> bytes:
        file.write_bytes(text)
        output = worker.scratch_file()
        compile_to(worker, compiler, file, (*flags, "-E", *options, "-x", "c++"), output)
        return output.read_bytes()

    twice = b"%b%b\n%b" % (preamble, _SECOND_READING, preamble)
    before, after = (set(preprocess(text, "-dM").splitlines()) for text in (preamble, twice))
    if any(not macro.startswith(_PASSED_BETWEEN_HEADERS) for macro in before ^ after):
        return "a macro would change"

    lines = _users_lines(preprocess(twice), file)
    middle = lines.index(_Line(_SECOND_READING, is_own=True))
    first, second = lines[:middle], lines[middle + 1 :]
    if second != [line for line in first if line.is_own]:
        return "a header has no guard, or a condition would change"
    if any(line.text.startswith(b"#pragma") and not line.is_own for line in first):
        return "a header has a pragma, which a PCH may not keep"
    return ""


class _Line(NamedTuple):
    text: bytes
    is_own: bool  # rather than a header's


def _users_lines(preprocessed: bytes, file: Path) -> list[_Line]:
    """List the lines that are not from the system's headers, which are safe to include again."""
    _, *parts = re.split(_LINE_MARKER, preprocessed)
    lines = []
    for name, flags, text in zip(parts[0::3], parts[1::3], parts[2::3], strict=True):
        if _SYSTEM_HEADER not in flags.split():
            is_own = name.endswith(f"{file.parent.name}/{file.name}".encode())
            lines += [_Line(line.strip(), is_own) for line in text.splitlines() if line.strip()]
    return lines
