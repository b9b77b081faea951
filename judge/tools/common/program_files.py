"""Telling which files and folders are programs, among those that someone else has laid out."""

from pathlib import Path

from judge.core.build.languages import FOREIGN_SUFFIXES, suffix_of
from judge.core.files.walk import children
from judge.core.problem.programs import is_program

# These languages' files could as well be data, so they count only where a program is expected.
_RARER_SUFFIXES = (
    *(".cs", ".hs", ".js", ".lisp", ".m", ".ml", ".pas"),
    *(".php", ".pl", ".py2", ".rb", ".scala", ".swift", ".vb"),
)


def is_in_foreign_language(path: Path | str) -> bool:
    """Tell a program that cannot be judged. A shell script is more often a way to build one."""
    return suffix_of(path) in FOREIGN_SUFFIXES + _RARER_SUFFIXES and suffix_of(path) != ".sh"


def programs_in(folder: Path) -> list[Path]:
    return [path for path in children(folder) if is_program(path)]
