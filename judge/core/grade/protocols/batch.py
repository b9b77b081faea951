"""The usual protocol: the whole input goes in, and then the whole output is checked."""

import shutil
from pathlib import Path

from judge.core.grade import checkers, excerpt
from judge.core.grade.faults import solution_fault
from judge.core.grade.jury import Jury
from judge.core.model import Case, Excerpt, Program, Ruling, Run, Settings, Streams, Verdict
from judge.core.run.worker import NO_INPUT, Worker
from judge.core.wording import listed


def run_case(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    run = _run_solution(worker, jury.settings, program, case)
    hint = _hint_on_files(worker, jury.settings, run)
    ruling = rule_on_run(worker, jury, program, case, run)
    if hint and ruling.verdict is not Verdict.AC:
        ruling = ruling.with_evidence(hint=Excerpt((hint,)))
    return run, ruling


def rule_on_run(worker: Worker, jury: Jury, program: Program, case: Case, run: Run) -> Ruling:
    """Look for a fault in a run that is over, and if it has none, check its output."""
    fault = solution_fault(run, program)
    if fault is None:
        return checkers.check(worker, jury, case, run.output)
    if jury.credits_faults(case):
        checked = checkers.check(worker, jury, case, run.output)
        fault = fault.with_credit(checked)
        if checked.verdict is Verdict.WA and jury.credits_terminal(case):
            if not jury.settings.output_file:  # which no terminal shows
                shown = program._replace(streams=Streams.OUTPUT_ON_A_TERMINAL)
                run = _run_solution(worker, jury.settings, shown, case)
            checked = checkers.check(worker, jury, case, run.output)
            fault = fault._replace(terminal_share=checked.share, is_unread=checked.is_unread)
        if checked.verdict is Verdict.JE:
            return checked
    if run.output_bytes:
        fault = fault.with_evidence(printed=excerpt.opening(run.output))
    return fault


def folder_with_input(worker: Worker, settings: Settings, case: Case) -> Path | None:
    """Make a folder to run in, if the problem has an input file or an output file."""
    if not settings.input_file and not settings.output_file:
        return None
    folder = worker.scratch_folder()
    if settings.input_file:
        shutil.copyfile(case.input, folder / settings.input_file)  # a link could be written through
    return folder


def with_output_file(run: Run, settings: Settings, folder: Path | None) -> Run | None:
    """Make the problem's output file the run's output. Return None if it was not written."""
    if not folder or not settings.output_file:
        return None
    written = folder / settings.output_file
    if not written.is_file() or written.is_symlink():
        return None
    return run._replace(output=written, output_bytes=max(run.output_bytes, written.stat().st_size))


def _run_solution(worker: Worker, settings: Settings, program: Program, case: Case) -> Run:
    """Run a solution. It must use the problem's files, and not the streams that they replace."""
    folder = folder_with_input(worker, settings, case)
    run = worker.run(program, stdin=NO_INPUT if settings.input_file else case.input, folder=folder)
    if not settings.output_file:
        return run
    return with_output_file(run, settings, folder) or run._replace(output=worker.scratch_file())


def _hint_on_files(worker: Worker, settings: Settings, run: Run) -> str:
    """Point out a solution that wrote a file where it should have printed, or the other way."""
    if settings.output_file and run.output.name != settings.output_file:
        return f"it wrote no {settings.output_file}, which is the file that is judged"
    if settings.input_file or settings.output_file or run.output_bytes:
        return ""
    files = worker.files_written()
    advice = "set input_file and output_file in problem.toml, or use standard input and output"
    return f"it printed nothing, but wrote {listed(files)}; {advice}" if files else ""
