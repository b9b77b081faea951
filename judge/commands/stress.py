"""judge stress"""

import os
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import new_case, store_case, twin_note
from judge.execute.build import contest_profile
from judge.execute.pool import Pool
from judge.grade.excerpt import shrunk_input
from judge.grade.judging import Submission, enter
from judge.grade.oracle import load_generator, load_oracle
from judge.hunt.stress import minimise, search
from judge.model import Status, counted
from judge.report.console import Console
from judge.report.plain import escape
from judge.report.terminal import command_line, failure_lines


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_problem(parser)
    options.add_solution(parser)
    seconds, seed = options.number(float, 0, 10**6), options.number(int, 0, 2**63)
    add("--seconds", metavar="S", type=seconds, default=10, help="default: 10")
    add("--seed", metavar="N", type=seed, help="the first; default: random")
    add("--save", metavar="NAME", help="store what is found as this hidden case")


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    source = options.attempt(arguments.solution) or problem.solution
    case = None if arguments.save is None else new_case(problem.testdata, "hidden", arguments.save)
    first = int.from_bytes(os.urandom(3)) if arguments.seed is None else arguments.seed

    with Console() as console, Pool(root, console.progress) as pool:
        oracle, generator = load_oracle(pool.worker, problem), load_generator(pool.worker, problem)
        contestant = enter(
            pool.worker, Submission(problem, source, contest_profile(problem.settings))
        )
        tried, failure = search(pool, contestant, oracle, generator, first, arguments.seconds)
        last = first + tried - 1
        if failure is None:
            agreed = f"The solution agrees with the reference on {counted(tried, 'input')}"
            console.print(f"{console.paint(agreed, 'green')} (seeds {first} to {last})")
            return Status.OK

        console.print(f"Input {tried:,} failed, with seed {last}.")
        result = minimise(pool, oracle, contestant, failure)
        sizes = f"{failure.case.size:,} to {counted(result.case.size, 'byte')}"
        flags = options.repeated(solution=arguments.solution)
        again = command_line("stress", problem.name, *flags, "--seed", str(last))
        result = result._replace(
            case=result.case._replace(name=f"seed {last}"),
            ruling=result.ruling.showing(input=shrunk_input(result.case.input)),
        )
        console.print(f"It was shrunk from {sizes}.", *failure_lines(console, result, again))
        if case:
            store_case(case, result.case)
            console.print(escape(f"Saved as {case.input} and {case.answer}"))
            if note := twin_note(case, problem.cases):
                console.print(escape(note))
        else:
            console.print("Add --save NAME to keep it as a hidden case.")
    return Status.FAULT_FOUND
