"""The elements of the JUnit report."""

from xml.etree import ElementTree


def test_junit_tells_failures_from_errors(space):
    space.problem().case("<&>", "1 2", "4").problem("nonsense", "broken")
    space.write("testdata/sum/lonely.in", "")
    suites = ElementTree.fromstring(space.judge("--junit", "-").expect(2).out)
    assert [suites.get(count) for count in ("tests", "failures", "errors")] == ["4", "2", "1"]
    assert {
        (test.get("classname"), test.get("name")): [(e.tag, e.get("type")) for e in test]
        for test in suites.iterfind("testsuite/testcase")
    } == {
        ("broken", "build"): [("failure", "CE")],
        ("sum", "sample/1"): [],
        ("sum", "<&>"): [("failure", "WA")],
        ("sum", "lonely"): [("error", "JE")],
    }
