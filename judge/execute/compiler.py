"""Finding the compiler, and compiling the launcher with it."""

import os
import shlex
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from judge.execute.cache import Made, cached
from judge.formats.text import stamp
from judge.model import Command, JudgeError, Limits

COMPILE_LIMITS = Limits(cpu_s=60, wall_s=60, memory_mib=4096, output_mib=2048)

_LAUNCHER_SOURCE = Path(__file__).with_name("native") / "launcher.cpp"
# Runs a command, and kills all of its processes when the input ends: however and whenever we do.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (read _ <&3; kill -s KILL 0) >&- 2>&- & exec "$@" </dev/null'
_SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")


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

    def build_launcher(self) -> Path:
        # Without the C++ library it is smaller than any program that it measures.
        flags = ["-std=c++11", "-O1", "-fno-exceptions"]
        flags += ["-Wl,--as-needed"] if sys.platform == "linux" else []

        def make() -> Made:
            from tempfile import TemporaryDirectory

            binary = Path(
                drafts.enter_context(
                    TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
                ),
                "launcher",
            )
            _compile_unaided(
                (*self.command, *flags, str(_LAUNCHER_SOURCE), "-o", str(binary)), binary.parent
            )
            return Made(binary, [str(path) for path in _LAUNCHER_SOURCE.parent.iterdir()])

        recipe = self._replace(user_flags=()).identity(), flags, str(_LAUNCHER_SOURCE)
        with ExitStack() as drafts:
            return cached(self.cache, recipe, b"", make).binary

    def identity(self) -> object:
        programs = filter(None, map(shutil.which, self.command))  # two in `ccache g++`
        here = os.getcwd() if self.user_flags else ""  # they may hold relative paths
        searched = list(map(os.environ.get, _SEARCH_PATHS))
        return self.command, list(map(stamp, programs)), searched, self.user_flags, here


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise JudgeError(f"cannot read {variable}: {str(error).lower()}") from None


def _compile_unaided(command: Command, scratch: Path) -> None:
    """The launcher is the one program that the launcher cannot compile."""
    import subprocess

    lifeline, held = os.pipe()
    try:
        done = subprocess.run(
            ("/bin/sh", "-c", _UNTIL_INPUT_ENDS, "sh", *command),
            stdin=lifeline,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            env={**os.environ, "TMPDIR": str(scratch)},
            timeout=COMPILE_LIMITS.wall_s,
        )
        if done.returncode == 0:
            return
        words = os.fsdecode(done.stdout)
    except subprocess.TimeoutExpired:
        words = f"it did not finish in {COMPILE_LIMITS.wall_s:g} s"
    finally:
        os.close(held)
        os.close(lifeline)
    raise JudgeError(f"{command[0]} cannot compile the judge's launcher\n{words}".strip())
