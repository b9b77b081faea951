"""judge new"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.commands import options
from judge.disk.catalog import nearest_root
from judge.disk.scaffold import check_free, create_problem
from judge.formats import companion
from judge.model import Settings, Status
from judge.report.plain import escape
from judge.report.terminal import command_line


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name of its folders, such as two-sum")
    parser.add_argument(
        "--from",
        dest="source",
        metavar="FILE",
        type=options.path,
        help="the JSON of the Competitive Companion extension (- for standard input)",
    )


def execute(arguments: Namespace) -> Status:
    root, name, source = nearest_root() or Path(), arguments.name, arguments.source
    check_free(root, name)
    statement = companion.Statement(Settings())
    if source:
        statement = companion.parse(
            b"".join(options.stream(source, "the JSON")), options.shown(source)
        )
    for path in create_problem(root, name, statement):
        print(escape(f"Created {path.parent}/" if path.name == ".gitkeep" else f"Created {path}"))
    steps = [["run", name]]
    if not statement.samples:
        steps.insert(0, ["add", name, "statement", "--sample", "--input", "IN", "--answer", "OUT"])
    print("Write the solution, then:", *(f"  {command_line(*step)}" for step in steps), sep="\n")
    return Status.OK
