"""Before `export` keeps a package, it tries it."""

import pytest

from judge.tests import exports
from judge.tests.icpc_packages import python_adder
from judge.tests.steps import expect_refusal
from judge.tests.workspace import WRONG, adder

MODULAR = adder("(a + b) % MOD", above="#ifndef MOD\n#define MOD 2\n#endif")
OPENS_A_FILE = adder(before='#ifndef ONLINE_JUDGE\nfreopen("out.txt", "w", stdout);\n#endif')


@pytest.mark.parametrize(
    ("source", "settings", "naming"),
    [
        (MODULAR, {"cxxflags": ["-DMOD=7"]}, "would get WA there\ndata/sample/1-1"),
        (OPENS_A_FILE, {}, "no ONLINE_JUDGE"),
        (adder(before="int concept = 0;"), {"standard": "c++14"}, "would not compile there"),
    ],
)
def test_solution_that_would_fail_there_is_refused(space, source, settings, naming):
    expect_refusal(space.problem(source, **settings), "export", "sum", "out", naming=naming)


def test_program_is_filed_only_where_its_label_holds_here_and_there(space):
    exports.submit(
        space.problem(WRONG, cxxflags=["-DMOD=7"]),
        accepted__right=python_adder(),
        accepted__flagged=MODULAR,
        run_time_error__wrong=python_adder("0"),
        wrong_answer__right=python_adder(),
        wrong_answer__spaced=python_adder("f'\\n{a + b}'"),
    )
    space.judge("export", "sum", "out").expect(
        0,
        "it gets WA here, against its label: solution.cpp, run_time_error/wrong.py",
        "it would get WA there: accepted/flagged.cpp",
        "it gets AC here, against its label: wrong_answer/right.py",
        "it would get AC there: wrong_answer/spaced.py",
    )
    assert [path.name for path in space.root.glob("out/submissions/*/*")] == ["right.py"]


def test_input_that_the_validator_rejects_is_refused(space):
    space.problem().case("hidden/big", "1000 1", "1001")
    space.write("testdata/sum/validator.py", exports.VALIDATOR)
    expect_refusal(space, "export", "sum", "out", naming="1-big: the input is not valid")


def test_helper_that_is_broken_here_or_there_is_refused(space):
    space.problem().write("testdata/sum/checker.py", "misspelt")
    expect_refusal(space, "export", "sum", "out", naming="NameError")
    # No right output would start this one.
    space.problem(check_only_differences=True).write("testdata/words.txt", "")
    checker = "open(__file__.replace('checker.py', '../words.txt')), exit(1)"
    space.write("testdata/sum/checker.py", checker)
    expect_refusal(space, "export", "sum", "out", naming="only those files of testdata/sum")


def test_suffix_in_capitals_is_not_taken_for_python(space):
    space.problem(memory_limit=64)
    space.write("testdata/sum/submissions/wrong_answer/OLD.CPP", WRONG)
    space.judge("export", "sum", "out").expect(0)
    assert (space.root / "out/submissions/wrong_answer/OLD.cpp").is_file()
