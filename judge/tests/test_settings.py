"""The settings that contests' problems need: letter case, tolerances, files and conventions."""

from judge.tests.workspace import CAT, adder

FILES = {"input_file": "cow.in", "output_file": "cow.out"}
USACO = adder(before="", above="").replace(
    "long long a, b;",
    'freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); long long a, b;',
)


def verdicts(space, pairs, **settings):
    space.problem(CAT, cases={str(n): pair for n, pair in enumerate(pairs)}, **settings)
    return " ".join(space.report().verdicts.values())


def test_ignore_case(space):
    pairs = [("Yes\nno", "YES\nNO"), ("yes ", "YES"), ("yet", "YES")]
    assert verdicts(space, pairs, ignore_case=True) == "AC AC WA"
    assert "got       yet" in space.report().cases["2"]["message"]


def test_separate_tolerances_compare_integers_by_value_too(space):
    pairs = [("1001", "1000"), ("0.0005", "0.0001"), ("1003", "1000"), ("x", "0")]
    assert verdicts(space, pairs, relative_tolerance=0.002) == "AC WA WA WA"
    assert verdicts(space, pairs, absolute_tolerance=0.001) == "WA AC WA WA"
    assert (
        verdicts(space, pairs, absolute_tolerance=0.001, relative_tolerance=0.002) == "AC AC WA WA"
    )


def test_solution_uses_the_files_and_only_the_files(space):
    space.problem(USACO, **FILES).judge().expect(0)
    space.write("stdin.cpp", adder())
    space.judge("sum", "stdin.cpp").expect(1, "RE")
    space.write(
        "stdout.py", "print(sum(map(int, open('cow.in').read().split())))\nopen('cow.in', 'w')"
    )
    space.judge("sum", "stdout.py").expect(1, "WA", "wrote no cow.out")
    assert space.read("testdata/sum/sample/1.in") == b"1 2\n"
    space.write("flood.py", "open('cow.out', 'w').write('3' * 9999)")
    space.problem(USACO, output_limit=0.001, **FILES).judge("sum", "flood.py").expect(1, "OLE")


def test_reference_may_use_either(space):
    space.problem(USACO, **FILES).helpers().judge("add", "sum", "a", stdin="4 5").expect(0)
    space.helpers("print(sum(map(int, open('cow.in').read().split())), file=open('cow.out', 'w'))")
    space.judge("add", "sum", "b", stdin="5 5").expect(0)
    assert space.read("testdata/sum/hidden/b.out") == b"10\n"


ICPC_CHECKER = """import sys
_, given, answer, feedback, *flags = sys.argv
status, _, score = open(answer).read().partition(" ")
open(feedback + "judgemessage.txt", "w").write(f"saw {input()} with {flags}")
if score:
    open(feedback + "score.txt", "w").write(score)
sys.exit(int(status))
"""


def test_icpc_checker_with_flags_and_a_score(space):
    space.problem(cases={name: ("1 2", name) for name in ("42", "43", "0", "42 5", "42 20")})
    toml = 'convention = "icpc"\n[[flags]]\nchecker = ["a"]\nfull_score = 20\n'
    space.write("problems/sum/problem.toml", toml + '[[flags]]\ncases = ["43"]\nchecker = ["b"]')
    space.write("testdata/sum/checker.py", ICPC_CHECKER)
    report = space.report().expect(2)
    assert report.verdicts == {"0": "JE", "42": "AC", "42 5": "WA", "42 20": "AC", "43": "WA"}
    assert "saw 3 with ['b']" in report.cases["43"]["message"]
    assert "25% of the marks" in report.cases["42 5"]["message"]


def test_icpc_checkers_message_to_the_team_is_shown(space):
    checker = "import sys\nopen(sys.argv[3] + 'teammessage.txt', 'w').write('too few')\nexit(43)"
    space.problem(convention="icpc").write("testdata/sum/checker.py", checker)
    space.judge().expect(1, "WA", "checker   too few")


def test_helper_may_be_a_folder_unless_that_holds_cases(space):
    space.problem()
    space.write("testdata/sum/checker/verdict.h", "int verdict();")
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 1; }")
    space.write(
        "testdata/sum/checker/check.cpp", '#include "verdict.h"\nint main() { return verdict(); }'
    )
    space.write("testdata/sum/checker/words.txt", "")
    assert "passed over" not in space.judge().expect(1, "WA").out
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 2 - 2; }")
    space.judge().expect(0)
    space.write("testdata/sum/checker/verdict.cpp", "broken")
    assert space.case("checker/1", "2 2", "4").report().verdicts == {
        "sample/1": "AC",
        "checker/1": "AC",
    }


def test_checker_may_be_spared_the_stored_answer(space):
    space.problem().case("2", "2 2", "5\n").write("testdata/sum/checker.py", "raise SystemExit(1)")
    assert space.report().verdicts == {"sample/1": "WA", "2": "WA"}
    space.problem(check_only_differences=True)
    assert space.report().verdicts == {"sample/1": "AC", "2": "WA"}
