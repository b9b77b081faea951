"""`judge new`: start a problem, or receive problems from the browser."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.commands import options
from judge.errors import JudgeError
from judge.model import Settings, Status
from judge.packages import companion, listener
from judge.packages.base import Download
from judge.packages.table import SOURCES, import_problem
from judge.problem.draft import (
    EMPTY_FOLDER_MARK,
    Draft,
    starter_draft,
    starting_solution,
    store_draft,
)
from judge.problem.layout import Layout
from judge.report.console import Console
from judge.report.plain import escape
from judge.report.terminal import command_line
from judge.wording import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="the name of its folders, such as two-sum"
    )
    sources = ", or ".join(source.DESCRIPTION for source in SOURCES)
    options.add_path(parser, "--from", "FILE", sources, dest="source")
    options.add_switch(
        parser,
        "--listen",
        "receive a problem or a contest from that extension, and name each by its title",
    )
    parser.add_argument(
        "--port",
        metavar="N",
        type=options.number(int, 1, 65535),
        action=options.Once,
        help=f"where to listen (default: {listener.DEFAULT_PORT})",
    )


def execute(arguments: Namespace) -> Status:
    layout, name, from_path = Layout.nearest(), arguments.name, arguments.source
    if arguments.listen:
        if name is not None or from_path:
            raise JudgeError("--listen names each problem by its title; leave out NAME and --from")
        return _listen(layout, arguments.port or listener.DEFAULT_PORT)
    if arguments.port:
        raise JudgeError("--port goes only with --listen")
    if name is None:
        raise JudgeError("give the new problem a NAME, or receive one with --listen")

    layout.check_free(name)
    with Console() as console:
        if from_path:
            draft, paths = import_problem(_download(from_path), layout, name, console.progress)
        else:
            draft = starter_draft(name, Settings())
            paths = store_draft(layout, name, draft)
        _print_created(console, layout, name, draft, paths)
    return Status.OK


def _download(source: Path) -> Download:
    return Download(
        path=None if source == options.STANDARD_STREAM else source,
        label=options.file_label(source),
        chunks=options.read_file_argument(source, "the JSON"),
    )


def _listen(layout: Layout, port: int) -> Status:
    starting_solution(layout)  # a template that cannot be read should not wait for the click
    console = Console()
    status = Status.OK
    for task in listener.receive(port, console.say):
        console.print("")
        try:
            name, draft = companion.draft_named_by_title(task, layout)
            _print_created(console, layout, name, draft, store_draft(layout, name, draft))
        except JudgeError as error:  # the rest of the contest is still wanted
            console.say(f"Not created: {error}", to_stderr=True)
            status = Status.CANNOT_JUDGE
    return status


def _print_created(
    console: Console, layout: Layout, name: str, draft: Draft, paths: list[Path]
) -> None:
    if draft.is_complete:
        folders = f"{layout.folder(name)}/ and {layout.testdata(name)}/"
        created = [f"{folders}, with {counted(draft.case_count, 'case')}."]
        heading = "Next:"
    else:
        created = [_as_created(path) for path in paths]
        heading = "Write the solution, then:"
    lines = [f"Created {what}" for what in created]
    lines += [*draft.remarks, heading]
    lines += [f"  {command_line(*command)}" for command in draft.next_commands]
    console.print(*(escape(line) for line in lines))


def _as_created(path: Path) -> str:
    if path.name == EMPTY_FOLDER_MARK:
        return f"{path.parent}/"
    return str(path)
