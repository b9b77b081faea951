"""The folder of a recipe's cases, in which the judge touches only files that it has written.

A ledger there holds the digest of each such file. It is in a hidden folder that git always ignores,
and not in the cache, since it must last for as long as those files do.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError
from judge.files.create import Content, create, replace_file, replace_files
from judge.files.digests import Stamp, sha256, stamp
from judge.files.walk import is_inside
from judge.model import Case, Problem, Recipe
from judge.problem.recipe import GENERATED

_IGNORE_ALL = b"*\n"
_NO_PLAIN_FILE = "a link or a folder"


class MadeFile(NamedTuple):
    path: Path
    digest: str


class _Written(NamedTuple):
    digest: str
    stamp: Stamp | None  # while the file has it, it need not be read


def generated_cases(problem: Problem, recipe: Recipe) -> list[Case]:
    """List the recipe's cases as they will be once they are made."""
    cases = []
    for name in recipe.commands:
        answer = None if problem.settings.interactive else problem.testdata / f"{name}.out"
        cases.append(Case(name, problem.testdata / f"{name}.in", answer))
    return cases


def file_names(case_name: str) -> tuple[str, str, str]:
    """Name a case's input, its answer, and the file that would be taken for a second answer."""
    return f"{case_name}.in", f"{case_name}.out", f"{case_name}.ans"


class GeneratedFolder:
    """Files are named by their paths in the test data, such as generated/small-1.in."""

    def __init__(self, testdata: Path) -> None:
        self.path = testdata / GENERATED
        self._testdata = testdata
        self._ledger = self.path / ".judge" / "ledger.json"
        self._written: dict[str, _Written] = {}
        self.proofs: dict[str, Any] = {}  # kept here for `recipes/proofs.py`
        self._as_saved = b""
        # Without a ledger, the judge's own files are those that match the lock.
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            self._as_saved = self._ledger.read_bytes()
            ledger = json.loads(self._as_saved)
            self._written = {file: _Written(*entry) for file, entry in ledger["files"].items()}
            self.proofs = dict(ledger["proofs"])

    def digest_of(self, file: str) -> str:
        """Return "" for a file that is absent."""
        path = f"{self._testdata}/{file}"
        if not os.path.lexists(path):
            return ""
        if os.path.islink(path) or not os.path.isfile(path):
            return _NO_PLAIN_FILE
        written = self._written.get(file)
        return written.digest if written and written.stamp == stamp(path) else sha256(path)

    def adopt(self, file: str, digest: str) -> bool:
        """Tell whether the file has this digest. If so, it counts as the judge's own from now."""
        seen = stamp(self._testdata / file)
        if self.digest_of(file) != digest:
            return False
        if digest:
            self._written[file] = _Written(digest, seen)
        return True

    def obstacle(self, file: str) -> str:
        """Say why the judge may not write or remove this file; "" if it may."""
        path = self._testdata / file
        if not is_inside(path.parent, self.path):
            return f"{path} would lie outside {self.path}; remove the link that leads there"
        digest, written = self.digest_of(file), self._written.get(file)
        if not digest or (written and digest == written.digest):
            return ""
        what = "has been changed since the judge wrote it" if written else "is not the judge's own"
        return f"{path} {what}; move it to hidden/ to keep it, or delete it"

    def leftovers(self, recipe: Recipe) -> list[str]:
        """Name the cases that the recipe no longer has, and that are as the judge wrote them."""
        names = {file.rpartition(".")[0] for file in self._written} - recipe.commands.keys()
        return [name for name in sorted(names) if not any(map(self.obstacle, file_names(name)))]

    def update(
        self, changes: Mapping[str, MadeFile | None], also: Mapping[Path, Content] | None = None
    ) -> None:
        """Put in these files, remove those that are None, and write `also`: all at once."""
        if not self.path.exists():
            create({self.path / ".gitignore": _IGNORE_ALL})
        files: dict[Path, Content | None] = dict(also or {})
        for file, made in changes.items():
            files[self._testdata / file] = made.path if made else None

        def note_changes() -> None:
            for file, made in changes.items():
                if made:
                    self._written[file] = _Written(made.digest, stamp(self._testdata / file))
                else:
                    self._written.pop(file, None)
            self._save_ledger()

        replace_files(files, then=note_changes)

    def _save_ledger(self) -> None:
        content = json.dumps({"files": self._written, "proofs": self.proofs}).encode()
        if content == self._as_saved:
            return
        with suppress(JudgeError, OSError):  # cases that are committed may well be read-only
            if not self._ledger.parent.exists():
                create({self._ledger.with_name(".gitignore"): _IGNORE_ALL})
            replace_file(self._ledger, content)
