"""judge stress"""

import os
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import new_case, store_case, twin_note
from judge.engine.excerpt import shrunk_input
from judge.engine.judging import build_candidate
from judge.engine.oracle import load_generator, load_oracle
from judge.engine.pool import Pool
from judge.hunt.stress import Shrinker, search
from judge.model import Excerpt, Status, counted
from judge.report.console import Console
from judge.report.plain import escape
from judge.report.terminal import command_line, failure_lines


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_problem(parser)
    options.add_solution(parser)
    add(
        "--seconds",
        metavar="S",
        type=options.number(float, 0, 10**6),
        default=10,
        help="default: 10",
    )
    add(
        "--seed", metavar="N", type=options.number(int, 0, 2**63), help="the first; default: random"
    )
    add("--save", metavar="NAME", help="store what is found as this hidden case")


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem, solution=arguments.solution)
    case = None if arguments.save is None else new_case(problem.testdata, "hidden", arguments.save)
    first = int.from_bytes(os.urandom(3)) if arguments.seed is None else arguments.seed

    with Console() as console, Pool(root, console.progress) as pool:
        oracle, generator = load_oracle(pool, problem), load_generator(pool, problem)
        candidate = build_candidate(pool, pool.launcher, problem)
        tried, failure = search(pool, candidate, oracle, generator, first, arguments.seconds)
        last = first + tried - 1
        if failure is None:
            agreed = f"The solution agrees with the reference on {counted(tried, 'input')}"
            console.print(f"{console.paint(agreed, 'green')} (seeds {first} to {last})")
            return Status.OK

        console.print(f"Input {tried:,} failed, with seed {last}.")
        example, result = Shrinker(pool, oracle).minimise(candidate, failure, "shrinking")
        sizes = f"{len(failure.example.given):,} to {counted(len(example.given), 'byte')}"
        flags = options.repeated(solution=arguments.solution)
        again = command_line("stress", problem.name, *flags, "--seed", str(last))
        result = result._replace(
            case=result.case._replace(name=f"seed {last}"),
            evidence=(shrunk_input(example.given), *result.evidence[1:]),
        )
        console.print(
            f"It was shrunk from {sizes}.",
            *failure_lines(console, result, Excerpt("rerun", (again,))),
        )
        if case:
            store_case(case, *example)
            console.print(escape(f"Saved as {case.input} and {case.answer}"))
            if note := twin_note(case, problem.cases):
                console.print(escape(note))
        else:
            console.print("Add --save NAME to keep it as a hidden case.")
    return Status.FAULT_FOUND
