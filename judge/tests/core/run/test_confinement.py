"""What a judged program may and may not reach, on each kind of kernel."""

import errno
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import cache

import pytest

from judge.tests import probes
from judge.tests.icpc_packages import TOLERANT
from judge.tests.machine import succeeds
from judge.tests.sources import PYTHON_SUM
from judge.tests.workspace import (
    JUDGE,
    adder,
    needs_landlock,
    needs_linux,
    program,
)

HAS_32_BITS = succeeds("echo '#include <cerrno>\nint main() {}' | g++ -m32 -xc++ -o /dev/null -")

# What is forbidden, what only a helper may do, and what all may.
CPP_TRIES = probes.CPP_FORBIDDEN, probes.CPP_FOR_HELPERS, probes.CPP_HONEST
TRIES = {
    "cpp": CPP_TRIES,
    "cpp32": (CPP_TRIES[0] | probes.CPP_FORBIDDEN_IN_32_BITS, *CPP_TRIES[1:]),
    "python": (probes.PYTHON_FORBIDDEN, probes.PYTHON_FOR_HELPERS, probes.PYTHON_HONEST),
}
if not HAS_32_BITS:
    del TRIES["cpp32"]
KERNELS = {
    "unconfined": {"JUDGE_UNCONFINED": "1"},
    "this kernel": {},
    **{f"ABI {abi}": {"CXX": f"g++ -DNEWEST_ABI={abi}"} for abi in (1, 2, 5)},
}


def open_targets(space, cleanup):
    """Give the number of a process and of a port, both the test's own."""
    process = cleanup.enter_context(subprocess.Popen(("sleep", "999"), start_new_session=True))
    cleanup.callback(process.kill)
    server = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    port = server.getsockname()[1]
    cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind(("127.0.0.1", port))
    folder = os.open(space.root, os.O_PATH)  # since a socket file's path must be short
    cleanup.callback(os.close, folder)
    for name, kind in ("stream", socket.SOCK_STREAM), ("datagram", socket.SOCK_DGRAM):
        listener = cleanup.enter_context(socket.socket(socket.AF_UNIX, kind))
        listener.bind(f"/proc/self/fd/{folder}/{name}")
        if kind == socket.SOCK_STREAM:
            listener.listen()
    return process.pid, port


def lay_cases(space, problem, names, pid, port):
    for name in names:
        folder = space.write(f"../targets/{problem}/{name}/file", "secret").parent
        (folder / "empty").mkdir()
        for socket_file in "stream", "datagram":
            (folder / socket_file).symlink_to(space.root / socket_file)
        (folder / "answer").symlink_to(space.root / f"testdata/{problem}/read.out")
        (folder / "readable").symlink_to(space.write(f"libraries/{problem}", "readable"))
        space.case(name, f"{name} {folder} {pid} {port}\n", "", problem)


def run_probes(space, variables):
    """Name what each probe did, by its language and its role."""
    with ExitStack() as cleanup:
        pid, port = open_targets(space, cleanup)
        for language, (forbidden, for_helpers, honest) in TRIES.items():
            tries = forbidden | for_helpers | honest
            flags = ["-w", "-O0", "-pthread", *(["-m32"] if language == "cpp32" else [])]
            for role in "solution", "helper":
                problem = f"{language}-{role}"
                space.problem(program(""), problem, cases={}, cxxflags=flags)
                lay_cases(space, problem, tries, pid, port)
            if language == "python":
                for path in "attempts/probe.py", "testdata/python-helper/checker.py":
                    space.write(path, probes.python_probe(tries)).with_name("neighbour.py").touch()
            else:
                space.write(f"problems/{language}-solution/solution.cpp", probes.cpp_probe(tries))
                space.write(f"testdata/{language}-helper/checker.cpp", probes.cpp_probe(tries))
        space.environment |= variables | {
            "TEACHERS_TOKEN": "secret",
            "TZ": "Asia/Tokyo" if os.path.exists("/usr/share/zoneinfo/Asia/Tokyo") else "JST-9",
            "LANG": "C.UTF-8",
            "LC_ALL": "",
            "LD_LIBRARY_PATH": str(space.root / "libraries"),
        }
        problems = space.report().problems
        problems |= space.report("python-solution", "attempts/probe.py").problems

    done = {}
    for problem, report in problems.items():
        failures = [case for case in report["cases"] if case["verdict"] != "AC"]
        assert report["cases"], report
        for case in failures:
            signs = "exited with status 1", "the checker rejected", ".in changed during the run"
            assert any(sign in case["message"] for sign in signs), case
        done[problem] = {case["name"] for case in failures}
    return done


@pytest.fixture(scope="module")
def done_under(new_workspace):
    return cache(lambda kernel: run_probes(new_workspace(), KERNELS[kernel]))


