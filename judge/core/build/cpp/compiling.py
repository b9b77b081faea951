"""Running the compiler once, and deciding whose fault it is if that fails."""

import os
from contextlib import suppress
from pathlib import Path

from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.headers import deciding_files, rule_prerequisites
from judge.core.errors import CompileError, JudgeError, RefusedFlagError
from judge.core.files.memo import UNKNOWN_FILES, Artifact
from judge.core.model import Command, Program, Run
from judge.core.run.compiler import COMPILE_LIMITS, Compiler
from judge.core.run.confinement import HOW_TO_LIFT, tells_of_refusal
from judge.core.run.worker import Worker

BITS_HEADER = "bits/stdc++.h"

_PROBE = b"#include <cstdio>\nint main() {}\n"


def compile_to(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path, *inputs: str
) -> str:
    """Compile afresh, and return the messages. `inputs` are the arguments that add other files."""
    run, messages = _run_compiler(worker, compiler, source, flags + inputs, target)
    if run.stopped_for == "memory":
        raise CompileError(f"the compiler was stopped at {COMPILE_LIMITS.memory_mib} MiB")
    if run.stopped_for:
        raise CompileError(f"the compiler did not finish in {COMPILE_LIMITS.wall_s:g} s")
    if run.succeeded:
        return messages
    if run.signal or diagnostics.blames_machine(messages):
        advice = "check the free space in TMPDIR, the free memory and `ulimit -a`"
        raise JudgeError(f"the machine could not compile {source}; {advice}\n{messages}")
    if run.was_confined and not _flags_work(worker, compiler._replace(user_flags=()), ()):
        raise JudgeError(f"the compiler cannot work while confined; {HOW_TO_LIFT}\n{messages}")
    if tells_of_refusal(run):
        messages += "\nThe compiler is confined to the student's files and the -I folders."
    if not diagnostics.blames_source(messages, source) and not _flags_work(worker, compiler, flags):
        advice = "check CXXFLAGS, and `standard` and `cxxflags` in problem.toml or defaults.toml"
        raise RefusedFlagError(f"the compiler refuses a flag, or is broken; {advice}\n{messages}")
    if any(error.missing_header == BITS_HEADER for error in diagnostics.errors(messages)):
        advice = "For a judge without it, include the standard headers."
        messages += f"\n<{BITS_HEADER}> comes with g++ only. {advice}"
    messages = diagnostics.without_overload_notes(messages)
    raise CompileError(messages or "the compiler failed without a word")


def compile_artifact(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path, *inputs: str
) -> Artifact:
    """Compile, and find the files that decided the result."""
    rule = worker.scratch_file()
    write_rule = ("-MD", "-MT", "binary", "-MF", str(rule))
    compiler = compiler.handed(writes=[rule])
    warnings = compile_to(worker, compiler, source, flags + write_rule, target, *inputs)
    files_read = [str(source.absolute()), *rule_prerequisites(os.fsdecode(rule.read_bytes()))]
    dependencies = deciding_files(files_read, flags + inputs + compiler.user_flags)
    # A rule cannot spell every name: clang writes a backslash as a slash, and neither escapes LF.
    if not all(map(os.path.exists, files_read)):
        dependencies.append(UNKNOWN_FILES)
    return Artifact(target, dependencies, warnings)


def _run_compiler(
    worker: Worker, compiler: Compiler, source: Path, flags: Command, target: Path
) -> tuple[Run, str]:
    # The usual linker is used, and dynamically. The quicker ways of linking can crash a valid
    # program that has a global named `read`.
    made = worker.scratch_folder() / "made"  # the target may lie beside answers
    arguments = ("-pipe", *flags, str(source.absolute()), "-o", str(made), *compiler.user_flags)
    program = Program(source, compiler.command, COMPILE_LIMITS, compiler.policy).handed([source])
    run = worker.run(program, arguments, folder=made.parent)
    with suppress(FileNotFoundError):
        made.rename(target)
    messages = os.fsdecode(run.stderr).replace(f"{Path.cwd()}{os.sep}", "").strip()
    return run, messages


def _flags_work(worker: Worker, compiler: Compiler, flags: Command) -> bool:
    """Tell whether a program that is surely right compiles with these flags."""
    probe, target = worker.scratch_file([_PROBE]), worker.scratch_file()
    run, messages = _run_compiler(worker, compiler, probe, (*flags, "-x", "c++"), target)
    # The user's flags may name a source that has a `main` too.
    return run.succeeded or "multiple definition" in messages
