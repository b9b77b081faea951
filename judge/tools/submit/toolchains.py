"""The ways in which online judges build C++, and whether this machine can."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import SANITIZER_FLAGS, WARNING_FLAGS, Profile, contest_profile
from judge.core.errors import CompileError, JudgeError
from judge.core.model import Command, Settings
from judge.core.run.compiler import Compiler
from judge.core.run.worker import Worker

_STANDARDS_NEWEST_FIRST = ("c++26", "c++23", "c++20", "c++2a", "c++17", "c++14")
_PROBE = (
    b"#include <iostream>\n#include <string>\nint main() { std::cout << std::string(99, 'x'); }\n"
)


class Toolchain(NamedTuple):
    name: str
    compiler: Compiler | None  # None if it is not installed
    extra_flags: Command
    packages: str  # what to install for it, by Debian's and Ubuntu's names
    used_by: str  # completes "a judge ..."
    standard: str | None = None  # None for the problem's first

    def label(self, settings: Settings) -> str:
        return f"{self.name}, {self.standard or settings.standards[0]}"

    def profile(self, settings: Settings) -> Profile:
        return contest_profile(settings, *self.extra_flags)._replace(
            standards=(self.standard or settings.standards[0],),
            compiler=self.compiler,
            cached=False,
        )


def language_version(source: Path, settings: Settings) -> str:
    """Say what to choose in an online judge's list of languages."""
    if language_of(source) is CPP:
        return settings.standards[0].upper().replace("GNU", "GNU C")
    return f"Python {sys.version_info.major}.{sys.version_info.minor}"


def bare(compiler: Compiler) -> Compiler:
    """Drop the user's flags and header folders, which no online judge has."""
    unset = ("/usr/bin/env", "-u", "CPATH", "-u", "CPLUS_INCLUDE_PATH")
    return Compiler(unset + compiler.command)


def toolchains_for(worker: Worker, source: Path) -> list[Toolchain]:
    """List the ways to try a source in, of which the first is plain g++. Only C++ has any."""
    if language_of(source) is not CPP:
        return []
    usual = bare(worker.compiler)  # CXX chooses it
    own = os.path.basename(worker.compiler.command[0])
    compilers = {"g++": _find("g++"), "clang++": _find("clang++"), own: usual}

    toolchains = []
    for name, compiler in compilers.items():
        package = "clang" if name == "clang++" else name
        newest = "newest standard"
        if compiler:
            package = f"a newer {package}"
            newest = _newest_standard(worker, compiler)
        plain = Toolchain(name, compiler, WARNING_FLAGS, package, used_by=f"that uses {name}")
        toolchains += [plain, plain._replace(standard=newest)]

    clang, like_usual = compilers["clang++"], f"whose compiler is like this {own}"
    libcxx, on_mac = "clang libc++-dev libc++abi-dev", "that uses libc++, or on a Mac"
    sanitizers = "libclang-rt-dev" if "clang" in own else "g++"
    return [
        *toolchains,
        Toolchain("clang++ with libc++", clang, ("-stdlib=libc++",), libcxx, on_mac),
        Toolchain(f"{own}, static", usual, ("-static",), "libc6-dev", like_usual),
        Toolchain(f"{own}, 32-bit", usual, ("-m32",), "g++-multilib", "with 32-bit builds"),
        Toolchain(f"{own} with sanitizers", usual, SANITIZER_FLAGS, sanitizers, like_usual),
    ]


_probed: dict[tuple[Toolchain, str], bool] = {}  # so that a whole set probes each only once


def is_usable(worker: Worker, toolchain: Toolchain, standard: str) -> bool:
    """Tell whether a program that is surely right builds and runs."""
    if (toolchain, standard) not in _probed:
        profile = toolchain.profile(Settings(standard=standard))
        works = False
        with suppress(CompileError, JudgeError):
            works = worker.run(build(worker, worker.scratch_file([_PROBE]), profile)).succeeded
        _probed[toolchain, standard] = works
    return _probed[toolchain, standard]


def _find(name: str) -> Compiler | None:
    program = shutil.which(name)
    return bare(Compiler((os.path.abspath(program),))) if program else None


def _newest_standard(worker: Worker, compiler: Compiler) -> str:
    only_preprocess = contest_profile(Settings(), "-E")._replace(compiler=compiler, cached=False)
    for standard in _STANDARDS_NEWEST_FIRST:
        with suppress(CompileError, JudgeError):
            build(worker, worker.scratch_file(), only_preprocess._replace(standards=(standard,)))
            return standard
    return "c++11"
