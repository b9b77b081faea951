"""Compiling a preamble only once: a precompiled header, or PCH.

The source itself is never changed, so that its messages keep their lines.
"""

import os
import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.compiling import compile_artifact
from judge.core.build.cpp.headers import searched_folders
from judge.core.build.cpp.preamble import Preamble, find_preamble
from judge.core.build.profile import Profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.digests import fingerprint
from judge.core.files.memo import Artifact, Trace
from judge.core.model import Command
from judge.core.run.compiler import Compiler
from judge.core.run.worker import Worker

_SHARED_BY = 5  # sources in one run; with fewer, a PCH costs more time than it saves
_MOST_IN_A_RUN = 4  # at 100 MB each

# What these flags bring in comes before the source, and so before its preamble.
_FLAGS_THAT_COME_FIRST = ("-include", "--include", "-imacros", "-Wp,", "@")

# g++ would keep in a PCH the macros that `#pragma GCC target` or `optimize` defines, which a plain
# build never sees. pop_options undoes only the former, so these are popped once the PCH is loaded.
_OPTIMISATION_MACROS = """
    OPTIMIZE OPTIMIZE_SIZE FAST_MATH FINITE_MATH_ONLY NO_MATH_ERRNO SUPPORT_SNAN
    RECIPROCAL_MATH NO_SIGNED_ZEROS NO_TRAPPING_MATH ASSOCIATIVE_MATH ROUNDING_MATH
"""

_one_at_a_time = threading.Lock()  # so that two workers do not both build the same one
_made_in_this_run: set[object] = set()


class Build(NamedTuple):
    """One source, and how it is to be compiled."""

    worker: Worker
    compiler: Compiler
    source: Path
    flags: Command


def compile_quickly(build: Build, code: bytes, profile: Profile, inputs: Command) -> Artifact:
    """Compile with a PCH where that gives the same binary and messages, and otherwise plainly."""
    worker, compiler, source, flags = build
    if profile.precompiles and (preamble := _preamble_of(build, inputs)):
        key = "precompiled", fingerprint((compiler.identity(), flags, preamble))
        is_wanted = _is_edited(build, key, code) or _is_shared(build, preamble, profile.peers)
        pch = _find_or_make(build, preamble, key) if is_wanted else worker.memo.find(key)
        if pch and not pch.warnings and (binary := _compile_with(pch, build, inputs, preamble)):
            return binary
    return compile_artifact(worker, compiler, source, flags, worker.lasting_path(), *inputs)


def _preamble_of(build: Build, inputs: Command) -> Preamble | None:
    """There is none if another file is to be compiled before the source, or with it."""
    flags = build.compiler.command + build.flags + build.compiler.user_flags
    if any(flag.startswith(_FLAGS_THAT_COME_FIRST) for flag in flags):
        return None
    if any(map(os.path.isfile, inputs + build.compiler.user_flags)):
        return None
    return find_preamble(build.source, searched_folders(flags))


def _is_edited(build: Build, key: object, code: bytes) -> bool:
    """Tell whether the source has been built before with this preamble, and with another text."""
    memo, text = build.worker.memo, fingerprint(code)
    last_text = "last text", key, build.source.absolute()
    is_edited = memo.recall(last_text, Trace()) not in (None, text)
    memo.remember(last_text, text, Trace())
    return is_edited


def _is_shared(build: Build, preamble: Preamble, peers: tuple[Path, ...]) -> bool:
    return len(peers) >= _SHARED_BY and _count_preambles(peers)[preamble] >= _SHARED_BY


@cache
def _count_preambles(sources: tuple[Path, ...]) -> Counter[Preamble | None]:
    counts: Counter[Preamble | None] = Counter()
    for source in sources:
        with suppress(JudgeError, OSError):  # its own build will say what is wrong
            counts[find_preamble(source, folders=[])] += 1
    return counts


def _find_or_make(build: Build, preamble: Preamble, key: object) -> Artifact | None:
    def make() -> Artifact:
        _made_in_this_run.add(key)
        return _precompile(build, preamble)

    with _one_at_a_time, suppress(CompileError, JudgeError):  # a plain build will say why
        if len(_made_in_this_run) < _MOST_IN_A_RUN:
            return build.worker.memo.build(key, make, ".hpp.gch")
    return build.worker.memo.find(key)


def _precompile(build: Build, preamble: Preamble) -> Artifact:
    """Make the PCH. One that draws a warning is left empty, since it would lose that warning."""
    worker, compiler, _, flags = build
    header = _header_for(worker, preamble)
    pch = compile_artifact(worker, compiler, header, flags, worker.scratch_file())
    dependencies = [file for file in pch.dependencies if not file.startswith(str(header))]
    return Artifact(worker.scratch_file() if pch.warnings else pch.path, dependencies, pch.warnings)


def _compile_with(
    pch: Artifact, build: Build, inputs: Command, preamble: Preamble
) -> Artifact | None:
    """Return None if the compiler says anything that it might not say in a plain build."""
    worker, compiler, source, flags = build
    name = pch.path.with_suffix("")  # no such file exists: the compiler adds .gch, and so finds it
    own_folder = f"{name.parent.name}/"
    pops = _gcc_pragmas(f'pop_macro("__{macro}__")' for macro in _OPTIMISATION_MACROS.split())
    try:
        popping = _stored_header(worker, pops)
        pch_flags = "-include", str(name), "-include", str(popping)
        # clang looks for the text again each time that it uses the PCH.
        compiler = compiler.handed([pch.path, _header_for(worker, preamble), popping])
        target = worker.lasting_path()
        binary = compile_artifact(worker, compiler, source, flags, target, *pch_flags, *inputs)
    except (CompileError, JudgeError) as error:
        messages = str(error)
        # clang says so after a mere `touch`.
        if "has been modified since the precompiled header" in messages:
            pch.path.unlink(missing_ok=True)
        if own_folder in messages or not diagnostics.blames_source(messages, source):
            return None
        raise
    if own_folder in binary.warnings:
        return None
    # The binary stays current after the PCH has gone.
    files = dict.fromkeys(binary.dependencies + pch.dependencies)
    return binary._replace(
        dependencies=[file for file in files if not file.startswith(f"{name.parent}/")]
    )


def _header_for(worker: Worker, preamble: Preamble) -> Path:
    pushes = [f'push_macro("__{macro}__")' for macro in _OPTIMISATION_MACROS.split()]
    lines = [_gcc_pragmas([*pushes, "GCC push_options"]), *preamble.lines]
    lines.append(_gcc_pragmas(["GCC pop_options"]))
    for name, definition in preamble.macros:  # each draws a warning if a header has changed it
        lines += f"#ifndef {name}", "#warning undefined by a header", "#endif", definition
    return _stored_header(worker, "\n".join(lines))


def _gcc_pragmas(pragmas: Iterable[str]) -> str:
    lines = "".join(f"#pragma {pragma}\n" for pragma in pragmas)
    return f"#ifndef __clang__\n{lines}#endif"


def _stored_header(worker: Worker, text: str) -> Path:
    def write() -> Artifact:
        return Artifact(worker.scratch_file([os.fsencode(f"{text}\n")]), dependencies=[])

    return worker.memo.build(text, write, ".hpp").path
