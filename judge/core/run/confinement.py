"""What every judged program is given: the system's files, and an environment.

What one program may reach besides is in its `Policy`. native/confined.hpp holds it to both.
"""

import os
import re
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.core.files.walk import is_inside
from judge.core.model import Policy, Run

SWITCH = "JUDGE_UNCONFINED"
HOW_TO_LIFT = f"for code that you trust, set {SWITCH}=1"

# The folders of an installation that hold programs, libraries and headers.
_PARTS = r"s?bin|lib(32|64|exec)?|include|\w+(-\w+)?-linux-\w+|pyvenv\.cfg"
_SYSTEM_FILES = (
    *("/usr/share", "/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew"),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d"),
    *("/etc/localtime", "/etc/locale.alias", "/sys/devices/system/cpu"),
    *("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"),
)
_PASSED_ON = ("LD_LIBRARY_PATH", "PYTHONHOME", "TERM", "TZ")
_SETTINGS = {
    # Leaks are normal in contests. An abort gets a stack trace, and so a source line.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=4096:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # The compiler's messages are read, so they must not be translated.
    "LANGUAGE": "en",
    # A Python program gives the same output for the same seed, whatever the locale.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
}
_WITHOUT_CCACHE = {"CCACHE_DISABLE": "1"}  # whose store holds other people's code
_REFUSAL = rb"Permission denied|Operation not permitted|error while loading shared libraries"


class Confinement:
    def __init__(self, root: Path, private: Iterable[Path], toolchain: Iterable[str]) -> None:
        """`root` is the set's. `private` are the folders of cases, solutions and students."""
        self.is_wanted = os.environ.get(SWITCH) != "1"
        self.private = list(private)
        self.root = root.absolute()
        self.system_files = _outermost(self._around_private(_system_files(toolchain)))
        self._for_runs = _as_words(self._fixed_list() if self.is_wanted else _users_variables())

    def environment(self, policy: Policy, home: str) -> tuple[str, ...]:
        """Give a program's variables, each as NAME=value. `home` is its own folder."""
        if policy.is_build:
            ccache = _WITHOUT_CCACHE if policy.is_confined else {}
            variables = _as_words({**os.environ, **_SETTINGS, **ccache})
        elif self.is_wanted:
            variables = (*self._for_runs, f"HOME={home}")
        else:
            variables = self._for_runs
        return (*variables, f"TMPDIR={home}")

    def holds_private(self, path: Path) -> bool:
        return any(is_inside(folder, path) for folder in self.private)

    def is_private(self, path: Path) -> bool:
        return any(is_inside(path, folder) for folder in self.private)

    def _around_private(self, paths: Iterable[str]) -> Iterator[str]:
        """A rule can have no hole, so a folder that holds the set gives way to its other parts."""
        kept_out = [os.path.realpath(folder) for folder in (self.root, *self.private)]
        for path in paths:
            if not any(_is_within(folder, path) for folder in kept_out):
                yield path
            elif path not in kept_out:
                parts = [part.path for part in _entries(path) if not part.is_symlink()]
                yield from self._around_private(parts)

    def _fixed_list(self) -> dict[str, str]:
        # A script's `python3` is the judge's own, and not a shim that it could not read.
        path = [os.path.dirname(sys.executable)]
        for folder in os.get_exec_path():
            real_path = os.path.realpath(folder)
            if any(_is_within(real_path, each) for each in self.system_files):
                path.append(folder)
        own = {
            "PATH": os.pathsep.join(path),
            "LANG": "C.UTF-8",
            "PYTHONUSERBASE": site.getuserbase(),
        }
        passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        return passed_on | own | _SETTINGS | _WITHOUT_CCACHE


def surroundings() -> list[str | None]:
    """List those of the user's variables that could change what a program prints."""
    names = SWITCH, "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "TZ"
    return [os.environ.get(name) for name in names]


def tells_of_refusal(run: Run) -> bool:
    """Tell whether a confined program complained as one does that was refused something."""
    return run.was_confined and re.search(_REFUSAL, run.stderr) is not None


def misses_a_module(run: Run) -> bool:
    """Tell whether a confined Python failed to import. To it, a refused folder is an empty one."""
    return run.was_confined and b"ModuleNotFoundError" in run.stderr


def _system_files(toolchain: Iterable[str]) -> Iterator[str]:
    """Yield real paths. The toolchain is the compiler's own files, and the folders it is under."""
    installations = ["/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, sys.base_exec_prefix]
    others = [*_SYSTEM_FILES, sys.executable, site.getusersitepackages()]
    for path in toolchain:
        (installations if os.path.isdir(path) else others).append(path)
    for top in dict.fromkeys(installations):
        others += [part.path for part in _entries(top) if re.fullmatch(_PARTS, part.name)]
        others.append(f"{top}/share/zoneinfo")
    others += filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    # Debian keeps this module in /etc.
    others.append(getattr(sys.modules.get("sitecustomize"), "__file__", None) or "")
    return (os.path.realpath(path) for path in others if os.path.exists(path))


def _outermost(paths: Iterable[str]) -> list[str]:
    """Drop each that is within another, since every rule adds to the start of every program."""
    kept: list[str] = []
    for path in sorted(paths, key=lambda path: f"{path}/"):
        if not kept or not _is_within(path, kept[-1]):
            kept.append(path)
    return kept


def _users_variables() -> dict[str, str]:
    """Leave out Python's switches, which would change a verdict: by dropping asserts, and so on."""
    switches = {name for name in os.environ if name.startswith("PYTHON")}
    switches -= {"PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"}
    return {name: os.environ[name] for name in os.environ.keys() - switches} | _SETTINGS


def _as_words(variables: dict[str, str]) -> tuple[str, ...]:
    return tuple(f"{name}={value}" for name, value in variables.items() if name != "TMPDIR")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return list(os.scandir(folder))
    return []


def _is_within(path: str, folder: str) -> bool:
    """Do as `is_inside` does, for paths that are real already. Every start compares hundreds."""
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")
