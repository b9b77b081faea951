"""A problem's settings in full: what its problem.toml says, over what its collections say."""

import os
from pathlib import Path

from judge.core.build.cpp.headers import anchored_flags
from judge.core.model import Settings
from judge.core.problem.layout import Layout
from judge.core.problem.settings import Default, read_defaults, read_settings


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
