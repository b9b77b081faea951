"""`judge stress`: find and shrink an input on which solution and reference disagree."""

import os
import random
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.core import options
from judge.core.build.profile import solver_profile
from judge.core.errors import JudgeError
from judge.core.files.text import split_as_shell
from judge.core.grade.judging import Submission, build_contestant
from judge.core.model import Case, Problem, Program, Status
from judge.core.problem.layout import Layout
from judge.core.problem.programs import require_attempt_file
from judge.core.report.console import Console
from judge.core.report.terminal import as_flags, failure_lines, warning_lines
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import counted
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import (
    case_paths,
    find_repeats,
    new_case,
    notes_on_repeats,
    store_cases,
)
from judge.tools.common.arguments import add_problem, add_solution, chosen_solution
from judge.tools.common.remarks import note_lines
from judge.tools.stress.generator import Failure, StandIns, build_case_generator
from judge.tools.stress.search import Search, search
from judge.tools.stress.shrinker import Shrinker, shrunk_input

_RANDOM_SEEDS = 1 << 24  # few enough digits to type again
_REPEATED_FLAGS = "--solution", "--reference", "--no-reference", "--generator", "--sanitize"


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_solution(parser)
    options.add_path(parser, "--reference", "FILE", "take this brute force instead")
    options.add_switch(parser, "--no-reference", "let the checker alone decide")
    generator = "take this one instead; {} is the seed, which otherwise comes last"
    options.add_value(parser, "--generator", "'FILE ARGS'", generator)
    options.add_sanitize(parser)
    seconds, seed = options.number(float, 0, 10**6), options.number(int, 0, 2**63)
    parser.add_argument("--seconds", metavar="S", type=seconds, default=10, help="default: 10")
    parser.add_argument("--seed", metavar="N", type=seed, help="the first; default: random")
    options.add_value(parser, "--save", "NAME", "store what is found as this hidden case")


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source = chosen_solution(arguments, problem)
    is_attempt = os.path.realpath(source) != os.path.realpath(problem.solution)
    stand_ins = _stand_ins(arguments)._replace(is_for_attempt=is_attempt)
    target = None
    if arguments.save is not None:  # a bad name is refused before the search, not after it
        target = new_case(problem.testdata, "hidden", arguments.save)
        if stand_ins.no_reference and problem.settings.check_only_differences:
            why = "check_only_differences would accept an empty output for its empty answer"
            raise JudgeError(f"a case with no reference cannot be saved here, since {why}")
    first_seed = random.randrange(_RANDOM_SEEDS) if arguments.seed is None else arguments.seed

    with Console() as console, Pool(layout, console) as pool:
        case_name = target.name if target else None
        generator = build_case_generator(pool.worker, problem, case_name, stand_ins)
        profile = solver_profile(problem.settings, arguments.sanitize)
        contestant = build_contestant(pool.worker, Submission(problem, source, profile))
        searched = search(pool, contestant, generator, first_seed, arguments.seconds)
        if searched.failure is None:
            _print_agreement(console, arguments, problem, first_seed, searched)
            if searched.mostly_repeats:
                doubt = f"Does {generator.program.source} use its seed?"
                console.say(f"Warning: so few differ. {doubt}", "yellow")
            return Status.OK

        console.say(
            f"Input {searched.tried:,} failed, with seed {searched.failure.generated.seed}"
            f" ({searched.distinct:,} distinct so far)."
        )
        status = Status.FAULT_FOUND
        shrinker = Shrinker(pool, generator, contestant, searched.failure)
        try:
            shrinker.run()
        except KeyboardInterrupt:
            console.say("The shrinking was interrupted.")
            status = Status.INTERRUPTED
        rerun = ["stress", problem.name, *as_flags(arguments, *_REPEATED_FLAGS)]
        _print_failure(console, contestant.program, searched.failure, shrinker.best, rerun)
        if not generator.oracle.can_validate:
            console.say("Only generated inputs were tried; a validator would allow a smaller one.")
        if target:
            _save(console, pool.worker, problem, target, shrinker.best.case)
        else:
            console.say("Add --save NAME to keep it as a hidden case.")
    return status


def _stand_ins(arguments: Namespace) -> StandIns:
    if arguments.reference and arguments.no_reference:
        raise JudgeError("give --reference or --no-reference, but not both")
    reference = _require_program(arguments.reference) if arguments.reference else None
    if arguments.generator is None:
        return StandIns(reference=reference, no_reference=arguments.no_reference)
    line = arguments.generator  # which may be a path alone, with spaces
    words = (line,) if os.path.exists(line) else split_as_shell(line, "cannot read --generator")
    if not words or not words[0] or (shutil.which(words[0]) and not os.path.exists(words[0])):
        raise JudgeError("--generator starts with the source file, as in 'gen.py 8 {}'")
    generator = _require_program(options.path(words[0]))
    return StandIns(generator, words[1:], reference, arguments.no_reference)


def _require_program(source: Path) -> Path:
    """Take a folder that is one program, or a source file."""
    return source if source.is_dir() else require_attempt_file(source)


def _print_agreement(
    console: Console, arguments: Namespace, problem: Problem, first_seed: int, searched: Search
) -> None:
    who = arguments.solution or "The solution"
    if problem.settings.interactive:
        does = "satisfies the interactor"
    elif arguments.no_reference:
        does = "satisfies the checker"
    else:
        does = "agrees with the reference"
    distinct = f"{searched.distinct:,} distinct"
    if searched.stopped_counting:
        distinct = f"at least {distinct}"
    seeds = f"seeds {first_seed} to {first_seed + searched.tried - 1}"
    inputs = counted(searched.tried, "input")
    console.say(f"{who} {does} on {inputs} ({distinct}; {seeds})", "green")


def _print_failure(
    console: Console, program: Program, original: Failure, shrunk: Failure, rerun: list[str]
) -> None:
    before, after, seed = original.case.size, shrunk.case.size, original.generated.seed
    if after < before:
        console.say(f"It was shrunk from {before:,} to {counted(after, 'byte')}.")
    elif shrunk.case == original.case:
        console.say("No smaller input that fails was found.")
    result = shrunk.result._replace(
        case=shrunk.case._replace(name=f"seed {seed}"),
        ruling=shrunk.result.ruling.with_evidence(input=shrunk_input(shrunk.case.input)),
    )
    console.print(*failure_lines(console, program, result, [*rerun, "--seed", str(seed)]))
    console.print(*warning_lines(program))


def _save(console: Console, worker: Worker, problem: Problem, target: Case, shrunk: Case) -> None:
    if shrunk.answer is None and not problem.settings.interactive:
        shrunk = shrunk._replace(answer=worker.scratch_file())
    [stored] = store_cases({target: shrunk})
    console.say(f"Saved as {case_paths(stored)}")
    notes = ["the answer is empty"] if stored.answer and not stored.has_answer_text else []
    notes += notes_on_repeats(find_repeats([*problem.cases, stored], problem.settings))
    console.print(*note_lines(notes))
