"""Which files decide a build: those that the compiler read, and those that it looked for."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from judge.model import Command

_NAMED = re.compile(rb'(?:include|include_next|import)\s*\(?\s*(?:"([^"\n]+)"|<([^>\n]+)>)')
_FOLDER_FLAG = re.compile(r"(?:-I|-iquote|-isystem|-idirafter|-L)(.*)")
SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib")


def list_headers(rule: os.PathLike[str]) -> Command:
    return ("-MD", "-MT", "binary", "-MF", os.fspath(rule))


def dependencies(rule: str) -> list[str]:
    """The prerequisites of a make rule, as the compiler's -M options write it."""
    words = re.findall(r"(?:\\[ \t#]|\S)+", rule.partition(":")[2].replace("\\\n", " "))
    return [re.sub(r"\\([ \t#])|\$(\$)", r"\1\2", word) for word in words]


def deciding_files(read: list[str], flags: Command) -> list[str]:
    """Starting from files that were read, every path at which a change could change the build.

    No path is normalised: through a link, `a/../b` is not `b`.
    """
    folders = searched_folders(flags)
    found = dict.fromkeys(read)
    waiting = [path for path in read if not path.startswith(SYSTEM_FOLDERS)]
    # A flag may name a header, an object or a file of more flags.
    waiting += [word for flag in flags if os.path.isfile(word := flag.lstrip("@"))]
    libraries = [
        f"lib{flag[2:]}{end}" for flag in flags if flag[:2] == "-l" for end in (".a", ".so")
    ]
    for folder in folders:
        names = ("/".join(path.split("/")[-depth:]) for path in read for depth in (1, 2))
        found |= dict.fromkeys(os.path.join(folder, name) for name in (*names, *libraries))
    scanned = set()
    for path in waiting:
        found[path] = found[f"{path}.gch"] = None
        if os.path.isfile(path) and (real := os.path.realpath(path)) not in scanned:
            scanned.add(real)
            waiting += _candidates(path, folders)
    return [os.path.join(os.getcwd(), path) for path in found]


def searched_folders(flags: Command) -> list[str]:
    """Those that the user added to the search."""
    folders = [
        named[1] or following
        for flag, following in zip(flags, (*flags[1:], ""), strict=False)
        if (named := _FOLDER_FLAG.fullmatch(flag))
    ]
    for variable in "CPATH", "CPLUS_INCLUDE_PATH":
        folders += os.environ[variable].split(os.pathsep) if os.environ.get(variable) else []
    return folders


def _candidates(path: str, folders: list[str]) -> Iterator[str]:
    with suppress(OSError), open(path, "rb") as file:
        for quoted, angled in _NAMED.findall(file.read(1 << 24)):
            beside = [os.path.dirname(path)] if quoted else []
            for folder in (
                (*beside, *folders, "/usr/local/include") if b"\0" not in quoted + angled else ()
            ):
                yield os.path.join(folder, os.fsdecode(quoted or angled))
