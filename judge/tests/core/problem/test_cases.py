"""Finding and ordering the cases in a folder, and naming what is no case."""

import os

import pytest

from judge.core.files.walk import natural_order


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"1.in": "1 2"}, "testdata/sum/1.in has no answer; write 1.out"),
        ({"1.out": "3"}, "testdata/sum/1.out has no 1.in"),
        ({"1.in": "1 2", "1.out": "3", "1.ans": "4"}, "1.ans and testdata/sum/1.out differ"),
        ({"1.in.txt": "1 2"}, "rename it to 1.in"),
        ({"1.in": b"\xff\xfe1\0\n", "1.out": "3"}, "1.in is broken UTF-16"),
        ({"1.interaction": "<1 2\n3\n"}, "1.interaction: line 2 must start with"),
        ({"1.interaction": "<1 2\n"}, "1.interaction expects no reply"),
    ],
)
def test_faulty_case_is_a_judge_error_and_the_others_still_run(space, files, complaint):
    space.problem()
    for name, content in files.items():
        space.write(f"testdata/sum/{name}", content)
    report = space.report().expect(2, complaint)
    sound, faulty = report.cases.values()
    assert sound["verdict"] == "AC"
    assert (faulty["verdict"], faulty["time_ms"], faulty["memory_kib"]) == ("JE", None, None)


def test_files_that_cannot_be_read_are_refused_without_reading(space):
    space.problem()
    folder = space.root / "testdata/sum"
    for name in "huge", "pipe", "dangling":
        space.write(f"testdata/sum/{name}.out", "3\n")
    os.truncate(space.write("testdata/sum/huge.in", ""), (512 << 20) + 1)
    os.mkfifo(folder / "pipe.in")
    (folder / "dangling.in").symlink_to("nowhere")
    space.judge().expect(
        2,
        "huge.in is larger than 512 MiB",
        "pipe.in is not a regular file",
        "dangling.in: No such file",
        "1 of 4 cases accepted",
    )


def test_pairs_are_found_and_strays_are_not(space):
    space.problem(cases={"deep/er/a.b": ("1 2", "3"), "both": ("1 2", "3")})
    files = {
        "Test.IN": "1 2",
        "Test.OUT": "3",
        "old.in": "1 2",
        "old.ans": "3",
        "both.ans": "3\r\n",
    }
    strays = [".DS_Store", "._1.in", "1.in~", ".1.in.swp", "__MACOSX/1.in", "notes.txt"]
    for name, content in (files | dict.fromkeys(strays, "?")).items():
        space.write(f"testdata/sum/{name}", content)
    (space.root / "testdata/sum/deep/loop").symlink_to("..")
    assert list(space.report().expect(0).cases) == ["both", "deep/er/a.b", "old", "Test"]


def test_samples_come_first_then_natural_order(space):
    names = ["sample/9", "sample/10", "hidden/a2", "hidden/a10", "hidden/B1"]
    space.problem(cases=dict.fromkeys(names, ("1 2", "3")))
    assert list(space.report("--jobs", "4").cases) == names


def test_natural_order_sorts_numbers_by_value(chance):
    numbers = chance.sample(range(2000), 300)
    names = [f"case-{number}" for number in numbers]
    assert sorted(names, key=natural_order) == [f"case-{number}" for number in sorted(numbers)]


def test_dialogue_with_a_suffix_in_capitals_runs(space):
    space.problem(cases={}).write("testdata/sum/t.INTERACTION", "<1 2\n>3\n")
    assert space.report().verdicts == {"t.INTERACTION": "AC"}


def unused_line(text):
    lines = [line for line in text.splitlines() if "not used" in line]
    assert len(lines) == 1, text
    return lines[0]


@pytest.mark.parametrize(
    "names", [("tests.zip", "input1.txt", "big.dat"), ("hidden/output9.txt", "in/a.txt", "07")]
)
def test_data_that_is_no_case_is_named_and_changes_no_verdict(space, names):
    space.problem().helpers()
    for name in names:
        space.write(f"testdata/sum/{name}", "1 2\n")
    report = space.report().expect(0)
    assert report.verdicts == {"sample/1": "AC"}
    for text in report.err, space.judge("run").expect(0).out, space.judge("audit").expect(0).out:
        assert all(name in unused_line(text) for name in names)


def test_private_data_that_is_no_case_is_named(space):
    space.problem().case("1", "2 2", "4", folder="more").write("more/sum/tests.zip", "PK")
    assert "tests.zip" in unused_line(space.judge("--testdata", "more").expect(0).out)


def test_much_stray_data_still_takes_one_short_line(space):
    for number in range(300):
        space.write(f"testdata/sum/{number}.dat", "1 2\n")
    assert len(unused_line(space.problem().judge().expect(0).out)) < 500


def test_helpers_headers_notes_and_pictures_are_not_news(space):
    space.problem().helpers()
    tidy = ["testlib.h", "lib.hpp", "figures.py", "README.md", "sample/1.png", "sample/1.svg"]
    for name in *tidy, "sample/1.in~", ".DS_Store", "__pycache__/lib.pyc":
        space.write(f"testdata/sum/{name}", "\n")
    for command in "run", "audit":
        assert "not used" not in space.judge(command).expect(0).text


def test_pair_in_a_lettered_series_is_a_case_though_it_ends_like_code(space):
    names = [f"input.{letter}" for letter in "abcho"] + ["todo-input"]
    space.problem()
    for folder in "testdata/sum", "download":
        for number, name in enumerate(names):
            space.write(f"{folder}/{name}", f"{number} 0")
            space.write(f"{folder}/{name.replace('input', 'output')}", str(number))
    assert set(space.report().expect(0).verdicts) == {"sample/1", *names}
    space.judge("add", "sum", "lot", "--from", "download").expect(0, "Added 6 cases")


def test_pair_of_headers_is_named_and_not_run(space):
    for name in "input.h", "output.h", "in/README.txt", "out/README.txt":
        space.problem().write(f"testdata/sum/{name}", "text")
    shown = space.judge().expect(0, "1 of 1 case", "testdata/sum/input.h").out
    assert "README" not in shown
