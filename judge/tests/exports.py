"""Small problems to export, each with the marks or verdicts that its attempts must keep."""

from judge.tests.icpc_packages import python_adder
from judge.tests.workspace import SPIN, WRONG, adder, program

CASES = {
    "sample/1": ("1 2", "3"),
    "hidden/2": ("2 2\r\n", "4\r\n"),
    "hidden/10 é": ("10 1", "11"),
    "hidden/large/a": ("500 1", "501"),
    "hidden/large/b": ("900 1", "901"),
}
VALIDATOR = """import sys
assert sys.argv[1:] in ([], ["at most", "10"]), sys.argv
assert int(input().split()[0]) <= int((sys.argv[1:] or [999])[-1])
"""
# The statuses and words are testlib's.
TESTLIB_CHECKER = program("").replace(
    "int main() {",
    """#include "../../verdicts.h"
int main(int, char** argv) {
    int got, wanted;
    if (fscanf(fopen(argv[3], "r"), "%d", &wanted) != 1) return FAIL;
    if (fscanf(fopen(argv[2], "r"), "%d", &got) != 1) return PRESENTATION;
    if (got == wanted + 1) return fputs("points 0.5 nearly", stderr), POINTS;
    if (got == wanted + 2) return fputs("partially correct (0)", stderr), OK;
    return got == wanted ? OK : WRONG;""",
)
VERDICTS = "enum { OK, WRONG, PRESENTATION, FAIL, POINTS = 7 };\n"
INTERACTOR = """import sys
print(open(sys.argv[1]).read(), end="", flush=True)
with open(sys.argv[2], "w") as log:
    log.write(input())
"""
SUBTASKS = """
[[group]]
name = "n ≤ 10"
cases = ["hidden/2", "hidden/10*"]
points = 20
[[group]]
name = "each"
cases = ["sample", "hidden/2", "hidden/large/a"]
points = 10
rule = "each"
[[group]]
name = "in order"
cases = ["hidden/10 é", "hidden/large/b", "hidden/large/a"]
points = 30
rule = "until_failure"
requires = ["hidden/2"]
[[flags]]
cases = ["hidden/2", "hidden/10*"]
validator = ["at most", "10"]
"""


def submit(space, **programs):
    """The keys are LABEL__NAME. What starts with an include is C++."""
    for key, source in programs.items():
        suffix = ".cpp" if source.startswith("#include") else ".py"
        space.write(f"testdata/sum/submissions/{key.replace('__', '/')}{suffix}", source)
    return space


def with_tolerance(space):
    space.problem(
        cases=CASES, title="2048", compare="tokens", absolute_tolerance=1e-6, time_limit=1
    )
    space.write("problems/sum/add.h", "#define ADD(a, b) (a + b)\n")
    space.write("problems/sum/solution.cpp", adder("ADD(a, b)", above='#include "add.h"'))
    return submit(
        space,
        wrong_answer__far=python_adder("a + b + 1e-5"),
        run_time_error__late=adder("0", before="if (a == 900) abort();"),
        time_limit_exceeded__spins=adder(before=f"if (a == 900) {{ {SPIN} }}"),
        rejected__wrong=WRONG,
    )


def with_testlib_checker(space):
    space.problem(cases=CASES, title="50% & {more}_$\\")
    space.write("testdata/sum/checker/main.cpp", TESTLIB_CHECKER)
    space.write("testdata/sum/checker/my notes.md", "")
    space.write("testdata/verdicts.h", VERDICTS)
    return submit(
        space,
        accepted__padded=python_adder("f'00{a + b}'"),
        wrong_answer__nearly=python_adder("a + b + 1"),
        wrong_answer__partly=python_adder("a + b + 2"),
    )


def with_interactor(space):
    space.problem(cases=CASES, interactive=True, compare="tokens").write(
        "testdata/sum/interactor.py", INTERACTOR
    )
    return submit(space, wrong_answer__wrong=WRONG)


def with_subtasks(space):
    with_testlib_checker(space).write("problems/sum/problem.toml", SUBTASKS)
    space.write("testdata/sum/validator.py", VALIDATOR)
    partial = {
        f"partially_accepted__{name}": python_adder(f"a + b + {error}")
        for name, error in {
            "not2": "9 * (a == 2)",
            "not900": "9 * (a == 900)",
            "near": "(a > 2)",
        }.items()
    }
    return submit(space, **partial)


SUBTASK_MARKS = {"not2": 6.6667, "not900": 40, "near": 18.3333, "padded": 60}
PROBLEMS = with_tolerance, with_testlib_checker, with_interactor, with_subtasks
