"""`judge list`, as lines and as Markdown."""

import re
from urllib.parse import unquote

import pytest


@pytest.fixture
def listed(space):
    space.problem(name="z", title="A|B\t<b>*x*</b>", url="javascript:alert(1)", draft=True)
    space.problem(
        name="cf/1 (div)/a", title="Sum", url="https://a.example/?x|y", tags=["dp", "a b"]
    )
    space.write("problems/cf/1 (div)/a/README.md", "")
    return space


def test_each_line_has_four_fields(listed):
    lines = listed.judge("list").expect(0).out.splitlines()
    assert [line.split("\t") for line in lines] == [
        ["cf/1 (div)/a", "Sum", "dp,a b", ""],
        ["z", r"A|B\t<b>*x*</b>", "", "draft"],
    ]


def test_index_keeps_titles_as_text_and_its_links_work(listed):
    page = listed.judge("list", "--markdown", folder="problems/cf").expect(0).out
    assert r"| z (draft) | A\|B \<b\>\*x\*\</b\> | javascript:alert(1) |" in page
    assert "## cf/1 (div)\n" in page and "| <https://a.example/?x%7Cy> | dp, a b |" in page
    links = re.findall(r"\]\((.*?)\)", page)
    assert len(links) == 3
    assert all((listed.root / "problems/cf" / unquote(link)).is_file() for link in links)
