"""Pasting local headers in at the lines where the preprocessor has included them.

The text comes from the original files, so that comments and macros are kept.
"""

import codecs
import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.core.build.base import read_source
from judge.tools.submit.inclusions import Inclusion, Visit, is_in_any

_GAP = r"(?:[ \t]|\\\r?\n|/\*.*?\*/)*"
_HEADER = r'"[^"\n]*"|<[^>\n]*>'

# These match in comments and in switched-off code too. The preprocessor says which includes count.
_PASTED_DIRECTIVE = re.compile(
    rf"""(?xm) (?:^[ \t]*|(?<=\*/)[ \t]*) \# {_GAP}
    (?: (?P<pragma>pragma[ \t]+(?:once|(?:GCC|clang)[ \t]+system_header)\b)
      | (?:include|include_next|import)\b {_GAP}
        (?P<header>{_HEADER}|(?=\w)) (?:\w+(?:\([^\n]*?\)+)?)? )
    (?P<comment>(?:[ \t;]|/\*(?s:.*?)\*/|//[^\n]*)*) \r?$\n?"""
)
_CONDITION = re.compile(r"(?m)^[ \t]*#[ \t]*(?:if|elif|define)\b(?:\\\r?\n|[^\n])*")
_HAS_INCLUDE = re.compile(rf"\b__has_include\s*\(\s*(?P<header>{_HEADER})\s*\)")


class Paster:
    def __init__(self, folders: Sequence[str], system: Sequence[str], answers: bool) -> None:
        """With `answers`, each question about the files themselves is replaced by its answer."""
        self._folders = folders
        self._system = system
        self._answers = answers
        self._pasted: set[str] = set()  # real paths
        self.found_headers: list[str] = []  # for which __has_include has become 1

    def paste(self, visit: Visit, depth: int = 0) -> str:
        """Return the text of a file, with each local header in place of its #include."""
        self._pasted.add(os.path.realpath(visit.path))
        code = os.fsdecode(read_source(Path(visit.path)).removeprefix(codecs.BOM_UTF8))
        if self._answers:
            code = _CONDITION.sub(lambda found: self._answer(found[0], visit, depth), code)

        waiting = list(visit.inclusions)

        def replace(directive: re.Match[str]) -> str:
            lines = _possible_lines(code[: directive.start()])
            text = "" if directive["pragma"] else None  # which means nothing outside a header
            for inclusion in waiting:
                if inclusion.line in lines and directive["header"] in (inclusion.header, ""):
                    waiting.remove(inclusion)
                    text = self._header_text(visit, inclusion, depth + 1)
                    break
            if text is None:
                return directive[0]
            comment = directive["comment"].lstrip("; \t").strip()
            return f"{comment}\n{text}" if comment else text

        return _PASTED_DIRECTIVE.sub(replace, code)

    def _header_text(self, includer: Visit, inclusion: Inclusion, depth: int) -> str | None:
        """Return None for one of the system's, and "" for a repeat that its guard leaves empty."""
        header = inclusion.visit
        if header is None:
            return "" if self._is_local(inclusion.header, includer) else None
        if not header.is_local:
            return None
        is_empty = not any(header.output) and not header.inclusions
        if is_empty and os.path.realpath(header.path) in self._pasted:
            return ""
        return self.paste(header, depth).removesuffix("\n") + "\n"

    def _answer(self, condition: str, visit: Visit, depth: int) -> str:
        def answer(question: re.Match[str]) -> str:
            if not self._is_local(question["header"], visit):
                return question[0]
            self.found_headers.append(question["header"])
            return "1"

        return re.sub(r"\b__INCLUDE_LEVEL__\b", str(depth), _HAS_INCLUDE.sub(answer, condition))

    def _is_local(self, header: str, includer: Visit) -> bool:
        folders = list(self._folders)
        if header.startswith('"'):
            folders.append(os.path.dirname(includer.path))
        paths = [os.path.join(folder, header[1:-1]) for folder in folders]
        return any(os.path.isfile(path) and not is_in_any(path, self._system) for path in paths)


def _possible_lines(before: str) -> set[int]:
    """Give each number that the line after this text may have. A #line may be switched off."""
    lines = {before.count("\n") + 1}
    for renumbering in re.finditer(r"(?m)^[ \t]*#[ \t]*(?:line[ \t]+)?([0-9]{1,10})\b", before):
        lines.add(int(renumbering[1]) + before.count("\n", renumbering.end()) - 1)
    return lines
