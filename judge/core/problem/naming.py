"""From what the user types to the problem or the collection that it means."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.core.errors import JudgeError, UnknownProblemError
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.wording import hint, listed, near_miss

_FITS_LISTED = 10
_NAMES_LISTED = 20


def resolve(layout: Layout, words: Sequence[str]) -> list[str]:
    """Name the problem or collection that each word stands for; with no words, the whole set."""
    if not layout.contents.names:
        os.listdir(layout.all_problems)  # which says so if it only cannot be read
        raise JudgeError(f"{layout.all_problems} is empty; start with {hint('new', 'NAME')}")
    return [_resolve_word(layout, word) for word in words] or [WHOLE_SET]


def owner_of(layout: Layout, source: Path) -> str | None:
    """Name the problem whose own solution this is."""
    real_path = os.path.realpath(source)
    # Through links, several problems may share one solution. The folder that was typed decides.
    names = layout.contents.names
    for name in *_names_that_end(os.path.dirname(os.path.abspath(source)), names), *names:
        if os.path.realpath(layout.solution(name)) == real_path:
            return name
    return None


def name_hint(layout: Layout, misspelt: str) -> str:
    """Offer the nearest name, judging each by as many of its last parts as were typed."""
    names, parts = layout.contents.names, misspelt.count("/") + 1
    endings = {"/".join(name.split("/")[-parts:]) for name in names + layout.contents.collections}
    if nearest := near_miss(misspelt, sorted(endings - {WHOLE_SET})):
        return nearest
    if len(names) > _NAMES_LISTED:
        return f"{hint('list')} lists the problems"
    return f"the problems are {', '.join(names)}"


def _resolve_word(layout: Layout, word: str) -> str:
    contents, typed = layout.contents, word.rstrip("/")
    if not word:
        raise UnknownProblemError(word, name_hint(layout, word))
    known = [name for name in contents.names + contents.collections if name != WHOLE_SET]
    fits = [name for name in known if name.endswith(f"/{typed}")]
    # Test data that a moved problem has left behind does not take that problem's name.
    if typed in known and not (fits and typed in contents.orphans):
        return typed
    if (name := _name_at_path(layout, word, known)) is not None:
        return name
    fits = [name for name in fits if name not in contents.orphans] or fits
    if len(fits) > 1:
        raise JudgeError(f"'{word}' fits {listed(fits, _FITS_LISTED)}; give more of the name")
    if fits:
        return fits[0]
    if os.path.exists(word):
        how = hint("run", "PROBLEM", f"--solution={word}")
        raise UnknownProblemError(word, f"for an attempt, run {how}")
    raise UnknownProblemError(word, name_hint(layout, typed))


def _name_at_path(layout: Layout, word: str, known: list[str]) -> str | None:
    """Take what a shell completes: problems/ants/, testdata/ants or problems/ants/solution.cpp."""
    real_path, solution_name = os.path.realpath(word), layout.solution(WHOLE_SET).name
    folder = os.path.abspath(word).removesuffix(f"/{solution_name}")
    for name in *_names_that_end(folder, known), WHOLE_SET:
        if real_path in map(os.path.realpath, (layout.folder(name), layout.testdata(name))):
            return name
        as_from_the_top = f"/{layout.all_problems.name}/{name}"
        if os.path.abspath(word).endswith(as_from_the_top) and not os.path.exists(word):
            return name
    if os.path.basename(word) == solution_name or os.path.isfile(word):
        return owner_of(layout, Path(word))
    return None


def _names_that_end(path: str, names: list[str]) -> list[str]:
    """List the names with which a path ends, the longest first."""
    return sorted((name for name in names if path.endswith(f"/{name}")), key=len, reverse=True)
