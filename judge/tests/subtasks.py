"""A problem whose cases are in groups that carry marks."""

from judge.tests.workspace import adder

MARKED_CASES = {
    "sample/1": ("1 2", "3"),
    "hidden/small-1": ("1 1", "2"),
    "hidden/small-2": ("2 2", "4"),
    "hidden/large-1": ("500 1", "501"),
    "hidden/large-2": ("900 1", "901"),
    "hidden/extra": ("5000 1", "5001"),
}
GROUPS = """unmarked_note = "four digits"
[[group]]
name = "small"
cases = ["hidden/small-*"]
points = 30
[[group]]
name = "all or nothing"
cases = ["small-*", "hidden/large-*"]
points = 50
[[group]]
name = "one by one"
cases = ["hidden/large-1", "large-2", "hidden/large-*"]
points = 20
rule = "each"
"""
# Gives the share that the answer file names.
SHARING_CHECKER = """import sys
print("points", open(sys.argv[3]).read().strip(), "well tried", file=sys.stderr)
sys.exit(7)
"""


def wrong_above(limit):
    return adder(f"a + b + (a > {limit})")


def marked_problem(space, source, toml=GROUPS, cases=MARKED_CASES):
    space.problem(source, cases=cases).write("problems/sum/problem.toml", toml)
    return space


def points(report):
    problem = report.problems["sum"]
    return problem["points"], [group["points"] for group in problem["groups"]]


def one_group(glob="*", **keys):
    return f'[[group]]\nname = "g"\ncases = ["{glob}"]\npoints = 8\n' + "".join(
        f"{k} = {v}\n" for k, v in keys.items()
    )
