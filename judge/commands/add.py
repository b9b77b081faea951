"""judge add"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from judge.checks.admission import RefusedError, admit
from judge.commands import options
from judge.disk.cases import find_cases
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import case_files, create, new_case, twin_notes
from judge.execute.build import usual_profile
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import Text, clean, valid
from judge.grade.judging import Submission, judge
from judge.grade.oracle import kept, load_oracle
from judge.model import Case, JudgeError, Problem, Status, counted, listed
from judge.report.console import Console
from judge.report.plain import evidence_lines, message_lines
from judge.report.terminal import indented, outcome_lines

_NOTES_SHOWN = 10


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("name", metavar="NAME", help="what the case is for, such as empty-list")
    options.add_path(parser, "--input", "FILE", "default: standard input")
    options.add_path(parser, "--answer", "FILE", "default: the reference's answer")
    options.add_path(parser, "--answer-from", "PROGRAM", "a trusted program that gives the answer")
    options.add_path(
        parser, "--from", "ZIP_OR_FOLDER", "store all its cases under NAME/", "archive"
    )
    parser.add_argument("--sample", action="store_true", help="the case is the statement's own")
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    root, private = find_root(), arguments.testdata
    problem = load_problem(root, arguments.problem)
    _refuse_conflicts(arguments, problem)
    testdata, prefix = (private / problem.name, "private/") if private else (problem.testdata, "")
    group = "sample" if arguments.sample else "hidden"
    target = new_case(testdata, group, arguments.name, prefix)

    with Console() as console, Pool(root, console.progress) as pool:
        console.print()  # no progress line while the user types
        if arguments.archive:
            from judge.disk.bulk import bulk_cases

            drafts, passed_over = bulk_cases(
                arguments.archive, pool.worker.new_folder(), target, problem
            )
            notes = [f"passed over, as no case: {listed(passed_over)}"] * bool(passed_over)
        else:
            drafts, notes = {target: _typed_case(pool.worker, arguments, problem, target)}, []
        stored, unchecked = _admit_all(pool, problem, drafts, arguments)
        create({path: file for pair in stored.items() for path, file in case_files(*pair).items()})

        cases = tuple(
            case if draft.answer else case._replace(answer=None) for case, draft in stored.items()
        )
        console.say(_what_was_added(arguments, problem, target, cases))
        others = problem.cases + (tuple(find_cases(testdata, prefix).cases) if private else ())
        notes += unchecked + twin_notes(cases, others, problem.settings.compare == "exact")
        for note in notes[:_NOTES_SHOWN]:
            console.print(*message_lines(f"Note: {note}"))
        if notes[_NOTES_SHOWN:]:
            console.say(f"... and {counted(len(notes) - _NOTES_SHOWN, 'more note')}")
        alone = problem._replace(cases=cases, settings=problem.settings._replace(groups=()))
        [outcome] = judge(pool, [Submission(alone, alone.solution, usual_profile(alone.settings))])
        console.print(*outcome_lines(console, outcome, 0, options.repeated(testdata=private)))
    return outcome.verdict.status


def _refuse_conflicts(arguments: Namespace, problem: Problem) -> None:
    answers = [arguments.answer, arguments.answer_from, arguments.archive]
    if arguments.testdata and arguments.sample:
        raise JudgeError("private cases are hidden; leave out --sample or --testdata")
    if sum(map(bool, answers)) > 1 or (arguments.archive and arguments.input):
        raise JudgeError("give one of --answer, --answer-from and --from; --from needs no --input")
    if arguments.answer == options.STANDARD_STREAM == (arguments.input or arguments.answer):
        raise JudgeError("standard input cannot hold both the input and the answer")
    if problem.settings.interactive and arguments.answer_from:
        raise JudgeError(
            "an interactive solution prints no answer to store; leave out --answer-from"
        )
    if not any(answers) and not problem.helpers.reference and not problem.settings.interactive:
        raise JudgeError(
            f"{problem.testdata} has no reference.py or reference.cpp to give the answer, and the"
            " solution cannot vouch for itself; give it with --answer FILE"
        )


def _typed_case(worker: Worker, arguments: Namespace, problem: Problem, target: Case) -> Case:
    def copied(source: Path, what: str) -> Path:
        return worker.write(options.stream(source, what))

    source = arguments.input or options.STANDARD_STREAM
    answer = copied(arguments.answer, "the answer") if arguments.answer else None
    given = copied(source, "the input")
    if not given.stat().st_size and not arguments.input:
        raise JudgeError("standard input is empty; for a case with no input, use --input /dev/null")
    return Case(target.name, given, answer)


def _admit_all(
    pool: Pool, problem: Problem, drafts: dict[Case, Case], arguments: Namespace
) -> tuple[dict[Case, Case], list[str]]:
    """For each new case, clean files that have passed its checks; and notes on those not made."""
    oracle = load_oracle(pool.worker, problem, arguments.answer_from)

    def admitted(worker: Worker, draft: Case) -> tuple[Case, str]:
        names = _names(arguments, draft)
        given = worker.write(_cleaned(draft.input, names[0]))
        answer = draft.answer and worker.write(_cleaned(draft.answer, names[1]))
        if draft.answer and problem.settings.compare == "exact":  # its line ends are part of it
            answer = worker.write(Text(draft.answer).chunks())
        about = f"{names[0]}: " * bool(arguments.archive)
        try:
            case, note = admit(worker, oracle, draft._replace(input=given, answer=answer))
        except RefusedError as error:
            lines = [
                f"nothing was stored: {about}{error}",
                *indented(evidence_lines(error.evidence)),
            ]
            raise JudgeError("\n".join(lines)) from None
        return kept(worker, case), note and about + note

    checked = pool.map(admitted, list(drafts.values()), "checking")
    notes = [note for _, note in checked if note]
    return {new: case for new, (case, _) in zip(drafts, checked, strict=True)}, notes


def _names(arguments: Namespace, draft: Case) -> tuple[str, str]:
    """What the user calls a draft's two files."""
    if arguments.archive:
        depth = max(draft.name.count("/") - arguments.name.count("/") - 1, 1)
        given, answer = (
            Path(*path.parts[-depth:]) for path in (draft.input, draft.answer or Path())
        )
        return f"{arguments.archive}: {given}", f"{arguments.archive}: {answer}"
    source = arguments.input or options.STANDARD_STREAM
    return options.shown(source), options.shown(arguments.answer)


def _cleaned(path: Path, name: str) -> Iterator[bytes]:
    return valid(clean(Text(path).chunks(), name), name)


def _what_was_added(
    arguments: Namespace, problem: Problem, target: Case, cases: tuple[Case, ...]
) -> str:
    if arguments.archive:
        return f"Added {counted(len(cases), 'case')} under {target.input.with_suffix('')}/"
    files = " and ".join(str(path) for path in (cases[0].input, cases[0].answer) if path)
    if arguments.answer_from:
        files += f"\nThe answer is from {arguments.answer_from}, and no reference checked it."
    return f"Added {files}"
