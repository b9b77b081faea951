"""Noticing a change to whatever decides a verdict. It polls, which works on every file system."""

import os
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from judge.errors import JudgeError
from judge.execute.compiler import Compiler
from judge.files.digests import stamp
from judge.files.walk import is_stray, walk
from judge.languages.table import LANGUAGES, is_source, language_of
from judge.model import Command
from judge.problem.cases import looks_like_data
from judge.problem.layout import Layout

_DATA_FILES_PER_POLL = 200  # so that a huge set costs no more to watch than a small one


class Snapshot:
    """The state of some files and folders, none of which need exist yet."""

    def __init__(
        self, sources: list[str], data: list[str], folders: list[str], ignored: Iterable[Path]
    ) -> None:
        """Each poll looks at all `sources`, but only at the next share of the `data`."""
        self._ignored = {os.path.realpath(path) for path in ignored}
        self._ignored_names = tuple(os.path.basename(path) for path in self._ignored)
        self._sources = [(path, stamp(path)) for path in sources]
        data_stamps = [(path, stamp(path)) for path in data if not self._is_ignored(path)]
        self._data = cycle(data_stamps)
        self._data_per_poll = min(len(data_stamps), _DATA_FILES_PER_POLL)
        self._folders = {path: (stamp(path), self._names_in(path)) for path in folders}

    def has_changed(self) -> bool:
        files = [*self._sources, *islice(self._data, self._data_per_poll)]
        if any(stamp(path) != old_stamp for path, old_stamp in files):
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


def take_snapshot(
    layout: Layout,
    names: list[str],
    attempts: list[Path],
    private: Path | None,
    reports: Iterable[Path],
) -> Snapshot:
    """Cover these problems, or with no names the whole set. The judge's own reports are ignored."""
    trees = _testdata_folders(layout, names, private)
    folders = [str(folder) for folder in trees]
    if not names:
        folders += [str(folder) for folder in layout.collections()]
        names = layout.names()
    sources = [str(layout.solution(name)) for name in names]
    for attempt in attempts:
        if attempt.is_dir():
            trees.append(attempt)
        else:
            sources.append(str(attempt))

    data = []
    for top in trees:
        try:
            tree = walk(top)
        except JudgeError:  # the run will say why
            continue
        folders += [str(top / name) for name in tree.folders]
        for name in tree.files:
            if is_source(name):
                sources.append(f"{top}/{name}")
            elif not name.endswith("~"):
                data.append(f"{top}/{name}")
    settings_files = [str(layout.settings_file(name)) for name in names]
    return Snapshot(_with_dependencies(sources) + settings_files, data, folders, reports)


def _testdata_folders(layout: Layout, names: list[str], private: Path | None) -> list[Path]:
    if not names:
        return [layout.all_testdata, private] if private else [layout.all_testdata]
    folders = [layout.testdata(name) for name in names]
    if private:
        folders += [layout.private_testdata(name, private) for name in names]
    return folders


def _with_dependencies(sources: list[str]) -> list[str]:
    user_flags: Command
    try:
        user_flags = Compiler.from_environment().user_flags
    except JudgeError:  # the run will say why
        user_flags = ()
    files = []
    for language in LANGUAGES:
        own_sources = [source for source in sources if language_of(Path(source)) is language]
        files += language.deciding_files(own_sources, user_flags)
    return list(dict.fromkeys(files))