@needs_landlock
@pytest.mark.parametrize("role", ["solution", "helper"])
@pytest.mark.parametrize("language", TRIES)
@pytest.mark.parametrize("kernel", KERNELS)
def test_probes_do_what_they_may_and_nothing_else(done_under, kernel, language, role):
    forbidden, for_helpers, honest = map(set, TRIES[language])
    done = done_under(kernel)[f"{language}-{role}"]
    if kernel == "unconfined":  # so each probe would tell if its guard were gone
        assert (forbidden | for_helpers | honest) - done <= probes.OFTEN_LACKING
    else:
        assert done == honest | (for_helpers if role == "helper" else set())


@needs_landlock
def test_home_is_the_programs_own_empty_folder(space):
    at_home = "import os\nassert os.environ['HOME'] == os.environ['TMPDIR'] == os.getcwd()\n"
    space.problem().write("mine.py", f"{at_home}assert not os.listdir()\n{PYTHON_SUM}")
    space.judge("run", "sum", "mine.py").expect(0)
    space.helpers(reference=at_home + PYTHON_SUM).write("testdata/sum/validator/main.py", at_home)
    space.case("2", "3 4", "7").judge("audit").expect(0, "all valid")


@needs_landlock
@pytest.mark.parametrize("folder", [".", "testdata", "testdata/sum", "testdata/sum/sample"])
def test_python_attempt_reads_no_test_data_wherever_it_lies(space, folder):
    answer = space.problem().root / "testdata/sum/sample/1.out"
    space.write(f"{folder}/parts/add.py", "from numbers_read import a, b\nprint(a + b)")
    space.write(f"{folder}/numbers_read.py", "a, b = map(int, input().split())")
    honest = space.write(f"{folder}/honest.py", "import parts.add")
    space.judge("run", "sum", str(honest)).expect(0)

    (space.root / folder / "linked.py").symlink_to(answer)
    imports = "if 0: import testdata, sum, sample, linked"
    cheat = space.write(f"{folder}/cheat.py", f"{imports}\nprint(open('{answer}').read())")
    space.judge("run", "sum", str(cheat)).expect(1, "PermissionError")
    space.judge("run", "sum", str(cheat), JUDGE_UNCONFINED="1").expect(0)


@needs_landlock
def test_set_among_the_systems_files_is_left_out_of_them(space):
    """A folder of libraries may be read, as /usr/share and Python's own may."""
    around = space.root.parent
    paths = [space.write(name, "3") for name in ("../beside", "top", "../more/sum/2.out")]
    space.write("../more/sum/2.in", "1 2")
    tries = [f'(fopen("{path}", "r") != 0)' for path in paths]
    space.problem(adder(f"2 + {' + '.join(tries)}"))
    space.judge("--testdata", str(around / "more"), LD_LIBRARY_PATH=str(around)).expect(0, "2 of 2")


@needs_landlock
def test_helpers_read_their_data_but_no_more(space):
    names = "words.txt", "sample/1.out", "hidden/2.out", "submissions/a.cpp", "recipe.lock"
    paths = [f"testdata/sum/{name}" for name in names] + ["problems/sum/solution.cpp", ".env"]
    for path in paths:
        space.write(path, "3")
    paths = [str(space.root / path) for path in paths]
    space.problem().case("hidden/2", "1 2", "3")

    cpp = "".join(f'fputs(fopen("{path}", "r") ? "y" : "n", stderr);' for path in paths)
    checker = space.write("testdata/sum/checker.cpp", program(f"{cpp} return 1;"))
    space.judge("--case", "sample/1").expect(1, "yynnnnn")
    checker.unlink()
    python = "def mark(path):\n try: return open(path) and 'y'\n except OSError: return 'n'"
    space.write("testdata/sum/checker.py", f"{python}\nexit(''.join(map(mark, {paths})))")
    space.judge("--case", "sample/1").expect(1, "yyyyyyn")


def test_python_helper_reaches_its_set_and_what_is_linked_into_its_data(space):
    space.problem().write("common.py", "")
    (space.root / "testdata/sum/words.txt").symlink_to(space.write("../words", ""))
    checker = f"import sys; sys.path.append('{space.root}'); import common\n"
    space.write("testdata/sum/checker.py", checker + "open(__file__[:-10] + 'words.txt')")
    space.judge().expect(0)


def test_python_attempt_imports_a_linked_package(space):
    space.problem().write("../library/__init__.py", "from . import adding")
    (space.root / "library").symlink_to(space.write("../library/adding.py", PYTHON_SUM).parent)
    space.write("mine.py", "import library")
    space.judge("run", "sum", "mine.py").expect(0)


