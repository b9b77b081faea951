"""Unpacking a zip within its own folder and within the limits."""

from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile

import pytest

from judge.core.errors import JudgeError
from judge.tests.downloads import PAIR, expect_archive_refused, zipped
from judge.tests.workspace import patch
from judge.tools.common.archive import open_archive


def test_link_is_followed_only_inside_the_archive(space):
    space.problem().helpers()
    outside = str(space.write("outside.txt", "1 1"))
    expect_archive_refused(
        space, zipped(space, PAIR | {"2.out": "2"}, {"2.in": outside}), "2.in leads outside"
    )
    expect_archive_refused(
        space, zipped(space, PAIR, {"d": str(space.root), "d/new": "x"}), "leads outside"
    )
    space.judge(
        "add", "sum", "lot", "--from", zipped(space, PAIR | {"2.out": "9"}, {"2.in": "1.in"})
    ).expect(0)
    assert not (space.root / "testdata/sum/hidden/lot/2.in").is_symlink()


def test_archive_past_a_limit_is_refused_before_it_is_unpacked(space):
    space.problem().helpers()
    few_bytes = patch("judge.tools.common.archive", "MAX_UNPACKED_BYTES", "2 << 20")
    few_files = patch("judge.tools.common.archive", "MAX_ENTRIES", "3")
    small_cases = patch("judge.tools.common.archive", "MAX_CASE_BYTES", "1 << 20")
    source = zipped(space, PAIR | {"2.in": "0" * 3_000_000, "2.out": ""})
    expect_archive_refused(space, source, "holds over 2 MiB", prelude=few_bytes)
    expect_archive_refused(space, source, "holds over 3 files", prelude=few_files)
    expect_archive_refused(space, source, "2.in is larger than", prelude=small_cases)


def test_name_in_utf8_is_read_though_the_zip_does_not_say_so(space):
    source = space.problem().root / zipped(space, {"@@.in": "1 1", "@@.out": "2"})
    source.write_bytes(source.read_bytes().replace(b"@@.", "é.".encode()))
    space.judge("add", "sum", "lot", "--from", source).expect(0)
    assert space.read("testdata/sum/hidden/lot/é.in") == b"1 1\n"


@pytest.mark.parametrize("method", [ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA])
def test_damaged_zip_is_opened_or_named(tmp_path, chance, method):
    source = tmp_path / "tests.zip"
    with ZipFile(source, "w", method) as archive:
        for name in "1.in", "1.out":
            archive.writestr(name, str(list(range(30))))
    whole, refusals = source.read_bytes(), 0
    for number in range(300):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= chance.randrange(1, 256)
        source.write_bytes(damaged)
        (scratch := tmp_path / str(number)).mkdir()
        try:
            open_archive(source, scratch)
        except JudgeError as error:
            assert str(source) in str(error)
            refusals += 1
    assert refusals > 50
