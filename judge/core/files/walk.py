"""Listing the files under a folder, through links, in time that is bounded."""

import os
import re
from collections import deque
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError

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
    _, folders, files = next(os.walk(folder), ("", [], []))
    return sorted(filterfalse(is_stray, folders)), list(filterfalse(is_stray, files))


def walk(top: Path, stays_inside: bool = False, each_once: bool = False) -> Tree:
    """List all that is under a folder. A linked folder is listed under the link's name too.

    A link to a folder that holds it is passed over. If links lead in any other circle, the walk
    starts again and lists `each_once`. With `stays_inside`, a link that leads outside counts as one
    to nothing.
    """
    tree = Tree(files=[], folders=[], dangling=[], unreadable={})
    seen = set()
    # Each folder's name in the tree, and the real paths of those on the way to it, with its own.
    waiting = deque([("", [os.path.realpath(top)])] if os.path.lexists(top) else [])
    while waiting:
        prefix, way = waiting.popleft()
        folder = way[-1]
        if each_once and folder in seen:
            continue
        if folder in way[:-1]:
            return walk(top, stays_inside, each_once=True)
        seen.add(folder)
        tree.folders.append(prefix)
        for entry in _entries(top, prefix, folder, tree):
            name, is_link = prefix + entry.name, entry.is_symlink()
            leaves = is_link and stays_inside and not is_inside(Path(entry), top)
            if is_link and (leaves or not os.path.exists(entry)):
                tree.files.append(name)
                tree.dangling.append(name)
            elif not entry.is_dir():
                tree.files.append(name)
            elif not is_link or not is_inside(Path(folder), Path(entry)):
                # Listed only once, a folder is to have its own name rather than a link's.
                add = waiting.append if is_link and each_once else waiting.appendleft
                add((f"{name}/", [*way, os.path.realpath(entry) if is_link else entry.path]))
        if len(tree.files) + len(tree.folders) + len(waiting) > MAX_ENTRIES:
            raise JudgeError(f"{top} holds over {MAX_ENTRIES:,} files and folders, counting links")
    return tree


def _entries(top: Path, prefix: str, folder: str, tree: Tree) -> list[os.DirEntry[str]]:
    """List what is directly in one of a tree's folders, or note why that cannot be done."""
    if prefix.count("/") > MAX_DEPTH:
        raise JudgeError(f"{top / prefix.partition('/')[0]} has folders over {MAX_DEPTH} deep")
    try:
        entries = [entry for entry in os.scandir(folder) if not is_stray(entry.name)]
    except OSError as error:
        tree.unreadable[prefix.rstrip("/")] = f"{top / prefix}: {error.strerror}"
        return []
    return sorted(entries, key=lambda entry: entry.name)
