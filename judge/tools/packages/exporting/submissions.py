"""The package's submissions: the solution, and each labelled program whose label must hold."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from judge.core.build.cpp.language import CPP
from judge.core.build.languages import NO_KNOWN_LANGUAGE, is_code, language_of, suffix_of
from judge.core.build.profile import contest_profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.walk import children
from judge.core.files.writing import Content
from judge.core.model import Problem, Program, Verdict
from judge.core.problem.layout import Layout
from judge.core.problem.programs import SUBMISSIONS, is_program, may_be_foreign_program
from judge.core.run.worker import Worker
from judge.core.wording import unused_name
from judge.tools.cases.labels import check_label
from judge.tools.common.draft import starting_solution
from judge.tools.packages.exporting.differences import LEAST_MIB_FOR_PYTHON
from judge.tools.packages.exporting.parts import Part, allowed_name, as_bytes, is_allowed_path
from judge.tools.packages.exporting.rehearsal import HOW_BUILT, Rehearsal, account
from judge.tools.packages.exporting.sources import own_files
from judge.tools.submit.bundling import NotTheSameError, bundle

_ACCEPTED, _PARTIAL = "accepted", "partially_accepted"
_WRONG, _SLOW, _CRASHING = "wrong_answer", "time_limit_exceeded", "run_time_error"

_LEAST_DERIVED_LIMIT_S = 1


class Submissions(Part):
    def __init__(
        self, worker: Worker, layout: Layout, problem: Problem, rehearsal: Rehearsal
    ) -> None:
        super().__init__()
        self._worker = worker
        self._rehearsal = rehearsal
        self.codes: set[tuple[str, bytes]] = set()  # of all that go in, each with its label
        self._problem = problem
        self._names: dict[str, list[str]] = defaultdict(list)  # by label
        self._has_accepted_script = False

        left_out = defaultdict(list)
        solution = problem.solution
        if not solution.is_file() or solution.read_bytes() == starting_solution(layout):
            left_out["it is not written yet"].append(solution.name)
        elif reason := self._try_to_add(_ACCEPTED, solution):
            left_out[reason].append(solution.name)
        # "accepted" sorts first, and what is in it decides whether a slow one holds.
        for folder in children(problem.testdata / SUBMISSIONS):
            for source in filter(may_be_foreign_program, children(folder) or [folder]):
                if reason := self._try_to_add(folder.name, source):
                    left_out[reason].append(str(source.relative_to(folder.parent)))
        for reason, names in left_out.items():
            self.notes.append(f"left out, as {reason}: {', '.join(names)}")
        if not self._names[_ACCEPTED]:
            self.notes.append("the format needs an accepted submission, and there is none")

    @property
    def need_every_case(self) -> bool:
        """Whether a label needs the worst verdict of all, where the first would usually decide."""
        has_such = self._names[_SLOW] or self._names[_CRASHING]
        return bool(has_such) and not self._problem.settings.first_failure_decides

    def _try_to_add(self, label: str, source: Path) -> str:
        """Return why it is left out, if it is."""
        if doubt := self._why_label_may_not_hold(label, source):
            return doubt
        here = self._rehearsal.judge_here(source)
        is_solution = source == self._problem.solution
        if is_solution and here.verdict is Verdict.JE:
            raise JudgeError(account(here))
        if not here.program or any(remark.is_fault for remark in check_label(label, here)):
            return f"it gets {here.verdict} here, against its label"
        files = self._portable(source, here.program)
        code = b"".join(map(as_bytes, files.values()))
        if (label, code) in self.codes:  # as an imported solution.cpp is
            return ""
        if forbidden := [name for name in files if is_code(name) and not is_allowed_path(name)]:
            return f"it needs {forbidden[0]}, a name that the format forbids"
        there = self._rehearsal.judge_there(files)
        if is_solution and there.verdict is not Verdict.AC:
            what = "not compile" if there.verdict is Verdict.CE else f"get {there.verdict}"
            raise JudgeError(f"{source} would {what} there\n{account(there)}\n{HOW_BUILT}")
        if there.verdict is not here.verdict:
            return f"it would get {there.verdict} there"

        name = unused_name(allowed_name(source.stem), self._names[label])
        language = language_of(here.program.source)
        if len(files) == 1:
            [self.files[f"submissions/{label}/{name}{language.suffixes[0]}"]] = files.values()
        else:
            self.add_folder(f"submissions/{label}/{name}", files)
        self._names[label].append(name)
        self.codes.add((label, code))
        self._has_accepted_script |= label == _ACCEPTED and language is not CPP
        return ""

    def _why_label_may_not_hold(self, label: str, source: Path) -> str:
        """Give the reasons that no rehearsal on this machine could show."""
        settings = self._problem.settings
        if label not in (_ACCEPTED, _PARTIAL, _WRONG, _SLOW, _CRASHING):
            return "the format has no such label"
        if not is_program(source):
            return f"it is {NO_KNOWN_LANGUAGE}"
        is_cpp = any(suffix_of(path) in CPP.suffixes for path in children(source) or [source])
        if not is_cpp and settings.memory_limit < LEAST_MIB_FOR_PYTHON:
            return "Python may not fit the memory limit there"
        if self._problem.groups and label not in (_ACCEPTED, _PARTIAL):
            return "there any marks at all make it accepted"
        if label == _PARTIAL and not self._problem.groups:
            return "the format has that label only where there are marks"
        may_get_longer = settings.time_limit < _LEAST_DERIVED_LIMIT_S or self._has_accepted_script
        if label == _SLOW and (may_get_longer or not is_cpp):
            return "it may be in time there, under a derived limit or on PyPy"
        return ""

    def _portable(self, source: Path, program: Program) -> dict[str, Content]:
        """Paste a source's headers in, or name a script as the format wants a folder's start."""
        files, language = own_files(source), language_of(program.source)
        if len(files) > 1 or source.is_dir():
            if language is not CPP:
                files[f"main{language.suffixes[0]}"] = files.pop(program.source.name)
            return files
        code: Content = source
        if len(set(filter(os.path.isfile, program.headers))) > 1:
            with suppress(CompileError, NotTheSameError):  # the rehearsal will then say why
                code = bundle(self._worker, source, contest_profile(self._problem.settings)).code
        return {allowed_name(source.stem) + language.suffixes[0]: code}
