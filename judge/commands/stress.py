"""`judge stress`: find and shrink an input on which solution and reference disagree."""

import random
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.execute.pool import Pool
from judge.grade.excerpt import shrunk_input
from judge.grade.judging import Submission, build_contestant
from judge.languages.profile import solver_profile
from judge.model import Case, Problem, Status
from judge.problem.catalog import load_problem
from judge.problem.layout import Layout
from judge.problem.new_cases import duplicate_notes, new_case, store_cases
from judge.report.console import Console
from judge.report.terminal import case_paths, command_line, failure_lines, warning_lines
from judge.stress.generator import Failure, build_case_generator
from judge.stress.search import Search, search
from judge.stress.shrinker import Shrinker
from judge.wording import counted

_RANDOM_SEEDS = 1 << 24  # few enough digits to type again


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solution(parser)
    options.add_sanitize(parser)
    seconds, seed = options.number(float, 0, 10**6), options.number(int, 0, 2**63)
    parser.add_argument("--seconds", metavar="S", type=seconds, default=10, help="default: 10")
    parser.add_argument("--seed", metavar="N", type=seed, help="the first; default: random")
    parser.add_argument(
        "--save",
        metavar="NAME",
        action=options.Once,
        help="store what is found as this hidden case",
    )


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source = options.chosen_solution(arguments, problem)
    target = None
    if arguments.save is not None:  # a bad name is refused before the search, not after it
        target = new_case(problem.testdata, "hidden", arguments.save)
    first_seed = random.randrange(_RANDOM_SEEDS) if arguments.seed is None else arguments.seed

    with Console() as console, Pool(layout.cache, console.progress) as pool:
        generator = build_case_generator(pool.worker, problem, target.name if target else None)
        profile = solver_profile(problem.settings, arguments.sanitize)
        contestant = build_contestant(pool.worker, Submission(problem, source, profile))
        searched = search(pool, contestant, generator, first_seed, arguments.seconds)
        if searched.failure is None:
            _print_agreement(console, arguments, problem, first_seed, searched)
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
        _print_failure(console, arguments, problem, searched.failure, shrinker.best)
        console.print(*warning_lines(contestant.program))
        if not generator.oracle.can_validate:
            console.say("Only generated inputs were tried; a validator would allow a smaller one.")
        if target:
            _save(console, problem, target, shrinker.best.case)
        else:
            console.say("Add --save NAME to keep it as a hidden case.")
    return status


def _print_agreement(
    console: Console, arguments: Namespace, problem: Problem, first_seed: int, searched: Search
) -> None:
    who = arguments.solution or "The solution"
    does = (
        "satisfies the interactor" if problem.settings.interactive else "agrees with the reference"
    )
    distinct = f"{searched.distinct:,} distinct"
    if searched.stopped_counting:
        distinct = f"at least {distinct}"
    seeds = f"seeds {first_seed} to {first_seed + searched.tried - 1}"
    inputs = counted(searched.tried, "input")
    console.say(f"{who} {does} on {inputs} ({distinct}; {seeds})", "green")
    if searched.mostly_repeats:
        warning = f"Warning: so few differ. Does {problem.helpers.generate} use its seed?"
        console.say(warning, "yellow")


def _print_failure(
    console: Console, arguments: Namespace, problem: Problem, original: Failure, shrunk: Failure
) -> None:
    before, after = original.case.size, shrunk.case.size
    if after < before:
        console.say(f"It was shrunk from {before:,} to {counted(after, 'byte')}.")
    elif shrunk.case != original.case:
        console.say("Its numbers were lowered.")
    else:
        console.say("No smaller input that fails was found.")
    seed = original.generated.seed
    result = shrunk.result._replace(
        case=shrunk.case._replace(name=f"seed {seed}"),
        ruling=shrunk.result.ruling.with_evidence(input=shrunk_input(shrunk.case.input)),
    )
    flags = options.as_flags(solution=arguments.solution, sanitize=arguments.sanitize)
    rerun = command_line("stress", problem.name, *flags, "--seed", str(seed))
    console.print(*failure_lines(console, result, rerun))


def _save(console: Console, problem: Problem, target: Case, shrunk: Case) -> None:
    [stored] = store_cases({target: shrunk})
    console.say(f"Saved as {case_paths(stored)}")
    for note in duplicate_notes([stored], problem.cases, problem.settings):
        console.say(f"Note: {note}")
