"""Our name for each case of an ICPC package, and the groups and flags in terms of those names."""

import glob
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from judge.core.files.digests import digest
from judge.core.model import Flags, Group, Settings
from judge.core.wording import int_if_whole


class CaseRenaming:
    """`our_names` maps the path of each case under data/ to its name here.

    Identical cases are stored once, so several may have one name. Unless the comparison is exact,
    files count as identical if they are so once cleaned, as every program gets them.
    """

    def __init__(self, data: Path, settings: Settings, case_flags: dict[str, Flags]) -> None:
        """`case_flags` has an entry for every case. The `cases` of those flags are not read."""
        self._data = data
        self._case_flags = case_flags
        # `audit` asks for a sample, and a package may have none.
        self.stand_in_sample: str | None = None
        if not settings.interactive and not any(map(_is_sample, case_flags)):
            self.stand_in_sample = min(self._by_preference(), key=self._input_size)
        self.our_names = self._choose_names(exact=settings.compare == "exact")

    def rename_group(self, group: Group) -> Group:
        names = tuple(self.our_names[name] for name in group.cases)
        # Only a list of plain names keeps their order and their repeats.
        has_repeats = len(set(names)) < len(names)
        needs_plain_names = group.rule == "until_failure" or (group.rule == "each" and has_repeats)
        return group._replace(
            name=group.name.removeprefix("secret/"),
            cases=names if needs_plain_names else self._globs(group.cases),
            points=int_if_whole(group.points),
            requires=self._globs(group.requires),
        )

    def flag_tables(self) -> list[Flags]:
        """Make one [[flags]] table for each value that some cases have for a key."""
        tables = []
        for key in "validator", "checker", "full_score":
            cases_by_value: dict[Any, list[str]] = defaultdict(list)
            for name, flags in self._case_flags.items():
                cases_by_value[getattr(flags, key)].append(name)
            is_shared_by_all = len(cases_by_value) == 1
            for value, names in cases_by_value.items():
                # A case is validated with no flags as well as with some, if its groups differ so.
                if value or (key == "validator" and not is_shared_by_all):
                    # What all cases share is to hold for new ones too.
                    globs = ("*",) if is_shared_by_all else self._globs(names)
                    tables.append(Flags(globs, **{key: value}))
        return tables

    def _by_preference(self) -> list[str]:
        """Order the cases so that, of identical ones, a sample comes first and a link last."""

        def rank(name: str) -> tuple[bool, bool]:
            is_link = (self._data / f"{name}.in").resolve() != self._data.resolve() / f"{name}.in"
            return not (_is_sample(name) or name == self.stand_in_sample), is_link

        return sorted(self._case_flags, key=rank)

    def _input_size(self, name: str) -> int:
        return (self._data / f"{name}.in").stat().st_size

    def _choose_names(self, exact: bool) -> dict[str, str]:
        our_names = {}
        first_of_its_kind: dict[object, str] = {}
        for name in self._by_preference():
            folder = "sample" if _is_sample(name) or name == self.stand_in_sample else "hidden"
            own_name = f"{folder}/{name.partition('/')[2]}"
            flags = self._case_flags[name]
            all_that_is_judged = (
                digest(self._data / f"{name}.in", as_text=not exact),
                digest(self._data / f"{name}.ans", as_text=not exact),
                flags.checker,
                flags.full_score,
            )
            our_names[name] = first_of_its_kind.setdefault(all_that_is_judged, own_name)
        return our_names

    def _globs(self, their_names: Iterable[str]) -> tuple[str, ...]:
        """Give our names for the cases, with a folder in place of its cases if all are named."""
        names = [self.our_names[name] for name in their_names]
        others = set(self.our_names.values()).difference(names)
        shared_folders = {folder for name in others for folder in _folders_above(name)}
        globs = []
        for name in names:
            own_folders = [
                folder for folder in _folders_above(name) if folder not in shared_folders
            ]
            globs.append(glob.escape(own_folders[0] if own_folders else name))
        return tuple(dict.fromkeys(globs))


def _is_sample(name: str) -> bool:
    return name.startswith("sample/")


def _folders_above(name: str) -> list[str]:
    """Give "a/" and "a/b/" for "a/b/c"."""
    return [name[: index + 1] for index, character in enumerate(name) if character == "/"]
