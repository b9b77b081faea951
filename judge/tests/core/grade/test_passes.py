"""`run --changed` runs whatever could have a new verdict, and nothing else."""

import py_compile
import shutil
from xml.etree import ElementTree

import pytest

from judge.tests.workspace import CHECKOUT, SUM, WRONG, adder, program

CHECKER = """import os, sys
sys.path += [os.path.join(os.path.dirname(__file__), "../../..", name) for name in ("", "lib")]
import rules
os._exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())
"""


def ran(space, *arguments, status=0, **options):
    problems = space.report("--changed", *arguments, **options).expect(status).problems
    return [name for name, problem in problems.items() if not problem.get("unchanged")]


@pytest.fixture
def passed(space):
    space.problem(adder(above='#include "own.h"'), "cf/a").problem(name="other")
    space.write("problems/cf/a/own.h", "")
    space.write("testdata/cf/a/checker.py", CHECKER)
    space.write("lib/rules.py", "")
    space.judge().expect(0)
    return space


def test_each_kind_of_change_runs_its_problem_once(passed):
    assert ran(passed) == []
    for name, more in {
        "problems/cf/a/solution.cpp": "// a comment",
        "problems/cf/a/own.h": "// a comment",
        "problems/cf/a/problem.toml": "time_limit = 1",
        "problems/cf/defaults.toml": 'compare = "tokens"',
        "testdata/cf/a/sample/1.in": "\n",
        "testdata/cf/a/checker.py": "# a comment",
        "lib/rules.py": "# a comment",
        "rules.py": "# which takes the other's place",
    }.items():
        with (passed.root / name).open("a") as file:
            file.write(more)
        assert ran(passed) == ["cf/a"], name
    assert ran(passed) == []
    (passed.root / "testdata/cf/a/checker.py").unlink()
    assert ran(passed) == ["cf/a"]
    passed.case("1", "2 2", "4\n", problem="cf/a", folder="secret")
    assert ran(passed, "--testdata", "secret") == ["cf/a"]


def test_new_flags_compiler_or_judge_run_it_again(space):
    space.problem()
    shutil.copytree(
        CHECKOUT / "judge", space.root / "judge", ignore=shutil.ignore_patterns("tests")
    )
    compiler = space.script("compiler", 'exec g++ "$@"')
    assert [ran(space, CXX=compiler) for _ in range(2)] == [["sum"], []]
    with (space.root / "judge/core/grade/faults.py").open("a") as file:
        file.write("# a comment")
    assert ran(space, CXX=compiler) == ["sum"]
    assert ran(space, CXX=compiler, CXXFLAGS="-DX") == ["sum"]
    space.script("compiler", 'exec g++ -DY "$@"')
    assert ran(space, CXX=compiler, CXXFLAGS="-DX") == ["sum"]


def test_part_of_a_pass_or_an_attempts_does_not_count(space):
    space.problem(WRONG, cases={"1": ("1 0", "1"), "2": ("1 2", "3")}).write("right.cpp", SUM)
    for arguments in ["--case", "1"], ["--case", "1"], ["sum", "right.cpp"], ["sum", "right.cpp"]:
        assert ran(space, *arguments) == ["sum"]
    assert [ran(space, status=1) for _ in range(2)] == [["sum"], ["sum"]]


def test_later_failure_cancels_a_pass(space):
    space.problem(adder(before=f'if (!access("{space.root}/unlucky", F_OK)) abort();'))
    assert ran(space) == ["sum"]
    space.write("unlucky", "")
    space.judge("--case", "1").expect(1)
    assert ran(space, status=1) == ["sum"]


def test_answer_that_is_saved_during_the_run_is_not_taken_to_have_passed(space):
    space.unconfined()
    spoil = f'open("{space.root}/testdata/sum/sample/1.out", "w").write("4")'
    compare = "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()"
    space.problem().write("testdata/sum/checker.py", f"{compare}\n{spoil}")
    assert ran(space) == ["sum"]
    assert ran(space, status=2) == ["sum"]


