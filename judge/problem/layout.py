"""Which problems there are, and the way from a name to its paths and back.

No other module knows how a set of problems is laid out on the disk.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from judge.errors import JudgeError, UnknownProblemError
from judge.files.create import check_name
from judge.files.walk import children, natural_order
from judge.problem.cases import CASE_SUFFIXES, find_cases, looks_like_data
from judge.wording import suggestion, unused_name

_SOLUTION = "solution.cpp"
STATEMENT = "statement"  # the folder in a problem's own, for what its setters published


class Layout:
    """A set of problems. Its paths are relative to the current folder, as messages show them."""

    def __init__(self, root: Path) -> None:
        self.all_problems = root / "problems"
        self.all_testdata = root / "testdata"
        self.template = self.all_problems / "template.cpp"
        self.cache = root / ".build"

    @classmethod
    def nearest(cls) -> Self:
        """Find the set at or above the current folder. If there is none, it is to start here."""
        here = Path.cwd()
        root = Path()
        for folder in here, *here.parents:
            if os.path.isdir(cls(folder).all_problems):
                return cls(root)
            root /= ".."
        return cls(Path())

    @classmethod
    def find(cls) -> Self:
        """Find the set at or above the current folder, which must exist."""
        layout = cls.nearest()
        if not os.path.isdir(layout.all_problems):
            raise JudgeError("no problems/ folder here or above; start one with `judge new NAME`")
        return layout

    # From a name to its paths.

    def folder(self, name: str) -> Path:
        return self.all_problems / name

    def solution(self, name: str) -> Path:
        return self.folder(name) / _SOLUTION

    def settings_file(self, name: str) -> Path:
        return self.folder(name) / "problem.toml"

    def notes(self, name: str) -> Path:
        return self.folder(name) / "README.md"

    def testdata(self, name: str) -> Path:
        return self.all_testdata / name

    def private_testdata(self, name: str, private: Path) -> Path:
        """Find a problem's part of a folder of private cases, which is laid out like testdata/."""
        return private / name

    def kept_outputs(self, name: str) -> Path:
        return self.cache / "outputs" / name

    # Which problems there are.

    def names(self) -> list[str]:
        """List the problems. Test data with no problem counts as one, so that it is reported."""
        names = {*self._names_in(self.all_problems), *self._names_in(self.all_testdata)}
        return sorted(names, key=natural_order)

    def collections(self) -> list[Path]:
        """List the folders in which a new problem could appear."""
        return [self.all_problems]

    def check_loose_data(self, private: Path | None) -> list[Path]:
        """Raise for a case that is outside every problem, and list any other data files there."""
        loose = _loose_data_in(self.all_testdata)
        if private:
            self._check_private(private)
            loose += _loose_data_in(private)
        return loose

    def _names_in(self, top: Path) -> list[str]:
        return [child.name for child in children(top) if child.is_dir()]

    def _check_private(self, private: Path) -> None:
        """Refuse private cases that would not run, since they could pass for cases that did."""

        def has_cases(name: str) -> bool:
            return bool(find_cases(self.private_testdata(name, private)).cases)

        if not private.is_dir():
            raise JudgeError(f"--testdata {private}: no such folder")
        names = self.names()
        for name in self._names_in(private):
            if name not in names and has_cases(name):
                folder = self.private_testdata(name, private)
                hint = suggestion(name, names, "problems")
                raise JudgeError(f"{folder} holds cases, but names no problem; {hint}")
        if not any(has_cases(name) for name in names):
            raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")

    # From what the user types to a name.

    def resolve(self, words: Sequence[str]) -> list[str]:
        """Return the names of the problems that the words stand for; with no words, all names."""
        names = self.names()
        if not names:
            raise JudgeError(f"{self.all_problems} is empty; start a problem with `judge new NAME`")
        if not words:
            return names
        return list(dict.fromkeys(self._resolve_word(word, names) for word in words))

    def owner_of(self, source: Path) -> str | None:
        """Name the problem whose own solution this is."""
        real_path = os.path.realpath(source)
        owners = [
            name for name in self.names() if os.path.realpath(self.solution(name)) == real_path
        ]
        # Through links, several problems may share one solution.
        folder_typed = Path(os.path.abspath(source)).parent.name
        if folder_typed in owners:
            return folder_typed
        return owners[0] if owners else None

    def _resolve_word(self, word: str, names: list[str]) -> str:
        """Take a name, or what a shell completes: problems/ants/ or problems/ants/solution.cpp."""
        if word.rstrip("/") in names:
            return word.rstrip("/")
        if owner := self.owner_of(Path(word)):
            return owner
        if not word:
            raise UnknownProblemError(word, suggestion(word, names, "problems"))

        path = Path(os.path.abspath(word))
        name = path.parent.name if path.name == _SOLUTION else path.name
        if name not in names:
            if os.path.exists(word):
                hint = f"to judge an attempt, give `PROBLEM --solution {word}`"
            else:
                hint = suggestion(name, names, "problems")
            raise UnknownProblemError(word, hint)

        own_folders = os.path.realpath(self.folder(name)), os.path.realpath(self.testdata(name))
        is_typed_from_the_top = path.parent.name == "problems" and not path.exists()
        if os.path.realpath(word) in own_folders or is_typed_from_the_top:
            return name
        raise JudgeError(
            f"{word} is not the problem {name}; to judge it, give `{name} --solution {word}`"
        )

    # Naming a new problem.

    def check_free(self, name: str) -> None:
        check_name(name, "a problem")
        for folder in self.folder(name), self.testdata(name):
            if os.path.lexists(folder):
                raise JudgeError(f"{folder} exists already; choose another name")

    def free_name(self, name: str) -> str:
        """Return the name, with a number added if it is taken in any letter case."""
        neighbours = [*self.all_problems.glob("*"), *self.all_testdata.glob("*")]
        return unused_name(name, {path.name.lower() for path in neighbours})


def _loose_data_in(top: Path) -> list[Path]:
    loose = [path for path in children(top) if path.is_file() and looks_like_data(path.name)]
    for path in loose:
        if path.suffix.lower() in CASE_SUFFIXES:
            raise JudgeError(f"{path} belongs to no problem; move it into {top}/PROBLEM/")
    return loose
