"""Making one file to submit: a source with its local headers pasted where the compiler reads them.

The preprocessor says which includes count. The text itself comes from the original files, so that
comments and macros are kept.
"""

import codecs
import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from judge.errors import CompileError, JudgeError
from judge.execute.worker import Worker
from judge.languages.base import read_source
from judge.languages.cpp import diagnostics
from judge.languages.cpp.compiling import compile_to
from judge.languages.cpp.headers import searched_folders
from judge.languages.cpp.language import CPP
from judge.languages.cpp.tokens import tokens
from judge.languages.profile import WARNING_FLAGS, contest_profile
from judge.languages.table import language_of
from judge.model import Command, Settings

# The preprocessor's `# LINE "FILE" FLAGS`, and those flags.
_LINE_MARKER = re.compile(rb'^# (?P<line>\d+) "(?P<file>.*)"(?P<flags>[ \d]*)$', re.MULTILINE)
_ENTERS_FILE, _RETURNS_TO_FILE, _SYSTEM_HEADER = b"1", b"2", b"3"

_DIRECTIVE = re.compile(
    r'\s*#\s*(?:pragma\s+(?P<once>once)\b|include\b\s*(?:["<](?P<header>.*?)[">]|\w+))'
)


class Bundle(NamedTuple):
    code: bytes
    new_warnings: list[str]


class _Visit(NamedTuple):
    """One reading of a file by the preprocessor."""

    path: Path
    is_local: bool
    included: dict[int, "_Visit"]  # by the line of the #include
    output: list[bytes]  # what the preprocessor made of the file's own text


def require_cpp(source: Path) -> None:
    language = language_of(source)
    if language is not CPP:
        raise JudgeError(f"{source} is {language.name}, and only C++ has headers to paste in")


def bundle(worker: Worker, source: Path, settings: Settings) -> Bundle:
    """Paste the headers in, and check that the result compiles alone.

    Of the user's flags only the header folders count, so that -DLOCAL is off.
    """
    read_source(source)  # for its clearer refusals
    folders = searched_folders(worker.compiler.user_flags)
    contest_flags = CPP.flags(contest_profile(settings, *WARNING_FLAGS))
    home_flags = contest_flags + tuple(f"-I{folder or '.'}" for folder in folders)

    def compile_barely(file: Path, flags: Command, target: Path) -> str:
        all_flags = flags + CPP.language_flags(file)
        return compile_to(worker, worker.compiler.bare(), file, all_flags, target)

    def warnings_of(file: Path, flags: Command) -> Counter[str]:
        """Count the warnings without their places, which pasting moves."""
        messages = compile_barely(file, flags, worker.scratch_file())
        return Counter(warning.message for warning in diagnostics.warnings(messages))

    preprocessed = worker.scratch_file()
    compile_barely(source, (*home_flags, "-E", "-dD"), preprocessed)
    code = os.fsencode(_Paster(folders).paste(_read_visits(source, preprocessed.read_bytes())))

    alone = worker.lasting_path("bundle.cpp")
    alone.write_bytes(code)
    try:
        new_warnings = warnings_of(alone, contest_flags)
    except CompileError as error:
        warnings_of(source, home_flags)  # if this fails too, its errors name lines the user knows
        messages = str(error).replace(str(alone), alone.name)
        summary = f"{source} compiles with its headers, but not alone"
        raise CompileError(f"{summary}\n{messages}") from None
    if new_warnings:
        new_warnings -= warnings_of(source, home_flags)
    return Bundle(code, list(new_warnings))


def _read_visits(source: Path, preprocessed: bytes) -> _Visit:
    """Build the tree of inclusions from the line markers in the preprocessor's output."""
    top = _Visit(source, is_local=True, included={}, output=[])
    open_files = [top]
    text_start = first_line = 0
    for marker in _LINE_MARKER.finditer(preprocessed):
        current = open_files[-1]
        text = preprocessed[text_start : marker.start()]
        current.output.append(text.strip())
        flags = marker["flags"].split()
        if _ENTERS_FILE in flags:
            name = os.fsdecode(marker["file"].decode("unicode_escape").encode("latin-1"))
            is_local = _SYSTEM_HEADER not in flags and not name.startswith("<")  # as <built-in>
            header = _Visit(Path(name), is_local, included={}, output=[])
            current.included[first_line + text.count(b"\n")] = header
            open_files.append(header)
        elif _RETURNS_TO_FILE in flags and current is not top:
            open_files.pop()
        text_start, first_line = marker.end() + 1, int(marker["line"])
    return top


class _Paster:
    def __init__(self, folders: list[str]) -> None:
        self._folders = folders
        self._pasted: set[str] = set()  # real paths

    def paste(self, visit: _Visit) -> str:
        """Return the text of a file, with each local header in place of its #include."""
        self._pasted.add(os.path.realpath(visit.path))
        code = os.fsdecode(read_source(visit.path).removeprefix(codecs.BOM_UTF8))
        pieces = []
        copied_up_to = 0
        for token in tokens(code):
            directive = _DIRECTIVE.match(token[0])
            if not directive:
                continue
            first_line = code.count("\n", 0, token.start()) + 1
            lines = range(first_line, first_line + token[0].count("\n") + 1)
            replacement = self._replacement(visit, directive, lines)
            if replacement is None:
                continue
            pieces.append(code[copied_up_to : token.start()])
            if comment := token[0][directive.end() :].strip():
                pieces.append(f"{comment}\n")
            pieces.append(replacement)
            copied_up_to = token.end() + 1
        return "".join(pieces) + code[copied_up_to:]

    def _replacement(self, visit: _Visit, directive: re.Match[str], lines: range) -> str | None:
        """Return None to leave the directive: it is switched off, or its header is the system's."""
        if directive["once"]:  # it means nothing outside a header
            return ""
        header = next((visit.included[line] for line in lines if line in visit.included), None)
        if header and header.is_local:
            is_guarded_repeat = self._was_pasted(header.path) and not any(header.output)
            if is_guarded_repeat:
                return ""
            return self.paste(header).removesuffix("\n") + "\n"

        # The preprocessor does not even enter a header again once it knows of its guard.
        folders = self._folders
        if directive[0].endswith('"'):
            folders = [os.path.dirname(visit.path), *folders]
        for folder in folders:
            path = os.path.join(folder, directive["header"] or "")
            if os.path.isfile(path):
                return "" if self._was_pasted(path) else None
        return None

    def _was_pasted(self, path: str | Path) -> bool:
        return os.path.realpath(path) in self._pasted
