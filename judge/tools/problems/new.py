"""`judge new`: start a problem, or receive problems from the browser."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.core import options
from judge.core.errors import JudgeError
from judge.core.model import STANDARD_STREAM, Settings, Status
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.report.console import Console
from judge.core.report.plain import escape
from judge.core.report.terminal import command_line
from judge.core.wording import counted
from judge.tools.common.arguments import file_label, read_file_argument
from judge.tools.common.download import Download
from judge.tools.common.draft import (
    EMPTY_FOLDER_MARK,
    Draft,
    starter_draft,
    starting_solution,
    store_draft,
)
from judge.tools.problems import companion, listener
from judge.tools.problems.formats import SOURCES, import_problem
from judge.tools.problems.new_names import check_collection, check_free, new_name


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="such as two-sum, or codeforces/1900/a"
    )
    sources = ", or ".join(source.DESCRIPTION for source in SOURCES)
    options.add_path(parser, "--from", "FILE", sources, dest="source")
    options.add_switch(
        parser,
        "--listen",
        "receive a problem or a contest from that extension, and name each by its title",
    )
    parser.add_argument(
        "--into",
        metavar="COLLECTION",
        action=options.Once,
        help="where those go, such as '{site}/{contest}'",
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
        into = new_name(layout, arguments.into or WHOLE_SET)
        return _listen(layout, arguments.port or listener.DEFAULT_PORT, into)
    if arguments.port:
        raise JudgeError("--port goes only with --listen")
    if arguments.into is not None:
        raise JudgeError("--into goes only with --listen; put the collection in NAME")
    if name is None:
        raise JudgeError("give the new problem a NAME, or receive one with --listen")

    name = new_name(layout, name)
    check_free(layout, name)
    with Console() as console:
        if from_path:
            draft, paths = import_problem(_download(from_path), layout, name, console)
        else:
            draft = starter_draft(layout, name, Settings())
            paths = store_draft(layout, name, draft)
        _print_created(console, layout, name, draft, paths)
    return Status.OK


def _download(source: Path) -> Download:
    return Download(
        path=None if source == STANDARD_STREAM else source,
        label=file_label(source),
        chunks=read_file_argument(source, "the JSON"),
    )


def _listen(layout: Layout, port: int, into: str) -> Status:
    # What is wrong already should not wait for the click.
    starting_solution(layout)
    _check_pattern(layout, into)
    console = Console()
    status = Status.OK
    drafts: dict[str, Draft] = {}
    try:
        for task in listener.receive(port, console.say):
            try:
                name, draft = companion.draft_named_by_title(task, layout, into)
                store_draft(layout, name, draft)
            except JudgeError as error:  # the rest of the contest is still wanted
                console.say(f"Not created: {error}", to_stderr=True)
                status = Status.CANNOT_JUDGE
                continue
            drafts[name] = draft
            samples = counted(draft.case_count, "sample")
            console.say(f"Created {layout.solution(name)}, with {samples}")
    finally:
        if drafts:
            _print_next_step(console, drafts)
    return status


def _print_next_step(console: Console, drafts: dict[str, Draft]) -> None:
    for name, draft in drafts.items():
        remarks = list(draft.remarks)
        if not draft.case_count:
            remarks.append(f"Add a case with `{command_line(*draft.next_commands[0])}`.")
        if remarks:
            console.print(escape(f"Note on {name}: {' '.join(remarks)}"))
    collection = os.path.commonpath(list(drafts))
    watch = command_line("run", "--watch", *([collection] if collection else drafts))
    console.print("To judge each solution as you save it:", escape(f"  {watch}"))


def _check_pattern(layout: Layout, into: str) -> None:
    example = into.replace("{site}", "SITE").replace("{contest}", "CONTEST")
    if "{" in example or "}" in example:
        raise JudgeError(f"--into {into}: only {{site}} and {{contest}} can be filled in")
    if example:
        check_collection(layout, example)


def _print_created(
    console: Console, layout: Layout, name: str, draft: Draft, paths: list[Path]
) -> None:
    if draft.is_import:
        folders = f"{layout.folder(name)}/ and {layout.testdata(name)}/"
        created = [f"{folders}, with {counted(draft.case_count, 'case')}."]
    else:
        created = [_as_created(path) for path in paths]
    heading = "Next:" if draft.is_import else "Write the solution, then:"
    lines = [f"Created {what}" for what in created]
    lines += [*draft.remarks, heading]
    lines += [f"  {command_line(*command)}" for command in draft.next_commands]
    console.print(*(escape(line) for line in lines))


def _as_created(path: Path) -> str:
    if path.name == EMPTY_FOLDER_MARK:
        return f"{path.parent}/"
    return str(path)
