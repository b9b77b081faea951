"""`judge add`: add one case, or all those of an archive."""

from argparse import ArgumentParser, Namespace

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
from judge.core.wording import counted, listed
from judge.tools.cases.admission import add_cases
from judge.tools.cases.case_archive import read_case_archive
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import Candidate, case_paths, duplicate_notes, new_case
from judge.tools.cases.oracle import refusing
from judge.tools.common.arguments import add_problem, file_label, read_file_argument
from judge.tools.common.remarks import note_lines


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("name", metavar="NAME", help="what the case is for, such as empty-list")
    options.add_path(parser, "--input", "FILE", "default: standard input")
    options.add_path(parser, "--answer", "FILE", "default: the reference's answer")
    options.add_path(parser, "--answer-from", "PROGRAM", "a trusted program that gives the answer")
    options.add_path(
        parser, "--from", "ZIP_OR_FOLDER", "store all its cases under NAME/", dest="archive"
    )
    options.add_switch(parser, "--sample", "the case is the statement's own")
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    _refuse_conflicts(arguments, problem)
    testdata, prefix = problem.testdata, ""
    if arguments.testdata:
        testdata, prefix = arguments.testdata / problem.name, PRIVATE_PREFIX
    target = new_case(testdata, "sample" if arguments.sample else "hidden", arguments.name, prefix)

    with Console() as console, Pool(layout, console, private=[arguments.testdata]) as pool:
        console.hide_progress()  # while the user types
        candidates, notes = _read_candidates(pool.worker, arguments, problem, target)
        with refusing("nothing was stored: "):
            cases, unchecked = add_cases(pool, problem, candidates, arguments.answer_from)
        console.say(_what_was_added(arguments, target, cases))

        others = list(problem.cases)
        if arguments.testdata:
            others += find_cases(testdata, prefix).cases
        notes += unchecked + duplicate_notes(cases, others, problem.settings)
        console.print(*note_lines(notes))

        only_new = problem._replace(cases=tuple(cases), groups=())
        profile = solver_profile(problem.settings)
        [outcome] = judge(pool, [Submission(only_new, problem.solution, profile)])
        rerun_flags = as_flags(testdata=arguments.testdata)
        console.print(*outcome_lines(console, outcome, rerun_flags=rerun_flags))
    return outcome.verdict.status


def _refuse_conflicts(arguments: Namespace, problem: Problem) -> None:
    is_interactive = problem.settings.interactive
    answer_flags = [
        flag for flag in (arguments.answer, arguments.answer_from, arguments.archive) if flag
    ]
    input_source = arguments.input or STANDARD_STREAM
    if arguments.testdata and arguments.sample:
        raise JudgeError("private cases are hidden; leave out --sample or --testdata")
    if len(answer_flags) > 1 or (arguments.archive and arguments.input):
        raise JudgeError("give one of --answer, --answer-from and --from; --from needs no --input")
    if input_source == arguments.answer == STANDARD_STREAM:
        raise JudgeError("standard input cannot hold both the input and the answer")
    if is_interactive and arguments.answer_from:
        raise JudgeError(
            "an interactive solution prints no answer to store; leave out --answer-from"
        )
    if not answer_flags and not problem.helpers.reference and not is_interactive:
        raise JudgeError(
            f"{problem.testdata} has no {helper_file_names('reference')} to give the answer,"
            " and the solution may not answer for itself; give it with --answer FILE"
        )


def _read_candidates(
    worker: Worker, arguments: Namespace, problem: Problem, target: Case
) -> tuple[list[Candidate], list[str]]:
    """Return the cases that the arguments give, and notes on any files that are passed over."""
    if not arguments.archive:
        return [_read_one_case(worker, arguments, target)], []
    candidates, passed_over = read_case_archive(
        arguments.archive, worker.scratch_folder(), target, problem.settings
    )
    if passed_over:
        return candidates, [f"passed over, as no case: {listed(passed_over)}"]
    return candidates, []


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


def _what_was_added(arguments: Namespace, target: Case, cases: list[Case]) -> str:
    if arguments.archive:
        return f"Added {counted(len(cases), 'case')} under {target.input.with_suffix('')}/"
    added = f"Added {case_paths(cases[0])}"
    if arguments.answer_from:
        added += f"\nThe answer is from {arguments.answer_from}, and no reference checked it."
    return added
