"""The files that a new problem starts with."""

import json
import re

import pytest

from judge.core.model import Settings
from judge.core.problem import settings
from judge.core.problem.layout import Layout
from judge.core.report.plain import escape
from judge.tests.downloads import COMPANION_TASK, new_from_companion
from judge.tests.fuzzing import random_text
from judge.tests.steps import stored_settings
from judge.tests.workspace import SUM
from judge.tools.common.draft import starter_draft, store_draft


def test_notes_start_with_three_headings(space):
    space.judge("new", "sum").expect(0)
    started = re.findall("^## .*", space.read("problems/sum/README.md").decode(), re.MULTILINE)
    assert started == ["## Source", "## The task", "## The idea"]


def test_own_template_is_copied_as_it_is(space):
    template = space.write("problems/template.cpp", f"// $title ${{x}} \r\n{SUM}").read_bytes()
    new_from_companion(space).expect(0)
    assert space.read("problems/sum/solution.cpp") == template
    space.judge().expect(0, "2 of 2 cases")


def test_interactive_samples_are_illustrations(space):
    new_from_companion(space, interactive=True).expect(
        0, "testdata/sum/interactor.py", "samples.md"
    )
    assert stored_settings(space)["interactive"] is True
    assert not [name for name in space.files() if name.endswith((".in", ".out"))]
    assert b"reads\n\n    2 2\n" in space.read("problems/sum/samples.md")
    space.judge().expect(2, "has no interactor")


def test_any_title_stays_text(space):
    title = 'Задача "$url" \\ <b>*😀*</b>\ntime_limit = 9\x1b\x7f'
    space.judge(
        "new", "sum", "--from", "-", stdin=json.dumps(COMPANION_TASK | {"name": title})
    ).expect(0)
    assert stored_settings(space)["title"] == title
    heading = space.read("problems/sum/README.md").decode().splitlines()[0]
    assert heading == r'# Задача "\$url" \\ \<b\>\*😀\*\</b\> time\_limit = 9'


@pytest.mark.parametrize("name", ["sum", "data-only", "../up", "a//b", ".dot"])
def test_never_overwrites_or_strays(space, name):
    before = space.problem().case("1", "", "", problem="data-only").files()
    space.judge("new", name).expect(2, name)
    assert space.files() == before


def test_any_title_survives_the_settings_and_is_safe_to_show(chance, tmp_path):
    for number in range(60):
        time_limit = chance.randint(1, 9999) / 1000
        wanted = Settings(random_text(chance), random_text(chance), time_limit=time_limit)
        layout, name = Layout(tmp_path), str(number)
        store_draft(layout, name, starter_draft(layout, name, wanted))
        assert settings.read_settings(tmp_path / f"problems/{number}/problem.toml") == wanted
        assert escape(wanted.title).isprintable()
