"""Python, as the interpreter that runs the judge reads it."""

import ast
import builtins
import os
import re
import sys
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES, Crash, Language, read_source
from judge.core.build.profile import SOLUTION_POLICY, Profile, helper_profile
from judge.core.errors import CompileError
from judge.core.files.text import read_start
from judge.core.files.walk import children, is_inside, listing, walk
from judge.core.model import Problem, Program, Run
from judge.core.run.worker import Worker

_HOST = (sys.executable, str(Path(__file__).parents[1] / "run/host.py"))
_INTERPRETER_MIB = 32
# A byte-order mark, or a comment in the first two lines as in PEP 263.
_DECLARES_ENCODING = rb"\xef\xbb\xbf|(?:[ \t\f]*(?:#.*)?\r?\n)?[ \t\f]*#.*coding[:=][ \t]*[-\w.]+"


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
        check_syntax(script, code)
        folder, options = script.resolve().parent, []
        if (
            script == source
            and _folder_shadows_library(script)
            and not imported_neighbours(folder, code)
        ):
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
        exception = names[-1] if names else "an exception"
        return Crash(f"raised {exception}", int(lines[-1]))


PYTHON = Python()


def check_syntax(script: Path, code: bytes) -> None:
    # `compile` forgives a comment that is not UTF-8, but Python will not run such a file.
    if not re.match(_DECLARES_ENCODING, code):
        try:
            code.decode()
        except UnicodeDecodeError as error:
            line = code.count(b"\n", 0, error.start) + 1
            raise CompileError(f"{script}:{line}: this is not UTF-8; save it as UTF-8") from None
    try:
        compile(code, script, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f"{script}:{error.lineno}" if error.lineno else script
        message = f"{place}: {type(error).__name__}: {error.msg}"
        if error.text:
            message += f"\n    {error.text.strip()}"
        raise CompileError(message) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise CompileError(f"{script}: {error or 'it is nested too deeply'}") from None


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
    """List the modules and packages in the folder that the code imports, but for standard names."""
    modules = []
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # running it will say so
        return []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    names = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    packages = [folder / name for name in sorted(names) if (folder / name).is_dir()]
    return packages + [path for name in sorted(names) if (path := folder / f"{name}.py").is_file()]
