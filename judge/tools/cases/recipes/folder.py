"""The folder of a recipe's cases, in which the judge touches only files that it has written.

A ledger there holds the digest of each such file. It is in a hidden folder that git always
ignores, and not in the memo, since it must last for as long as those files do.
"""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from judge.core.errors import JudgeError
from judge.core.files.digests import content_digest, digest
from judge.core.files.walk import is_inside, listing
from judge.core.files.writing import write_whole
from judge.core.model import Problem
from judge.core.problem.layout import GENERATED

Value = TypeVar("Value")

_LEDGER = ".judge/ledger.json"
_IGNORE_ALL = b"*\n"
_NO_PLAIN_FILE = "a link or a folder"


class MadeFile(NamedTuple):
    path: Path
    digest: str


def case_files(name: str, given: Value | None, answer: Value | None) -> dict[str, Value | None]:
    """Pair each file of a case with something. None is for a file that must not exist."""
    return {f"{name}.in": given, f"{name}.out": answer, f"{name}.ans": None}


def is_generated(path: str) -> bool:
    """Tell whether a file is in the folder of some recipe's cases."""
    return any((folder / _LEDGER).exists() for folder in Path(path).parents)


class GeneratedFolder:
    """Files are named by their paths in the test data, such as generated/small-1.in."""

    def __init__(self, problem: Problem, identify: Callable[[str], str] = content_digest) -> None:
        """`identify` hashes a file. The memo's way saves reading it again."""
        self._identify = identify
        self.path = problem.testdata / GENERATED
        self._testdata = problem.testdata
        self._is_exact = problem.settings.compare == "exact"
        self._gitignore = self.path / ".gitignore"
        self._ledger = self.path / _LEDGER
        self._written: dict[str, str] = {}  # the digest of each file, as it was written
        self._as_saved = b""
        # Without a ledger, the judge's own files are those that match the lock.
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            self._as_saved = self._ledger.read_bytes()
            entries = json.loads(self._as_saved)["files"]
            self._written = {file: digest for file, (digest, *_) in entries.items()}

    @property
    def is_ignored_by_git(self) -> bool:
        return os.path.lexists(self._gitignore)

    def digest_of(self, file: str) -> str | None:
        """Return None for a file that is absent."""
        path = os.path.abspath(f"{self._testdata}/{file}")
        if not os.path.lexists(path):
            return None
        if os.path.islink(path) or not os.path.isfile(path):
            return _NO_PLAIN_FILE
        as_it_is = self._identify(path)
        if as_it_is == self._written.get(file):
            return as_it_is
        # Git may have changed the line ends of a case that is committed.
        return digest(self._testdata / file, as_text=not self._is_exact)

    def stored(self, file: str) -> MadeFile | None:
        digest = self.digest_of(file)
        return MadeFile(self._testdata / file, digest) if digest else None

    def adopt_if_equal(self, file: str, digest: str | None) -> bool:
        """Count the file as the judge's own if it has this digest, and tell whether it has."""
        if self.digest_of(file) != digest:
            return False
        if digest:
            self._written[file] = digest
        return True

    def obstacle(self, file: str) -> str:
        """Say why the judge may not write or remove this file; "" if it may."""
        path = self._testdata / file
        if not is_inside(path.parent, self.path):
            return f"{path} would lie outside {self.path}; remove the link that leads there"
        digest, written = self.digest_of(file), self._written.get(file)
        if not digest or digest == written:
            return ""
        what = "has been changed since the judge wrote it" if written else "is not the judge's own"
        return f"{path} {what}; move it to hidden/ to keep it, or delete it"

    def leftovers(self, recipe_names: Iterable[str]) -> list[str]:
        """Name the cases that the recipe no longer has, and that are as the judge wrote them."""
        names = {file.rpartition(".")[0] for file in self._written} - set(recipe_names)
        return [
            name
            for name in sorted(names)
            if not any(map(self.obstacle, case_files(name, None, None)))
        ]

    def update(
        self, changes: Mapping[str, MadeFile | None], lock: Mapping[Path, bytes] | None = None
    ) -> None:
        """Write any new lock, put in these files, and remove those that are None.

        The lock comes before the files, and the ledger after. So wherever the judge is killed,
        each file matches one of the two, and is still known as the judge's own.
        """
        is_new = not any(listing(self.path))  # or a pull has left only the ledger in it
        if is_new and not self.is_ignored_by_git:
            write_whole({self._gitignore: _IGNORE_ALL})
        self._save_ledger()
        files = {self._testdata / file: made.path for file, made in changes.items() if made}
        try:
            write_whole({**(lock or {}), **files}, replace=True)
            for file, made in changes.items():
                if made:
                    self._written[file] = made.digest
                else:
                    (self._testdata / file).unlink(missing_ok=True)
                    self._written.pop(file, None)
        except BaseException:  # the user may take back the lock, which alone knows the new files
            for file, made in changes.items():
                self.adopt_if_equal(file, made.digest if made else None)
            raise
        finally:
            self._save_ledger()

    def _save_ledger(self) -> None:
        entries = {file: [digest] for file, digest in self._written.items()}
        content = json.dumps({"files": entries}, sort_keys=True).encode()
        if content == self._as_saved:
            return
        with suppress(JudgeError, OSError):  # cases that are committed may well be read-only
            if not self._ledger.parent.exists():
                write_whole({self._ledger.with_name(".gitignore"): _IGNORE_ALL})
            write_whole({self._ledger: content}, replace=True)
            self._as_saved = content
