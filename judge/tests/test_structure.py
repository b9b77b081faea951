"""The rules in docs/structure.md."""

import ast
import re
import sys

import pytest

from judge.tests.workspace import CHECKOUT

LAYERS = [
    {"__init__", "model"},
    {"formats"},
    {"disk", "execute", "report"},
    {"grade"},
    {"hunt", "checks"},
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
    for path in SOURCES:
        if part_of(path) in ("model", "formats", "disk", "execute", "grade", "hunt", "checks"):
            if path.name in ("host.py", "player.py"):  # programs of their own
                continue
            assert not re.search(r"\b(print|exit)\(", path.read_text("utf-8")), path


def test_only_execute_knows_the_launcher():
    for path in SOURCES:
        assert part_of(path) == "execute" or not any("launcher" in name for name in imports(path))
