"""The usual protocol: the whole input goes in, and then the whole output is checked."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from judge.execute.worker import NOTHING, Worker
from judge.formats.text import CHUNK, Text
from judge.grade import excerpt
from judge.grade.checkers import check
from judge.grade.faults import solution_fault
from judge.grade.jury import Jury
from judge.model import Case, Excerpt, JudgeError, Program, Ruling, Run, Settings, Verdict, listed


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    settings = jury.settings
    run, wrote_file = feed(worker, settings, program, case, as_solution=True)
    hint = ""
    if settings.output_file and not wrote_file:
        hint = f"it wrote no {settings.output_file}, which is the file that is judged"
    elif not run.output_bytes and not settings.input_file and (files := worker.files_written()):
        advice = "set input_file and output_file in problem.toml, or use standard input and output"
        hint = f"it printed nothing, but wrote {listed(files)}; {advice}"
    ruling = rule(worker, jury, program, case, run)
    return run, ruling.showing(hint=Excerpt((hint,))) if hint and ruling.verdict != "AC" else ruling


def plain_inputs(jury: Jury, cases: Iterable[Case]) -> list[Path]:
    """The small inputs that `play` would give a program just as they are, with no helper."""
    inputs = []
    if not (
        jury.checker or jury.interactor or jury.settings.input_file or jury.settings.output_file
    ):
        with suppress(JudgeError, OSError):  # playing the case will say why
            for case in takewhile(lambda case: not case.error and not case.dialogue, cases):
                if (text := Text(case.input)).size > CHUNK or not text.is_clean():
                    break
                inputs.append(case.input)
    return inputs


def feed(
    worker: Worker, settings: Settings, program: Program, case: Case, as_solution: bool
) -> tuple[Run, bool]:
    """Run a program on an input, through the problem's files if it has any; say if it wrote one.

    A solution must use those files. A reference may use its standard streams instead.
    """
    if not settings.input_file and not settings.output_file:
        return worker.run(program, (), case.input), False
    folder = worker.new_folder()
    if settings.input_file:
        shutil.copyfile(case.input, folder / settings.input_file)  # a link could be written through
    stdin = NOTHING if settings.input_file and as_solution else case.input
    run = worker.run(program, (), stdin, folder)
    written = folder / settings.output_file
    if settings.output_file and written.is_file() and not written.is_symlink():
        return run._replace(
            output=written, output_bytes=max(run.output_bytes, written.stat().st_size)
        ), True
    return run._replace(
        output=worker.write()
    ) if settings.output_file and as_solution else run, False


def rule(worker: Worker, jury: Jury, program: Program, case: Case, run: Run) -> Ruling:
    """On a run that is over, and on its output."""
    fault = solution_fault(run, program)
    if fault is None:
        return check(worker, jury, case, run.output)
    if jury.credits_faults(case):
        if (checked := check(worker, jury, case, run.output)).verdict is Verdict.JE:
            return checked
        fault = fault._replace(share=checked.share)
    return fault.showing(printed=excerpt.opening(run.output)) if run.output_bytes else fault
