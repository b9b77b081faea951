"""The rules in docs/structure.md."""

import ast
import re
import shutil
import sys

import pytest

from judge.core.model import Program
from judge.tests.workspace import CHECKOUT

# Each may import only from those before it, and so the core from no tool.
CORE = "errors wording model signals files run build problem grade report options ending command"
TOOLS = "common cases stress submit classroom packages problems watch"
PARTS = [f"core.{part}" for part in CORE.split()] + [f"tools.{part}" for part in TOOLS.split()]
SOURCES = sorted(
    path
    for path in CHECKOUT.glob("judge/**/*.py")
    if "tests" not in path.relative_to(CHECKOUT).parts
)


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_package_is_needed():
    packages = {name.partition(".")[0] for path in SOURCES for name in imports(path)}
    assert packages - sys.stdlib_module_names == {"judge"}


def test_each_part_imports_only_from_those_before_it():
    def rank(name):
        [found] = [at for at, part in enumerate(PARTS) if f"{name}.".startswith(f"judge.{part}.")]
        return found

    paths = [path for top in ("core", "tools") for path in CHECKOUT.glob(f"judge/{top}/**/*.py")]
    for path in paths:
        importer = ".".join(path.relative_to(CHECKOUT).with_suffix("").parts)
        for name in imports(path):
            assert not name.startswith("judge.") or rank(name) <= rank(importer), (importer, name)


def test_make_judge_needs_no_tool(space):
    left_out = shutil.ignore_patterns("tools", "tests", "benchmark", "docs")
    for folder in "judge", "problems", "testdata":
        shutil.copytree(CHECKOUT / folder, space.root / folder, ignore=left_out)
    shutil.copy(CHECKOUT / "Makefile", space.root)
    del space.environment["PYTHONPATH"]
    space.execute("make", "judge", f"PYTHON={sys.executable}").expect(0, "54 of 54 cases accepted")


def test_lower_parts_of_the_core_never_print_or_exit():
    programs_of_their_own = "host.py", "player.py", "syntax.py"
    for part in "files", "run", "build", "problem", "grade":
        for path in CHECKOUT.glob(f"judge/core/{part}/**/*.py"):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
            assert path.name in programs_of_their_own or not called & {"print", "sys.exit"}, path


STARTS_A_PROCESS = (
    r"subprocess|multiprocessing|pty|webbrowser|ctypes|asyncio|.*ProcessPoolExecutor"
    r"|os\.(fork|exec|spawn|posix_spawn|system|popen)"
)


def test_only_the_folder_run_starts_a_process():
    starters = {}
    for path in SOURCES:
        nodes = ast.walk(ast.parse(path.read_bytes()))
        used = [ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)]
        found = {name for name in [*imports(path), *used] if re.match(STARTS_A_PROCESS, name)}
        if found and not {"run", "benchmark"} & {*path.relative_to(CHECKOUT).parts}:
            starters[path.name] = found
    assert starters.keys() == {"restart.py"}  # which starts the judge itself, for each round


def test_policy_has_no_default():
    assert "policy" in Program._fields and "policy" not in Program._field_defaults


def test_only_the_folder_run_knows_the_launcher():
    users = {path.parent for path in SOURCES if any("launcher" in name for name in imports(path))}
    assert users == {CHECKOUT / "judge/core/run"}


@pytest.mark.parametrize(
    ("owner", "names"),
    [
        ("judge/core/build", {".py", ".cpp", ".cc", ".h", ".hpp"}),
        ("judge/core/problem/layout.py", {".build", "testdata", "problem.toml", "README.md"}),
    ],
)
def test_suffixes_and_paths_have_one_owner(owner, names):
    for path in SOURCES:
        if not path.is_relative_to(CHECKOUT / owner) and not {"benchmark", "host.py"} & {
            *path.parts
        }:
            nodes = ast.walk(ast.parse(path.read_bytes()))
            constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
            assert not names & constants, path


def test_each_test_file_is_named_for_a_module():
    tests = CHECKOUT / "judge/tests"
    for path in tests.glob("**/test_*.py"):
        name = path.relative_to(tests)
        of_the_whole = "compatibility", "test_makefile.py", "test_manual.py", "test_structure.py"
        if name.parts[0] not in of_the_whole:
            assert CHECKOUT / "judge" / name.with_name(name.name.removeprefix("test_")) in SOURCES


def test_page_names_real_files_and_a_short_path_through_them():
    page = (CHECKOUT / "judge/docs/structure.md").read_text("utf-8")
    for name in re.findall(r"`((?:core|tools|tests)/[\w./]*)`", page):
        assert (CHECKOUT / "judge" / name).exists(), name
    rows = re.findall(r"(?m)^\| \d+ \|([^|]*)", page)
    files = [CHECKOUT / "judge" / name for name in re.findall("`(.*?)`", "".join(rows))]
    assert 1300 < sum(file.read_bytes().count(b"\n") for file in files) < 1700


def test_page_lists_the_parts_in_their_order():
    page = (CHECKOUT / "judge/docs/structure.md").read_text("utf-8").partition("\n## ")[0]
    first_cells = "".join(re.findall(r"(?m)^\| (`[^|]*)", page))
    assert re.findall(r"`(\w+)", first_cells) == f"{CORE} {TOOLS}".split()
