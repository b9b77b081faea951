"""Finding the cases in a folder, and choosing among them by glob."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.build.languages import is_code, is_source_in_any_language
from judge.core.errors import JudgeError, explain
from judge.core.files.digests import digest
from judge.core.files.walk import natural_order, walk
from judge.core.model import Case
from judge.core.problem import pairing

DIALOGUE_SUFFIX = ".interaction"
CASE_SUFFIXES = (".in", ".out", ".ans", DIALOGUE_SUFFIX)

# Notepad adds .txt, and Windows then hides it.
_DISGUISED_SUFFIXES = tuple(suffix + ".txt" for suffix in CASE_SUFFIXES)

# Nobody would take code for a case, nor a file that ends or begins like this.
_NO_DATA_ENDINGS = (
    *(".pyc", ".gch", ".o"),
    *(".md", ".tex", ".pdf", ".html", ".rst", ".toml"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif"),
    *(".bak", ".orig", ".swp", "~", "#"),
)
_NO_DATA_BEGINNINGS = (
    *("readme", "license", "licence", "copying", "notes", "todo", "makefile"),
    *("thumbs.db", "desktop.ini", "recipe.lock"),
)
_LETTERED = r"(?is)(.*)\.[a-z]"  # as in input.a, input.b and input.c


class FoundCases(NamedTuple):
    cases: list[Case]  # samples first; what cannot be run is a case with an error
    passed_over: list[Path]  # files that look like data, and are no case
    code: list[Path]  # sources, in any language
    top_level: frozenset[str] = frozenset()  # the names of all that is directly in the folder
    others: tuple[str, ...] = ()  # the names of all the files that belong to no case


def find_cases(folder: Path, prefix: str = "") -> FoundCases:
    """Find the cases at any depth. Each is named by the prefix and its path in the folder.

    An input with no answer is a case too, which `lacks_answer`.
    """
    finder = _CaseFinder(folder, prefix)
    finder.classify_files()
    finder.pair_by_suffix()
    finder.pair_by_other_names()
    finder.add_unpaired()
    return finder.found()


def in_running_order(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (not case.is_sample, natural_order(case.name)))


def holds_case(names: list[str]) -> bool:
    """Tell whether any of these files is a case, or part of one."""
    if any(name.lower().endswith(CASE_SUFFIXES) for name in names):
        return True
    return bool(pairing.pair_up([name for name in names if looks_like_data(name)]))


def looks_like_data(name: str) -> bool:
    file = name.rpartition("/")[2].lower()
    is_other = file.endswith(_NO_DATA_ENDINGS) or file.startswith(_NO_DATA_BEGINNINGS)
    return not is_other and not is_code(file)


def _may_be_data_if_paired(name: str) -> bool:
    """Tell whether what looks like code or a note may be a case, as input.c or todo-in.txt may."""
    file = name.rpartition("/")[2].lower()
    if re.fullmatch(_LETTERED, file):
        return True
    return not (is_code(file) or file.endswith(_NO_DATA_ENDINGS) or file.startswith("readme"))


def select_cases(cases: Sequence[Case], globs: Iterable[str]) -> dict[str, list[Case]]:
    """Find for each glob the case of that very name, or else those that it matches."""
    by_name = {case.name: case for case in cases}
    selected = {}
    for glob in globs:
        if glob in by_name:
            selected[glob] = [by_name[glob]]
        else:  # a search for the start is far quicker, and there may be hundreds of globs
            start = re.split(r"[*?[]", glob)[0].rstrip("/")
            selected[glob] = [case for case in cases if start in case.name and case.matches(glob)]
    return selected


class _CaseFinder:
    """The steps of `find_cases`. Files are named by their paths in the folder."""

    def __init__(self, folder: Path, prefix: str) -> None:
        self._folder = folder
        self._prefix = prefix
        self._cases: dict[str, Case] = {}
        # These hold what is in no case yet. A stem may have several files, as 1.out and 1.ans.
        self._inputs: dict[str, list[str]] = defaultdict(list)
        self._answers: dict[str, list[str]] = defaultdict(list)
        self._other_data: list[str] = []
        self._no_data: list[str] = []
        self._paired_otherwise: set[str] = set()
        self._top_level: frozenset[str] = frozenset()

    def classify_files(self) -> None:
        tree = walk(self._folder)
        for name, reason in tree.unreadable.items():
            case_name = (self._prefix + name).rstrip("/") or self._folder.name
            self._cases[name] = Case(case_name, self._folder / name, error=reason)
        self._top_level = frozenset(name.partition("/")[0] for name in tree.files + tree.folders)
        dangling = set(tree.dangling)
        for name in tree.files:
            lowered, stem = name.lower(), name.rpartition(".")[0]
            if lowered.endswith(".in"):
                self._inputs[stem].append(name)
            elif lowered.endswith((".out", ".ans")):
                self._answers[stem].append(name)
            elif lowered.endswith(DIALOGUE_SUFFIX):
                path = self._folder / name
                self._cases[name] = Case(self._prefix + name, path, dialogue=path)
            elif name in dangling:
                self._add_broken(name, name, "is a link to nothing")
            elif lowered.endswith(_DISGUISED_SUFFIXES):
                self._add_broken(name, name, f"is no case; rename it to {Path(stem).name}")
            elif looks_like_data(name):
                self._other_data.append(name)
            else:
                self._no_data.append(name)

    def pair_by_suffix(self) -> None:
        """Pair NAME.in with NAME.out or NAME.ans."""
        for stem in self._inputs.keys() & self._answers.keys():
            inputs, answers = self._inputs.pop(stem), self._answers.pop(stem)
            error = self._disagreement(inputs) or self._disagreement(answers)
            paths = self._folder / inputs[0], self._folder / answers[0]
            self._cases[stem] = Case(self._prefix + stem, *paths, error=error)

    def pair_by_other_names(self) -> None:
        """Pair what is left, such as input1.txt and output1.txt, unless that name is taken."""
        doubtful = [name for name in self._no_data if _may_be_data_if_paired(name)]
        pairs = pairing.pair_up(sorted(self._halves() + self._other_data + doubtful))
        series = {name[:-1] for name in pairs if not is_code(name)}
        self._other_data += [name for name in doubtful if name[:-1] in series]
        for given, answer in pairs.items():
            # Without an input.a or the like, input.h and output.h may well be headers.
            if is_code(given) and given[:-1] not in series:
                self._other_data += [given, answer]
                continue
            name = pairing.case_name(given)
            rivals = {*self._inputs.get(name, ()), *self._answers.get(name, ())} - {given, answer}
            if name not in self._cases and not rivals:
                paths = self._folder / given, self._folder / answer
                self._cases[name] = Case(self._prefix + name, *paths)
                self._paired_otherwise |= {given, answer}

    def add_unpaired(self) -> None:
        for name in self._halves():
            if name in self._paired_otherwise:
                continue
            stem, path = name.rpartition(".")[0], self._folder / name
            if path.suffix.lower() == ".in":
                self._cases[stem] = Case(self._prefix + stem, path)
            else:
                self._add_broken(stem, name, f"has no {path.stem}.in; add one, or remove it")

    def found(self) -> FoundCases:
        others = defaultdict(list)  # by stem
        for name in sorted({*self._other_data, *self._no_data} - self._paired_otherwise):
            others[os.path.splitext(name)[0]].append(name)
        for stem in others.keys() & self._cases.keys():
            side_files = tuple(self._folder / name for name in others.pop(stem))
            self._cases[stem] = self._cases[stem]._replace(side_files=side_files)
        cases = in_running_order(self._cases.values())
        passed_over = sorted(set(self._other_data) - self._paired_otherwise, key=natural_order)
        code = filter(is_source_in_any_language, set(self._no_data) - self._paired_otherwise)
        return FoundCases(
            cases,
            [self._folder / name for name in passed_over],
            [self._folder / name for name in sorted(code)],
            self._top_level,
            tuple(name for names in others.values() for name in names),
        )

    def _halves(self) -> list[str]:
        groups = *self._inputs.values(), *self._answers.values()
        return [name for names in groups for name in names]

    def _add_broken(self, name: str, file: str, complaint: str) -> None:
        path = self._folder / file
        self._cases[name] = Case(self._prefix + name, path, error=f"{path} {complaint}")

    def _disagreement(self, names: list[str]) -> str:
        """Say what is wrong if these files, which are all for one side of a case, differ."""
        if len(names) == 1:
            return ""
        paths = sorted(self._folder / name for name in names)
        try:
            if len({digest(path, as_text=True) for path in paths}) == 1:
                return ""
        except (JudgeError, OSError) as error:
            return explain(error)
        return f"{' and '.join(map(str, paths))} differ; remove the wrong one"
