"""The ways in which a source is built: as a solution, or as a helper."""

from pathlib import Path
from typing import NamedTuple

from judge.core.model import USERS_BUILD, Command, Limits, Policy, Settings, each_standard
from judge.core.run.compiler import Compiler

WARNING_FLAGS = ("-Wall", "-Wextra")
SANITIZER_FLAGS = (
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_GLIBCXX_SANITIZE_VECTOR",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
HELPER_LIMITS = Limits(cpu_s=30, wall_s=30, memory_mib=4096, output_mib=512)

# A sanitizer reads its options there. A build may not, since it has the user's environment.
SOLUTION_POLICY = Policy(starts_processes=False, reads=("/proc/self",))
HELPER_POLICY = SOLUTION_POLICY._replace(starts_processes=True)


class Profile(NamedTuple):
    """How to build a source, and what it may then use. A script needs only the limits."""

    limits: Limits
    standards: tuple[str, ...]  # to be tried in this order
    flags: Command  # for the compiler
    cxxflags: Command = ()  # the problem's, which only the user's compiler gets
    linked: tuple[Path, ...] = ()  # further sources, to be compiled with it
    compiler: Compiler | None = None  # None for the user's
    compiler_policy: Policy = USERS_BUILD
    cached: bool = True
    precompiles: bool = False  # what a source begins with, once that is used again
    peers: tuple[Path, ...] = ()  # all the sources that this run builds in the same way


def contest_profile(settings: Settings, *extra_flags: str) -> Profile:
    """Build as online judges do."""
    flags = ("-O2", "-DONLINE_JUDGE", "-pthread", *extra_flags)
    return Profile(settings.limits, settings.standards, flags, settings.cxxflags)


def solver_profile(settings: Settings, sanitize: bool = False) -> Profile:
    """Build as online judges do, for a solver who is waiting and wants the compiler's hints."""
    extra_flags = WARNING_FLAGS + SANITIZER_FLAGS if sanitize else WARNING_FLAGS
    return contest_profile(settings, *extra_flags)._replace(precompiles=True)


def helper_profile(settings: Settings, *extra_flags: str) -> Profile:
    flags = ("-O2", *extra_flags)
    return Profile(HELPER_LIMITS, each_standard(settings.helper_standard), flags, settings.cxxflags)
