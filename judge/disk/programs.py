"""Finding the programs that belong to a problem, and those that are tried on it."""

import os
from pathlib import Path

from judge.disk.cases import natural_order
from judge.disk.walk import is_stray, walk
from judge.model import SOURCE_SUFFIXES, Case, Helpers, JudgeError, Settings

FOLDERS = (
    "reference",
    "generate",
    "checker",
    "interactor",
    "validator",
    "validators",
    "submissions",
)


def find_helpers(testdata: Path, settings: Settings, cases: list[Case]) -> Helpers:
    holding_cases = {case.name.partition("/")[0] for case in cases if "/" in case.name}

    def named(stem: str) -> list[Path]:
        files = [testdata / f"{stem}{suffix}" for suffix in (".py", ".cpp")]
        if found := [path for path in files if os.path.lexists(path)]:
            return found
        has_sources = any(path.suffix in SOURCE_SUFFIXES for path in children(testdata / stem))
        return [testdata / stem] if has_sources and stem not in holding_cases else []

    def only(stem: str, used: bool = True) -> Path | None:
        found = named(stem)
        if len(found) == 2 and used:
            raise JudgeError(f"both {found[0]} and {found[1]} exist; remove one")
        return found[0] if found else None

    several = [] if "validators" in holding_cases else programs_in(testdata / "validators")
    return Helpers(
        reference=only("reference"),
        generate=only("generate"),
        checker=only("checker"),
        interactor=only("interactor", settings.interactive),
        validators=(*named("validator"), *several),
    )


def children(folder: Path) -> list[Path]:
    found = (
        (path for path in folder.iterdir() if not is_stray(path.name)) if folder.is_dir() else ()
    )
    return sorted(found, key=lambda path: natural_order(path.name))


def programs_in(folder: Path) -> list[Path]:
    """Each source in it is a program, and so is each folder of sources."""
    return [
        path
        for path in children(folder)
        if any(part.suffix in SOURCE_SUFFIXES for part in (children(path) or [path]))
    ]


def attempts_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The sources at any depth, and the files that may be attempts in other languages."""
    tree = walk(folder)
    if tree.unreadable:
        raise JudgeError(next(iter(tree.unreadable.values())))
    files = [
        folder / name for name in sorted(tree.files, key=natural_order) if not name.endswith("~")
    ]
    attempts = [path for path in files if path.suffix in SOURCE_SUFFIXES]
    if not attempts:
        raise JudgeError(f"{folder} holds no attempt; one ends in {', '.join(SOURCE_SUFFIXES)}")
    return attempts, [
        path for path in files if path.suffix not in (*SOURCE_SUFFIXES, ".h", ".hpp", ".md")
    ]
