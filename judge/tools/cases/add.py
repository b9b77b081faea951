"""`judge add`: add one case or all those of an archive, or answer inputs that were put in place."""

import os
import select
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from judge.core import options
from judge.core.build.languages import helper_file_names
from judge.core.build.profile import solver_profile
from judge.core.errors import JudgeError
from judge.core.grade.judging import Submission, judge
from judge.core.model import PRIVATE_PREFIX, STANDARD_STREAM, Case, Problem, Status
from judge.core.problem.cases import find_cases
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.report.terminal import as_flags, outcome_lines
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import counted, hint, listed
from judge.tools.cases.admission import admit
from judge.tools.cases.case_archive import read_case_archive
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import (
    Candidate,
    case_paths,
    find_repeats,
    new_case,
    notes_on_repeats,
    store_cases,
)
from judge.tools.cases.oracle import refusing
from judge.tools.common.arguments import add_problem, file_label, read_file_argument
from judge.tools.common.remarks import note_lines


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("name", metavar="NAME", nargs="?", help="with none, answer new .in files")
    options.add_path(parser, "--input", "FILE", "default: standard input")
    options.add_path(parser, "--answer", "FILE", "default: the reference's answer")
    options.add_path(parser, "--answer-from", "PROGRAM", "a trusted program that gives the answer")
    options.add_path(parser, "--from", "ZIP_OR_FOLDER", "store all its cases under NAME/")
    options.add_switch(parser, "--sample", "the case is the statement's own")
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    layout, arguments.archive = Layout.find(), getattr(arguments, "from")
    problem = load_problem(layout, arguments.problem)
    _refuse_conflicts(arguments, problem)
    testdata, prefix, stored = problem.testdata, "", list(problem.cases)
    if arguments.testdata:
        testdata, prefix = arguments.testdata / problem.name, PRIVATE_PREFIX
        stored += find_cases(testdata, prefix).cases

    with Console() as console, Pool(layout, console, private=[arguments.testdata]) as pool:
        console.hide_progress()  # while the user types
        candidates, notes = _read_candidates(pool.worker, arguments, problem, testdata, prefix)
        if not candidates:
            console.say(f"Every input has its answer. To add one, {_how_to_name(problem)}")
            return Status.OK
        with refusing("nothing was stored: "):
            admitted, doubts = admit(pool, problem, candidates, arguments.answer_from)
        new = {case.input for case in admitted}
        others = [case for case in stored if case.input not in new]
        repeats = find_repeats(others + admitted, problem.settings)
        if arguments.name and not arguments.archive and admitted[0] in repeats:
            raise JudgeError(f"the input is stored already, as {repeats[admitted[0]].name}")
        cases = store_cases(dict(zip([each.target for each in candidates], admitted, strict=True)))
        console.say(_what_was_added(arguments, cases))
        twins = notes_on_repeats({case: repeats[case] for case in admitted if case in repeats})
        console.print(*note_lines(notes + doubts + twins))

        only_new = problem._replace(cases=tuple(cases), groups=())
        profile = solver_profile(problem.settings)
        [outcome] = judge(pool, [Submission(only_new, problem.solution, profile)])
        rerun_flags = as_flags(arguments, "--testdata")
        console.print(*outcome_lines(console, outcome, rerun_flags=rerun_flags))
    return outcome.verdict.status


def _refuse_conflicts(arguments: Namespace, problem: Problem) -> None:
    is_interactive = problem.settings.interactive
    answer_flags = list(filter(None, (arguments.answer, arguments.answer_from, arguments.archive)))
    input_source = arguments.input or STANDARD_STREAM
    if arguments.name is None:
        gives_a_case = arguments.input or arguments.answer or arguments.archive or arguments.sample
        if gives_a_case or is_interactive or _is_input_piped():
            raise JudgeError(f"a new case needs a name; {_how_to_name(problem)}")
    if arguments.testdata and arguments.sample:
        raise JudgeError("private cases are hidden; leave out --sample or --testdata")
    if len(answer_flags) > 1 or (arguments.archive and arguments.input):
        raise JudgeError("give one of --answer, --answer-from and --from; --from needs no --input")
    if input_source == arguments.answer == STANDARD_STREAM:
        raise JudgeError("standard input cannot hold both the input and the answer")
    if is_interactive and arguments.answer_from:
        raise JudgeError("an interactive solution prints no answer; leave out --answer-from")
    if not answer_flags and not problem.helpers.reference and not is_interactive:
        raise JudgeError(
            f"{problem.testdata} has no {helper_file_names('reference')} to give the answer,"
            " and the solution may not answer for itself;"
            " write the .out file, or give it with --answer FILE"
        )


def _is_input_piped() -> bool:
    with suppress(OSError):  # it may be closed; and one that stays silent is only inherited
        return not os.isatty(0) and bool(select.select([0], [], [], 2)[0] and os.read(0, 1))
    return False


def _how_to_name(problem: Problem) -> str:
    return f"type {hint('add', problem.name, 'corner')}, or a better name"


def _read_candidates(
    worker: Worker, arguments: Namespace, problem: Problem, testdata: Path, prefix: str
) -> tuple[list[Candidate], list[str]]:
    """Return the cases that the arguments give, and notes on any files that are passed over."""
    if arguments.name is None:
        found = find_cases(testdata, prefix).cases
        sound = {case.name for case in problem.cases if not case.error}  # as a recipe's are
        inputs = [case for case in found if case.lacks_answer and case.name not in sound]
        targets = [case._replace(answer=case.input.with_suffix(".out")) for case in inputs]
        return [Candidate(case, case.input, None, str(case.input)) for case in targets], []
    target = new_case(testdata, "sample" if arguments.sample else "hidden", arguments.name, prefix)
    if not arguments.archive:
        return [_read_one_case(worker, arguments, target)], []
    candidates, passed_over = read_case_archive(
        arguments.archive, worker.scratch_folder(), target, problem.settings
    )
    return candidates, [f"passed over, as no case: {listed(passed_over)}"] if passed_over else []


def _read_one_case(worker: Worker, arguments: Namespace, target: Case) -> Candidate:
    """Copy the input and the answer to scratch files, since either may be a pipe."""
    answer, answer_label = None, ""
    if arguments.answer:
        answer = worker.scratch_file(read_file_argument(arguments.answer, "the answer"))
        answer_label = file_label(arguments.answer)
    source = arguments.input or STANDARD_STREAM
    given = worker.scratch_file(read_file_argument(source, "the input"))
    if given.stat().st_size == 0 and not arguments.input:
        raise JudgeError("standard input is empty; for a case with no input, use --input /dev/null")
    return Candidate(target, given, answer, file_label(source), answer_label)


def _what_was_added(arguments: Namespace, cases: list[Case]) -> str:
    if arguments.archive:
        folder = os.path.commonpath([case.input.parent for case in cases])
        return f"Added {counted(len(cases), 'case')} under {folder}/"
    added = f"Added {case_paths(cases[0]) if arguments.name else listed([c.answer for c in cases])}"
    if arguments.answer_from:
        added += f"\nThe answer is from {arguments.answer_from}, and no reference checked it."
    return added
