"""Compiling only once the headers that many sources begin with."""

import os
import threading

from judge.execute.cache import Made, cached
from judge.execute.compile import compile_for_cache
from judge.execute.worker import Worker
from judge.model import Command, CompileError, JudgeError

_one_at_a_time = threading.Lock()  # so that two workers do not both build the same one


def precompiled(worker: Worker, headers: list[str], flags: Command) -> tuple[Command, list[str]]:
    """The flags that bring these headers in ready-made, and the files that they stand for.

    Both are empty if that cannot be done: the source's own build will then say what is wrong.
    """
    compiler = worker.compiler
    all_flags = flags + compiler.user_flags
    # What these flags bring in comes before the source, and so before its headers.
    if not headers or any(flag.startswith(("-include", "-imacros", "@")) for flag in all_flags):
        return (), []
    text = os.fsencode("".join(f"#include <{header}>\n" for header in headers))

    def make() -> Made:
        return compile_for_cache(worker, compiler, header.binary, flags, worker.write())

    try:
        with _one_at_a_time:
            # clang looks for the text again each time that it uses the image, so that is kept too.
            header = cached(
                compiler.cache, text, b"", lambda: Made(worker.write([text]), []), ".hpp"
            )
            image = cached(
                compiler.cache, (compiler.identity(), flags, text), b"", make, ".hpp.gch"
            )
    except (CompileError, JudgeError):
        return (), []
    return ("-include", str(image.binary.with_suffix(""))), image.inputs
