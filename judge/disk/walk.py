"""Listing the files under a folder, through links, in time that is bounded."""

import os
from collections import deque
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.model import JudgeError, explain

MAX_DEPTH = 100
MAX_ENTRIES = 400_000


class Tree(NamedTuple):
    """Paths are from the top folder, with slashes."""

    files: list[str]
    folders: list[str]
    dangling: list[str]  # the files that are links to nothing
    unreadable: dict[str, str]  # a folder, and why


class _Listing(NamedTuple):
    files: list[str]
    dangling: list[str]
    folders: list[tuple[str, str, bool]]  # a name, where it really is, and whether it is a link
    error: OSError | None = None


def is_stray(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__pycache__", "__MACOSX")


def walk(top: Path) -> Tree:
    """A linked folder is listed under the link's name too, unless the link is part of a cycle.

    Such a link is followed last, and only to folders that have not been listed under any name.
    """
    tree, listed, entries = Tree([], [], [], {}), set[str](), 0

    def spend(count: int) -> None:
        nonlocal entries
        entries += count
        if entries > MAX_ENTRIES:
            raise JudgeError(f"{top} holds over {MAX_ENTRIES:,} files and folders, counting links")

    @cache
    def listing(real: str) -> _Listing:
        return _list(real)

    @cache
    def reachable(real: str) -> set[str]:
        found, waiting = {real}, [real]
        for folder in waiting:
            spend(1)
            waiting += (new := {target for _, target, _ in listing(folder).folders} - found)
            found |= new
        return found

    queue = deque([("", os.path.realpath(top), False)] if os.path.lexists(top) else [])
    while queue:
        prefix, real, in_cycle = queue.popleft()
        if in_cycle and real in listed:
            continue
        if prefix.count("/") > MAX_DEPTH:
            raise JudgeError(f"{top / prefix.partition('/')[0]} has folders over {MAX_DEPTH} deep")
        listed.add(real)
        files, dangling, folders, error = listing(real)
        spend(len(files) + len(folders))
        if error:
            error.filename = top / prefix
            tree.unreadable[prefix.rstrip("/")] = explain(error)
        tree.folders.append(prefix)
        tree.files.extend([prefix + name for name in files])
        tree.dangling.extend(prefix + name for name in dangling)
        for name, target, is_link in folders:
            if in_cycle or (is_link and real in reachable(target)):
                queue.append((f"{prefix}{name}/", target, True))
            else:
                queue.appendleft((f"{prefix}{name}/", target, False))
    return tree


def _list(real: str) -> _Listing:
    found = _Listing([], [], [])
    try:
        with os.scandir(real) as entries:
            for entry in entries:
                if is_stray(entry.name):
                    continue
                is_link = entry.is_symlink()
                if os.path.isdir(entry) if is_link else entry.is_dir():
                    target = os.path.realpath(entry) if is_link else entry.path
                    found.folders.append((entry.name, target, is_link))
                    continue
                found.files.append(entry.name)
                if is_link and not os.path.exists(entry):
                    found.dangling.append(entry.name)
    except OSError as error:
        return found._replace(error=error)
    found.folders.sort()
    return found
