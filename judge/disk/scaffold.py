"""The files of a new problem."""

import os
import re
from pathlib import Path
from string import Template
from urllib.parse import quote

from judge.disk.store import check_name, create
from judge.formats.companion import Statement
from judge.model import JudgeError

_TEMPLATES = Path(__file__).parent.parent / "templates"


def check_free(root: Path, name: str) -> None:
    check_name(name, "a problem")
    for folder in root / "problems" / name, root / "testdata" / name:
        if os.path.lexists(folder):
            raise JudgeError(f"{folder} exists already; choose another name")


def create_problem(root: Path, name: str, statement: Statement) -> list[Path]:
    folder, testdata = root / "problems" / name, root / "testdata" / name
    settings = statement.settings
    title = settings.title or name
    files = {
        folder / "solution.cpp": _filled("solution.cpp"),
        folder / "README.md": _filled(
            "notes.md",
            title=_markdown(title),
            source=_link(settings.url) or "Who set it, and where.",
        ),
        folder / "problem.toml": _filled(
            "problem.toml",
            title=_toml(title),
            url=_toml(settings.url),
            time_limit=repr(settings.time_limit),
            memory_limit=f"{settings.memory_limit:g}",
        ),
    }
    for number, (given, answer) in enumerate(statement.samples, 1):
        files[testdata / "sample" / f"{number}.in"] = given
        files[testdata / "sample" / f"{number}.out"] = answer
    for group in ("hidden",) if statement.samples else ("sample", "hidden"):
        files[testdata / group / ".gitkeep"] = b""  # git keeps no empty folder
    create(files)
    return list(files)


def _filled(template: str, **values: str) -> bytes:
    return Template((_TEMPLATES / template).read_text("utf-8")).substitute(values).encode()


def _toml(text: str) -> str:
    def escaped(character: str) -> str:
        if character in '"\\':
            return "\\" + character
        return character if character.isprintable() else f"\\U{ord(character):08X}"

    return f'"{"".join(map(escaped, text))}"'


def _markdown(text: str) -> str:
    one_line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return re.sub(r"[\\`*_\[\]<>&#~$]", r"\\\g<0>", one_line)


def _link(url: str) -> str:
    if url.startswith(("http://", "https://")):
        return f"<{quote(url, safe=':/?#[]@!$&()*+,;=%~')}>"
    return _markdown(url)
