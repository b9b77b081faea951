"""Which of the jury's programs are taken, and which set the time limit."""

from judge.tests.icpc_packages import BASE, case_files, import_package, python_adder
from judge.tests.steps import stored_settings

CURRENT = BASE | case_files("secret", a=(5, 5))
CURRENT["problem.yaml"] = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}\n"


def slow(seconds, result):
    spin = f"import time\nwhile a == 5 and time.process_time() < {seconds}: pass\n"
    return python_adder(result) + spin


def test_rules_are_honoured_and_every_program_that_may_not_be_slow_sets_the_limit(space):
    files = CURRENT | {
        "submissions/submissions.yaml": "accepted/{lucky,slow}*:\n  use_for_time_limit: false\n"
        "accepted/lucky.py:\n  permitted: [AC, WA]\nwrong_answer:\n  required: [WA]\n",
        "submissions/accepted/lucky.py": python_adder("3"),
        "submissions/accepted/slow.py": slow(0.5, "a + b"),
        "submissions/wrong_answer/wrong.py": slow(0.2, "0"),
        "submissions/time_limit_exceeded/either.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n",
    }
    import_package(space, files).expect(0, "of 'wrong.py'", "accepted/lucky.py", "either.py")
    assert 0.4 < stored_settings(space)["time_limit"] < 1
    taken = {path.name for path in space.root.glob("testdata/sum/submissions/*/*")}
    assert taken == {"plain.py", "slow.py", "wrong.py"}


def test_legacy_label_is_held_to_its_first_failure(space):
    files = BASE | case_files("secret", **{"10": (5, 5), "9": (6, 6)})
    files["submissions/wrong_answer/then_crashes.py"] = python_adder("3 // (a != 6)")
    import_package(space, files).expect(0)
    space.judge("audit").expect(0, "then_crashes.py gets RE on hidden/9, after a failure that fits")
    space.write("testdata/sum/submissions/wrong_answer/first.py", python_adder("3 // (a != 5)"))
    space.judge("audit").expect(1, "first.py gets RE on hidden/10, against its label")
