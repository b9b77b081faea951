"""The programs that come with test data: reference, generator and checker."""

import sys
from pathlib import Path
from typing import NamedTuple

from judge.engine.excerpt import last_words
from judge.engine.launch import NOTHING, Launcher
from judge.engine.pool import Pool
from judge.engine.verdict import fault_of
from judge.model import Command, CompileError, JudgeError, Limits, Run, Verdict

HELPER_LIMITS = Limits(cpu_s=30, wall_s=30, memory_mib=4096, output_mib=512)

# Helpers are never submitted, so the problem's standard does not bind them.
_FLAGS = ("-std=c++17", "-O2")


class HelperError(JudgeError):
    """A helper gave no output to use. For a reference, that is how it rejects an input."""

    def __init__(self, message: str, out_of_reach: bool) -> None:
        super().__init__(message)
        self.out_of_reach = out_of_reach  # it passed a limit, and so said nothing of the input


class BrokenHelperError(JudgeError):
    """A helper cannot run on any input."""


class Helper(NamedTuple):
    source: Path
    command: Command
    limits: Limits

    def run(
        self, launcher: Launcher, arguments: Command, stdout: Path, stdin: Path = NOTHING
    ) -> Run:
        return launcher.run((*self.command, *arguments), self.limits, stdin, stdout)

    def produce(
        self, launcher: Launcher, target: str, *arguments: str, stdin: Path = NOTHING
    ) -> Path:
        """Run it, and return the scratch file named `target` that holds its output."""
        output = launcher.scratch / target
        run = self.run(launcher, arguments, output, stdin)
        if fault := fault_of(run, self.limits):
            verdict, what = fault
            said = [line for words in last_words("", run.stderr) for line in words.lines]
            message = "\n  ".join([f"{' '.join([str(self.source), *arguments])} {what}", *said])
            if said and said[-1].startswith(("ImportError", "ModuleNotFoundError")):
                raise BrokenHelperError(message)
            raise HelperError(message, out_of_reach=verdict is not Verdict.RE)
        return output


def prepare(pool: Pool, source: Path, launcher: Launcher | None = None) -> Helper:
    if source.suffix == ".py":
        # Python exits with 1 on a syntax error, which would read as a rejection.
        try:
            compile(source.read_bytes(), source, "exec")
        except (SyntaxError, ValueError) as error:
            raise JudgeError(f"{source} does not compile: {error}") from None
        return Helper(source, (sys.executable, str(source.absolute())), HELPER_LIMITS)
    try:
        binary = pool.compiler.build(launcher or pool.launcher, source, _FLAGS)
    except CompileError as error:
        raise JudgeError(f"{source} does not compile\n{error}") from None
    return Helper(source, (str(binary),), HELPER_LIMITS)
