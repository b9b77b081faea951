"""Noticing that files have changed. It polls, which works on every system and file system."""

import os
from collections.abc import Iterable
from itertools import cycle, islice

from judge.disk.cases import looks_like_data
from judge.disk.walk import is_stray
from judge.formats.text import stamp
from judge.model import SOURCE_SUFFIXES

_DATA_FILES_A_LOOK = 200  # so that a huge set costs no more to watch than a small one


class Snapshot:
    def __init__(
        self, sources: Iterable[str], data: Iterable[str], folders: Iterable[str], ignored: set[str]
    ) -> None:
        """A path need not exist yet. `ignored` holds the real paths that the judge writes."""
        self._ignored, self._ignored_names = ignored, tuple(map(os.path.basename, ignored))
        self._sources = {path: stamp(path) for path in sources}
        stamps = [(path, stamp(path)) for path in data if not self._is_ignored(path)]
        self._data, self._share = cycle(stamps), min(len(stamps), _DATA_FILES_A_LOOK)
        self._folders = {path: (stamp(path), self._names(path)) for path in folders}

    def has_changed(self) -> bool:
        files = (*self._sources.items(), *islice(self._data, self._share))
        if any(stamp(path) != old for path, old in files):
            return True
        for path, (old, names) in self._folders.items():
            if (new := stamp(path)) != old:  # an editor's swap file changes this too
                if self._names(path) != names:
                    return True
                self._folders[path] = new, names
        return False

    def _is_ignored(self, path: str) -> bool:
        return path.endswith(self._ignored_names) and os.path.realpath(path) in self._ignored

    def _names(self, folder: str) -> set[str]:
        return {
            name
            for name in (
                os.listdir(folder) if os.path.isdir(folder) and os.access(folder, os.R_OK) else ()
            )
            if not is_stray(name)
            and (looks_like_data(name) or name.endswith(SOURCE_SUFFIXES))
            and not self._is_ignored(f"{folder}/{name}")
        }
