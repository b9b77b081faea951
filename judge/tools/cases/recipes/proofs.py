"""What programs have been seen to do, so that no step is done twice while they stay the same."""

from functools import cache
from typing import Any, NamedTuple

from judge.core.files.digests import FileSet, fingerprint
from judge.core.model import Program


class Claim(NamedTuple):
    """Such as that this generator, with these arguments, prints the file with this digest."""

    programs: tuple[Program, ...]
    facts: tuple[object, ...]

    @property
    def key(self) -> str:
        builds = [program.build_id for program in self.programs]
        return fingerprint((builds, self.facts))[:32]


class Proofs:
    """A claim's key covers the builds. Its record adds the modules that were imported meanwhile."""

    def __init__(self, records: dict[str, Any], started_ns: int) -> None:
        self._earlier = records
        self._started_ns = started_ns
        self._in_use: dict[str, Any] = {}
        self._new: list[Claim] = []
        self._file_set = cache(FileSet)

    def holds(self, claim: Claim) -> bool:
        match self._earlier.get(claim.key):
            case [list(imports), str(contents)] if contents == self._contents(imports):
                self._in_use[claim.key] = [imports, contents]
                return True
        return False

    def add(self, claim: Claim) -> None:
        self._new.append(claim)

    def records(self) -> dict[str, Any]:
        """Return those of the claims that have held or been added, to be given to a later run."""
        records = dict(self._in_use)
        for claim in self._new:
            imports = sorted({path for each in claim.programs for path in each.imports or ()})
            is_known = all(program.build_id for program in claim.programs)
            if is_known and not self._file_set(tuple(imports)).was_saved_since(self._started_ns):
                records[claim.key] = [imports, self._contents(imports)]
        return dict(sorted(records.items()))

    def _contents(self, imports: list[str]) -> str:
        return self._file_set(tuple(map(str, imports))).summary()["contents"][:32]
