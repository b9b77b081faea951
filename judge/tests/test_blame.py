"""The blame goes to the right party: solution, reference, checker, data or machine."""

import mmap
import os
import re
import subprocess

import pytest

from judge.tests.workspace import JUDGE, SUM, WRONG, adder, needs_linux, program

LIBCXX = "clang++ -stdlib=libc++"

not_as_root = pytest.mark.skipif(os.geteuid() == 0, reason="root is not bound by this")


def succeeds(command):
    return not subprocess.run(command, shell=True, capture_output=True).returncode


needs_libcxx = pytest.mark.skipif(
    f"""not succeeds("echo '#include <cstddef>' | {LIBCXX} -xc++ -fsyntax-only -")""",
    reason="needs clang++ with libc++",
)


def verdict(report):
    return report.problems["sum"]["verdict"]


# The machine


@not_as_root
def test_unwritable_cache_is_no_compile_error(space):
    cache = space.root / ".build"
    space.problem().judge().expect(0)
    cache.chmod(0o555)
    try:
        space.problem(adder("b + a")).judge().expect(2, ".build")
    finally:
        cache.chmod(0o755)


def with_processes(space, most, *arguments, **variables):
    """In a namespace of its own, the user's other processes do not count."""
    shell = ("bash", "-c", f'ulimit -u {most} && exec "$@"', "-")
    return space.execute("unshare", "-r", *shell, *JUDGE, *arguments, **variables)


needs_namespace = pytest.mark.skipif('not succeeds("unshare -r true")', reason="needs unshare")


@not_as_root
@needs_namespace
@needs_libcxx
def test_compiler_that_cannot_start_a_process_is_no_compile_error(space):
    # g++ would try again for 15 s before it gave up.
    space.problem().judge(CXX=LIBCXX).expect(0)
    with_processes(space.problem(adder("b + a")), 3, "--jobs", "1", CXX=LIBCXX).expect(2)


@not_as_root
@needs_namespace
@pytest.mark.parametrize("most", [1, 3, 6])
def test_too_few_processes_for_the_jobs_is_not_the_solutions_fault(space, most):
    space.problem(cases={str(number): ("1 2", "3") for number in range(4)}).judge().expect(0)
    assert with_processes(space, most, "--jobs", "4").status in (0, 2)


@needs_linux
@pytest.mark.parametrize(
    ("limit", "source", "answer"),
    [
        ("-f 100", program('for (int i = 0; i < 99999; ++i) puts("3");'), "3\n" * 99_999),
        ("-v 800000", adder(before="char* volatile p = new char[900 << 20]; *p = 1;"), "3\n"),
    ],
    ids=["file size", "address space"],
)
def test_shells_hard_limit_is_not_the_solutions_fault(space, limit, source, answer):
    space.problem(source, cases={"1": ("1 2", answer)}, memory_limit=1024).judge().expect(0)
    shell = ("bash", "-c", f'ulimit {limit} && exec "$@"', "-")
    finished = space.execute(*shell, *JUDGE)
    assert finished.status == 0 or finished.expect(2, "ulimit")


@pytest.mark.parametrize("flag", ["-march=bogus", "-lbogus"])
def test_bad_flag_is_no_compile_error(space, flag):
    assert verdict(space.problem().report(CXXFLAGS=flag).expect(2, "CXXFLAGS", "bogus")) == "JE"


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("mutate", "-fbogus"),
        ("stress", "-march=bogus"),
    ],
)
def test_bad_flag_is_no_compile_error_in_other_commands(space, command, flag):
    space.problem().helpers().judge(command, "sum", CXXFLAGS=flag).expect(2, "CXXFLAGS", "bogus")


@pytest.mark.parametrize(
    "source",
    ["#error No space left on device", "int absent();\nint main() { return absent(); }"],
    ids=["quotes the system", "does not link"],
)
def test_compile_error_stays_the_solutions(space, source):
    assert verdict(space.problem(source).report(CXXFLAGS="-Wall").expect(1)) == "CE"


# The reference

CRASHES = {
    "SIGSEGV": ("reference.cpp", program("volatile int* volatile p = 0; *p = 1;")),
    "ZeroDivisionError": ("reference.py", "print(1 // 0)"),
}


