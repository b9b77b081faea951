"""`judge new`: start a problem, or receive problems from the browser."""

import os
import tempfile
import zipfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.core import options
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_source, language_of
from judge.core.errors import JudgeError
from judge.core.model import Settings, Status
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.programs import require_attempt_file
from judge.core.report.console import Console
from judge.core.report.plain import escape
from judge.core.wording import command_line, counted, hint
from judge.tools.common.archive import as_folder
from judge.tools.common.arguments import file_label, read_file_argument
from judge.tools.common.draft import (
    EMPTY_FOLDER_MARK,
    Destination,
    Draft,
    starter_draft,
    starting_solution,
    store_draft,
)
from judge.tools.packages.importing import importer
from judge.tools.problems import companion, listener, plain_folder
from judge.tools.problems.new_names import check_collection, check_free, new_name


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="such as two-sum, or cf/1900/a")
    sources = "a C++ source, a folder or zip, an ICPC package, or Competitive Companion's JSON"
    options.add_path(parser, "--from", "FILE", sources)
    options.add_switch(parser, "--listen", "receive a problem or a contest from that extension")
    options.add_value(parser, "--into", "COLLECTION", "where those go, such as '{site}/{contest}'")
    where = f"where to listen (default: {listener.DEFAULT_PORT})"
    options.add_value(parser, "--port", "N", where, options.number(int, 1, 65535))


def execute(arguments: Namespace) -> Status:
    layout, name, from_path = Layout.nearest(), arguments.name, getattr(arguments, "from")
    if arguments.listen:
        if name is not None or from_path:
            raise JudgeError("--listen names each problem by its title; leave out NAME and --from")
        into = new_name(layout, arguments.into or WHOLE_SET)
        return _listen(layout, arguments.port or listener.DEFAULT_PORT, into)
    if arguments.port or arguments.into is not None:
        raise JudgeError("--port or --into goes only with --listen; put any collection in NAME")
    if name is None:
        raise JudgeError("give the new problem a NAME, or receive one with --listen")

    name = new_name(layout, name)
    check_free(layout, name)
    with Console() as console, tempfile.TemporaryDirectory() as scratch:
        if from_path:
            draft = _draft_from(from_path, Destination(layout, name, Path(scratch), console))
        else:
            draft = starter_draft(layout, name, Settings())
        _print_created(console, layout, name, draft, store_draft(layout, name, draft))
    return Status.OK


def _draft_from(source: Path, destination: Destination) -> Draft:
    is_zip = source.is_file() and zipfile.is_zipfile(source)
    if source.is_dir() or is_zip or source.suffix.lower() in (".zip", ".kpp"):
        folder = as_folder(source, destination.scratch / "unpacked")
        if tops := importer.find_packages(folder):
            return importer.make_draft(source, folder, tops, destination)
        return plain_folder.make_draft(source, folder, destination)
    if is_source(source):
        if language_of(require_attempt_file(source)) is not CPP:
            how = hint("run", "PROBLEM", f"--solution={source}")
            raise JudgeError(f"a problem's own solution is in C++; to judge {source}, run {how}")
        draft = starter_draft(destination.layout, destination.name, Settings())
        return draft._replace(solution=source, is_import=True)
    label = file_label(source)
    task = companion.read_task(b"".join(read_file_argument(source, "the JSON")), label)
    return companion.make_draft(task, label, destination.layout, destination.name)


def _listen(layout: Layout, port: int, into: str) -> Status:
    # What is wrong already should not wait for the click.
    starting_solution(layout)
    example = into.replace("{site}", "SITE").replace("{contest}", "CONTEST")
    if "{" in example or "}" in example:
        raise JudgeError(f"--into {into}: only {{site}} and {{contest}} can be filled in")
    if example:
        check_collection(layout, example)
    console = Console()
    status = Status.OK
    drafts: dict[str, Draft] = {}
    try:
        for task in listener.receive(port, console.say):
            try:
                name = companion.name_by_title(task, layout, into)
                draft = companion.make_draft(task, str(task.get("name"))[:100], layout, name)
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


def _print_created(
    console: Console, layout: Layout, name: str, draft: Draft, paths: list[Path]
) -> None:
    if draft.is_import:
        folders = f"{layout.folder(name)}/ and {layout.testdata(name)}/"
        created = [f"{folders}, with {counted(draft.case_count, 'case')}."]
    else:
        created = [str(path).removesuffix(EMPTY_FOLDER_MARK) for path in paths]
    heading = "Next:" if draft.is_import else "Write the solution, then:"
    lines = [f"Created {what}" for what in created]
    lines += [*draft.remarks, heading]
    lines += [f"  {command_line(*command)}" for command in draft.next_commands]
    console.print(*(escape(line) for line in lines))
