"""The jury: all that a problem brings to the ruling on a run."""

from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build_helper
from judge.core.build.languages import helper_file_names
from judge.core.errors import JudgeError
from judge.core.files.text import is_clean, read_clean
from judge.core.model import Case, Command, Flags, Group, MatchedGroup, Problem, Program, Settings
from judge.core.problem.dialogue_file import read_dialogue
from judge.core.run.worker import Worker


class Jury(NamedTuple):
    """A problem's settings and groups, with its built checker and interactor."""

    settings: Settings
    groups: tuple[MatchedGroup, ...] = ()
    checker: Program | None = None
    interactor: Program | None = None

    def cleaned(self, worker: Worker, path: Path) -> Path:
        """Return an input or an answer, or a clean copy of it unless the comparison is exact."""
        if is_clean(path) or self.settings.compare == "exact":
            return path
        return worker.scratch_file(read_clean(path))

    def prepare(self, worker: Worker, case: Case) -> Case:
        """Return the case with its input as a program gets it. A dialogue is split in two."""
        if case.error:
            raise JudgeError(case.error)
        if case.dialogue:
            sent = (line.text for line in read_dialogue(case.dialogue) if not line.is_reply)
            replies = (line.text for line in read_dialogue(case.dialogue) if line.is_reply)
            given, answer = map(worker.scratch_file, (sent, replies))
            return case._replace(input=given, answer=answer)
        return case._replace(input=self.cleaned(worker, case.input))

    def input_and_answer(self, worker: Worker, case: Case) -> tuple[str, str]:
        """Give a prepared case's files as a helper's arguments. A missing answer is empty."""
        answer = self.cleaned(worker, case.answer) if case.answer else worker.scratch_file()
        return str(case.input.absolute()), str(answer.absolute())

    def flags_for(self, case: Case) -> list[Flags]:
        """List the [[flags]] tables that name this case."""
        return [flags for flags in self.settings.flags if any(map(case.matches, flags.cases))]

    def checker_flags(self, case: Case) -> Command:
        given = [flags.checker for flags in self.flags_for(case) if flags.checker is not None]
        return given[-1] if given else ()

    def full_score(self, case: Case) -> float | None:
        given = [flags.full_score for flags in self.flags_for(case) if flags.full_score]
        return given[-1] if given else None

    def groups_of(self, case: Case) -> list[Group]:
        return [matched.group for matched in self.groups if case.name in matched.members]

    def credits_faults(self, case: Case) -> bool:
        """Tell whether a run that crashes or exceeds a limit may still earn marks on this case."""
        return any(group.credit_on_fault for group in self.groups_of(case))

    def credits_terminal(self, case: Case) -> bool:
        return any(group.credit_on_fault == "terminal" for group in self.groups_of(case))


def build_jury(worker: Worker, problem: Problem) -> Jury:
    settings, helpers = problem.settings, problem.helpers
    if settings.interactive and not helpers.interactor:
        raise JudgeError(
            f"the problem is interactive, but {problem.testdata} has no interactor;"
            f" write {helper_file_names('interactor')} there"
        )
    checker = interactor = None
    if helpers.checker:
        checker = build_helper(worker, helpers.checker, problem)
    if helpers.interactor and settings.interactive:
        interactor = build_helper(worker, helpers.interactor, problem)
    return Jury(settings, problem.groups, checker, interactor)
