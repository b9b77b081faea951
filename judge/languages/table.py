"""The languages that the judge has, and the one look-up by suffix."""

from pathlib import Path

from judge.languages.base import Language
from judge.languages.cpp.language import CPP
from judge.languages.python.language import PYTHON

# A folder that holds sources of several is a program in the first of them.
LANGUAGES: tuple[Language, ...] = (CPP, PYTHON)

_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}

SOURCE_SUFFIXES = tuple(_BY_SUFFIX)
COMPANION_SUFFIXES = tuple(
    suffix for language in LANGUAGES for suffix in language.companion_suffixes
)
# These go the other way round, since most helpers are scripts.
HELPER_SUFFIXES = tuple(language.suffixes[0] for language in reversed(LANGUAGES))

NO_KNOWN_LANGUAGE = "neither " + " nor ".join(language.name for language in LANGUAGES)


def language_of(source: Path) -> Language:
    """Look a source's language up by its suffix. A file of any other name is taken as C++."""
    return _BY_SUFFIX.get(source.suffix, CPP)


def is_source(path: Path) -> bool:
    return path.suffix in _BY_SUFFIX


def is_companion(path: Path) -> bool:
    return path.suffix in COMPANION_SUFFIXES


def helper_file_names(role: str) -> str:
    """Give "checker.py or checker.cpp", for a message."""
    return " or ".join(role + suffix for suffix in HELPER_SUFFIXES)
