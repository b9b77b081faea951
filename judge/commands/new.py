"""judge new"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from judge.commands import new_package, options
from judge.disk.catalog import nearest_root
from judge.disk.scaffold import check_free, create_problem, free_name, starting_solution
from judge.formats import companion
from judge.model import JudgeError, Settings, Status
from judge.report.console import Console
from judge.report.plain import escape
from judge.report.terminal import command_line

DEFAULT_PORT = 10043  # one of those that the extension sends to without being told
_TIGHT_MIB = 8


def configure(parser: ArgumentParser) -> None:
    job = "the name of its folders, such as two-sum"
    parser.add_argument("name", metavar="NAME", nargs="?", help=job)
    job = "an ICPC package, or the JSON of Competitive Companion (- for standard input)"
    options.add_path(parser, "--from", "FILE", job, "source")
    job = "receive a problem or a contest from that extension, and name each by its title"
    parser.add_argument("--listen", action="store_true", help=job)
    parser.add_argument(
        "--port",
        metavar="N",
        type=options.number(int, 1, 65535),
        action=options.Once,
        help=f"where to listen (default: {DEFAULT_PORT})",
    )


def execute(arguments: Namespace) -> Status:
    root, name, source = nearest_root() or Path(), arguments.name, arguments.source
    if arguments.listen:
        if name is not None or source:
            raise JudgeError("--listen names each problem by its title; leave out NAME and --from")
        return _listen(root, arguments.port or DEFAULT_PORT)
    if arguments.port:
        raise JudgeError("--port goes only with --listen")
    if name is None:
        raise JudgeError("give the new problem a NAME, or receive one with --listen")
    check_free(root, name)
    if source and new_package.is_package(source):
        return new_package.execute(root, name, source)
    statement = companion.Statement(Settings())
    if source:
        statement = companion.parse(
            b"".join(options.stream(source, "the JSON")), options.shown(source)
        )
    _start(root, name, statement)
    return Status.OK


def _listen(root: Path, port: int) -> Status:
    from judge.commands.listen import receive

    starting_solution(root)  # a template that cannot be read should not wait for the click
    console, status = Console(), Status.OK
    for task in receive(port, console.say):
        console.print("")
        try:
            statement = companion.statement(task, f"{task.get('name')!s:.100}")
            _start(root, free_name(root, statement.settings.title), statement)
        except JudgeError as error:  # the rest of the contest is still wanted
            console.say(f"Not created: {error}", aside=True)
            status = Status.CANNOT_JUDGE
    return status


def _start(root: Path, name: str, statement: companion.Statement) -> None:
    paths = create_problem(root, name, statement)
    lines = [f"Created {p.parent}/" if p.name == ".gitkeep" else f"Created {p}" for p in paths]
    lines += _advice(root / "testdata" / name, statement)
    steps = [["run", name]]
    if statement.settings.interactive:
        steps.insert(0, ["add", name, "first", "--input", "IN"])
    elif not statement.samples:
        steps.insert(0, ["add", name, "statement", "--sample", "--input", "IN", "--answer", "OUT"])
    lines += ["Write the solution, then:", *(f"  {command_line(*step)}" for step in steps)]
    print(*map(escape, lines), sep="\n", flush=True)


def _advice(testdata: Path, statement: companion.Statement) -> Iterator[str]:
    settings = statement.settings
    if settings.interactive:
        yield f"The problem is interactive. Write {testdata / 'interactor.py'}, or interactor.cpp."
        yield "Its cases are inputs for the interactor, so the statement's samples are not cases."
    if settings.input_file:
        yield f"The solution must read the file {settings.input_file}."
    if settings.output_file:
        yield f"The solution must write the file {settings.output_file}."
    if statement.input_pattern:
        yield f"The contest's input file has a name that matches {statement.input_pattern}"
        yield "Here the solution reads standard input, unless you set input_file in problem.toml."
    if settings.memory_limit < _TIGHT_MIB:
        limit = f"{settings.memory_limit:g} MiB"
        yield f"Any program takes a few MiB to start, so you may need a memory_limit over {limit}."
