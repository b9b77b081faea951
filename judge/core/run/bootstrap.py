"""Compiling the judge's own native programs, which must be done without the launcher."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.cache import Artifact, Cache
from judge.core.model import Command
from judge.core.run.compiler import COMPILE_LIMITS, Compiler

NATIVE = Path(__file__).with_name("native")

# Runs a command, and kills all of its processes when the shell's input ends. The judge holds the
# other end of that pipe, so the compiler dies with the judge, however that happens.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (read _ <&3; kill -s KILL 0) >&- 2>&- & exec "$@" </dev/null'


def build_native(source: Path, compiler: Compiler, cache: Cache) -> Path:
    # Without the C++ library it is smaller than any program that it measures.
    flags: Command = ("-std=c++11", "-O1", "-fno-exceptions")
    if sys.platform == "linux":
        flags += ("-Wl,--as-needed",)
    key = Compiler(compiler.command).identity(), flags, source  # CXXFLAGS do not apply to it
    with ExitStack() as cleanup:
        return cache.get(key, lambda: _compile(compiler.command + flags, source, cleanup)).path


def _compile(command: Command, source: Path, cleanup: ExitStack) -> Artifact:
    scratch = cleanup.enter_context(
        tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
    )
    binary = Path(scratch, source.stem)
    shell_end, our_end = os.pipe()
    try:
        done = subprocess.run(
            ("/bin/sh", "-c", _UNTIL_INPUT_ENDS, "sh", *command, source, "-o", binary),
            stdin=shell_end,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            env={**os.environ, "TMPDIR": scratch},
            timeout=COMPILE_LIMITS.wall_s,
        )
        if done.returncode == 0:
            return Artifact(binary, [str(path) for path in (source, *NATIVE.iterdir())])
        reason = os.fsdecode(done.stdout)
    except subprocess.TimeoutExpired:
        reason = f"it did not finish in {COMPILE_LIMITS.wall_s:g} s"
    finally:
        os.close(our_end)
        os.close(shell_end)
    raise JudgeError(f"{command[0]} cannot compile the judge's {source.stem}\n{reason}".strip())
