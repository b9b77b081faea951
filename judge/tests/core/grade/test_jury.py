"""When the checker is asked."""


def test_checker_may_be_spared_the_stored_answer(space):
    space.problem().case("2", "2 2", "5\n").write("testdata/sum/checker.py", "raise SystemExit(1)")
    assert space.report().verdicts == {"sample/1": "WA", "2": "WA"}
    space.problem(check_only_differences=True)
    assert space.report().verdicts == {"sample/1": "AC", "2": "WA"}
