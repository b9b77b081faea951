"""The package's statement: TeX for Kattis, and a PDF, a page or plain text for DOMjudge."""

import os
import re
from pathlib import Path

from judge.core.files.text import decode, read_small
from judge.core.files.walk import walk
from judge.core.model import MIB, Problem
from judge.core.problem.cases import DIALOGUE_SUFFIX
from judge.core.problem.layout import STATEMENT, Layout
from judge.core.wording import listed
from judge.tools.packages.exporting.parts import Part

_FOLDER = "problem_statement"
_OWN_NAME = r"problem(\.[\w-]+)?\.(?P<kind>tex|pdf|html|txt|md)"
_TEX_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}

# Enough to make a statement's TeX readable as it stands, in this order.
_PLAIN_TEXT = {
    r"(?m)^%.*\n": "",
    r"\\(begin|end)\{\w+\}(\{.*\})?\n?": "",
    r"\\item\b": "-",
    r"\\leq?\b": "<=",
    r"\\geq?\b": ">=",
    r"\\[lc]?dots\b": "...",
    r"\\times\b": "x",
    r"\\[a-z]+\*?\{([^{}]*)\}": r"\1",
    r"(?<!\\)\$": "",
    r"\\([#$%&_{}])": r"\1",
}


class Statement(Part):
    def __init__(self, layout: Layout, problem: Problem) -> None:
        super().__init__()
        folder = layout.folder(problem.name) / STATEMENT
        notes = os.path.realpath(layout.notes(problem.name))
        by_kind: dict[str, Path] = {}
        left_out = []
        # English comes first, and so is the one that DOMjudge gets.
        for name in sorted(walk(folder).files, key=lambda name: (".en." not in name, name)):
            path = folder / name
            gives_solution = os.path.realpath(path) == notes or name.startswith("solution")
            place = _place_for(name, problem)
            if gives_solution or not place:
                left_out.append(name)
                continue
            self.files[place] = path
            if own := re.fullmatch(_OWN_NAME, name):
                by_kind.setdefault(own["kind"], path)
        if left_out:
            why = "as a solution, or as the format has no place for it"
            self.notes.append(f"left out of {folder}, {why}: {listed(left_out, len(left_out))}")

        title, address = problem.settings.title or problem.name, problem.settings.url
        where = f"The statement is at {address}" if address else "The statement is not included."
        if "tex" not in by_kind:
            stub = f"\\problemname{{{_as_tex(title)}}}\n%% plainproblemname: {_one_line(title)}\n"
            self.files[f"{_FOLDER}/problem.en.tex"] = f"{stub}\n{_as_tex(where)}\n".encode()
            who = "Kattis gets a statement that" if by_kind else "the statement"
            advice = f"write {folder / 'problem.en.tex'}"
            self.notes.append(f"{who} is a stub, with only the title and address; {advice}")
        self._add_for_domjudge(by_kind, stub=f"{_one_line(title)}\n\n{_one_line(where)}\n")

    def _add_for_domjudge(self, by_kind: dict[str, Path], stub: str) -> None:
        """It compiles nothing, and takes only a name that has no language in it."""
        for kind, suffix in ("pdf", "pdf"), ("html", "html"), ("txt", "txt"), ("md", "txt"):
            if kind in by_kind:
                self.files.setdefault(f"{_FOLDER}/problem.{suffix}", by_kind[kind])
                return
        text = stub
        if tex := by_kind.get("tex"):
            text = decode(read_small(tex, MIB), tex)
            for pattern, replacement in _PLAIN_TEXT.items():
                text = re.sub(pattern, replacement, text)
        self.files[f"{_FOLDER}/problem.txt"] = text.encode()


def _place_for(name: str, problem: Problem) -> str | None:
    """Put back what an import has gathered in the statement's folder."""
    if name.startswith("attachments/"):
        return name if name.count("/") == 1 else None
    if name.endswith(DIALOGUE_SUFFIX):
        is_shown = problem.settings.interactive and name.startswith("sample/")
        return f"data/{name}" if is_shown else None
    return f"{_FOLDER}/{name}"


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _as_tex(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return _TEX_ESCAPES.get(found[0], f"\\{found[0]}")

    return re.sub(r"[\\~^#$%&_{}]", escaped, _one_line(text))
