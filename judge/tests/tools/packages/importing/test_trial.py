"""An import times only as much as it has time for."""

from judge.tests.icpc_packages import BASE, case_files, python_adder, write_package
from judge.tests.workspace import patch

# Each reading of the clock is 5 s after the last.
RUSHING_CLOCK = patch(
    "judge.tools.packages.importing.trial",
    "time",
    "type('Clock', (), {'monotonic': __import__('itertools').count(0, 5).__next__})",
)
ONE_WORKER = patch("judge.core.run.pool", "core_count", "lambda: 1")


def test_timing_takes_the_largest_inputs_first_and_says_how_far_it_came(space):
    files = BASE | case_files("secret", small=(5, 5), large=(500, 500), middle=(50, 50))
    for name, wrong_on in {"misses_large": 500, "right": 0}.items():
        files[f"submissions/accepted/{name}.py"] = python_adder(f"(a + b) * (a != {wrong_on})")
    for n in range(3):
        files[f"submissions/accepted/untimed{n}.py"] = python_adder()
    package = write_package(space, files)
    said = space.judge("new", "sum", "--from", package, prelude=RUSHING_CLOCK + ONE_WORKER)
    said.expect(0, "misses_large.py gets WA here", "4 of 6 programs were timed")
    assert b"were timed, on the largest 1 of 4 cases" in space.read("problems/sum/problem.toml")
