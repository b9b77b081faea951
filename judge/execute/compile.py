"""One run of the compiler, and whose fault it is if that fails."""

import os
import re
from pathlib import Path

from judge.execute.cache import Made
from judge.execute.compiler import COMPILE_LIMITS, Compiler
from judge.execute.headers import deciding_files, dependencies, list_headers
from judge.execute.worker import Worker
from judge.model import CPP_SUFFIXES, Command, CompileError, JudgeError, Program, Run

BITS = "bits/stdc++.h"

_PROBE = b"#include <cstdio>\nint main() {}\n"
_STARVED = (
    r"(?m)^(?!\s|.*error: #error).*(: No space left on device|: Resource temporarily unavailable"
    r"|: Cannot allocate memory|virtual memory exhausted|out of memory allocating"
    r"|signal terminated program|terminated with signal|File size limit exceeded)"
)


def compile_to(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path
) -> str:
    """Compile without the cache, and return the warnings."""
    run, words = _invoke(worker, compiler, source, flags, target)
    if run.stopped_for == "memory":
        raise CompileError(f"the compiler was stopped at {COMPILE_LIMITS.memory_mib} MiB")
    if run.stopped_for:
        raise CompileError(f"the compiler did not finish in {COMPILE_LIMITS.wall_s:g} s")
    if run.succeeded:
        return words
    if run.signal or re.search(_STARVED, words):
        advice = "check the free space in TMPDIR, the free memory and `ulimit -a`"
        raise JudgeError(f"the machine could not compile {source}; {advice}\n{words}")
    if not blames_source(words, source):
        probe, said = _invoke(worker, compiler, worker.write([_PROBE]), flags, worker.write())
        if not probe.succeeded and "multiple definition" not in said:
            advice = "check CXXFLAGS, and `standard` in problem.toml"
            raise JudgeError(f"the compiler refuses a flag, or cannot work here; {advice}\n{words}")
    if re.search(rf"error: '?{re.escape(BITS)}", words):
        words += (
            f"\n<{BITS}> comes with g++ only. Name g++ in CXX, or include the standard headers."
        )
    raise CompileError(words or "the compiler failed without a word")


def compile_for_cache(
    worker: Worker,
    compiler: Compiler,
    source: Path,
    flags: Command,
    target: Path,
    shortcut: Command = (),
) -> Made:
    """The same, with the files that decided the result. `shortcut` flags decide nothing."""
    rule = worker.write()
    warnings = compile_to(
        worker, compiler, source, (*flags, *shortcut, *list_headers(rule)), target
    )
    read = [str(source.absolute()), *dependencies(os.fsdecode(rule.read_bytes()))]
    return Made(target, deciding_files(read, flags + compiler.user_flags), warnings)


def blames_source(words: str, source: Path) -> bool:
    """Whether the first error is on a line of the source itself."""
    first = re.search(r"(?m)^(.*?)(?::\d+){0,2}: (?:fatal )?error", words)
    return bool(first and os.path.abspath(first[1]) == os.path.abspath(source))


def _invoke(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path
) -> tuple[Run, str]:
    language = () if source.suffix in (*CPP_SUFFIXES, ".hpp") else ("-x", "c++")
    arguments = (*flags, *language, str(source.absolute()), "-o", str(target), *compiler.user_flags)
    here = Path.cwd()
    run = worker.run(Program(source, compiler.command, COMPILE_LIMITS), arguments, folder=here)
    return run, os.fsdecode(run.stderr).replace(f"{here}{os.sep}", "").strip()