def test_unchanged_problem_is_never_reported_as_run(passed):
    passed.case("hidden/2", "2 2", "4", problem="other")
    said = passed.judge("--changed", "--junit", "report.xml", "--json", "report.json").expect(0)
    assert "cf/a" not in said.out
    assert said.out.endswith("2 of 2 cases accepted; 1 problem unchanged\n")
    skipped, run = ElementTree.parse(passed.root / "report.xml").getroot()
    assert (skipped.get("skipped"), len(skipped.findall("*/skipped"))) == ("1", 1)
    assert not run.findall("*/skipped")
    assert passed.report("cf/a", "--changed").case["memory_kib"] > 0


@pytest.mark.parametrize(
    "reading",
    [
        "slack = int(open(f'{lib}/slack.txt').read())",
        "slack = runpy.run_path(f'{lib}/slack.py')['SLACK']",
        "sys.path.append(lib); slack = importlib.import_module('slack').SLACK",
        "slack = importlib.machinery.SourceFileLoader('s', f'{lib}/slack.py').load_module().SLACK",
        "os.chdir(lib); slack = 'strict' not in os.listdir()",
        "os.path.realpath(sys.argv[2]); slack = not os.access(f'{lib}/strict', os.F_OK)",
        "os.mkdir('d'); os.chdir('d'); os.rmdir('../d')\n"
        "slack = not os.path.exists(f'{lib}/strict')",
        "slack = 1 - pathlib.Path(lib, 'strict').exists()",
        "slack = 1 - len(list(pathlib.Path(lib).glob('str*')))",
        "slack = int(subprocess.check_output(['cat', f'{lib}/slack.txt']))",
    ],
)
def test_checker_depends_on_whatever_it_reads_or_asks_about(space, reading):
    space.write("lib/slack.txt", "1")
    py_compile.compile(space.write("lib/slack.py", "SLACK = 1  # with a .pyc beside it"))
    space.problem(adder("a + b + 1")).write(
        "testdata/sum/checker.py",
        "import importlib.machinery, os, pathlib, runpy, subprocess, sys\n"
        f"lib = str(pathlib.Path(__file__).resolve().parents[2] / 'lib')\n{reading}\n"
        "sys.exit(int(open(sys.argv[2]).read()) > 3 + slack)",
    )
    can_be_followed = "subprocess" not in reading
    assert [ran(space), ran(space)] == [["sum"], [] if can_be_followed else ["sum"]]
    for name, text in {"slack.txt": "0", "slack.py": "SLACK = 0", "strict": ""}.items():
        space.write(f"lib/{name}", text)
    assert ran(space, status=1) == ["sum"]


def test_compiled_checker_depends_on_all_that_it_may_read(space):
    strict = space.root / "testdata/sum/strict.txt"
    checker = program(f'FILE* file = fopen("{strict}", "r"); return file && getc(file) == 49;')
    space.problem().write("testdata/sum/checker.cpp", checker)
    assert [ran(space), ran(space)] == [["sum"], []]
    for text, status in ("0", 0), ("1", 1):
        strict.write_text(text)
        assert ran(space, status=status) == ["sum"]


def test_restored_cache_in_a_fresh_checkout_compiles_and_runs_nothing(space):
    (space.root / ".build").unlink()
    compiler = space.script("compiler", f'echo >>{space.scratch.parent}/calls\nexec g++ "$@"')
    for source in SUM, f"{SUM}// a second version, for which its headers are precompiled\n":
        space.problem(source).judge(CXX=compiler).expect(0)
    calls = (space.scratch.parent / "calls").read_text()

    old = space.root.rename(space.root.with_name("old"))
    shutil.copytree(old, space.root, copy_function=shutil.copy)
    assert ran(space, CXX=compiler) == []
    assert (space.scratch.parent / "calls").read_text() == calls
    space.write("testdata/sum/sample/1.out", "4\n")
    assert ran(space, status=1, CXX=compiler) == ["sum"]