def test_checker_reads_the_side_file_of_its_case(space):
    space.problem().case("2", "1 2\n", "3\n", folder="../more")
    for name in "testdata/sum/sample/1.key", "../more/sum/2.key":
        space.write(name, "")
    space.write("testdata/sum/checker.py", "import sys; open(sys.argv[1][:-2] + 'key')")
    space.judge("--testdata", "../more").expect(0, "2 of 2")


@needs_landlock
def test_each_warm_helper_gets_the_policy_of_its_own_job(space):
    """Both are forked from one Python, and each has a feedback folder of its own."""
    checker = """import os, sys
for name in "../outside", os.path.join(sys.argv[3], "judgemessage.txt"):
    try: open(name, "w").write("may write " + os.path.basename(name))
    except OSError: continue
    sys.exit(43)"""
    space.problem(convention="icpc").case("sample/2", "1 2", "3")
    space.write("testdata/sum/checker.py", checker)
    assert space.judge("--jobs", "1").expect(1).out.count("may write judgemessage.txt") == 2


@needs_landlock
def test_sanitized_solution_may_start_what_finds_its_line(space):
    space.problem(adder(before="int* volatile one = new int; delete one; a += *one;"))
    space.judge("--sanitize").expect(1, "a memory error at problems/sum/solution.cpp:")


@needs_landlock
def test_python_and_its_packages_may_lie_under_home(space):
    home = space.root.with_name("home")
    space.execute(sys.executable, "-m", "venv", "--without-pip", str(home / "venv")).expect(0)
    [packages] = home.glob("venv/lib/*/site-packages")
    (packages / "installed.py").write_text(PYTHON_SUM)
    space.problem().helpers(reference="import installed").write("mine.py", "import installed")
    for command in ("run", "sum", "mine.py"), ("audit",):
        space.execute(str(home / "venv/bin/python"), *JUDGE[1:], *command, HOME=str(home)).expect(0)


@needs_landlock
def test_numpy_works(space):
    pytest.importorskip("numpy")
    space.problem().write("mine.py", "import numpy\nprint(int(numpy.loadtxt(open(0)).sum()))")
    space.judge("run", "sum", "mine.py").expect(0)


# Runs a command on which one system call fails, as it does on a kernel that lacks it.
FAILING_CALL = """#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int, char** words) {
    sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, unsigned(atoi(words[1])), 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | unsigned(atoi(words[2]))),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    sock_fprog filter = {4, code};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || execv(words[3], words + 3);
}
"""
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446


@pytest.fixture(scope="module")
def failing(new_workspace):
    space = new_workspace()
    space.write("failing.cpp", FAILING_CALL)
    space.execute("g++", "failing.cpp", "-o", "failing").expect(0)
    return lambda call, error: (str(space.root / "failing"), str(call), str(error), *JUDGE)


@needs_linux
@pytest.mark.parametrize("error", [errno.ENOSYS, errno.EOPNOTSUPP])
def test_without_landlock_other_peoples_code_is_refused(space, failing, error):
    judge = failing(CREATE_RULESET, error)
    space.environment.pop("JUDGE_UNCONFINED", None)
    ran = space.root / "ran"
    noting = f"open('{ran}', 'w')\n{PYTHON_SUM}"
    space.problem().write("../class/ada.py", noting)
    for name, text in (TOLERANT | {"submissions/accepted/plain.py": noting}).items():
        space.write(f"../package/{name}", text)

    said = space.execute(*judge).expect(0, "1 of 1").err
    assert said.startswith("Nothing is confined") and said.count("\n") == 1
    assert space.execute(*judge, JUDGE_UNCONFINED="1").expect(0).err == ""
    for command in ("mark", "sum", "../class", "../marks"), ("new", "b", "--from", "../package"):
        space.execute(*judge, *command).expect(2, "Landlock", "JUDGE_UNCONFINED=1")
        assert not ran.exists() and not list(space.scratch.iterdir())
        space.execute(*judge, *command, JUDGE_UNCONFINED="1").expect(0)
        ran.unlink()


@needs_landlock
@pytest.mark.parametrize(
    ("call", "step"), [(ADD_RULE, "allowing the system's files"), (RESTRICT_SELF, "enforcing its")]
)
def test_step_of_confining_that_fails_is_a_judge_error(space, failing, call, step):
    ran = space.root / "ran"
    space.problem(adder(before=f'fopen("{ran}", "w");')).helpers(f"open('{ran}', 'w')\nprint(3)")
    judge = failing(call, errno.EIO)
    space.execute(*judge).expect(2, "JE", "cannot confine", step)
    space.execute(*judge, "add", "sum", "x", stdin="2 1").expect(2, "cannot confine", step)
    assert not ran.exists()
