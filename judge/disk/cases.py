"""Finding the cases in a folder, and pairing inputs with answers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.disk.walk import walk
from judge.formats.text import digest
from judge.model import Case, JudgeError, explain

DIALOGUE = ".interaction"
SUFFIXES = (".in", ".out", ".ans", DIALOGUE)

# Notepad adds .txt, and Windows then hides it.
_DISGUISED = tuple(suffix + ".txt" for suffix in SUFFIXES)
_DIGITS = re.compile("([0-9]+)")

# Programs, notes, pictures and editors' backups, which nobody would take for a case.
_NO_DATA = frozenset(
    """py pyc cpp cc cxx c++ c h hh hpp hxx inc gch o sh java kt rs go md tex pdf html rst toml
    svg png jpg jpeg gif bak orig swp""".split()  # noqa: SIM905
)
_NOTES = (
    "readme",
    "license",
    "licence",
    "copying",
    "notes",
    "todo",
    "makefile",
    "thumbs.db",
    "desktop.ini",
)


class Found(NamedTuple):
    cases: list[Case]  # samples first; what cannot be run is a case with an error
    passed_over: list[Path]  # files that look like data, and are no case


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10."""
    parts: list[str | int] = list(_DIGITS.split(name.casefold()))
    parts[1::2] = map(int, parts[1::2])
    return parts, name


def find_cases(folder: Path, prefix: str = "", needs_answers: bool = True) -> Found:
    tree, cases, others = walk(folder), {}, []
    for name, reason in tree.unreadable.items():
        cases[name] = Case((prefix + name).rstrip("/") or folder.name, folder / name, error=reason)
    inputs: dict[str, list[str]] = defaultdict(list)
    answers: dict[str, list[str]] = defaultdict(list)
    dangling = set(tree.dangling)
    for name in tree.files:
        lowered, stem = name.lower(), name.rpartition(".")[0]
        if lowered.endswith(".in"):
            inputs[stem].append(name)
        elif lowered.endswith((".out", ".ans")):
            answers[stem].append(name)
        elif lowered.endswith(DIALOGUE):
            cases[name] = Case(prefix + name, folder / name, dialogue=folder / name)
        elif name in dangling:
            cases[name] = Case(
                prefix + name, folder / name, error=f"{folder / name} is a link to nothing"
            )
        elif lowered.endswith(_DISGUISED):
            error = f"{folder / name} is no case; rename it to {Path(stem).name}"
            cases[name] = Case(prefix + name, folder / name, error=error)
        elif looks_like_data(name):
            others.append(name)

    for stem in inputs.keys() & answers.keys():
        given, wanted = inputs.pop(stem), answers.pop(stem)
        error = _conflict(folder, given) or _conflict(folder, wanted)
        cases[stem] = Case(prefix + stem, folder / given[0], folder / wanted[0], None, error)

    halves = [name for names in (*inputs.values(), *answers.values()) for name in names]
    if left := dict.fromkeys(sorted(halves + others)):
        from judge.formats import layouts

        for given_name, answer_name in layouts.pair_up(list(left)).items():
            name = layouts.case_name(given_name)
            rivals = {*inputs.get(name, ()), *answers.get(name, ())} - {given_name, answer_name}
            if name not in cases and not rivals:
                cases[name] = Case(prefix + name, folder / given_name, folder / answer_name)
                del left[given_name], left[answer_name]
    for name in filter(left.__contains__, halves):
        stem = name.rpartition(".")[0]
        cases[stem] = _half(prefix + stem, folder / name, needs_answers)
    ordered = sorted(
        cases.values(), key=lambda case: (not case.is_sample, natural_order(case.name))
    )
    return Found(
        ordered, [folder / name for name in sorted(others, key=natural_order) if name in left]
    )


def looks_like_data(name: str) -> bool:
    file = name.rpartition("/")[2].lower()
    return not (
        (file.rpartition(".")[2] in _NO_DATA and "." in file)
        or file.startswith(_NOTES)
        or file.endswith(("~", "#"))
    )


def select(cases: Sequence[Case], patterns: Iterable[str]) -> dict[str, list[Case]]:
    """For each pattern, the case of that very name, or else those that it matches."""
    by_name = {case.name: case for case in cases}
    return {
        pattern: [by_name[pattern]]
        if pattern in by_name
        else [case for case in cases if case.matches(pattern)]
        for pattern in patterns
    }


def _half(name: str, path: Path, needs_answers: bool) -> Case:
    if path.suffix.lower() != ".in":
        return Case(
            name, path, error=f"{path} has no {path.stem}.in; add one, or remove the answer"
        )
    error = f"{path} has no {path.stem}.out; add one, or remove the input"
    return Case(name, path, error=error * needs_answers)


def _conflict(folder: Path, names: list[str]) -> str:
    if len(names) == 1:
        return ""
    paths = sorted(folder / name for name in names)
    try:
        if len(set(map(digest, paths))) == 1:
            return ""
    except (JudgeError, OSError) as error:
        return explain(error)
    return f"{' and '.join(map(str, paths))} differ; remove the wrong one"
