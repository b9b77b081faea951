"""The last lines of a run."""

from judge.tests.workspace import WRONG


def test_failed_problems_are_named_last_and_quiet_shows_only_those(space):
    space.problem(WRONG, "cf/a").problem(name="cf/b").problem("int", "cf/c")
    space.problem(name="cf/d", draft=True)
    loud, quiet = (space.judge(*flags).expect(1).out for flags in ([], ["--quiet"]))
    heading, wrong, broken, total = loud.splitlines()[-4:]
    assert heading == "2 of 3 problems failed:"
    assert wrong.startswith("    WA  cf/a  sample/1: ") and broken.startswith(
        "    CE  cf/c  line 1"
    )
    assert total == "1 of 2 cases accepted; 1 WA, 1 problem not run; 1 draft passed over"
    assert quiet.splitlines()[-4:] == loud.splitlines()[-4:]
    assert "cf/b" in loud and "cf/b" not in quiet and "expected" in quiet


def test_one_problem_or_no_failure_needs_no_list(space):
    space.problem(WRONG, "a").problem(name="b").problem(name="c")
    assert "failed" not in space.judge("a").expect(1).out
    assert space.judge("b", "c", "--quiet").expect(0).text == "2 of 2 cases accepted\n"
