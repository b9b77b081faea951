"""judge add"""

from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.disk.cases import find_cases
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import new_case, store_case, twin_note
from judge.execute.build import contest_profile
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import cleaned, decode
from judge.grade.judging import Submission, judge
from judge.grade.oracle import HelperError, Oracle, load_oracle
from judge.model import Case, JudgeError, Problem, Status, Verdict
from judge.report.console import Console
from judge.report.plain import escape, evidence_lines, message_lines
from judge.report.terminal import indented, outcome_lines


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_problem(parser)
    add("name", metavar="NAME", help="what the case is for, such as empty-list")
    add("--input", metavar="FILE", type=options.path, help="default: standard input")
    add("--answer", metavar="FILE", type=options.path, help="default: the reference's answer")
    add("--sample", action="store_true", help="the case is the statement's own")
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    root, private = find_root(), arguments.testdata
    problem = load_problem(root, arguments.problem)
    if private and arguments.sample:
        raise JudgeError("private cases are hidden; leave out --sample or --testdata")
    testdata, prefix = (private / problem.name, "private/") if private else (problem.testdata, "")
    case = new_case(testdata, "sample" if arguments.sample else "hidden", arguments.name, prefix)
    if not arguments.answer and not problem.helpers.reference:
        raise JudgeError(
            f"{problem.testdata} has no reference.py or reference.cpp to give the answer, and the"
            " solution cannot vouch for itself; give it with --answer FILE"
        )
    source = arguments.input or options.STANDARD_STREAM
    if source == arguments.answer == options.STANDARD_STREAM:
        raise JudgeError("standard input cannot hold both the input and the answer")
    answer = _read_answer(problem, arguments) if arguments.answer else None
    given = decode(options.read(source, "the input"), options.shown(source)).encode()
    if not given and not arguments.input:
        raise JudgeError("standard input is empty; for a case with no input, use --input /dev/null")

    with Console() as console, Pool(root, console.progress) as pool:
        worker = pool.worker
        draft = Case(
            "new", worker.write([given]), None if answer is None else worker.write([answer])
        )
        if problem.helpers.reference:
            console.progress("running the reference", 0, None)
            draft = _consult(console, worker, load_oracle(worker, problem), draft)
        store_case(case, draft)
        console.print(escape(f"Added {case.input} and {case.answer}"))
        others = problem.cases + (tuple(find_cases(testdata, prefix)) if private else ())
        if note := twin_note(case, others):
            console.print(escape(note))
        alone = problem._replace(cases=(case,))
        [outcome] = judge(
            pool, [Submission(alone, alone.solution, contest_profile(alone.settings))]
        )
        console.print(*outcome_lines(console, outcome, 0, options.repeated(testdata=private)))
    return outcome.verdict.status


def _read_answer(problem: Problem, arguments: Namespace) -> bytes:
    data, source = options.read(arguments.answer, "the answer"), options.shown(arguments.answer)
    decode(data, source)  # it must be text
    return data if problem.settings.compare == "exact" else cleaned(data, source)


def _consult(console: Console, worker: Worker, oracle: Oracle, draft: Case) -> Case:
    """With the reference's answer, or the user's if the reference has nothing against it."""
    try:
        if draft.answer is None:
            return oracle.solve(worker, draft.input)
        ruling = oracle.check(worker, draft)
    except HelperError as error:
        if not error.out_of_reach:
            raise JudgeError(f"nothing was stored: the input was rejected: {error}") from None
        if draft.answer is None:
            raise JudgeError(f"nothing was stored: give --answer FILE, since {error}") from None
        console.print(*message_lines(f"Note: the answer was not checked, since {error}"))
        return draft
    if ruling.verdict is not Verdict.AC:
        why = "the reference contradicts --answer: " if ruling.verdict is Verdict.WA else ""
        lines = [f"nothing was stored: {why}{ruling.message}"]
        raise JudgeError("\n".join(lines + indented(evidence_lines(ruling.evidence))))
    return draft
