"""Adding the cases of a folder or a zip with `judge add --from`."""

import zipfile

import pytest

from judge.tests.downloads import PAIR, expect_archive_refused, zipped

LAYOUTS = {
    "usaco": ("{}.in", "{}.out", "1"),
    "kattis": ("wrap/{}.in", "wrap/{}.ans", "1"),
    "polygon": ("p/tests/0{}", "p/tests/0{}.a", "01"),
    "atcoder": ("abc/A/in/t{}.txt", "abc/A/out/t{}.txt", "t1"),
    "cms": ("input.{}", "output.{}", "input.1"),
    "hackerrank": ("input/input0{}.txt", "output/output0{}.txt", "input01"),
    "dmoj": ("sum.in.{}", "sum.out.{}", "sum.in.1"),
    "windows": ("data\\{}.IN", "data\\{}.OUT", "1"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_usual_layouts_with_their_litter(space, layout):
    space.problem().helpers()
    given, answer, first = LAYOUTS[layout]
    files = {"__MACOSX/._1.in": "?", ".DS_Store": "?"}
    for n in 1, 2:
        files |= {given.format(n): f"{n} 7\r\n", answer.format(n): f"{n + 7}\r\n"}
    added = space.judge("add", "sum", "lot", "--from", zipped(space, files))
    assert "passed over" not in added.expect(0, "Added 2 cases under testdata/sum/hidden/lot/").out
    assert space.read(f"testdata/sum/hidden/lot/{first}.in") == b"1 7\n"
    assert space.read(f"testdata/sum/hidden/lot/{first}.out") == b"8\n"
    assert len(space.report().expect(0).cases) == 3


def test_folder_keeps_its_groups_and_says_what_it_passed_over(space):
    space.problem().helpers()
    for name, content in {
        "a/1.in": "1 2",
        "a/1.out": "3",
        "b/1.in": "5 5",
        "b/1.out": "10",
        "scores.csv": "",
    }.items():
        space.write(f"given/{name}", content)
    space.judge("add", "sum", "lot", "--from", "given").expect(
        0, "no case: scores.csv", "sample/1 has the same input"
    )
    assert list(space.report().cases) == ["sample/1", "hidden/lot/a/1", "hidden/lot/b/1"]
    expect_archive_refused(space, "given", "exists already")


@pytest.mark.parametrize(
    ("files", "complaints"),
    [
        ({"2.in": "1 1"}, ["2.in is half of a pair"]),
        ({"input3.txt": "1 1"}, ["input3.txt is half of a pair"]),
        ({"2.in": "one", "2.out": "1"}, ["2.in", "not valid", "expected two whole numbers"]),
        ({"2.in": "1 1", "2.out": "3"}, ["2.in", "contradicts"]),
        ({"2.in": b"1 \xff", "2.out": "3"}, ["2.in: line 1 is not UTF-8"]),
        ({"../2.in": "1 1"}, ["../2.in leads outside"]),
        ({"/2.in": "1 1"}, ["/2.in leads outside"]),
        ({"a.in": "1 1", "a.out": "2", "A.in": "2 2", "A.out": "4"}, ["letter case"]),
        ({"d/" * 101 + "x": ""}, ["over 100 deep"]),
    ],
    ids=lambda value: ascii(next(iter(value)))[:20],
)
def test_one_fault_stores_nothing(space, files, complaints):
    space.problem().helpers()
    expect_archive_refused(space, zipped(space, PAIR | files), *complaints)


def test_what_is_no_archive_of_cases_is_refused(space):
    space.problem().helpers()
    expect_archive_refused(space, "absent.zip", "absent.zip: no such")
    expect_archive_refused(space, zipped(space, {"notes.md": ""}), "holds no case")
    space.write("cut.zip", space.read(zipped(space, PAIR))[:60])
    expect_archive_refused(space, "cut.zip", "cut.zip cannot be read as a zip")


def test_add_pairs_files_by_a_dmoj_list(space):
    space.problem()
    init = "archive: data.zip\ntest_cases:\n- {in: a.txt, out: b.txt, points: 5}\n"
    init += "- points: 9\n  batched:\n  - {in: a.txt, out: b.txt}\n  - in: c.txt\n    out: d.txt\n"
    space.write("dmoj/init.yml", init)
    with zipfile.ZipFile(space.root / "dmoj/data.zip", "w") as archive:
        for name, content in zip("abcd", ["2 2\n", "4\n", "3 4\n", "7\n"], strict=True):
            archive.writestr(f"{name}.txt", content)
    space.judge("add", "sum", "all", "--from", "dmoj").expect(0, "2 cases")
    assert space.read("testdata/sum/hidden/all/c.out") == b"7\n"
    space.write("dmoj/init.yml", init.replace("d.txt", "e.txt"))
    space.judge("add", "sum", "more", "--from", "dmoj").expect(2, "e.txt is not there")
