"""The package's submissions: the solution, and each labelled program whose label must hold."""

import math
from collections import defaultdict
from pathlib import Path

from judge.core.build.building import build, program_files
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import NO_KNOWN_LANGUAGE, language_of
from judge.core.build.profile import contest_profile, solver_profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.walk import children
from judge.core.files.writing import Content
from judge.core.model import Problem
from judge.core.problem.layout import Layout
from judge.core.problem.programs import SUBMISSIONS, is_program, may_be_foreign_program
from judge.core.run.worker import Worker
from judge.core.wording import listed, unused_name
from judge.tools.cases.labels import LABELS
from judge.tools.common.draft import starting_solution
from judge.tools.packages.exporting.differences import LEAST_MIB_FOR_PYTHON, leniencies
from judge.tools.packages.exporting.parts import Part, allowed_name
from judge.tools.packages.exporting.sources import portable_files
from judge.tools.submit.bundling import NotTheSameError, bundle

_ACCEPTED, _PARTIAL = "accepted", "partially_accepted"
_WRONG, _SLOW, _CRASHING = "wrong_answer", "time_limit_exceeded", "run_time_error"

_LEAST_DERIVED_LIMIT_S = 1


class Submissions(Part):
    def __init__(self, worker: Worker, layout: Layout, problem: Problem) -> None:
        super().__init__()
        self._worker = worker
        self._problem = problem
        self._names: dict[str, list[str]] = defaultdict(list)  # by label
        self._has_accepted_script = False
        self.largest_kib = 0

        left_out = defaultdict(list)
        if problem.solution.is_file() and problem.solution.read_bytes() != starting_solution(
            layout
        ):
            try:
                self._add(_ACCEPTED, problem.solution)
            except CompileError as error:
                raise JudgeError(f"{problem.solution} would not compile there\n{error}") from None
        else:
            left_out["it is not written yet"].append(problem.solution.name)
        # "accepted" sorts first, and what is in it decides whether a slow one holds.
        for folder in children(problem.testdata / SUBMISSIONS):
            for source in filter(may_be_foreign_program, children(folder) or [folder]):
                if reason := self._try_to_add(folder.name, source):
                    left_out[reason].append(str(source.relative_to(folder.parent)))
        for reason, names in left_out.items():
            self.notes.append(f"left out, as {reason}: {listed(names, len(names))}")
        if not self._names[_ACCEPTED]:
            self.notes.append("the format needs an accepted submission, and there is none")

    @property
    def count(self) -> int:
        return sum(map(len, self._names.values()))

    @property
    def need_every_case(self) -> bool:
        """Whether a label needs the worst verdict of all, where the first would usually decide."""
        has_such = self._names[_SLOW] or self._names[_CRASHING]
        return bool(has_such) and not self._problem.settings.first_failure_decides

    def _try_to_add(self, label: str, source: Path) -> str:
        """Return why it is left out, if it is."""
        if label not in LABELS:
            return "it is under no label"
        if not is_program(source):
            return f"it is {NO_KNOWN_LANGUAGE}"
        try:
            if doubt := self._why_label_may_not_hold(label, _is_cpp(source)):
                return doubt
            self._add(label, source)
        except CompileError:
            return "it would not compile there"
        except JudgeError as error:
            return str(error).partition("\n")[0]
        return ""

    def _why_label_may_not_hold(self, label: str, is_cpp: bool) -> str:
        problem, settings = self._problem, self._problem.settings
        if label not in (_ACCEPTED, _PARTIAL, _WRONG, _SLOW, _CRASHING):
            return "the format has no such label"
        if not is_cpp and settings.memory_limit < LEAST_MIB_FOR_PYTHON:
            return "Python may not fit the memory limit there"
        if label == _ACCEPTED:
            return ""
        if problem.groups:
            return "" if label == _PARTIAL else "there any marks at all make it accepted"
        if label == _PARTIAL:
            return "the format has that label only where there are marks"
        has_dialogue = any(case.dialogue for case in problem.cases)
        if has_dialogue and (label == _SLOW or settings.interactive):
            return "it may fail only a dialogue"
        if label == _WRONG and leniencies(problem):
            return "the comparison there may forgive its fault"
        may_get_longer = settings.time_limit < _LEAST_DERIVED_LIMIT_S or self._has_accepted_script
        if label == _SLOW and (may_get_longer or not is_cpp):
            return "it may be in time there, under a derived limit or on PyPy"
        return ""

    def _add(self, label: str, source: Path) -> None:
        settings = self._problem.settings
        program = build(self._worker, source, solver_profile(settings))
        files = portable_files(source, program)
        # Bundling also shows that it compiles without the cxxflags.
        if source.is_file() and _is_cpp(source) and (len(files) > 1 or settings.cxxflags):
            files = {source.name: self._bundled(source)}
        if len(files) > 1 and not _is_cpp(source):
            files = _with_main_renamed(files, program.source)
        name = unused_name(allowed_name(source.stem), self._names[label])
        self._names[label].append(name)
        suffix = language_of(program.source).suffixes[0]
        if len(files) == 1:
            [self.files[f"submissions/{label}/{name}{suffix}"]] = files.values()
        else:
            self.add_folder(f"submissions/{label}/{name}", files)
        self._has_accepted_script |= label == _ACCEPTED and not _is_cpp(source)
        self.largest_kib = max(self.largest_kib, math.ceil(sum(map(_size, files.values())) / 1024))

    def _bundled(self, source: Path) -> bytes:
        try:
            return bundle(self._worker, source, contest_profile(self._problem.settings)).code
        except NotTheSameError as error:
            raise JudgeError(str(error)) from None


def _with_main_renamed(files: dict[str, Content], main: Path) -> dict[str, Content]:
    """Give a script the name by which the format knows where a folder's program starts."""
    wanted = f"main{language_of(main).suffixes[0]}"
    if files.get(wanted, main) != main:
        raise JudgeError(f"the format would start it at its {wanted}")
    return {wanted if content == main else name: content for name, content in files.items()}


def _is_cpp(source: Path) -> bool:
    return language_of(program_files(source)[0]) is CPP


def _size(content: Content) -> int:
    return len(content) if isinstance(content, bytes) else content.stat().st_size
