"""Compiling, as online judges do."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple, Self

from judge.engine.cache import cached, stamp
from judge.engine.launch import NOTHING, Launcher
from judge.model import Command, CompileError, JudgeError, Limits

COMPILE_LIMITS = Limits(cpu_s=60, wall_s=60, memory_mib=4096, output_mib=2048)

_LAUNCHER_SOURCE = Path(__file__).with_name("launcher.cpp")
_REFUSED_FLAG = (
    r"([^\s:]+: )?error: (unrecognized command.line option|unknown argument|invalid value)"
)
_SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")


def contest_flags(standard: str) -> Command:
    spelling = standard.replace("++23", "++2b")  # clang knows only the latter before version 17
    return (f"-std={spelling}", "-O2", "-DONLINE_JUDGE", "-pthread")


class Compiler(NamedTuple):
    command: Command  # CXX, with the program's full path
    user_flags: Command  # CXXFLAGS
    cache: Path

    @classmethod
    def from_environment(cls, root: Path) -> Self:
        named = _words("CXX")
        for name, *arguments in [named] if named else [["g++"], ["clang++"], ["c++"]]:
            if program := shutil.which(name):
                command = (os.path.abspath(program), *arguments)
                return cls(command, tuple(_words("CXXFLAGS")), root / ".build")
        if named:
            raise JudgeError(f"CXX names the compiler {named[0]}, which was not found")
        raise JudgeError("no C++ compiler was found; install g++, or name one in CXX")

    def bare(self) -> Self:
        """Without the user's flags and header folders, which no online judge has."""
        unset = ("/usr/bin/env", "-u", "CPATH", "-u", "CPLUS_INCLUDE_PATH")
        return self._replace(command=(*unset, *self.command), user_flags=())

    def compile(self, launcher: Launcher, source: Path, flags: Command, target: Path) -> str:
        """Compile without the cache, and return the warnings."""
        language = () if source.suffix in (".cpp", ".hpp") else ("-x", "c++")
        files = (*language, str(source.absolute()), "-o", str(target))
        command = (*self.command, *flags, *files, *self.user_flags)
        here = os.getcwd()
        run = launcher.run(command, COMPILE_LIMITS, NOTHING, NOTHING, here)
        words = os.fsdecode(run.stderr).replace(here + os.sep, "").strip()
        if run.stopped_for == "memory":
            raise CompileError(f"the compiler was stopped at {COMPILE_LIMITS.memory_mib} MiB")
        if run.stopped_for:
            raise CompileError(f"the compiler did not finish in {COMPILE_LIMITS.wall_s:g} s")
        if not run.succeeded and "No space left on device" in words:
            raise JudgeError(f"cannot compile {source}: the disk is full")
        if not run.succeeded:
            raise CompileError(words or "the compiler failed without a word")
        return words

    def build(self, launcher: Launcher, source: Path, flags: Command) -> Path:
        """Return the binary, compiling only if something that affects it has changed."""

        def make(binary: Path, rule: Path) -> None:
            try:
                self.compile(launcher, source, (*flags, *_list_headers(rule)), binary)
            except CompileError as error:
                if not re.match(_REFUSED_FLAG, str(error)):
                    raise
                advice = "check CXXFLAGS, and `standard` in problem.toml"
                raise JudgeError(f"the compiler refuses a flag; {advice}\n{error}") from None

        # The user's flags may hold relative paths.
        here = os.getcwd() if self.user_flags else ""
        return cached(self.cache, source, (self._identity(), flags, self.user_flags, here), make)

    def build_launcher(self) -> Path:
        # Without the C++ library it is smaller than any program that it measures.
        flags = ["-std=c++11", "-O1", "-fno-exceptions"]
        flags += ["-Wl,--as-needed"] if sys.platform == "linux" else []

        def make(binary: Path, rule: Path) -> None:
            files = (str(_LAUNCHER_SOURCE), "-o", str(binary))
            _compile_unaided((*self.command, *flags, *_list_headers(rule), *files))

        return cached(self.cache, _LAUNCHER_SOURCE, (self._identity(), flags), make)

    def _identity(self) -> object:
        programs = filter(None, map(shutil.which, self.command))  # two in `ccache g++`
        return self.command, list(map(stamp, programs)), list(map(os.environ.get, _SEARCH_PATHS))


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise JudgeError(f"cannot read {variable}: {str(error).lower()}") from None


def _list_headers(rule: Path) -> Command:
    return ("-MD", "-MT", "binary", "-MF", str(rule))


def _compile_unaided(command: Command) -> None:
    """The launcher is the one program that the launcher cannot compile."""
    import signal
    import subprocess

    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            words = os.fsdecode(process.communicate(timeout=COMPILE_LIMITS.wall_s)[0]).strip()
        except subprocess.TimeoutExpired:
            words = f"it did not finish in {COMPILE_LIMITS.wall_s:g} s"
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode != 0:
        raise JudgeError(f"{command[0]} cannot compile the judge's launcher\n{words}".strip())
