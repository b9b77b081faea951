"""Running a solution on a whole input, through its streams or through files."""

from judge.tests.sources import FILE_SETTINGS, USACO
from judge.tests.workspace import WRONG, adder, program


def test_solution_uses_the_files_and_only_the_files(space):
    space.problem(USACO, **FILE_SETTINGS).judge().expect(0)
    space.write("stdin.cpp", adder())
    space.judge("sum", "stdin.cpp").expect(1, "RE")
    space.write(
        "stdout.py", "print(sum(map(int, open('cow.in').read().split())))\nopen('cow.in', 'w')"
    )
    space.judge("sum", "stdout.py").expect(1, "WA", "wrote no cow.out")
    assert space.read("testdata/sum/sample/1.in") == b"1 2\n"
    space.write("flood.py", "open('cow.out', 'w').write('3' * 9999)")
    space.problem(USACO, output_limit=0.001, **FILE_SETTINGS).judge("sum", "flood.py").expect(
        1, "OLE"
    )


def test_solution_that_uses_files_is_told_the_setting(space):
    with_files = """freopen("cow.in", "r", stdin);
        freopen("cow.out", "w", stdout);
        int a = 0, b = 0;
        scanf("%d %d", &a, &b);
        printf("%d\\n", a + b);"""
    space.problem(program(with_files)).problem(WRONG, "plain")
    problems = space.report().expect(1).problems
    [case], [plain] = problems["sum"]["cases"], problems["plain"]["cases"]
    assert case["verdict"] == plain["verdict"] == "WA"
    assert "cow.out" in case["message"] and "output_file" in case["message"]
    assert "output_file" not in plain["message"]


def test_checker_cannot_excuse_a_crash(space):
    space.problem(adder(after="return 3;")).write("testdata/sum/checker.py", "")
    assert space.report().case["verdict"] == "RE"
