"""judge stress"""

import os
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import new_case, store_case, twin_notes
from judge.execute.build import usual_profile
from judge.execute.pool import Pool
from judge.grade.excerpt import shrunk_input
from judge.grade.judging import Submission, enter
from judge.hunt.examples import load_maker
from judge.hunt.shrinker import Shrinker
from judge.hunt.stress import MOST_COUNTED, Search, search
from judge.model import Problem, Status, counted
from judge.report.console import Console
from judge.report.terminal import command_line, failure_lines, warning_lines


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_problem(parser)
    options.add_solution(parser)
    options.add_sanitize(parser)
    seconds, seed = options.number(float, 0, 10**6), options.number(int, 0, 2**63)
    add("--seconds", metavar="S", type=seconds, default=10, help="default: 10")
    add("--seed", metavar="N", type=seed, help="the first; default: random")
    add(
        "--save",
        metavar="NAME",
        action=options.Once,
        help="store what is found as this hidden case",
    )


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    source = options.solution(arguments, problem)
    case = None if arguments.save is None else new_case(problem.testdata, "hidden", arguments.save)
    first = int.from_bytes(os.urandom(3)) if arguments.seed is None else arguments.seed

    with Console() as console, Pool(root, console.progress) as pool:
        maker = load_maker(pool.worker, problem, *[case.name] if case else [])
        profile = usual_profile(problem.settings, arguments.sanitize)
        contestant = enter(pool.worker, Submission(problem, source, profile))
        found = search(pool, contestant, maker, first, arguments.seconds)
        if found.failure is None:
            _report_agreement(
                console, problem, str(arguments.solution or "The solution"), first, found
            )
            return Status.OK

        seed, size = found.failure.example.seed, found.failure.example.case.size
        console.say(
            f"Input {found.tried:,} failed, with seed {seed} ({found.distinct:,} distinct so far)."
        )
        shrinker, status = Shrinker(pool, maker, contestant, found.failure), Status.FAULT_FOUND
        try:
            shrinker.run()
        except KeyboardInterrupt:
            console.say("The shrinking was interrupted.")
            status = Status.INTERRUPTED
        (best, _, _), result = shrinker.best
        result = result._replace(
            case=best._replace(name=f"seed {seed}"),
            ruling=result.ruling.showing(input=shrunk_input(best.input)),
        )
        flags = options.repeated(solution=arguments.solution, sanitize=arguments.sanitize)
        again = command_line("stress", problem.name, *flags, "--seed", str(seed))
        sizes = f"from {size:,} to {counted(best.size, 'byte')}"
        console.say(
            f"It was shrunk {sizes}."
            if best.size < size
            else "No smaller input that fails was found."
        )
        console.print(*failure_lines(console, result, again), *warning_lines(contestant.program))
        if not maker.oracle.validates:
            console.say("Only generated inputs were tried; a validator would allow a smaller one.")
        if case:
            console.say(f"Saved as {store_case(case, best)}")
            for note in twin_notes([case], problem.cases, problem.settings.compare == "exact"):
                console.say(f"Note: {note}")
        else:
            console.say("Add --save NAME to keep it as a hidden case.")
    return status


def _report_agreement(
    console: Console, problem: Problem, who: str, first: int, found: Search
) -> None:
    how = (
        "satisfies the interactor" if problem.settings.interactive else "agrees with the reference"
    )
    distinct = "at least " * (found.distinct >= MOST_COUNTED) + f"{found.distinct:,} distinct"
    seeds = f"seeds {first} to {first + found.tried - 1}"
    console.say(f"{who} {how} on {counted(found.tried, 'input')} ({distinct}; {seeds})", "green")
    if found.distinct <= min(found.tried // 2, 100):
        console.say(
            f"Warning: so few differ. Does {problem.helpers.generate} use its seed?",
            "yellow",
        )
