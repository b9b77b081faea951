"""The usual protocol: the whole input goes in, and then the whole output is checked."""

import shutil
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import CHUNK, Text
from judge.core.grade import checkers, excerpt
from judge.core.grade.faults import solution_fault
from judge.core.grade.jury import Jury
from judge.core.model import Case, Excerpt, Program, Ruling, Run, Settings, Verdict
from judge.core.run.terminal import on_a_terminal
from judge.core.run.worker import NO_INPUT, Worker
from judge.core.wording import listed


def run_case(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    settings = jury.settings
    if not _uses_files(settings):
        run = worker.run(program, stdin=case.input)
        return run, rule_on_stream_run(worker, jury, program, case, run)

    # A solution must use the problem's files, so the streams that they replace do not count.
    stdin = NO_INPUT if settings.input_file else case.input
    run, wrote_file = _run_among_files(worker, settings, program, case, stdin)
    hint = ""
    if settings.output_file and not wrote_file:
        run = run._replace(output=worker.scratch_file())
        hint = f"it wrote no {settings.output_file}, which is the file that is judged"
    return run, _with_hint(rule_on_run(worker, jury, program, case, run), hint)


def run_reference(worker: Worker, settings: Settings, reference: Program, case: Case) -> Run:
    """Run a reference, which may use the problem's files or its standard streams."""
    if not _uses_files(settings):
        return worker.run(reference, stdin=case.input)
    run, _ = _run_among_files(worker, settings, reference, case, stdin=case.input)
    return run


def is_tiny_and_plain(jury: Jury, case: Case) -> bool:
    """Tell whether the case needs only its small input as it is stored: no copy, and no checker."""
    if case.error or jury.checker or _uses_files(jury.settings):
        return False
    try:
        text = Text(case.input)
        return text.size <= CHUNK and text.is_clean()
    except (JudgeError, OSError):  # running the case by itself will say why
        return False


def rule_on_stream_run(
    worker: Worker, jury: Jury, program: Program, case: Case, run: Run
) -> Ruling:
    """Rule on a run that used its standard streams, with a hint if it seems to want files."""
    hint = ""
    # Of several runs at one go, only the last can have printed nothing, so any files are its own.
    if run.output_bytes == 0 and (files := worker.files_written()):
        advice = "set input_file and output_file in problem.toml, or use standard input and output"
        hint = f"it printed nothing, but wrote {listed(files)}; {advice}"
    return _with_hint(rule_on_run(worker, jury, program, case, run), hint)


def rule_on_run(worker: Worker, jury: Jury, program: Program, case: Case, run: Run) -> Ruling:
    """Look for a fault in a run that is over, and if it has none, check its output."""
    fault = solution_fault(run, program)
    if fault is None:
        return checkers.check(worker, jury, case, run.output)
    if jury.credits_faults(case):
        checked = checkers.check(worker, jury, case, run.output)
        fault = fault._replace(share=checked.share)
        if checked.verdict is Verdict.WA and jury.credits_terminal(case):
            run = _run_on_a_terminal(worker, jury.settings, program, case) or run
            checked = checkers.check(worker, jury, case, run.output)
            fault = fault._replace(terminal_share=checked.share)
        if checked.verdict is Verdict.JE:
            return checked
    if run.output_bytes:
        fault = fault.with_evidence(printed=excerpt.opening(run.output))
    return fault


def _run_on_a_terminal(
    worker: Worker, settings: Settings, program: Program, case: Case
) -> Run | None:
    """Run it again, for the lines that it had not flushed. A terminal shows no file."""
    if settings.output_file:
        return None
    stdin = NO_INPUT if settings.input_file else case.input
    run, _ = _run_among_files(worker, settings, on_a_terminal(worker, program), case, stdin)
    return run


def _uses_files(settings: Settings) -> bool:
    return bool(settings.input_file or settings.output_file)


def _run_among_files(
    worker: Worker, settings: Settings, program: Program, case: Case, stdin: Path
) -> tuple[Run, bool]:
    """Run a program beside its input file, and say whether it wrote its output file.

    If it did, that file is the run's output.
    """
    folder = worker.scratch_folder()
    if settings.input_file:
        shutil.copyfile(case.input, folder / settings.input_file)  # a link could be written through
    run = worker.run(program, stdin=stdin, folder=folder)
    written = folder / settings.output_file
    if not settings.output_file or not written.is_file() or written.is_symlink():
        return run, False
    output_bytes = max(run.output_bytes, written.stat().st_size)
    return run._replace(output=written, output_bytes=output_bytes), True


def _with_hint(ruling: Ruling, hint: str) -> Ruling:
    if hint and ruling.verdict is not Verdict.AC:
        return ruling.with_evidence(hint=Excerpt((hint,)))
    return ruling
