"""Noticing which problems have changed. It polls, which works on every file system."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import Stamp, is_saved_since, stamp
from judge.core.files.memo import Memo
from judge.core.files.walk import listing, walk
from judge.core.model import Outcome
from judge.core.problem.index import problem_names
from judge.core.problem.layout import WHOLE_SET, Layout

_EDITORS_LITTER = ("~", "#")


class _Seen(NamedTuple):
    stamps: dict[str, Stamp | None]  # of a problem's files and folders
    digests: dict[str, str]  # of its files


class WatchedSet:
    """Some problems and collections. The judge's own reports are ignored."""

    def __init__(
        self,
        layout: Layout,
        named: list[str],
        attempts: list[Path],
        private: Path | None,
        reports: Iterable[Path],
    ) -> None:
        self._root = layout.root
        self._memo = Memo(layout.cache)
        self._named = named
        self._attempts = attempts
        self._private = private
        self._reports = {os.path.realpath(path) for path in reports}
        self._seen: dict[str, _Seen] = {}  # by the problem's name
        self._dependencies: dict[str, set[str]] = defaultdict(set)  # that its runs have shown

    def catch_up(self) -> set[str]:
        """Take in all changes so far, and name the problems that have come, gone or changed."""
        layout, names = Layout(self._root), []
        with suppress(JudgeError):  # the run will say why, here and below
            names = problem_names(layout, self._named)
        if WHOLE_SET in self._named:  # which stands for the data that is no problem's
            names.append(WHOLE_SET)
        changed = self._seen.keys() - set(names)
        old, self._seen = self._seen, {}
        for name in names:
            seen = old.get(name)
            if seen is None or any(stamp(path) != then for path, then in seen.stamps.items()):
                seen = self._look_at(layout, name)
                if name not in old or seen.digests != old[name].digests:
                    changed.add(name)
            self._seen[name] = seen
        self._memo.save_digests()
        return changed

    def follow(self, outcome: Outcome, started_ns: int) -> None:
        """Also watch what a run that started then has needed, such as headers and modules."""
        name = outcome.problem.name
        files = self._without_reports(outcome.dependencies | outcome.problem.made_from)
        self._dependencies[name] |= files
        if seen := self._seen.get(name):
            for path in files - seen.digests.keys():
                seen.stamps[path], seen.digests[path] = stamp(path), self._memo.digest(path)
                if is_saved_since(path, started_ns):
                    seen.stamps[path], seen.digests[path] = [], "not known"

    def _look_at(self, layout: Layout, name: str) -> _Seen:
        folders, files = self._folders_and_files(layout, name)
        files += map(layout.defaults_file, layout.collections_above(name))
        files += layout.settings_file(name), layout.solution(name), *self._attempts
        paths = self._without_reports(map(os.path.abspath, files)) | self._dependencies[name]
        stamps = {path: stamp(path) for path in (*map(str, folders), *paths)}
        return _Seen(stamps, {path: self._memo.digest(path) for path in paths})

    def _without_reports(self, paths: Iterable[str]) -> set[str]:
        names = tuple(map(os.path.basename, self._reports))  # which saves resolving every path
        return {
            path
            for path in paths
            if not (path.endswith(names) and os.path.realpath(path) in self._reports)
        }

    def _folders_and_files(self, layout: Layout, name: str) -> tuple[list[Path], list[Path]]:
        tops = [layout.testdata(name), *([self._private / name] if self._private else [])]
        if name == WHOLE_SET:
            return tops, [top / file for top in tops for file in listing(top)[1]]
        tops += filter(Path.is_dir, self._attempts)
        folders, files = list(tops), []
        for top in tops:
            with suppress(JudgeError):
                tree = walk(top)
                folders += [top / folder for folder in tree.folders]
                files += [top / file for file in tree.files if not file.endswith(_EDITORS_LITTER)]
        return folders, files
