"""The rules in docs/structure.md."""

import ast
import re
import sys

import pytest

from judge.tests.workspace import CHECKOUT

LAYERS = [
    {"__init__", "errors", "wording", "model"},
    {"files"},
    {"execute"},
    {"languages"},
    {"problem"},
    {"grade", "watch"},
    {"stress", "checks", "recipes", "marking"},
    {"packages", "report"},
    {"commands"},
    {"cli", "benchmark"},
    {"__main__"},
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted(
    path
    for path in CHECKOUT.glob("judge/**/*.py")
    if "tests" not in path.relative_to(CHECKOUT).parts
)


def part_of(path):
    return path.relative_to(CHECKOUT / "judge").parts[0].removesuffix(".py")


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", HEIGHT)
def test_imports_only_the_standard_library_and_lower_layers(part):
    paths = [path for path in SOURCES if part_of(path) == part]
    assert paths
    for name in (name for path in paths for name in imports(path)):
        package, used, *_ = (*name.split("."), "")
        if package != "judge":
            assert package in sys.stdlib_module_names
        elif used not in (part, "__version__"):
            assert HEIGHT[used] < HEIGHT[part], name


def test_every_file_has_a_layer():
    assert set(map(part_of, SOURCES)) == HEIGHT.keys()


def test_lower_layers_never_print_or_exit():
    may_print = ("report", "commands", "cli", "benchmark", "__main__")
    programs_of_their_own = ("host.py", "player.py")
    for path in SOURCES:
        if part_of(path) not in may_print and path.name not in programs_of_their_own:
            calls = [
                node for node in ast.walk(ast.parse(path.read_bytes())) if type(node) is ast.Call
            ]
            assert not {"print", "sys.exit"} & {ast.unparse(call.func) for call in calls}, path


def test_only_execute_knows_the_launcher():
    for path in SOURCES:
        assert part_of(path) == "execute" or not any("launcher" in name for name in imports(path))


def test_each_import_inside_a_function_gives_the_time_that_it_saves():
    for path in SOURCES:
        lines = path.read_text("utf-8").split("\n")
        functions = [
            node
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.FunctionDef)
        ]
        for node in (node for function in functions for node in ast.walk(function)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                it_and_two_above = "\n".join(lines[node.lineno - 3 : node.lineno])
                assert re.search(r"#.*\d ms", it_and_two_above), f"{path}:{node.lineno}"


@pytest.mark.parametrize(
    ("owner", "names"),
    [
        ("judge/languages", {".py", ".cpp", ".cc", ".h", ".hpp"}),
        ("judge/problem/layout.py", {".build", "testdata", "problem.toml", "README.md"}),
    ],
)
def test_suffixes_and_paths_have_one_owner(owner, names):
    for path in SOURCES:
        if not path.is_relative_to(CHECKOUT / owner) and part_of(path) != "benchmark":
            nodes = ast.walk(ast.parse(path.read_bytes()))
            assert not names & {node.value for node in nodes if isinstance(node, ast.Constant)}, (
                path
            )


def test_each_test_file_is_named_for_a_module():
    tests = CHECKOUT / "judge/tests"
    for path in tests.glob("**/test_*.py"):
        name = path.relative_to(tests)
        of_the_whole = "compatibility", "test_makefile.py", "test_manual.py", "test_structure.py"
        if name.parts[0] not in of_the_whole:
            assert CHECKOUT / "judge" / name.with_name(name.name.removeprefix("test_")) in SOURCES
