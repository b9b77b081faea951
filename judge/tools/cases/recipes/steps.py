"""A cache of the steps of making a case, so that none is done twice with the same programs."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from judge.core.files.digests import FileSet, fingerprint
from judge.core.model import Program


class Step(NamedTuple):
    """Such as that this generator, with these arguments, prints the file with this digest."""

    programs: tuple[Program, ...]
    facts: tuple[object, ...]

    @property
    def key(self) -> str:
        return fingerprint(([program.build_id for program in self.programs], self.facts))[:32]


class StepCache:
    """A step's key covers the builds. Its record adds the modules that its runs imported."""

    def __init__(self, records: dict[str, Any], started_ns: int) -> None:
        self.records: dict[str, Any] = {}  # of the steps that this run has used or done
        self._earlier = records
        self._started_ns = started_ns
        self._file_set = cache(FileSet)

    def is_done(self, step: Step) -> bool:
        match self._earlier.get(step.key):
            case [list(imports), str(contents)] if contents == self._contents(imports):
                self.records[step.key] = [imports, contents]
                return True
        return False

    def add(self, step: Step, imports: Iterable[str]) -> None:
        paths = sorted(set(imports))
        contents = self._contents(paths)
        is_known = all(program.build_id for program in step.programs)
        if is_known and not self._file_set(tuple(paths)).was_saved_since(self._started_ns):
            self.records[step.key] = [paths, contents]

    def _contents(self, imports: list[str]) -> str:
        return self._file_set(tuple(map(str, imports))).summary()["contents"][:32]
