"""Compiling only once the headers that many sources begin with: a precompiled header, or PCH."""

import os
import threading
from pathlib import Path
from typing import NamedTuple

from judge.errors import CompileError, JudgeError
from judge.execute.cache import Artifact
from judge.execute.compiler import Compiler
from judge.execute.worker import Worker
from judge.languages.cpp import diagnostics
from judge.languages.cpp.compiling import BITS_HEADER, compile_artifact
from judge.languages.cpp.tokens import leading_includes
from judge.languages.profile import Profile
from judge.model import Command

# What these flags bring in comes before the source, and so before its headers.
_FLAGS_THAT_COME_FIRST = ("-include", "-imacros", "@")

_one_at_a_time = threading.Lock()  # so that two workers do not both build the same one


class PrecompiledHeader(NamedTuple):
    # For -include. No such file exists: the compiler adds .gch to it, and so finds the image.
    include_path: Path
    dependencies: list[str]


def _headers_to_precompile(code: bytes, profile: Profile) -> list[str]:
    if profile.precompiles == "none":
        return []
    headers = leading_includes(os.fsdecode(code))
    if profile.precompiles == "all":
        return headers
    return [BITS_HEADER] if headers[:1] == [BITS_HEADER] else []


def precompile(
    worker: Worker, compiler: Compiler, code: bytes, flags: Command, profile: Profile
) -> PrecompiledHeader | None:
    """Build the PCH for the headers that a source begins with, unless the cache has it.

    It returns None if that cannot be done; the source's own build will then say what is wrong.
    """
    cache = worker.cache
    headers = _headers_to_precompile(code, profile)
    all_flags = flags + compiler.user_flags
    if not headers or any(flag.startswith(_FLAGS_THAT_COME_FIRST) for flag in all_flags):
        return None
    text = os.fsencode("".join(f"#include <{header}>\n" for header in headers))

    def write_header() -> Artifact:
        return Artifact(worker.scratch_file([text]), dependencies=[])

    def compile_header() -> Artifact:
        return compile_artifact(worker, compiler, header.path, flags, worker.scratch_file())

    try:
        with _one_at_a_time:
            # clang looks for the text again each time that it uses the image, so that is kept too.
            header = cache.get(text, write_header, ".hpp")
            image = cache.get((compiler.identity(), flags, text), compile_header, ".hpp.gch")
    except (CompileError, JudgeError):
        return None
    return PrecompiledHeader(image.path.with_suffix(""), image.dependencies)


def compile_with_pch(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, pch: PrecompiledHeader | None
) -> Artifact:
    """Compile with the PCH if there is one, and plainly if it may be what makes that fail."""
    if pch:
        pch_flags = ("-include", str(pch.include_path))
        try:
            binary = compile_artifact(
                worker, compiler, source, flags, worker.lasting_path(), pch_flags
            )
        except (CompileError, JudgeError) as error:
            messages = str(error)
            mentions_pch = pch.include_path.name in messages
            if diagnostics.blames_source(messages, source) and not mentions_pch:
                raise
        else:
            dependencies = list(dict.fromkeys(binary.dependencies + pch.dependencies))
            return binary._replace(dependencies=dependencies)
    return compile_artifact(worker, compiler, source, flags, worker.lasting_path())
