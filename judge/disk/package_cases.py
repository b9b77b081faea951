"""Where each case of an ICPC package is stored, and how groups and flags then name it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from judge.formats.text import digest
from judge.model import Flags, Group, Settings


def lay_out(
    data: Path, settings: Settings, groups: list[Group], flags: dict[str, Flags]
) -> tuple[Settings, dict[str, str]]:
    """The settings with their groups and flags, and our name for each of the package's cases."""
    homes = _homes(data, settings, flags)
    stored = set(homes.values())

    def globs(names: Iterable[str]) -> tuple[str, ...]:
        return _shortened([homes[name] for name in names], stored)

    renamed = []
    for group in groups:
        names = tuple(homes[name] for name in group.cases)
        # Only a list of plain names keeps their order and their repeats.
        plain = group.rule == "until_failure" or (
            group.rule == "each" and len(set(names)) < len(names)
        )
        renamed.append(
            group._replace(
                name=group.name.removeprefix("secret/"),
                cases=names if plain else globs(group.cases),
                requires=globs(group.requires),
            )
        )
    tables = []
    for key in "validator", "checker", "full_score":
        given = defaultdict(list)
        for name, each in flags.items():
            given[getattr(each, key)].append(name)
        for value, named in given.items():
            # Flags that all cases share hold for new ones too. A case is validated with no
            # flags as well as with some, where its groups differ in that.
            if value or (key == "validator" and len(given) > 1):
                tables.append(Flags(globs(named) if len(given) > 1 else ("*",), **{key: value}))
    return settings._replace(groups=tuple(renamed), flags=tuple(tables)), homes


def _homes(data: Path, settings: Settings, flags: dict[str, Flags]) -> dict[str, str]:
    """Cases that are judged alike share a home: a sample's, or else that of one that is no link."""

    def rank(name: str) -> tuple[bool, bool]:
        path = data / f"{name}.in"
        return not name.startswith("sample/"), path.resolve() != data.resolve() / f"{name}.in"

    homes, first_with, exact = {}, dict[object, str](), settings.compare == "exact"
    names = sorted(flags, key=rank)
    # audit asks for a sample, and a package need not have one.
    lacks_sample = not names[0].startswith("sample/") and not settings.interactive
    stand_in = min(names, key=lambda name: (data / f"{name}.in").stat().st_size)
    for name in sorted(names, key=lambda name: lacks_sample and name != stand_in):
        content = (digest(data / f"{name}{suffix}", exact) for suffix in (".in", ".ans"))
        folder, _, rest = name.partition("/")
        is_sample = folder == "sample" or (lacks_sample and name == stand_in)
        home = f"{'sample' if is_sample else 'hidden'}/{rest}"
        homes[name] = first_with.setdefault(
            (*content, flags[name].checker, flags[name].full_score), home
        )
    return homes


def _shortened(names: list[str], stored: set[str]) -> tuple[str, ...]:
    """The names, with a folder standing for its cases where all of them are named."""

    def folders(name: str) -> list[str]:
        return [name[: at + 1] for at, character in enumerate(name) if character == "/"]

    mixed = {folder for name in stored.difference(names) for folder in folders(name)}
    widest = (next((f for f in folders(name) if f not in mixed), name) for name in names)
    return tuple(dict.fromkeys(widest))
