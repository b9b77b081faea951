"""What the compiler must do before there is a launcher: build that, and say where it lies."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.memo import Artifact, Memo
from judge.core.model import Command
from judge.core.run.compiler import COMPILE_LIMITS, Compiler

_NATIVE = Path(__file__).with_name("native")

# Runs a command, and kills all of its processes when the shell's input ends. The judge holds the
# other end of that pipe, so the compiler dies with the judge, however that happens.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (read _ <&3; kill -s KILL 0) >&- 2>&- & exec "$@" </dev/null'

# In what -print-search-dirs gives, the folder that a compiler is installed under.
_INSTALLATION = r"[=: ](/[^:\n]*?)/lib\w*/(?:gcc|clang)/"


def prepare_toolchain(compiler: Compiler, memo: Memo) -> tuple[Path, list[str]]:
    """Give the launcher, and where the compiler lies: the programs in CXX, and its folders."""
    # Without the C++ library the launcher is smaller than any program that it measures.
    flags: Command = ("-std=c++11", "-Og", "-fno-exceptions", "-pthread")
    if sys.platform == "linux":
        flags += ("-Wl,--as-needed",)
    key = Compiler(compiler.command).identity(), flags, _NATIVE  # CXXFLAGS do not apply to it
    with ExitStack() as cleanup:
        built = memo.build(key, lambda: _compile(compiler.command, flags, cleanup))
    programs = filter(None, map(shutil.which, compiler.command))
    return built.path, [*programs, *re.findall(_INSTALLATION, built.warnings)]


def _compile(compiler: Command, flags: Command, cleanup: ExitStack) -> Artifact:
    """Build the launcher. In place of warnings, keep what the compiler says of its folders."""
    scratch = cleanup.enter_context(
        tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
    )
    binary = Path(scratch, "launcher")
    _run((*compiler, *flags, str(_NATIVE / "launcher.cpp"), "-o", str(binary)), scratch)
    folders = _run((*compiler, "-print-search-dirs"), scratch)
    return Artifact(binary, [str(path) for path in _NATIVE.iterdir()], warnings=folders)


def _run(command: Command, scratch: str) -> str:
    shell_end, our_end = os.pipe()
    try:
        done = subprocess.run(
            ("/bin/sh", "-c", _UNTIL_INPUT_ENDS, "sh", *command),
            stdin=shell_end,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            env={**os.environ, "TMPDIR": scratch},
            timeout=COMPILE_LIMITS.wall_s,
        )
        said = os.fsdecode(done.stdout)
        if done.returncode == 0:
            return said
    except subprocess.TimeoutExpired:
        said = f"it did not finish in {COMPILE_LIMITS.wall_s:g} s"
    finally:
        os.close(our_end)
        os.close(shell_end)
    raise JudgeError(f"{command[0]} cannot compile the judge's launcher\n{said}".strip())
