"""Finding the programs that belong to a problem, and those that are tried on it."""

from pathlib import Path

from judge.core.build.languages import HELPER_SUFFIXES, SOURCE_SUFFIXES, is_companion, is_source
from judge.core.build.scripts import has_scripts
from judge.core.errors import JudgeError
from judge.core.files.text import is_binary
from judge.core.files.walk import children, natural_order, walk
from judge.core.model import Case, Helpers, Problem, Settings
from judge.core.problem.cases import FoundCases
from judge.core.problem.layout import GENERATED, LOCK, RECIPE
from judge.core.wording import hint

GENERATORS = "generators"
SUBMISSIONS = "submissions"

_NOT_DATA = f"{SUBMISSIONS}/", f"{GENERATED}/", LOCK, RECIPE
_PROGRAM_FOLDERS = {
    "reference",
    "generate",
    "checker",
    "interactor",
    "validator",
    "validators",
    GENERATORS,
    SUBMISSIONS,
}


def program_folders(cases: list[Case]) -> set[str]:
    """Name the folders of test data that are for programs. One that holds a case is not."""
    return _PROGRAM_FOLDERS - {case.name.partition("/")[0] for case in cases if "/" in case.name}


def find_helpers(testdata: Path, settings: Settings, stored: FoundCases) -> Helpers:
    folders = program_folders(stored.cases) & stored.top_level
    sources = [path for path in stored.code if path.parent == testdata and is_source(path)]

    def is_helper(path: Path) -> bool:
        return is_program(path) or (settings.convention == "icpc" and has_scripts(path))

    def find_all(role: str) -> list[Path]:
        """The usual files come first, then a folder, and then any other spelling or suffix."""
        usual_names = [role + suffix for suffix in HELPER_SUFFIXES]
        if found := [testdata / name for name in usual_names if name in stored.top_level]:
            return found
        if role in folders and is_helper(testdata / role):
            return [testdata / role]
        return [path for path in sources if path.stem.casefold() == role]

    def find_one(role: str, is_used: bool = True) -> Path | None:
        found = find_all(role)
        if len(found) > 1 and is_used:
            raise JudgeError(f"both {found[0]} and {found[1]} exist; remove one")
        return found[0] if found else None

    validators = find_all("validator")
    if "validators" in folders:
        validators += filter(is_helper, children(testdata / "validators"))
    return Helpers(
        reference=find_one("reference"),
        generate=find_one("generate"),
        checker=find_one("checker"),
        interactor=find_one("interactor", is_used=settings.interactive),
        validators=tuple(validators),
        data=tuple(testdata / name for name in stored.others if not name.startswith(_NOT_DATA)),
    )


def is_program(path: Path) -> bool:
    """Tell whether this is a source, or a folder with a source directly in it."""
    return any(is_source(part) for part in children(path) or [path])


def programs_in(folder: Path) -> list[Path]:
    return [path for path in children(folder) if is_program(path)]


def may_be_foreign_program(path: Path) -> bool:
    """Tell whether what is no program here could be one in a language that the judge lacks."""
    return not is_companion(path) and path.suffix != ".md"


def attempts_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """List the sources at any depth, and the files that may be attempts in other languages."""
    tree = walk(folder)
    if reasons := list(tree.unreadable.values()):
        raise JudgeError(reasons[0])
    attempts, foreign = [], []
    for name in sorted(tree.files, key=natural_order):
        path = folder / name
        if is_source(path):
            attempts.append(path)
        elif may_be_foreign_program(path) and not name.endswith("~"):
            foreign.append(path)
    if not attempts:
        raise JudgeError(f"{folder} holds no attempt; one ends in {', '.join(SOURCE_SUFFIXES)}")
    return attempts, foreign


def require_source(problem: Problem, source: Path) -> Path:
    """Raise if the solution is missing, and some other source lies where it should."""
    folder = [] if source.exists() else children(problem.solution.parent)
    if others := [path for path in folder if is_source(path)]:
        how = hint("run", problem.name, f"--solution={others[0]}")
        raise JudgeError(f"{source} is missing; to judge {others[0].name} as an attempt, run {how}")
    return source


def require_attempt_file(source: Path) -> Path:
    if source.is_dir():
        raise JudgeError(f"{source}: this command takes one file")
    if not source.is_file():
        raise JudgeError(f"{source}: no such file")
    if not is_source(source) and is_binary(source):
        advice = "name the source; if this is an archive, unpack it and name the folder"
        raise JudgeError(f"{source} is no source code; {advice}")
    return source
