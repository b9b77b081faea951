"""Finding the user's C++ compiler, which the launcher needs as much as any solution does."""

import os
import shutil
from typing import NamedTuple, Self

from judge.core.errors import JudgeError
from judge.core.files.digests import content_digest, installed_digest
from judge.core.files.text import split_as_shell
from judge.core.model import USERS_BUILD, Command, Limits, Paths, Policy

COMPILE_LIMITS = Limits(cpu_s=60, wall_s=60, memory_mib=4096, output_mib=2048)

_LARGEST_SCRIPT_BYTES = 1 << 16
_USUAL_COMPILERS = ("g++", "clang++", "c++")
_SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")


class Compiler(NamedTuple):
    command: Command  # CXX, with the program's full path
    user_flags: Command = ()  # a problem's cxxflags, and then CXXFLAGS
    policy: Policy = USERS_BUILD

    @classmethod
    def from_environment(cls) -> Self:
        return cls(_find_command(), _split_variable("CXXFLAGS"))

    def with_problems_flags(self, cxxflags: Command) -> "Compiler":
        return self._replace(user_flags=cxxflags + self.user_flags)

    def handed(self, reads: Paths = (), writes: Paths = ()) -> "Compiler":
        return self._replace(policy=self.policy.allowing(reads, writes))

    def identity(self) -> object:
        """Return a value that changes whenever this compiler might build differently."""
        # There are two programs in `ccache g++`.
        programs = [_identify(path) for word in self.command if (path := shutil.which(word))]
        search_paths = [os.environ.get(variable) for variable in _SEARCH_PATHS]
        folder = os.getcwd() if self.user_flags else ""  # the flags may hold relative paths
        flags = self.command + self.user_flags
        return flags, programs, search_paths, folder, self.policy.is_confined


def _identify(program: str) -> str:
    """Know a wrapper script by its text, and a real compiler without reading all of it."""
    is_script = os.path.getsize(program) <= _LARGEST_SCRIPT_BYTES
    return content_digest(program) if is_script else installed_digest(program)


def _find_command() -> Command:
    if chosen := _split_variable("CXX"):
        name, *arguments = chosen
        if program := shutil.which(name):
            return (os.path.abspath(program), *arguments)
        raise JudgeError(f"CXX names the compiler {name}, which was not found")
    for name in _USUAL_COMPILERS:
        if program := shutil.which(name):
            return (os.path.abspath(program),)
    raise JudgeError("no C++ compiler was found; install g++, or name one in CXX")


def _split_variable(variable: str) -> Command:
    return split_as_shell(os.environ.get(variable, ""), f"cannot read {variable}")
