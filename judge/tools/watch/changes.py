"""Noticing which problems have changed. It polls, which works on every file system."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from judge.core.build.cpp.headers import deciding_files
from judge.core.build.languages import is_source, language_of
from judge.core.build.python import PYTHON
from judge.core.errors import JudgeError
from judge.core.files.digests import Stamp
from judge.core.files.walk import walk
from judge.core.model import Command
from judge.core.problem.index import Defaults, problem_names
from judge.core.problem.layout import LOCK, RECIPE, WHOLE_SET, Layout
from judge.core.run.compiler import Compiler
from judge.tools.watch.snapshot import Snapshot, any_changed

_DATA_FILES_PER_POLL = 200  # so that huge test data costs no more to watch than a little


class WatchedSet:
    """Some problems and collections. The judge's own reports are ignored."""

    def __init__(
        self,
        root: Path,
        named: list[str],
        attempts: list[Path],
        private: Path | None,
        reports: Iterable[Path],
    ) -> None:
        self._root = root
        self._named = named
        self._attempts = attempts
        self._private = private
        self._reports = reports
        self._snapshots: dict[str, Snapshot] = {}  # by the problem's name
        self._dependencies: dict[str, set[str]] = defaultdict(set)  # that its runs have shown
        self._loose_data = Snapshot([], [], [], reports)
        self._data: Iterator[tuple[str, Stamp | None]] = iter(())

    def has_changed(self) -> bool:
        """Look at every source and folder, but only at the next share of the data."""
        return (
            any(snapshot.has_changed_outside_data() for snapshot in self._snapshots.values())
            or any_changed(islice(self._data, _DATA_FILES_PER_POLL))
            or self._loose_data.has_changed()
            or set(self._names(Layout(self._root))) != self._snapshots.keys()
        )

    def catch_up(self) -> list[str]:
        """Take in all changes so far, and name the problems that are new or have changed."""
        layout = Layout(self._root)
        defaults = Defaults(layout)
        names = self._names(layout)
        old = self._snapshots
        changed = [name for name in names if name not in old or old[name].has_changed()]
        new = {name: self._take_snapshot(layout, defaults, name) for name in changed}
        self._snapshots = {name: new.get(name) or old[name] for name in names}
        self._data = cycle([file for each in self._snapshots.values() for file in each.data])
        if WHOLE_SET in self._named:
            tops = [str(top) for top in (layout.all_testdata, self._private) if top]
            self._loose_data = Snapshot([], [], tops, self._reports)
        return changed

    def follow(self, name: str, dependencies: Iterable[str], as_at_ns: int) -> None:
        """Also watch what only a build or a run can find, such as a header named by a macro."""
        new = set(dependencies) - self._dependencies[name]
        self._dependencies[name] |= new
        if name in self._snapshots:
            self._snapshots[name].add_sources(new, as_at_ns)

    def _names(self, layout: Layout) -> list[str]:
        with suppress(JudgeError):  # the run will say why, here and below
            return problem_names(layout, self._named)
        return []

    def _take_snapshot(self, layout: Layout, defaults: Defaults, name: str) -> Snapshot:
        trees = [layout.testdata(name), *(path for path in self._attempts if path.is_dir())]
        if self._private:
            trees.append(self._private / name)
        sources = [
            str(path) for path in (layout.solution(name), *self._attempts) if path not in trees
        ]
        folders, data = [str(top) for top in trees], []
        for top in trees:
            with suppress(JudgeError):
                tree = walk(top)
                folders += [str(top / folder) for folder in tree.folders]
                for file in tree.files:
                    if is_source(file):
                        sources.append(f"{top}/{file}")
                    elif not file.endswith("~"):
                        data.append(f"{top}/{file}")

        sources = _with_dependencies(sources, _user_flags(defaults, name))
        sources += [str(layout.defaults_file(each)) for each in layout.collections_above(name)]
        sources += self._dependencies[name]
        recipe = layout.testdata(name) / RECIPE
        sources += map(str, (layout.settings_file(name), recipe, recipe.with_name(LOCK)))
        return Snapshot(sources, data, folders, self._reports)


def _user_flags(defaults: Defaults, name: str) -> Command:
    with suppress(JudgeError, OSError):
        cxxflags = defaults.settings_of(name).cxxflags
        return Compiler.from_environment().with_problems_flags(cxxflags).user_flags
    return ()


def _with_dependencies(sources: list[str], user_flags: Command) -> list[str]:
    """Add each header that a C++ source may include, and each neighbour of a Python one."""
    scripts = [source for source in sources if language_of(Path(source)) is PYTHON]
    files = deciding_files([source for source in sources if source not in scripts], user_flags)
    folders = {Path(script).parent for script in scripts}
    modules = [str(module) for folder in folders for module in folder.glob("[!.]*.py")]
    return list(dict.fromkeys(files + scripts + modules))
