"""One file to submit: a source with its local headers pasted in, where the compiler reads them."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import WARNINGS, contest_profile
from judge.execute.compile import compile_to
from judge.execute.headers import searched_folders
from judge.execute.worker import Worker
from judge.formats.cpp import tokens
from judge.formats.sources import read_source
from judge.model import CompileError, Settings

# The preprocessor's `# LINE "FILE" FLAGS`: 1 enters a file, 2 returns to it, 3 is the system's.
_MARKER = re.compile(rb'^# (\d+) "(.*)"([ \d]*)$', re.MULTILINE)
_DIRECTIVE = re.compile(r'\s*#\s*(?:pragma\s+(once)\b|include\b\s*(?:["<](.*?)[">]|\w+))')


class Bundle(NamedTuple):
    code: bytes
    new_warnings: list[str]


class _Visit(NamedTuple):
    """One reading of a file by the preprocessor."""

    path: Path
    is_local: bool
    included: dict[int, "_Visit"]  # by the line of the #include
    output: list[bytes]


def bundle(worker: Worker, source: Path, settings: Settings) -> Bundle:
    """Of the user's flags only the header folders count, so that -DLOCAL is off."""
    read_source(source)  # for its clearer refusals
    compiler, folders = worker.compiler.bare(), searched_folders(worker.compiler.user_flags)
    flags = contest_profile(settings, *WARNINGS).flags
    at_home = (*flags, *(f"-I{folder or '.'}" for folder in folders))
    compile_to(worker, compiler, source, (*at_home, "-E", "-dD"), expanded := worker.write())
    code = os.fsencode(_pasted(_visits(source, expanded.read_bytes()), folders, set()))

    alone = worker.lasting_path("bundle.cpp")
    alone.write_bytes(code)
    try:
        after = _warnings(compile_to(worker, compiler, alone, flags, worker.write()))
    except CompileError as error:
        compile_to(worker, compiler, source, at_home, worker.write())  # whose lines the user knows
        words = str(error).replace(str(alone), alone.name)
        raise CompileError(f"{source} compiles with its headers, but not alone\n{words}") from None
    if after:
        after -= _warnings(compile_to(worker, compiler, source, at_home, worker.write()))
    return Bundle(code, list(after))


def _visits(source: Path, expanded: bytes) -> _Visit:
    stack, start, line = [_Visit(source, True, {}, [])], 0, 0
    for marker in _MARKER.finditer(expanded):
        text, flags = expanded[start : marker.start()], marker[3].split()
        stack[-1].output.append(text.strip())
        if b"1" in flags:
            name = os.fsdecode(marker[2].decode("unicode_escape").encode("latin-1"))
            is_local = b"3" not in flags and not name.startswith("<")  # as <built-in> is not
            stack.append(_Visit(Path(name), is_local, {}, []))
            stack[-2].included[line + text.count(b"\n")] = stack[-1]
        elif b"2" in flags and stack[1:]:
            stack.pop()
        start, line = marker.end() + 1, int(marker[1])
    return stack[0]


def _pasted(visit: _Visit, folders: list[str], seen: set[str]) -> str:
    seen.add(os.path.realpath(visit.path))
    code = os.fsdecode(read_source(visit.path).removeprefix(b"\xef\xbb\xbf"))

    def replacement(directive: re.Match[str], lines: range) -> str | None:
        """None leaves the directive as it is: it is off, or its header is the system's."""
        if directive[1]:  # it means nothing outside a header
            return ""
        header = next((visit.included[n] for n in lines if n in visit.included), None)
        if header and header.is_local:
            if os.path.realpath(header.path) in seen and not any(header.output):  # it has a guard
                return ""
            return _pasted(header, folders, seen).removesuffix("\n") + "\n"
        beside = [os.path.dirname(visit.path)] * directive[0].endswith('"')
        places = (os.path.join(folder, directive[2] or "") for folder in (*beside, *folders))
        found = next(filter(os.path.isfile, places), None)
        return "" if found and os.path.realpath(found) in seen else None

    pieces, start = [], 0
    for token in tokens(code):
        if directive := _DIRECTIVE.match(token[0]):
            first = code.count("\n", 0, token.start()) + 1
            text = replacement(directive, range(first, first + token[0].count("\n") + 1))
            if text is not None:
                comment = token[0][directive.end() :].strip()
                pieces += [code[start : token.start()], f"{comment}\n" * bool(comment), text]
                start = token.end() + 1
    return "".join(pieces) + code[start:]


def _warnings(words: str) -> Counter[str]:
    """Without their places, which pasting moves."""
    return Counter(re.findall(r"(?m)^\S.*?: warning: (.*)", words))
