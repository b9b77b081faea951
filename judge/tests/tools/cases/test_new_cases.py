"""Naming and storing a new case."""

import pytest

from judge.tests.steps import expect_add_refused, expect_refusal, stored_case


def test_files_are_stored_as_clean_utf8(space):
    space.problem().helpers()
    space.write("in.txt", "4 5\r\n".encode("utf-16"))
    space.write("out.txt", "9\r\n".encode("utf-8-sig"))
    space.judge("add", "sum", "2", "--sample", "--input", "in.txt", "--answer", "out.txt").expect(0)
    assert stored_case(space, "sample/2") == (b"4 5\n", b"9\n")


def test_private_case_stays_out_of_the_repository(space):
    space.problem().helpers()
    space.judge("add", "sum", "nine", "--testdata", "secret", stdin="4 5").expect(0)
    assert stored_case(space, "hidden/nine", "secret") == (b"4 5\n", b"9\n")
    assert "testdata/sum/hidden" not in space.files()


@pytest.mark.parametrize("taken", ["nine.in", "nine.out", "NINE.ans"])
def test_never_overwrites(space, taken):
    space.problem().helpers()
    space.write(f"testdata/sum/hidden/{taken}", "precious")
    expect_add_refused(space, "nine", complaint=f"{taken} exists already")


@pytest.mark.parametrize("name", ["../out", "a/../../out", "/out", "link/out"])
def test_name_cannot_leave_the_folder(space, name):
    space.problem().helpers()
    space.write("testdata/sum/hidden/.gitkeep", "").with_name("link").symlink_to(space.scratch)
    expect_add_refused(space, name, complaint="would leave")


@pytest.mark.parametrize("name", ["", ".unseen", "a\\b", "a\nb", "x" * 300], ids=lambda n: n[:9])
def test_name_must_make_a_visible_file(space, name):
    space.problem().helpers()
    expect_add_refused(space, name, complaint="a case")


def test_input_that_is_stored_already_is_refused_by_name(space):
    space.problem().helpers()
    expect_add_refused(space, "again", stdin="1 2\r\n", complaint="stored already, as sample/1")


def test_new_case_does_not_take_the_name_of_one_stored_in_another_style(space):
    space.problem().helpers().write("testdata/sum/hidden/01", "2 2\n")
    space.write("testdata/sum/hidden/01.a", "4\n")
    expect_refusal(space, "add", "sum", "01", stdin="5 5\n", naming="hidden/01")
