"""Which files decide a build: those that the compiler read, and those that it looked for."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.files.digests import is_installed
from judge.core.model import Command

# This folder is searched last, so its <bits/stdc++.h> serves only a compiler that has none.
OWN_FOLDER = Path(__file__).with_name("include")
SUPPLY_BITS = f"-idirafter{OWN_FOLDER}"

# It also finds __has_include, and includes that are switched off. Finding too many does no harm.
_INCLUDE = rb'(?:include|include_next|import)\s*\(?\s*(?:"([^"\n]+)"|<([^>\n]+)>)'
_FOLDER_FLAG = r"(?P<flag>-I|-iquote|-isystem|-idirafter|-L)(?P<folder>.*)"


def rule_prerequisites(rule: str) -> list[str]:
    """Read the files that a make rule depends on, as the compiler's -M options write it."""
    prerequisites = rule.partition(":")[2].replace("\\\n", " ")
    escaped_paths = re.findall(r"(?:\\[ \t]|[^ \t\n])+", prerequisites)
    return [_unescape(path) for path in escaped_paths]


def _unescape(path: str) -> str:
    # A blank gets a backslash, and only the backslashes just before it are doubled.
    path = re.sub(r"(\\*)\1\\([ \t])", r"\1\2", path)
    return path.replace("\\#", "#").replace("$$", "$")


def searched_folders(flags: Command) -> list[str]:
    """List the folders that the user has added to the search for headers and libraries."""
    folders = []
    for flag, next_flag in pairwise((*flags, "")):
        if flag != SUPPLY_BITS and (joined := re.fullmatch(_FOLDER_FLAG, flag)):
            folders.append(joined["folder"] or next_flag)
    for variable in "CPATH", "CPLUS_INCLUDE_PATH":
        if value := os.environ.get(variable):
            folders += value.split(os.pathsep)
    return folders


def anchored_flags(flags: Command, top: Path) -> Command:
    """Make each searched folder start at `top`, and each file that is found there."""
    anchored = []
    words = iter(flags)
    for word in words:
        if joined := re.fullmatch(_FOLDER_FLAG, word):
            folder = os.path.expanduser(joined["folder"] or next(words, ""))
            word = f"{joined['flag']}{top / folder}"
        elif os.path.isfile(top / word):  # as after -include
            word = str(top / word)
        anchored.append(word)
    return tuple(anchored)


def deciding_files(files_read: list[str], flags: Command) -> list[str]:
    """List every path at which a change could change a build that read these files.

    Most do not exist. No path is normalised: through a link, `a/../b` is not `b`.
    """
    folders = searched_folders(flags)
    paths = [*files_read, *_shadowing_paths(files_read, folders, flags)]

    waiting = [path for path in files_read if not is_installed(path)]
    # A flag may name a header, an object or a file of more flags.
    waiting += [flag.lstrip("@") for flag in flags if os.path.isfile(flag.lstrip("@"))]
    scanned = set()
    for path in waiting:  # which grows as it is read
        paths += [path, f"{path}.gch"]
        if os.path.isfile(path) and (real_path := os.path.realpath(path)) not in scanned:
            scanned.add(real_path)
            waiting += _include_candidates(path, folders)
    here = os.getcwd()
    return [os.path.join(here, path) for path in dict.fromkeys(paths)]


def _shadowing_paths(files_read: list[str], folders: list[str], flags: Command) -> list[str]:
    """List where, in the user's folders, a new file would hide a header or a library."""
    names = []
    for path in files_read:
        parts = path.split("/")
        names += [parts[-1], "/".join(parts[-2:])]  # such as `vector`, or `bits/stdc++.h`
    for flag in flags:
        if flag.startswith("-l"):
            library = flag.removeprefix("-l")
            names += [f"lib{library}.a", f"lib{library}.so"]
    return [os.path.join(folder, name) for folder in folders for name in names]


def _include_candidates(path: str, folders: list[str]) -> Iterator[str]:
    """Yield each place in which the compiler could look for what this file includes."""
    try:
        with open(path, "rb") as file:
            code = file.read(MAX_SOURCE_BYTES)
    except OSError:
        return
    for quoted, angled in re.findall(_INCLUDE, code):
        name = os.fsdecode(quoted or angled)
        if "\0" in name:  # the file is a binary, such as a library
            continue
        yield from places_to_look(name, [os.path.dirname(path), *folders] if quoted else folders)


def places_to_look(header: str, folders: list[str]) -> list[str]:
    """List where the user could keep a header of this name."""
    return [os.path.join(folder, header) for folder in (*folders, "/usr/local/include")]
