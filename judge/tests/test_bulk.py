"""judge add --from"""

import stat
import zipfile

import pytest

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
PAIR = {"1.in": "4 5", "1.out": "9"}


@pytest.fixture
def space(space):
    return space.problem().helpers()


def zipped(space, files, links=None):
    with zipfile.ZipFile(space.root / "tests.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, target in (links or {}).items():
            link = zipfile.ZipInfo(name)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, target)
    return "tests.zip"


def refused(space, source, *complaints, **options):
    before = space.files()
    space.judge("add", "sum", "lot", "--from", source, **options).expect(2, *complaints)
    assert space.files() == before
    assert not list(space.scratch.iterdir())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_usual_layouts_with_their_litter(space, layout):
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
    refused(space, "given", "exists already")


@pytest.mark.parametrize(
    ("files", "complaints"),
    [
        ({"2.in": "1 1"}, ["2.in has no 2.out"]),
        ({"input3.txt": "1 1"}, ["input3.txt is half of a pair"]),
        ({"2.in": "one", "2.out": "1"}, ["2.in", "rejected", "expected two whole numbers"]),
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
    refused(space, zipped(space, PAIR | files), *complaints)


def test_link_is_followed_only_inside_the_archive(space):
    outside = str(space.write("outside.txt", "1 1"))
    refused(space, zipped(space, PAIR | {"2.out": "2"}, {"2.in": outside}), "2.in leads outside")
    refused(space, zipped(space, PAIR, {"d": str(space.root), "d/new": "x"}), "leads outside")
    space.judge(
        "add", "sum", "lot", "--from", zipped(space, PAIR | {"2.out": "9"}, {"2.in": "1.in"})
    ).expect(0)
    assert not (space.root / "testdata/sum/hidden/lot/2.in").is_symlink()


def test_archive_past_a_limit_is_refused_before_it_is_unpacked(space):
    lowered = "import judge.disk.archive as archive; archive.{} = {}".format
    source = zipped(space, PAIR | {"2.in": "0" * 3_000_000, "2.out": ""})
    refused(space, source, "holds over 2 MiB", prelude=lowered("MAX_UNPACKED_BYTES", 2 << 20))
    refused(space, source, "holds over 3 files", prelude=lowered("MAX_ENTRIES", 3))
    refused(space, source, "2.in is larger than", prelude=lowered("MAX_CASE_BYTES", 1 << 20))


def test_what_is_no_archive_of_cases_is_refused(space):
    refused(space, "absent.zip", "absent.zip: no such")
    refused(space, zipped(space, {"notes.md": ""}), "holds no case")
    space.write("cut.zip", space.read(zipped(space, PAIR))[:60])
    refused(space, "cut.zip", "cut.zip cannot be read as a zip")
