"""Submissions must get the verdicts that their folders' names demand."""

from judge.tests.workspace import SPIN, SUM, WRONG, adder, patch


def test_each_label_demands_its_verdict(space):
    on_two = "if (a == 2) {{ {} }}".format
    programs = {
        "right": SUM,
        "wrong": adder(before=on_two("++a;")),
        "hopeless": WRONG,
        "slow": adder(before=on_two(SPIN)),
        "crash": adder(before=on_two("abort();")),
        "wrong-and-slow": adder("0", before=on_two(SPIN)),
    }
    fitting = {
        "accepted": {"right"},
        "wrong_answer": {"wrong", "hopeless"},
        "time_limit_exceeded": {"slow", "wrong-and-slow"},
        "run_time_error": {"crash"},
        "partially_accepted": {"wrong", "slow", "crash"},
        "rejected": programs.keys() - {"right"},
        "brute_force": {"slow", "crash"},
    }
    space.problem(time_limit=0.02).helpers().case("2", "2 2", "4")
    for label in fitting:
        for name, source in programs.items():
            space.write(f"testdata/sum/submissions/{label}/{name}.cpp", source)
    unlimited = patch("judge.tools.cases.audit", "_REMARKS_SHOWN", "99")
    shown = space.judge("audit", prelude=unlimited).expect(1, "right.cpp passes every case").out
    assert {
        label: {name for name in programs if f"/{label}/{name}.cpp" not in shown}
        for label in fitting
    } == fitting


def test_partially_accepted_needs_some_marks_but_not_all(space):
    space.problem().helpers().case("2", "2 2", "4")
    group = '[[group]]\nname = "g"\ncases = ["2"]\npoints = 8'
    space.write("problems/sum/problem.toml", group)
    for answer in 3, 4:
        space.write(f"testdata/sum/submissions/partially_accepted/{answer}.py", f"print({answer})")
    space.judge("audit").expect(1, "3.py gets 0 of 8 marks", "4.py gets 8 of 8 marks")


def test_submission_that_cannot_be_judged_is_named(space):
    space.problem().helpers().write("testdata/sum/submissions/accepted/ok/main.py", "print(3)")
    space.judge("audit").expect(0, "1 submission as labelled")
    space.write("testdata/sum/submissions/accepted/Main.java", "")
    space.judge("audit").expect(0, "not all was checked", "Main.java")
    space.write("testdata/sum/submissions/runtime_error/a.py", "")
    space.write("testdata/sum/submissions/rejected/b.py", "def")
    space.judge("audit").expect(1, "did you mean run_time_error?", "b.py does not compile")
