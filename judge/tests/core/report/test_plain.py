"""Users' text is escaped, and `--blind` keeps hidden data out of the reports."""

import json
import re
import sys
from xml.etree import ElementTree

import pytest

from judge.tests.workspace import CAT, adder, program

ALL_REPORTS = ("--verbose", "--json", "out/report.json", "--junit", "out/report.xml")


def three_reports(space, *arguments):
    screen = space.judge(*ALL_REPORTS, *arguments).expect(1).text
    cases = json.loads(space.read("out/report.json"))["problems"][0]["cases"]
    suites = ElementTree.fromstring(space.read("out/report.xml"))
    return screen, "".join(case["message"] for case in cases), "".join(suites.itertext())


def test_control_bytes_are_escaped_in_every_report(space):
    space.problem(program(r'fwrite("\xff\0\x1b[2J", 1, 6, stdout);'), title="\x1b[2J")
    for report in three_reports(space):
        assert r"\xff\x00\x1b[2J" in report
        assert report.replace("\n", "").isprintable()


@pytest.mark.parametrize("ending", ["", "return 1;"], ids=["WA", "RE"])
def test_blind_keeps_hidden_data_out_of_every_report(space, ending):
    space.problem(adder("a", after=f'fprintf(stderr, "%lld", b); {ending}'), cases={})
    space.case("sample/1", "555555 1", "0").case("hidden/1", "717171 727272", "737373")
    space.case("sample/1", "747474 757575", "767676", folder="secret")
    space.write("testdata/sum/talk.interaction", "<787878 1\n>797979\n")
    secrets = re.compile(r"(7\d)\1\1")
    assert all(map(secrets.search, three_reports(space, "--testdata", "secret")))
    for report in three_reports(space, "--testdata", "secret", "--blind"):
        assert not secrets.search(report)
        assert "555555" in report


@pytest.mark.skipif(sys.platform != "linux", reason="other systems want UTF-8 names")
def test_awkward_names_stay_names(space):
    names = ["-n", "a b", "$(x)", "it's", "two\nlines", "caf\udce9"]
    space.problem(CAT, "my $um #1", dict.fromkeys(names, ("x", "x")))
    space.judge("--verbose").expect(0, "6 of 6 cases", r"two\nlines", r"caf\xe9")


def test_blind_hides_the_extent_and_the_kept_output(space):
    space.problem(CAT, cases={"hidden/1": ("a\nb\n", "c\nd\n")})
    assert not re.search("lines differ|outputs/", space.judge("--blind").expect(1).text)


def test_blind_hides_a_folder_whose_name_only_begins_with_sample(space):
    cases = {"sample/1": ("shown-in", "shown-out"), "samples-extra/1": ("secret-in", "secret-out")}
    space.problem(CAT, cases=cases)
    for flags in (), ("--json", "-"), ("--junit", "-"):
        report = space.judge("run", "--blind", *flags).expect(1, "samples-extra/1", "shown-out")
        assert "secret" not in report.text
