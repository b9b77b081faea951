"""The package's statement: TeX for Kattis, and a PDF, a page or plain text for DOMjudge."""

import os
import re
from itertools import product
from pathlib import Path

from judge.core.files.text import read_small
from judge.core.files.walk import walk
from judge.core.files.writing import Content
from judge.core.model import MIB, Problem
from judge.core.problem.cases import DIALOGUE_SUFFIX
from judge.core.problem.layout import STATEMENT, Layout
from judge.tools.packages.exporting.parts import Part

_FOLDER = "problem_statement"
_OWN_NAME = r"problem(\.[\w-]+)?\.(?P<kind>tex|pdf|html|txt|md)"
_TEX_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}

_SWITCHED_OFF = r"(?s)<!--.*?-->|\\begin\{comment\}.*?\\end\{comment\}|\\iffalse\b.*?\\fi\b"
_TEX_COMMENT = r"(\\.)|%.*\n?"
_FILE_NAME = r"[\w./-]+\.\w+"
# What surely names a file, though it may leave out the suffix.
_NAMING = r"""(?x) (?: \\(?:input|include|includegraphics\*?) (?:\[[^]]*\])? (?:\s*\{|\s+)
    | \\illustration\{[^}]*\}\{ | \bsrc=["'] | !\[[^]]*\]\( ) ([\w./-]+) (?!\w*:)"""
_SUFFIXES = "", ".tex", ".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG"


class Statement(Part):
    def __init__(self, layout: Layout, problem: Problem) -> None:
        super().__init__()
        self._folder = folder = layout.folder(problem.name) / STATEMENT
        self.secrets = set(map(os.path.realpath, (layout.notes(problem.name), problem.solution)))
        self.dialogues: dict[str, Content] = {}  # which an import has put with the statement
        by_kind: dict[str, Path] = {}
        # English comes first, and so is the one that DOMjudge gets.
        names = sorted(walk(folder).files, key=lambda name: (".en." not in name, name))
        for name in names:
            if (own := re.fullmatch(_OWN_NAME, name)) and self._add(name):
                by_kind.setdefault(own["kind"], folder / name)
            elif re.fullmatch("attachments/[^/]+", name):
                self._add(name, place=name)
            elif problem.settings.interactive and re.fullmatch(f"sample/.+{DIALOGUE_SUFFIX}", name):
                self.dialogues[name.removesuffix(DIALOGUE_SUFFIX)] = folder / name
        taken = [*self.files.values(), *self.dialogues.values()]
        if left_out := [name for name in names if folder / name not in taken]:
            why = "as no statement names it, or it is a solution"
            self.notes.append(f"left out of {folder}, {why}: {', '.join(left_out)}")
        if "tex" not in by_kind:
            self._add_stub(problem)
        self._add_for_domjudge(by_kind)

    def _add(self, name: str, place: str = "") -> bool:
        """Add a file if it may go in, with all that it names. The paths between them still hold."""
        path, place = self._folder / name, place or os.path.normpath(f"{_FOLDER}/{name}")
        # An imported statement is a stranger's, and could name any of the user's files.
        is_outside = os.path.isabs(name) or place.startswith("..")
        if is_outside or not os.path.isfile(path) or os.path.realpath(path) in self.secrets:
            return False
        if place not in self.files:
            self.files[place] = path
            if path.suffix in (".tex", ".html", ".md"):
                self._add_named_in(path)
        return True

    def _add_named_in(self, path: Path) -> None:
        text = re.sub(_SWITCHED_OFF, "", os.fsdecode(read_small(path, 16 * MIB)))
        text = re.sub(_TEX_COMMENT, r"\1", text) if path.suffix == ".tex" else text
        folders = ["", *re.findall(r"\{([^{}]+/)\}", text)]  # as in \graphicspath
        needed = re.findall(_NAMING, text)
        for name in dict.fromkeys(needed + re.findall(_FILE_NAME, text)):
            spellings = map("".join, product(folders, [name], _SUFFIXES))
            if not any(map(self._add, spellings)) and name in needed:
                why = "is missing, outside the problem's folder, or a solution"
                self.notes.append(f"{path} names {name}, which {why}")

    def _add_stub(self, problem: Problem) -> None:
        title, address = problem.settings.title or problem.name, problem.settings.url
        where = f"The statement is at {address}" if address else "The statement is not included."
        stub = f"\\problemname{{{_as_tex(title)}}}\n%% plainproblemname: {_one_line(title)}\n"
        self.files[f"{_FOLDER}/problem.en.tex"] = f"{stub}\n{_as_tex(where)}\n".encode()
        advice = f"write {self._folder / 'problem.en.tex'}"
        self.notes.append(f"Kattis gets a stub, with only the title and address; {advice}")

    def _add_for_domjudge(self, by_kind: dict[str, Path]) -> None:
        """It compiles nothing, and takes only a name that has no language in it."""
        for kind, suffix in ("pdf", "pdf"), ("html", "html"), ("txt", "txt"), ("md", "txt"):
            if kind in by_kind:
                self.files.setdefault(f"{_FOLDER}/problem.{suffix}", by_kind[kind])
                return
        needed = f"a problem.pdf, problem.html or problem.txt in {self._folder}"
        self.notes.append(f"DOMjudge gets no statement, as it reads no TeX; it needs {needed}")


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _as_tex(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return _TEX_ESCAPES.get(found[0], f"\\{found[0]}")

    return re.sub(r"[\\~^#$%&_{}]", escaped, _one_line(text))
