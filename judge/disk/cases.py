"""Finding the cases in a folder, and pairing inputs with answers."""

import fnmatch
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.formats.text import digest
from judge.model import Case, JudgeError, explain

DIALOGUE = ".interaction"
SUFFIXES = (".in", ".out", ".ans", DIALOGUE)

# Notepad adds .txt, and Windows then hides it.
_DISGUISED = tuple(suffix + ".txt" for suffix in SUFFIXES)
_DIGITS = re.compile("([0-9]+)")


def is_stray(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__pycache__", "__MACOSX")


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10."""
    parts = _DIGITS.split(name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def find_cases(folder: Path, prefix: str = "") -> list[Case]:
    """Every case at any depth, samples first. What cannot be run is a case with a fault."""
    cases = _walk(folder, prefix, ()) if os.path.lexists(folder) else ()
    return sorted(cases, key=lambda case: (not case.is_sample, natural_order(case.name)))


def select(cases: Iterable[Case], pattern: str) -> tuple[Case, ...]:
    """The case of that very name, or else those whose name, or its end, matches the glob."""
    cases = tuple(cases)
    if exact := tuple(case for case in cases if case.name == pattern):
        return exact
    globs = (pattern, f"*/{pattern}", f"{pattern.rstrip('/')}/*")
    return tuple(case for case in cases if any(fnmatch.fnmatchcase(case.name, g) for g in globs))


def _walk(folder: Path, prefix: str, ancestors: tuple[str, ...]) -> Iterator[Case]:
    real = os.path.realpath(folder)
    if real in ancestors:  # a link back up the tree
        return
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_stray(entry.name)]
    except OSError as error:
        yield Case(prefix.rstrip("/") or folder.name, folder, error=explain(error))
        return

    inputs: dict[str, list[Path]] = defaultdict(list)
    answers: dict[str, list[Path]] = defaultdict(list)
    for entry in entries:
        path, lowered = folder / entry.name, entry.name.lower()
        stem = entry.name.rpartition(".")[0]
        if entry.is_symlink() and not os.path.exists(path) and not lowered.endswith(SUFFIXES):
            yield Case(prefix + entry.name, path, error=f"{path} is a link to nothing")
        elif os.path.isdir(path) if entry.is_symlink() else entry.is_dir():
            yield from _walk(path, f"{prefix}{entry.name}/", (*ancestors, real))
        elif lowered.endswith(".in"):
            inputs[stem].append(path)
        elif lowered.endswith((".out", ".ans")):
            answers[stem].append(path)
        elif lowered.endswith(DIALOGUE):
            yield Case(prefix + entry.name, path, dialogue=path)
        elif lowered.endswith(_DISGUISED):
            yield Case(prefix + entry.name, path, error=f"{path} is no case; rename it to {stem}")
    for stem in inputs.keys() | answers.keys():
        yield _pair(prefix + stem, inputs[stem], answers[stem])


def _pair(name: str, inputs: list[Path], answers: list[Path]) -> Case:
    first = (inputs or answers)[0]
    if not answers:
        fault = f"{first} has no {first.stem}.out; add one, or remove the input"
    elif not inputs:
        fault = f"{first} has no {first.stem}.in; add one, or remove the answer"
    else:
        fault = _conflict(inputs) or _conflict(answers)
    return Case(name, first, answers[0] if answers else None, error=fault)


def _conflict(paths: list[Path]) -> str:
    try:
        if len(paths) == 1 or len(set(map(digest, paths))) == 1:
            return ""
    except (JudgeError, OSError) as error:
        return explain(error)
    return f"{' and '.join(sorted(map(str, paths)))} differ; remove the wrong one"
