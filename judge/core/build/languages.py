"""The languages that the judge has, and the one look-up by suffix."""

import os
from pathlib import Path

from judge.core.build.base import Language
from judge.core.build.cpp.language import CPP
from judge.core.build.python import PYTHON

# A folder that holds sources of several is a program in the first of them.
LANGUAGES: tuple[Language, ...] = (CPP, PYTHON)

_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}

SOURCE_SUFFIXES = tuple(_BY_SUFFIX)
_COMPANION_SUFFIXES = tuple(
    suffix for language in LANGUAGES for suffix in language.companion_suffixes
)
# Programs in these languages cannot be judged, but must not be taken for data.
FOREIGN_SUFFIXES = (".c", ".go", ".java", ".kt", ".rs", ".sh")
# These languages' files could as well be data, so they count only where a program is expected.
_RARER_SUFFIXES = (
    *(".cs", ".hs", ".js", ".lisp", ".m", ".ml", ".pas"),
    *(".php", ".pl", ".py2", ".rb", ".scala", ".swift", ".vb"),
)
# A helper with one of these wins over any other. Most helpers are scripts, so those come first.
HELPER_SUFFIXES = tuple(language.suffixes[0] for language in reversed(LANGUAGES))

NO_KNOWN_LANGUAGE = "neither " + " nor ".join(language.name for language in LANGUAGES)


def suffix_of(path: Path | str) -> str:
    """Return the suffix in lower case, unless its capitals have a meaning, as those of .C do."""
    suffix = os.path.splitext(path)[1]
    return suffix if suffix in _BY_SUFFIX else suffix.lower()


def language_of(source: Path) -> Language:
    """Look a source's language up by its suffix. A file of any other name is taken as C++."""
    return _BY_SUFFIX.get(suffix_of(source), CPP)


def is_source(path: Path | str) -> bool:
    return suffix_of(path) in _BY_SUFFIX


def is_companion(path: Path | str) -> bool:
    return suffix_of(path) in _COMPANION_SUFFIXES


def is_source_in_any_language(path: Path | str) -> bool:
    return is_source(path) or suffix_of(path) in FOREIGN_SUFFIXES


def is_in_foreign_language(path: Path | str) -> bool:
    """Tell a program that cannot be judged. A shell script is more often a way to build one."""
    return suffix_of(path) in FOREIGN_SUFFIXES + _RARER_SUFFIXES and suffix_of(path) != ".sh"


def is_code(path: Path | str) -> bool:
    return is_source_in_any_language(path) or is_companion(path)


def helper_file_names(role: str) -> str:
    """Give "checker.py or checker.cpp", for a message."""
    return " or ".join(role + suffix for suffix in HELPER_SUFFIXES)
