"""Turning a source into a program, in C++ and Python alike."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from judge.execute.cache import cached
from judge.execute.compiler import COMPILE_LIMITS, Compiler, list_headers
from judge.execute.worker import Worker
from judge.model import Command, CompileError, JudgeError, Limits, Program, Settings

SANITIZERS = (
    *("-O1", "-g", "-fsanitize=address,undefined"),
    *("-fno-sanitize-recover=all", "-fno-omit-frame-pointer"),
    *("-D_GLIBCXX_ASSERTIONS", "-D_GLIBCXX_SANITIZE_VECTOR"),
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
_SANITIZED_SLOWDOWN = 5
_SANITIZED_FRAME_GROWTH = 4  # guard zones surround each local variable

_REFUSED_FLAG = (
    r"([^\s:]+: )?error: (unrecognized command.line option|unknown argument|invalid value)"
)


class Profile(NamedTuple):
    """How to build a source, and what it may then use."""

    flags: Command
    limits: Limits
    compiler: Compiler | None = None  # None for the user's
    cached: bool = True


# Helpers are never submitted, so the problem's standard does not bind them.
HELPER = Profile(
    ("-std=c++17", "-O2"), Limits(cpu_s=30, wall_s=30, memory_mib=4096, output_mib=512)
)


def contest_profile(settings: Settings, *flags: str) -> Profile:
    """As online judges build."""
    standard = settings.standard.replace("++23", "++2b")  # clang before 17 knows only the latter
    return Profile(
        (f"-std={standard}", "-O2", "-DONLINE_JUDGE", "-pthread", *flags), settings.limits
    )


def build(worker: Worker, source: Path, profile: Profile) -> Program:
    if not source.is_file():
        raise JudgeError(f"{source} is missing")
    compiler = profile.compiler or worker.compiler
    warnings = ""
    if profile.cached:
        binary = _cached_binary(worker, compiler, source, profile.flags)
    else:
        binary = worker.lasting_path()
        warnings = compile_to(worker, compiler, source, profile.flags, binary)
    sanitized = any(flag.startswith("-fsanitize=") for flag in profile.flags + compiler.user_flags)
    limits = _relaxed(profile.limits) if sanitized else profile.limits
    return Program(source, (str(binary),), limits, warnings, sanitized)


def build_helper(worker: Worker, source: Path) -> Program:
    """One that does not compile is the data's fault, and no verdict on a solution."""
    try:
        if source.suffix != ".py":
            return build(worker, source, HELPER)
        # Python exits with 1 on a syntax error, which would read as a rejection.
        compile(source.read_bytes(), source, "exec")
    except (CompileError, SyntaxError, ValueError) as error:
        raise JudgeError(f"{source} does not compile\n{error}") from None
    return Program(source, (sys.executable, str(source.absolute())), HELPER.limits)


def compile_to(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path
) -> str:
    """Compile without the cache, and return the warnings."""
    language = () if source.suffix in (".cpp", ".hpp") else ("-x", "c++")
    arguments = (*flags, *language, str(source.absolute()), "-o", str(target), *compiler.user_flags)
    here = os.getcwd()
    run = worker.run(Program(source, compiler.command, COMPILE_LIMITS), arguments, folder=here)
    words = os.fsdecode(run.stderr).replace(here + os.sep, "").strip()
    if run.stopped_for == "memory":
        raise CompileError(f"the compiler was stopped at {COMPILE_LIMITS.memory_mib} MiB")
    if run.stopped_for:
        raise CompileError(f"the compiler did not finish in {COMPILE_LIMITS.wall_s:g} s")
    if run.succeeded:
        return words
    if "No space left on device" in words:
        raise JudgeError(f"cannot compile {source}: the disk is full")
    if re.match(_REFUSED_FLAG, words):
        advice = "check CXXFLAGS, and `standard` in problem.toml"
        raise JudgeError(f"the compiler refuses a flag; {advice}\n{words}")
    raise CompileError(words or "the compiler failed without a word")


def _cached_binary(worker: Worker, compiler: Compiler, source: Path, flags: Command) -> Path:
    def make(binary: Path, rule: Path) -> None:
        compile_to(worker, compiler, source, (*flags, *list_headers(rule)), binary)

    return cached(compiler.cache, source, (compiler.identity(), flags), make)


def _relaxed(limits: Limits) -> Limits:
    return limits._replace(
        cpu_s=_SANITIZED_SLOWDOWN * limits.cpu_s,
        wall_s=_SANITIZED_SLOWDOWN * limits.wall_s,
        memory_mib=None,
        spare_stack_mib=limits.spare_stack_mib + _SANITIZED_FRAME_GROWTH * (limits.memory_mib or 0),
    )
