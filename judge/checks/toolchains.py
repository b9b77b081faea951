"""The ways in which online judges build a solution, and whether this machine can."""

import os
import shutil
from contextlib import suppress
from typing import NamedTuple

from judge.execute.build import SANITIZERS, WARNINGS, Profile, build, contest_profile
from judge.execute.compiler import Compiler
from judge.execute.worker import Worker
from judge.model import Command, CompileError, JudgeError, Settings

_NEWEST_FIRST = ("c++26", "c++23", "c++20", "c++2a", "c++17", "c++14")
_PROBE = (
    b"#include <iostream>\n#include <string>\nint main() { std::cout << std::string(99, 'x'); }\n"
)


class Toolchain(NamedTuple):
    name: str
    compiler: Compiler | None  # None if it is not installed
    standard: str | None  # None for the problem's own
    extra_flags: Command
    packages: str  # what Debian and Ubuntu call it
    used_by: str = ""  # completes "a judge ..."

    def profile(self, settings: Settings) -> Profile:
        settings = settings._replace(standard=self.standard or settings.standard)
        return contest_profile(settings, *self.extra_flags)._replace(
            compiler=self.compiler, cached=False
        )


_probed: dict[tuple[Toolchain, str], bool] = {}


def works(worker: Worker, toolchain: Toolchain, standard: str) -> bool:
    """Whether a program that is surely right builds and runs."""
    if (toolchain, standard) not in _probed:
        profile = toolchain.profile(Settings(standard=standard))
        _probed[toolchain, standard] = False
        with suppress(CompileError, JudgeError):
            probe = build(worker, worker.write([_PROBE]), profile)
            _probed[toolchain, standard] = worker.run(probe).succeeded
    return _probed[toolchain, standard]


def toolchains(worker: Worker) -> list[Toolchain]:
    """The first is plain g++. The special builds use the usual compiler, which CXX chooses."""
    usual = worker.compiler.bare()
    name = os.path.basename(worker.compiler.command[0])
    compilers = {known: _installed(worker.compiler, known) for known in ("g++", "clang++")}
    compilers[name] = usual
    found = []
    for each, compiler in compilers.items():
        package = ("a newer " if compiler else "") + ("clang" if each == "clang++" else each)
        newest = _newest_standard(worker, compiler) if compiler else "newest standard"
        found.append(Toolchain(each, compiler, None, WARNINGS, package, f"that uses {each}"))
        found.append(Toolchain(each, compiler, newest, WARNINGS, package, f"that uses {each}"))
    libcxx = ("-stdlib=libc++",), "clang libc++-dev libc++abi-dev", "that uses libc++, or on a Mac"
    runtimes = "libclang-rt-dev" if "clang" in name else "g++"
    like_ours = f"whose compiler is like this {name}"
    return [
        *found,
        Toolchain("clang++ with libc++", compilers["clang++"], None, *libcxx),
        Toolchain(f"{name}, static", usual, None, ("-static",), "libc6-dev", like_ours),
        Toolchain(f"{name}, 32-bit", usual, None, ("-m32",), "g++-multilib", "with 32-bit builds"),
        Toolchain(f"{name} with sanitizers", usual, None, SANITIZERS, runtimes, like_ours),
    ]


def _installed(usual: Compiler, name: str) -> Compiler | None:
    program = shutil.which(name)
    return usual._replace(command=(os.path.abspath(program),)).bare() if program else None


def _newest_standard(worker: Worker, compiler: Compiler) -> str:
    for standard in _NEWEST_FIRST:
        with suppress(CompileError, JudgeError):
            build(
                worker,
                worker.write([]),
                Toolchain("", compiler, standard, ("-E",), "").profile(Settings()),
            )
            return standard
    return "c++11"
