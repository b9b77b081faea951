"""A report says when confinement may be why a program failed."""

import pytest

from judge.tests.workspace import WRONG, adder, needs_landlock

pytestmark = needs_landlock

ADVICE = "JUDGE_UNCONFINED=1"
DEBUGGING = '#ifndef ONLINE_JUDGE\nfreopen("/home/me/in.txt", "r", stdin);\n#endif'


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("int child = fork(); if (!child) _exit(0); a *= child > 0;", "fork"),
        ('fputs("x", tmpfile());', "tmpfile"),
        ('a = atoi(getenv("MINE"));', "getenv"),
        ('a *= system("true") == 0;', "system"),
        ('a *= fopen("/etc/passwd", "r") != 0;', "/etc/passwd"),
    ],
)
def test_silent_refusal_is_pointed_out(space, code, named):
    space.problem(adder(before=code)).judge(MINE="1").expect(1, f"it uses {named}, but", ADVICE)
    space.judge(MINE="1", JUDGE_UNCONFINED="1").expect(0)


@pytest.mark.parametrize("source", [WRONG, adder("0", before=f'{DEBUGGING}\nsystem("PAUSE");')])
def test_plain_mistake_is_not_put_down_to_confinement(space, source):
    assert "confined" not in space.problem(source).judge().expect(1).text


def test_comments_and_includes_are_not_suspected(space):
    space.write("problems/shared.h", "")
    space.problem(f'#include "../shared.h"\n{WRONG}').write("mine.py", "print(0)  # no subprocess")
    assert "confined" not in space.judge("--sanitize").expect(1).text
    assert "confined" not in space.judge("run", "sum", "mine.py").expect(1).text


def test_permission_error_is_explained_even_to_a_blind_run(space):
    space.problem(cases={"hidden/1": ("1 2", "3")}).write("mine.py", "open('/etc/passwd')")
    space.judge("run", "sum", "mine.py").expect(1, "PermissionError at mine.py:1", ADVICE)
    space.judge("run", "sum", "mine.py", "--blind").expect(1, "it is confined")


def test_module_on_pythonpath_is_pointed_out(space):
    space.problem().write("mine.py", "import shelf")
    library = space.write("../library/shelf.py", "print(3)").parent
    space.environment["PYTHONPATH"] += f":{library}"
    space.judge("run", "sum", "mine.py").expect(1, "only installed modules", ADVICE)
    space.judge("run", "sum", "mine.py", JUDGE_UNCONFINED="1").expect(0)


def test_helper_that_was_refused_is_explained(space):
    space.problem().write("testdata/sum/checker.py", f"open('{space.root}/log', 'a')")
    space.judge().expect(2, "checker.py raised an exception (it is confined", ADVICE)


@pytest.mark.parametrize(
    ("name", "validator"),
    [
        ("validator.py", "if input() != '1 2': print('bad', file=open('{}', 'a')); exit(1)"),
        ("validator.cpp", adder(after='if (a > 1) return fputs("bad", fopen("{}", "a")), 1;')),
    ],
)
def test_validator_that_cannot_log_its_complaint_still_rejects(space, name, validator):
    log = space.root.with_name("complaints")
    space.problem().helpers().write(f"testdata/sum/{name}", validator.replace("{}", str(log)))
    space.judge("add", "sum", "bad", stdin="5 5").expect(2, "the input is not valid")
    assert not log.exists()
