"""The state of some files and folders, none of which need exist yet."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.core.build.languages import is_source
from judge.core.files.digests import Stamp, is_newer, stamp
from judge.core.files.walk import is_stray
from judge.core.problem.cases import looks_like_data

Stamped = list[tuple[str, Stamp | None]]


def any_changed(files: Iterable[tuple[str, Stamp | None]]) -> bool:
    return any(stamp(path) != old_stamp for path, old_stamp in files)


class Snapshot:
    def __init__(
        self, sources: list[str], data: list[str], folders: list[str], ignored: Iterable[Path]
    ) -> None:
        self._ignored = {os.path.realpath(path) for path in ignored}
        self._ignored_names = tuple(os.path.basename(path) for path in self._ignored)
        self._sources: Stamped = [(path, stamp(path)) for path in sources]
        self.data: Stamped = [(path, stamp(path)) for path in data if not self._is_ignored(path)]
        self._folders = {path: (stamp(path), self._names_in(path)) for path in folders}

    def add_sources(self, paths: Iterable[str], as_at_ns: int) -> None:
        """Take in files that were read at that time. One saved since then counts as changed."""
        for path in paths:
            seen = stamp(path)
            self._sources.append((path, None if is_newer(seen, as_at_ns) else seen))

    def has_changed(self) -> bool:
        return self.has_changed_outside_data() or any_changed(self.data)

    def has_changed_outside_data(self) -> bool:
        if any_changed(self._sources):
            return True
        for path, (old_stamp, names) in self._folders.items():
            new_stamp = stamp(path)
            if new_stamp != old_stamp:  # an editor's swap file is enough for that
                if self._names_in(path) != names:
                    return True
                self._folders[path] = new_stamp, names
        return False

    def _is_ignored(self, path: str) -> bool:
        return path.endswith(self._ignored_names) and os.path.realpath(path) in self._ignored

    def _names_in(self, folder: str) -> set[str]:
        """List what in a folder could matter to a verdict."""
        if not os.path.isdir(folder) or not os.access(folder, os.R_OK):
            return set()
        return {
            name
            for name in os.listdir(folder)
            if not is_stray(name)
            and (looks_like_data(name) or is_source(name))
            and not self._is_ignored(f"{folder}/{name}")
        }
