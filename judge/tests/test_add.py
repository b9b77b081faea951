"""judge add"""

import pytest

from judge.tests.workspace import WRONG

SHORT_HELPER_LIMIT = """import judge.execute.build as build
build.HELPER_LIMITS = build.HELPER_LIMITS._replace(cpu_s=0.2)"""


@pytest.fixture
def space(space):
    return space.problem().helpers()


def stored(space, name, folder="testdata"):
    return space.read(f"{folder}/sum/{name}.in"), space.read(f"{folder}/sum/{name}.out")


def refused(space, *arguments, complaint, stdin="4 5\n", **options):
    before = space.files()
    space.judge("add", "sum", *arguments, stdin=stdin, **options).expect(2, complaint)
    assert space.files() == before


def test_answer_comes_from_the_reference_and_a_failed_case_is_kept(space):
    space.problem(WRONG).judge("add", "sum", "nine", stdin="4 5").expect(1, "WA  hidden/nine")
    assert stored(space, "hidden/nine") == (b"4 5\n", b"9\n")


def test_files_are_stored_as_clean_utf8(space):
    space.write("in.txt", "4 5\r\n".encode("utf-16"))
    space.write("out.txt", "9\r\n".encode("utf-8-sig"))
    space.judge("add", "sum", "2", "--sample", "--input", "in.txt", "--answer", "out.txt").expect(0)
    assert stored(space, "sample/2") == (b"4 5\n", b"9\n")


def test_private_case_stays_out_of_the_repository(space):
    space.judge("add", "sum", "nine", "--testdata", "secret", stdin="4 5").expect(0)
    assert stored(space, "hidden/nine", "secret") == (b"4 5\n", b"9\n")
    assert "testdata/sum/hidden" not in space.files()


def test_without_a_reference_the_answer_must_be_given(space):
    (space.root / "testdata/sum/reference.py").unlink()
    refused(space, "nine", complaint="give it with --answer")
    space.write("nine", "9")
    space.judge("add", "sum", "nine", "--answer", "nine", stdin="4 5").expect(0)


def test_reference_may_be_cpp(space):
    (space.root / "testdata/sum/reference.py").unlink()
    space.write("testdata/sum/reference.cpp", WRONG)
    space.judge("add", "sum", "one", stdin="5 4").expect(1)
    assert stored(space, "hidden/one")[1] == b"1\n"


@pytest.mark.parametrize(
    ("stdin", "complaint"),
    [
        ("four five", "expected two whole numbers"),
        (b"4 \xff", "standard input: line 1 is not UTF-8"),
        ("", "standard input is empty"),
    ],
)
def test_invalid_input_is_refused(space, stdin, complaint):
    refused(space, "bad", stdin=stdin, complaint=complaint)


def test_answer_that_the_reference_contradicts_is_refused(space):
    space.write("eight", "8")
    refused(space, "nine", "--answer", "eight", complaint="reference 9\n    answer    8")


def test_slow_reference_is_not_taken_for_a_rejection(space):
    space.helpers(reference="while True: pass").write("nine", "9")
    short = SHORT_HELPER_LIMIT
    refused(space, "nine", complaint="give --answer FILE", prelude=short)
    added = space.judge("add", "sum", "nine", "--answer", "nine", stdin="4 5", prelude=short)
    added.expect(0, "the answer was not checked")


@pytest.mark.parametrize("taken", ["nine.in", "nine.out", "NINE.ans"])
def test_never_overwrites(space, taken):
    space.write(f"testdata/sum/hidden/{taken}", "precious")
    refused(space, "nine", complaint=f"{taken} exists already")


@pytest.mark.parametrize("name", ["../out", "a/../../out", "/out", "link/out"])
def test_name_cannot_leave_the_folder(space, name):
    space.write("testdata/sum/hidden/.gitkeep", "").with_name("link").symlink_to(space.scratch)
    refused(space, name, complaint="would leave")


@pytest.mark.parametrize("name", ["", ".unseen", "a\\b", "a\nb", "x" * 300], ids=lambda n: n[:9])
def test_name_must_make_a_visible_file(space, name):
    refused(space, name, complaint="a case")


def test_points_out_the_same_input_under_another_name(space):
    space.judge("add", "sum", "again", stdin="1 2\r\n").expect(0, "sample/1 has the same input")


def on_second_sync(action):
    """By then the answer is written, and the input is not yet safe."""
    return f"""import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
syncs = []
def fsync(fd):
    syncs.append(fd)
    if len(syncs) == 2: {action}
os.fsync = fsync"""


def test_full_disk_leaves_nothing(space):
    full = on_second_sync("raise OSError(28, os.strerror(28))")
    refused(space, "nine", complaint="No space left on device; nothing was stored", prelude=full)


def test_interruption_waits_until_the_case_is_whole(space):
    interrupt = on_second_sync("os.kill(os.getpid(), signal.SIGINT)")
    space.judge("add", "sum", "nine", stdin="4 5", prelude=interrupt).expect(130)
    assert stored(space, "hidden/nine") == (b"4 5\n", b"9\n")


def test_being_killed_leaves_no_half_case(space):
    kill = on_second_sync("os.kill(os.getpid(), signal.SIGKILL)")
    space.judge("add", "sum", "nine", stdin="4 5", prelude=kill).expect(-9)
    space.judge().expect(0, "1 of 1 case")
