"""Listing the files under a folder, through links, in time that is bounded."""

import os
import re
from collections import deque
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError, explain

MAX_DEPTH = 100
MAX_ENTRIES = 400_000

_DIGITS = re.compile("([0-9]+)")


class Tree(NamedTuple):
    """What is under a folder. Paths start from that folder, and have slashes."""

    files: list[str]
    folders: list[str]
    dangling: list[str]  # the files that are links to nothing
    unreadable: dict[str, str]  # a folder, and why


def is_stray(name: str) -> bool:
    """Tell whether a name is hidden, or is one that editors, Python or archivers leave about."""
    return name.startswith((".", "~$")) or name in ("__pycache__", "__MACOSX")


def is_inside(path: Path, folder: Path) -> bool:
    """Tell whether the path is still in the folder once all links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key that puts 2 before 10."""
    parts: list[str | int] = list(_DIGITS.split(name.casefold()))
    parts[1::2] = map(int, parts[1::2])
    return parts, name


def children(folder: Path) -> list[Path]:
    """List what is directly in a folder, in natural order. Anything else has no children."""
    if not folder.is_dir():
        return []
    found = [path for path in folder.iterdir() if not is_stray(path.name)]
    return sorted(found, key=lambda path: natural_order(path.name))


def listing(folder: str | Path) -> tuple[list[str], list[str]]:
    """Name the folders and the files directly in a folder. One that cannot be read has none."""
    found = _Listing(str(folder))
    return [subfolder.name for subfolder in found.folders], found.files


def walk(top: Path, stays_inside: bool = False) -> Tree:
    """List all that is under a folder. A linked folder is listed under the link's name too.

    A link that is part of a cycle is followed last, and only to folders that have not been listed
    under any name. With `stays_inside`, a link that leads outside counts as one to nothing.
    """
    return _Walk(top, stays_inside).tree()


class _Subfolder(NamedTuple):
    name: str
    real_path: str
    is_link: bool


class _Listing:
    """What is directly in one folder."""

    def __init__(self, real_path: str, boundary: Path | None = None) -> None:
        self._boundary = boundary
        self.files: list[str] = []
        self.dangling: list[str] = []
        self.folders: list[_Subfolder] = []
        self.error: OSError | None = None
        try:
            with os.scandir(real_path) as entries:
                for entry in entries:
                    if not is_stray(entry.name):
                        self._add(entry)
        except OSError as error:
            self.error = error
        self.folders.sort()

    def _add(self, entry: os.DirEntry[str]) -> None:
        if not entry.is_symlink():
            if entry.is_dir():
                self.folders.append(_Subfolder(entry.name, entry.path, is_link=False))
            else:
                self.files.append(entry.name)
        elif self._boundary and not is_inside(Path(entry), self._boundary):
            self.files.append(entry.name)
            self.dangling.append(entry.name)
        elif os.path.isdir(entry):
            self.folders.append(_Subfolder(entry.name, os.path.realpath(entry), is_link=True))
        else:
            self.files.append(entry.name)
            if not os.path.exists(entry):
                self.dangling.append(entry.name)


class _Walk:
    def __init__(self, top: Path, stays_inside: bool) -> None:
        self._top = top
        self._boundary = top if stays_inside else None
        self._entries = 0
        self._listings: dict[str, _Listing] = {}
        self._reachable: dict[str, set[str]] = {}

    def tree(self) -> Tree:
        tree = Tree(files=[], folders=[], dangling=[], unreadable={})
        if not os.path.lexists(self._top):
            return tree
        visited: set[str] = set()
        waiting = deque([("", os.path.realpath(self._top), False)])
        while waiting:
            prefix, real_path, in_cycle = waiting.popleft()
            if in_cycle and real_path in visited:
                continue
            visited.add(real_path)
            for folder in self._visit(tree, prefix, real_path):
                inner_prefix = f"{prefix}{folder.name}/"
                if in_cycle or (folder.is_link and real_path in self._reach(folder.real_path)):
                    waiting.append((inner_prefix, folder.real_path, True))
                else:
                    waiting.appendleft((inner_prefix, folder.real_path, False))
        return tree

    def _visit(self, tree: Tree, prefix: str, real_path: str) -> list[_Subfolder]:
        """Add one folder's files to the tree, and return its subfolders."""
        if prefix.count("/") > MAX_DEPTH:
            outermost = self._top / prefix.partition("/")[0]
            raise JudgeError(f"{outermost} has folders over {MAX_DEPTH} deep")
        listing = self._list(real_path)
        self._count_entries(len(listing.files) + len(listing.folders))
        if listing.error:
            listing.error.filename = self._top / prefix
            tree.unreadable[prefix.rstrip("/")] = explain(listing.error)
        tree.folders.append(prefix)
        tree.files.extend([prefix + name for name in listing.files])
        tree.dangling.extend([prefix + name for name in listing.dangling])
        return listing.folders

    def _list(self, real_path: str) -> _Listing:
        if real_path not in self._listings:
            self._listings[real_path] = _Listing(real_path, self._boundary)
        return self._listings[real_path]

    def _reach(self, start: str) -> set[str]:
        """Find the real path of every folder that can be reached from this one."""
        if start not in self._reachable:
            found, waiting = {start}, [start]
            while waiting:
                self._count_entries(1)
                for folder in self._list(waiting.pop()).folders:
                    if folder.real_path not in found:
                        found.add(folder.real_path)
                        waiting.append(folder.real_path)
            self._reachable[start] = found
        return self._reachable[start]

    def _count_entries(self, count: int) -> None:
        self._entries += count
        if self._entries > MAX_ENTRIES:
            raise JudgeError(
                f"{self._top} holds over {MAX_ENTRIES:,} files and folders, counting links"
            )
