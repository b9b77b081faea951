"""Walking folders that are deep, linked or unreadable."""

import pytest

from judge.tests.limits import judge_capped
from judge.tests.machine import not_as_root
from judge.tests.workspace import needs_linux


@needs_linux
@pytest.mark.parametrize(("depth", "status"), [(98, 0), (102, 2), (1100, 2)])
def test_folders_may_be_100_deep(space, depth, status):
    top = space.problem(cases={}).root / "testdata/sum"
    top.mkdir(parents=True)
    try:
        space.execute("mkdir", "-p", str(top / ("d/" * depth))).expect(0)
        space.case("d/" * depth + "1", "1 2", "3")
        judge_capped(space).expect(
            status, *(["testdata/sum", "100"] if status else ["1 of 1 case"])
        )
    finally:
        space.execute("rm", "-r", str(top))  # too deep for Python to remove


def test_folders_that_link_to_each_other_do_not_multiply_their_cases(space):
    names = "abcdefg"
    data = space.problem(cases={"a/1": ("1 2", "3")}).root / "testdata/sum"
    for name in names:
        (data / name).mkdir(exist_ok=True)
        for other in names.replace(name, ""):
            (data / name / other).symlink_to(f"../{other}")
    cases = judge_capped(space, "--json", "-").expect(0).cases
    assert list(cases) == ["a/1"]


def test_links_outside_a_cycle_keep_their_names(space):
    data = space.problem(cases={"small/1": ("1 2", "3")}).root / "testdata/sum"
    (data / "large").mkdir()
    for suffix in ".in", ".out":
        (data / f"large/2{suffix}").symlink_to(f"../small/1{suffix}")
    (data / "again").symlink_to("small")
    (data / "large/earlier").symlink_to("../small")
    (data / "large/itself").symlink_to(".")
    names = {"small/1", "large/2", "again/1", "large/earlier/1"}
    assert judge_capped(space, "--json", "-").expect(0).cases.keys() == names


def test_links_that_double_the_cases_at_each_level_are_refused(space):
    cases = {f"30/{number}": ("1 2", "3") for number in range(500)}
    data = space.problem(cases=cases).root / "testdata/sum"
    for level in range(30):
        (data / str(level)).mkdir()
        for side in "left", "right":
            (data / str(level) / side).symlink_to(f"../{level + 1}")
    judge_capped(space).expect(2, "testdata/sum", "400,000")


@not_as_root
@pytest.mark.parametrize("name", ["hidden", "hidden/1.in", "hidden/1.out"])
def test_unreadable_data_is_never_skipped(space, name):
    path = space.problem().case("hidden/1", "1 2", "3").root / "testdata/sum" / name
    path.chmod(0)
    report = space.judge()
    path.chmod(0o700)
    report.expect(2, f"testdata/sum/{name}: Permission denied")
