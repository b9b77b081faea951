"""Turning a source into a program, in C++ and Python alike."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from judge.execute.cache import Made, cached
from judge.execute.compiler import Compiler
from judge.execute.worker import Worker
from judge.formats.sources import parts_of, read_source, require_python_syntax
from judge.model import Command, CompileError, JudgeError, Limits, Program, Settings, Start

SANITIZERS = (
    *("-O1", "-g", "-fsanitize=address,undefined"),
    *("-fno-sanitize-recover=all", "-fno-omit-frame-pointer"),
    *("-D_GLIBCXX_ASSERTIONS", "-D_GLIBCXX_SANITIZE_VECTOR"),
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
WARNINGS = ("-Wall", "-Wextra")
HELPER_LIMITS = Limits(cpu_s=30, wall_s=30, memory_mib=4096, output_mib=512)

_SANITIZED_SLOWDOWN = 5
_SANITIZED_FRAME_GROWTH = 4  # guard zones surround each local variable
_INTERPRETER_MIB = 32


class Profile(NamedTuple):
    """How to build a source, and what it may then use."""

    flags: Command
    limits: Limits
    compiler: Compiler | None = None  # None for the user's
    cached: bool = True
    precompiles: str = ""  # "bits" for that header alone, "all" for any that the source starts with


def contest_profile(settings: Settings, *flags: str) -> Profile:
    """As online judges build."""
    contest = (_standard(settings.standard), "-O2", "-DONLINE_JUDGE", "-pthread")
    return Profile(contest + flags, settings.limits)


def usual_profile(settings: Settings, sanitize: bool = False) -> Profile:
    """The same, for a solver who is waiting, and may want the compiler's hints."""
    return contest_profile(settings, *WARNINGS, *SANITIZERS * sanitize)._replace(precompiles="bits")


def build(worker: Worker, source: Path, profile: Profile) -> Program:
    main, *others = parts_of(source)
    code, limits = read_source(main), profile.limits
    if main.suffix == ".py":
        require_python_syntax(main, code)
        limits = limits._replace(memory_mib=(limits.memory_mib or 0) + _INTERPRETER_MIB)
        alone = ["-P"] * (main == source and _has_namesake(main))  # as a classmate's copy.py
        return Program(main, (sys.executable, *alone, str(main.absolute())), limits)

    compiler = profile.compiler or worker.compiler
    flags = profile.flags + tuple(str(other.absolute()) for other in others)
    if any(
        flag.startswith("-Werror") for flag in compiler.user_flags
    ):  # hints must not become errors
        flags = tuple(flag for flag in flags if flag not in WARNINGS)

    def make() -> Made:
        from judge.execute.make import make_binary

        return make_binary(worker, compiler, main, code, flags, profile.precompiles)

    recipe = compiler.identity(), flags, str(main.absolute())
    made = cached(compiler.cache, recipe, code, make) if profile.cached else make()
    sanitized = any(flag.startswith("-fsanitize=") for flag in flags + compiler.user_flags)
    limits = _relaxed(limits) if sanitized else limits
    return Program(main, (str(made.binary),), limits, made.warnings, sanitized)


def build_helper(worker: Worker, source: Path, settings: Settings, *flags: str) -> Program:
    """One that does not compile is the data's fault, and no verdict on a solution."""
    try:
        program = build(
            worker,
            source,
            Profile((_standard(settings.helper_standard), "-O2", *flags), HELPER_LIMITS),
        )
    except CompileError as error:
        raise JudgeError(f"{source} does not compile\n{error}") from None
    if program.source.suffix != ".py":
        return program
    # A Python that is already running has imported the standard module, not the neighbour.
    start = Start.HOSTED if _has_namesake(program.source) else Start.FORKED
    return Program(
        program.source, (sys.executable, program.command[-1]), HELPER_LIMITS, start=start
    )


def _has_namesake(script: Path) -> bool:
    """Whether anything in its folder has the name of a standard module."""
    names = (name.removesuffix(".py") for name in os.listdir(script.resolve().parent))
    return not sys.stdlib_module_names.isdisjoint(names)


def _standard(name: str) -> str:
    return "-std=" + name.replace("++23", "++2b")  # clang before 17 knows only the latter


def _relaxed(limits: Limits) -> Limits:
    return limits._replace(
        cpu_s=_SANITIZED_SLOWDOWN * limits.cpu_s,
        wall_s=_SANITIZED_SLOWDOWN * limits.wall_s,
        memory_mib=None,
        spare_stack_mib=limits.spare_stack_mib + _SANITIZED_FRAME_GROWTH * (limits.memory_mib or 0),
    )
