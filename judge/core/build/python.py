"""Python, as the interpreter that runs the judge reads it."""

import builtins
import os
import re
import sys
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES, Crash, Language, read_source
from judge.core.build.profile import SOLUTION_POLICY, Profile, helper_profile
from judge.core.errors import CompileError
from judge.core.files.memo import Trace
from judge.core.files.text import read_start
from judge.core.files.walk import children, is_inside, listing, walk
from judge.core.model import Problem, Program, Run
from judge.core.run.compiler import COMPILE_LIMITS
from judge.core.run.worker import Worker

_HOST = (sys.executable, str(Path(__file__).parents[1] / "run/host.py"))
_INTERPRETER_MIB = 32
_SYNTAX = Path(__file__).with_name("syntax.py")
_IMPORT = r"(?:^|[\r\n;:])[ \t\f]*(?:from[ \t.]+(\S+)|import[ \t]+([^\r\n#;]+))"


class Python(Language):
    name = "Python"
    suffixes = (".py", ".py3")
    folder_rule = "one Python file, or a main.py"

    def program_files(self, folder: Path, sources: list[Path]) -> list[Path]:
        mains = [path for path in sources if path.stem in ("main", "__main__", folder.name)]
        candidates = mains or sources
        return candidates if len(candidates) == 1 else []

    def build(self, worker: Worker, source: Path, files: list[Path], profile: Profile) -> Program:
        [script] = files
        code = read_source(script)
        _check_syntax(worker, script, code)
        folder, options = script.resolve().parent, []
        is_shadowed = script == source and _folder_shadows_library(script)
        if is_shadowed and not imported_neighbours(folder, code):
            options.append("-P")  # or a classmate's copy.py would be imported as `copy`
        memory_mib = (profile.limits.memory_mib or 0) + _INTERPRETER_MIB
        command = (sys.executable, *options, str(script.absolute()))
        limits = profile.limits._replace(memory_mib=memory_mib)
        modules, packages = _modules_and_packages(worker, folder, code)
        policy = SOLUTION_POLICY.allowing([script, *modules], lists=[folder, *packages])
        return Program(script, command, limits, policy, dependencies=tuple(map(str, modules)))

    def as_helper(self, worker: Worker, program: Program, problem: Problem) -> Program:
        """Run it through host.py, which notes an uncaught exception and saves the start-up.

        The header of host.py gives the whole command line. The worker adds RAISED to it.
        """
        script = program.source
        # A host that is already running has imported the standard module, not the neighbour.
        warm = not _folder_shadows_library(script)
        command = (str(script.absolute()),)
        root, testdata = worker.confinement.root, problem.testdata
        linked = [path for path in problem.helpers.data if not is_inside(path, testdata)]
        # The set's children leave out what is hidden at its top, such as .build and .git.
        files = [Path(_HOST[-1]), *children(root), testdata, *linked]
        return program._replace(
            command=command,
            limits=helper_profile(problem.settings).limits,
            policy=program.policy.allowing(files, lists=[root]),
            host=_HOST,
            warm=warm,
            build_id=f"{command[0]} {warm}",
            dependencies=command,  # the host notes the others, as they are opened
        )

    def failed_allocation(self, run: Run) -> str:
        return "MemoryError" if run.stderr.endswith(b"\nMemoryError\n") else ""

    def failed_to_start_thread(self, run: Run) -> bool:
        return run.stderr.endswith(b"can't start new thread\n")

    def trace_crash(self, run: Run, program: Program) -> Crash | None:
        traceback = os.fsdecode(run.stderr)
        script = re.escape(str(program.source.absolute()))
        lines = re.findall(rf'(?m)^  File "{script}", line ([0-9]{{1,9}})', traceback)
        if not lines:
            return None
        # Only Python's own names are repeated, since any other could spell out a hidden case.
        first_words = re.findall(r"(?m)^(\w+)(?::|$)", traceback)
        names = [word for word in first_words if hasattr(builtins, word)]
        exception = names[-1] if names else ""
        return Crash(f"raised {exception or 'an exception'}", int(lines[-1]), exception=exception)


PYTHON = Python()


def _check_syntax(worker: Worker, script: Path, code: bytes) -> None:
    if worker.memo.recall(("parses", code), Trace()):
        return
    copy = worker.scratch_file([code])
    command = sys.executable, "-IS", "-Xutf8", str(_SYNTAX), str(copy), str(script)
    policy = SOLUTION_POLICY.allowing([_SYNTAX, copy])
    run = worker.run(Program(_SYNTAX, command, COMPILE_LIMITS, policy))
    if not run.succeeded:
        raise CompileError(f"{script}: it is too large for Python to read")
    if complaint := os.fsdecode(run.output.read_bytes()):
        raise CompileError(complaint)
    worker.memo.remember(("parses", code), True, Trace())


def _folder_shadows_library(script: Path) -> bool:
    """Tell whether a module beside the script has the name of a standard one."""
    folder = script.resolve().parent
    names = sys.stdlib_module_names & {name.removesuffix(".py") for name in os.listdir(folder)}
    return any(
        os.path.isfile(folder / f"{name}.py") or os.path.isfile(folder / name / "__init__.py")
        for name in names
    )


def _modules_and_packages(
    worker: Worker, folder: Path, code: bytes
) -> tuple[list[Path], list[Path]]:
    """List the modules in a folder, and in the packages there that the code comes to import."""
    imported = imported_neighbours(folder, code)
    for path in imported:  # which grows as it is read
        if path.is_file():
            more = imported_neighbours(folder, read_start(path, MAX_SOURCE_BYTES))
        elif worker.confinement.holds_private(path):
            more = []
        else:
            more = [path / name for name in walk(path).files if name.endswith(".py")]
        imported += [each for each in more if each not in imported]
    # A link is no module if it leads to a case.
    named = [folder / name for name in listing(folder)[1] if name.endswith(".py")] + imported
    modules = [path for path in named if os.path.realpath(path).endswith(".py") and path.is_file()]
    return modules, [path for path in imported if path.is_dir()]


def imported_neighbours(folder: Path, code: bytes) -> list[Path]:
    """List the folder's modules and packages that the code seems to import. None is standard."""
    text = re.sub(r"\\\r?\n", " ", os.fsdecode(code).removeprefix("\ufeff"))
    modules = ",".join(map("".join, re.findall(_IMPORT, text)))
    names = set(filter(str.isidentifier, re.findall(r"(?:^|,)\s*([^\s.,]+)", modules)))
    names -= sys.stdlib_module_names
    packages = [folder / name for name in sorted(names) if (folder / name).is_dir()]
    return packages + [path for name in sorted(names) if (path := folder / f"{name}.py").is_file()]
