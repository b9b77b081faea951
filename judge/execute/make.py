"""Making a binary that the cache does not have, by the quickest way that gives the same one."""

import os
from pathlib import Path

from judge.execute.cache import Made
from judge.execute.compile import BITS, blames_source, compile_for_cache
from judge.execute.compiler import Compiler
from judge.execute.precompiled import precompiled
from judge.execute.worker import Worker
from judge.formats.cpp import leading_includes
from judge.model import Command, CompileError, JudgeError


def make_binary(
    worker: Worker, compiler: Compiler, source: Path, code: bytes, flags: Command, precompiles: str
) -> Made:
    def compiled(shortcut: Command, standing_for: list[str]) -> Made:
        made = compile_for_cache(worker, compiler, source, flags, worker.lasting_path(), shortcut)
        return made._replace(inputs=list(dict.fromkeys(made.inputs + standing_for)))

    headers = leading_includes(os.fsdecode(code)) if precompiles else []
    if precompiles == "bits":
        headers = [BITS] if headers[:1] == [BITS] else []
    shortcut, standing_for = precompiled(worker, headers, flags)
    if shortcut:
        try:
            return compiled(shortcut, standing_for)
        except (CompileError, JudgeError) as error:
            # Any other failure may be the shortcut's own.
            if blames_source(str(error), source) and os.path.basename(shortcut[1]) not in str(
                error
            ):
                raise
    return compiled((), [])
