"""What protocols and checkers work with."""

from pathlib import Path
from typing import NamedTuple

from judge.execute.build import build_helper
from judge.execute.worker import Worker
from judge.formats.text import Text, clean
from judge.model import Case, Command, Flags, JudgeError, Problem, Program, Settings


class Jury(NamedTuple):
    """A problem's settings, with the programs that rule on its solutions."""

    settings: Settings
    checker: Program | None = None
    interactor: Program | None = None

    def read(self, worker: Worker, path: Path) -> Text:
        """A file as the judge reads it: cleaned, unless the comparison is exact."""
        text = Text(path)
        if self.settings.compare == "exact" or text.is_clean():
            return text
        return Text(worker.write(clean(text.chunks(), path)), None)

    def open(self, worker: Worker, case: Case) -> Case:
        """The case with its input as a program gets it. A dialogue is split into its two sides."""
        if worker.has_run_ahead(case.input):  # which it does only on an input that needs nothing
            return case
        if case.error:
            raise JudgeError(case.error)
        if case.dialogue:
            from judge.formats.interaction import read_dialogue

            sent = worker.write(x.text for x in read_dialogue(case.dialogue) if not x.is_reply)
            replies = worker.write(x.text for x in read_dialogue(case.dialogue) if x.is_reply)
            return case._replace(input=sent, answer=replies)
        path = self.read(worker, case.input).path
        return case if path is case.input else case._replace(input=path)

    def files(self, worker: Worker, case: Case) -> tuple[str, str]:
        """An opened case's input and answer, as a helper's arguments."""
        answer = self.read(worker, case.answer).path if case.answer else worker.write()
        return str(case.input.absolute()), str(answer.absolute())

    def flags(self, case: Case) -> list[Flags]:
        return [flags for flags in self.settings.flags if any(map(case.matches, flags.cases))]

    def checker_flags(self, case: Case) -> Command:
        return next((f.checker for f in self.flags(case)[::-1] if f.checker is not None), ())

    def full_score(self, case: Case) -> float | None:
        return next(
            (flags.full_score for flags in self.flags(case)[::-1] if flags.full_score), None
        )

    def credits_faults(self, case: Case) -> bool:
        return any(g.credit_on_fault and case.name in g.members for g in self.settings.groups)


def summon(worker: Worker, problem: Problem) -> Jury:
    settings, helpers = problem.settings, problem.helpers
    if settings.interactive and not helpers.interactor:
        advice = "write interactor.py or interactor.cpp there"
        raise JudgeError(
            f"the problem is interactive, but {problem.testdata} has no interactor; {advice}"
        )
    sources = helpers.checker, helpers.interactor if settings.interactive else None
    return Jury(settings, *(build_helper(worker, s, settings) if s else None for s in sources))
