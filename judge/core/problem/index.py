"""The problems with only their settings read, which is enough to choose them by name and tag."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.core.build.cpp.headers import anchored_flags
from judge.core.errors import JudgeError, explain
from judge.core.model import Problem, Settings
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.settings import Default, read_defaults, read_settings
from judge.core.wording import hint, listed, suggestion


class Defaults:
    """The defaults.toml files of a set, each of which is read once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._by_collection: dict[str, dict[str, Default]] = {}

    def inherited_by(self, name: str) -> dict[str, Default]:
        inherited: dict[str, Default] = {}
        for collection in self._layout.collections_above(name):
            if collection not in self._by_collection:
                path = self._layout.defaults_file(collection)
                self._by_collection[collection] = read_defaults(path)
            inherited |= self._by_collection[collection]
        return inherited

    def settings_of(self, name: str) -> Settings:
        settings = read_settings(self._layout.settings_file(name), self.inherited_by(name))
        top = Path(os.path.abspath(self._layout.root))
        return settings._replace(cxxflags=anchored_flags(settings.cxxflags, top))


def read_index(layout: Layout, named: Sequence[str], tags: Sequence[str] = ()) -> list[Problem]:
    """List these problems, and those of these collections, with settings but with no cases yet.

    If there are tags, a problem must have one of them. One with an `error` may have, and so stays.
    """
    defaults = Defaults(layout)
    problems = [_with_settings(layout, defaults, name) for name in problem_names(layout, named)]
    if not problems:
        raise JudgeError(f"{listed(named)} holds no problem yet; start with {hint('new', 'NAME')}")
    if not tags:
        return problems

    if any(tag not in _tags_of(problems) for tag in tags):
        _require_known_tags(read_index(layout, [WHOLE_SET]), tags)
    tagged = [each for each in problems if each.error or set(tags) & set(each.settings.tags)]
    if not tagged:
        raise JudgeError(f"no problem in {listed(named)} has the tag {' or '.join(tags)}")
    return tagged


def problem_names(layout: Layout, named: Sequence[str]) -> list[str]:
    """Put each collection's problems in its place, and drop repeats."""
    names = []
    for name in named:
        names += layout.names_in(name) if name in layout.contents.collections else [name]
    return list(dict.fromkeys(names))


def _with_settings(layout: Layout, defaults: Defaults, name: str) -> Problem:
    bare = Problem(name, layout.solution(name), layout.settings_file(name), layout.testdata(name))
    try:
        if name in layout.contents.orphans:
            advice = "add the problem, or remove the data"
            raise JudgeError(f"{bare.testdata} has no {layout.folder(name)}; {advice}")
        return bare._replace(settings=defaults.settings_of(name))
    except (JudgeError, OSError) as error:
        return bare._replace(error=explain(error))


def _tags_of(problems: list[Problem]) -> set[str]:
    return {tag for problem in problems for tag in problem.settings.tags}


def _require_known_tags(problems: list[Problem], tags: Sequence[str]) -> None:
    known = sorted(_tags_of(problems))
    if unknown := [tag for tag in tags if tag not in known]:
        advice = suggestion(unknown[0], known, "tags") if known else "set `tags` in problem.toml"
        errors = [problem.error for problem in problems if problem.error]
        raise JudgeError("\n".join([f"no problem has the tag '{unknown[0]}'; {advice}", *errors]))
