"""The ways in which online judges build C++, and whether this machine can."""

import os
import shutil
import sys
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
    usual_name = os.path.basename(worker.compiler.command[0])
    compilers = {"g++": _find("g++"), "clang++": _find("clang++"), usual_name: usual}

    toolchains = []
    for name, compiler in compilers.items():
        package = "clang" if name == "clang++" else name
        newest = "newest standard"
        if compiler:
            package = f"a newer {package}"
            newest = _newest_standard(worker, compiler)
        plain = Toolchain(name, compiler, WARNING_FLAGS, package, used_by=f"that uses {name}")
        toolchains += [plain, plain._replace(standard=newest)]

    like_usual = f"whose compiler is like this {usual_name}"
    return [
        *toolchains,
        Toolchain(
            "clang++ with libc++",
            compilers["clang++"],
            ("-stdlib=libc++",),
            packages="clang libc++-dev libc++abi-dev",
            used_by="that uses libc++, or on a Mac",
        ),
        Toolchain(
            f"{usual_name}, static", usual, ("-static",), packages="libc6-dev", used_by=like_usual
        ),
        Toolchain(
            f"{usual_name}, 32-bit",
            usual,
            ("-m32",),
            packages="g++-multilib",
            used_by="with 32-bit builds",
        ),
        Toolchain(
            f"{usual_name} with sanitizers",
            usual,
            SANITIZER_FLAGS,
            packages="libclang-rt-dev" if "clang" in usual_name else "g++",
            used_by=like_usual,
        ),
    ]


_probed: dict[tuple[Toolchain, str], bool] = {}  # so that a whole set probes each only once


def is_usable(worker: Worker, toolchain: Toolchain, standard: str) -> bool:
    """Tell whether a program that is surely right builds and runs."""
    if (toolchain, standard) not in _probed:
        profile = toolchain.profile(Settings(standard=standard))
        try:
            works = worker.run(build(worker, worker.scratch_file([_PROBE]), profile)).succeeded
        except (CompileError, JudgeError):
            works = False
        _probed[toolchain, standard] = works
    return _probed[toolchain, standard]


def _find(name: str) -> Compiler | None:
    program = shutil.which(name)
    if program is None:
        return None
    return bare(Compiler((os.path.abspath(program),)))


def _newest_standard(worker: Worker, compiler: Compiler) -> str:
    only_preprocess = contest_profile(Settings(), "-E")._replace(compiler=compiler, cached=False)
    for standard in _STANDARDS_NEWEST_FIRST:
        try:
            build(worker, worker.scratch_file(), only_preprocess._replace(standards=(standard,)))
        except (CompileError, JudgeError):
            continue
        return standard
    return "c++11"