@pytest.mark.parametrize("how", CRASHES)
def test_crashed_reference_does_not_make_the_input_invalid(space, how):
    name, source = CRASHES[how]
    space.problem().write(f"testdata/sum/{name}", source)
    audited = space.judge("audit").expect(1, "the reference failed", "sample/1.in", how)
    assert "not valid" not in audited.text


@pytest.mark.parametrize("command", ["add sum new", "stress sum"])
def test_crashed_reference_is_blamed_by_other_commands(space, command):
    before = space.problem().helpers(reference="print(1 // 0)").files()
    finished = space.judge(*command.split(), stdin="2 2\n")
    finished.expect(2, "the reference failed", "ZeroDivisionError")
    assert "rejected" not in finished.text
    assert space.files() == before


def test_reference_that_rejects_an_input_has_not_failed(space):
    space.problem(cases={"sample/1": ("one two", "3")}).helpers()
    audited = space.judge("audit").expect(1, "sample/1.in", "not valid", "two whole numbers")
    assert "the reference failed" not in audited.text


# The checker

CHECKERS = {
    "quotes a traceback": ('sys.exit("you printed: Traceback (most recent call last):")', "WA"),
    "shows what it caught": (
        "import traceback\ntry: int('x')\nexcept ValueError: traceback.print_exc(); sys.exit(1)",
        "WA",
    ),
    "crashes with no traceback": ("sys.tracebacklimit = 0\n1 // 0", "JE"),
    "crashes with its errors hidden": ("sys.stderr = open(os.devnull, 'w')\n1 // 0", "JE"),
    "crashes in its own words": ("sys.excepthook = lambda *_: print('oops')\n1 // 0", "JE"),
    "runs as a script": (
        "import beside\nassert __name__ == '__main__' and len(sys.argv) == 4\n"
        "assert os.path.basename(sys.argv[0]) == os.path.basename(__file__) == 'checker.py'",
        "AC",
    ),
}


@pytest.fixture(scope="module")
def checked(new_workspace):
    space = new_workspace()
    for name, (checker, _) in CHECKERS.items():
        space.problem(SUM, name).write(f"testdata/{name}/checker.py", f"import os, sys\n{checker}")
        space.write(f"testdata/{name}/beside.py", "")
    return space.report().problems


@pytest.mark.parametrize("name", CHECKERS)
def test_python_checkers_crash_is_told_from_its_words(checked, name):
    assert checked[name]["verdict"] == CHECKERS[name][1]


# The solution


def can_reserve(size):
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except OSError:
        return False
    return True


@needs_linux
@pytest.mark.skipif("can_reserve(4 * 200005**2)", reason="this machine lets such a program start")
def test_globals_too_large_to_start_are_mle_with_their_size(space):
    space.problem(adder(before="grid[a][b] = 1;", above="int grid[200005][200005];"))
    case = space.report().expect(1).case
    assert case["verdict"] == "MLE"
    assert re.search(r"149(\.\d+)? GiB|152,?59\d(\.\d+)? MiB", case["message"])


def test_large_globals_that_start_are_not_blamed(space):
    large = "volatile char heap[500 << 20];"
    space.problem(adder("a + b + heap[a]", above=large), "untouched", memory_limit=16)
    crash = "volatile int* volatile p = 0; *p = heap[a];"
    space.problem(adder(before=crash, above=large), "crashes", memory_limit=16)
    problems = space.report().problems
    assert (problems["untouched"]["verdict"], problems["crashes"]["verdict"]) == ("AC", "RE")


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


COMES_WITH_GCC = r"(stdc\+\+\.h|header).*\bg\+\+"


@needs_libcxx
def test_missing_gcc_header_gets_a_hint(space):
    report = space.problem(adder(above="#include <bits/stdc++.h>")).report(CXX=LIBCXX).expect(1)
    assert verdict(report) == "CE"
    assert re.search(COMES_WITH_GCC, report.problems["sum"]["message"])


@needs_libcxx
def test_preflight_does_not_call_the_gcc_header_local(space):
    # The builds that have the header would each take seconds over it.
    where_missing = "#if !__has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif"
    finished = space.problem(adder(above=where_missing)).judge("preflight", CXX=LIBCXX)
    assert "paste" not in finished.text
    assert re.search(COMES_WITH_GCC, finished.text)
