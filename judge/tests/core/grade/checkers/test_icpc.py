"""Checkers in the ICPC convention."""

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
