"""The ways in which online judges build a solution, and whether this machine can."""

import os
import shutil
from typing import NamedTuple

from judge.disk.text import write_scratch
from judge.engine import sanitizer
from judge.engine.build import Compiler, contest_flags
from judge.engine.launch import NOTHING, Launcher
from judge.engine.pool import Pool
from judge.model import Command, CompileError, JudgeError, Limits

_NEWEST_FIRST = ("c++26", "c++23", "c++20", "c++2a", "c++17", "c++14")
_PROBE = (
    b"#include <iostream>\n#include <string>\nint main() { std::cout << std::string(99, 'x'); }\n"
)
_PROBE_LIMITS = Limits(cpu_s=5, wall_s=10, memory_mib=None, output_mib=1)


class Toolchain(NamedTuple):
    name: str
    compiler: Compiler | None  # None if it is not installed
    standard: str | None  # None for the problem's own
    extra_flags: Command
    packages: str  # what Debian and Ubuntu call it

    def flags(self, standard: str) -> Command:
        return (*contest_flags(self.standard or standard), *self.extra_flags)

    def works(self, launcher: Launcher, standard: str) -> bool:
        """Whether a program that is surely right builds and runs."""
        if self.compiler is None:
            return False
        source = write_scratch(launcher.scratch / "probe.cpp", [_PROBE])
        binary = launcher.scratch / "probe"
        try:
            self.compiler.compile(launcher, source, self.flags(standard), binary)
            return launcher.run((str(binary),), _PROBE_LIMITS, NOTHING, NOTHING).succeeded
        except (CompileError, JudgeError):
            return False


def toolchains(pool: Pool) -> list[Toolchain]:
    """The special builds use the usual compiler, which CXX chooses."""
    usual = pool.compiler.bare()
    name = os.path.basename(pool.compiler.command[0])
    compilers = {known: _installed(pool.compiler, known) for known in ("g++", "clang++")}
    compilers[name] = usual
    found = []
    for each, compiler in compilers.items():
        package = ("a newer " if compiler else "") + ("clang" if each == "clang++" else each)
        newest = _newest_standard(pool.launcher, compiler) if compiler else "newest standard"
        found.append(Toolchain(each, compiler, None, ("-Wall", "-Wextra"), package))
        found.append(Toolchain(each, compiler, newest, ("-Wall", "-Wextra"), package))
    libcxx = "clang libc++-dev libc++abi-dev"
    runtimes = "libclang-rt-dev" if "clang" in name else "g++"
    return [
        *found,
        Toolchain("clang++ with libc++", compilers["clang++"], None, ("-stdlib=libc++",), libcxx),
        Toolchain(f"{name}, static", usual, None, ("-static",), "libc6-dev"),
        Toolchain(f"{name}, 32-bit", usual, None, ("-m32",), "g++-multilib"),
        Toolchain(f"{name} with sanitizers", usual, None, sanitizer.FLAGS, runtimes),
    ]


def _installed(usual: Compiler, name: str) -> Compiler | None:
    program = shutil.which(name)
    return usual._replace(command=(os.path.abspath(program),)).bare() if program else None


def _newest_standard(launcher: Launcher, compiler: Compiler) -> str:
    empty = write_scratch(launcher.scratch / "empty.cpp", [])
    for standard in _NEWEST_FIRST:
        try:
            compiler.compile(launcher, empty, (*contest_flags(standard), "-E"), NOTHING)
        except CompileError:
            continue
        return standard
    return "c++11"
