"""What every part of an export is made of."""

import json
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from judge.core.files.writing import Content

_LONGEST_NAME = 100


class Part:
    """Some files of the package, by their paths in it, and what the user must know of them."""

    def __init__(self) -> None:
        self.files: dict[str, Content] = {}
        self.notes: list[str] = []

    def add_folder(self, folder: str, files: Mapping[str, Content]) -> None:
        self.files |= {f"{folder}/{name}": content for name, content in files.items()}


def as_bytes(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def is_allowed_path(path: str) -> bool:
    return all(re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]*", part) for part in path.split("/"))


def allowed_name(name: str) -> str:
    """Spell a name with only the characters that the format allows."""
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"\w+", unaccented))[:_LONGEST_NAME] or "unnamed"


def as_yaml(values: Mapping[str, object], indent: str = "") -> str:
    """Write a map. Every text is quoted, or `2048` would be taken for a number."""
    lines = []
    for key, value in values.items():
        if isinstance(value, dict):
            lines.append(f"{indent}{key}:\n{as_yaml(value, indent + '  ')}")
        elif isinstance(value, float):
            lines.append(f"{indent}{key}: {as_number(value)}\n")
        else:
            text = json.dumps(value, ensure_ascii=False)
            printable = "".join(each if each.isprintable() else " " for each in text)
            lines.append(f"{indent}{key}: {printable}\n")
    return "".join(lines)


def as_number(number: float) -> str:
    """Leave out any exponent, with which YAML would take it for text."""
    return f"{Decimal(repr(float(number))):f}".removesuffix(".0")
