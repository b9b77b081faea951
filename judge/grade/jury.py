"""What protocols and checkers work with."""

from pathlib import Path
from typing import NamedTuple

from judge.execute.build import build_helper
from judge.execute.worker import Worker
from judge.formats.interaction import read_dialogue
from judge.formats.text import Text, clean
from judge.model import Case, JudgeError, Problem, Program, Settings


class Jury(NamedTuple):
    """A problem's settings, with the programs that rule on its solutions."""

    settings: Settings
    checker: Program | None

    def read(self, worker: Worker, path: Path) -> Text:
        """A file as the judge reads it: cleaned, unless the comparison is exact."""
        text = Text(path)
        if self.settings.compare == "exact" or text.is_clean():
            return text
        return Text(worker.write(clean(text.chunks(), path)), None)

    def open(self, worker: Worker, case: Case) -> Case:
        """The case with its input as a program gets it. A dialogue is split into its two sides."""
        if case.error:
            raise JudgeError(case.error)
        if case.dialogue:
            lines = read_dialogue(case.dialogue)
            sent = worker.write(line.text for line in lines if not line.is_reply)
            replies = worker.write(line.text for line in lines if line.is_reply)
            return case._replace(input=sent, answer=replies)
        path = self.read(worker, case.input).path
        return case if path is case.input else case._replace(input=path)


def summon(worker: Worker, problem: Problem) -> Jury:
    checker = problem.helpers.checker
    return Jury(problem.settings, build_helper(worker, checker) if checker else None)
