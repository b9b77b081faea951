"""Links, constants and odd YAML in an ICPC package."""

import pytest

from judge.tests.icpc_packages import BASE, SCORED, case_files, import_package, python_adder
from judge.tests.steps import stored_settings

SMALL = BASE | case_files("secret", a=(5, 5))


def test_link_that_leads_outside_is_not_followed(space):
    space.write("../private/validate.h", "not for the set")
    files = SMALL | {
        "problem.pdf": "->../private/validate.h",
        "attachments": "->../private",
        "input_validators/inner/validate.h": "->../../../private/validate.h",
        "input_validators/inner/main.cpp": '#include "validate.h"\n',
        "input_validators/shared.h": "->/nowhere",
        "input_validators/beside.cpp": '#include "shared.h"\n',
    }
    said = import_package(space, files).expect(0, "problem.pdf", "inner/main.cpp", "beside.cpp")
    said.expect(0, "it needs a link that leads outside the package (`cp -RL`")
    assert b"not for the set" not in space.files().values()
    assert [path.name for path in space.root.glob("testdata/sum/validators/*")] == ["validate.py"]


@pytest.mark.parametrize("link", ["data/secret/b.in", "data/secret/more", "data/testdata.yaml"])
def test_such_a_link_is_refused_where_a_verdict_needs_it(space, link):
    import_package(space, SMALL | {link: "->/etc/hostname"}).expect(2, f"{link} is a link")


def test_what_cannot_change_a_score_is_read_and_named(space):
    files = SCORED | {
        "problem.yaml": "--- {name: Sum, type: scoring,\n  difficulty: 3}\n",
        "data/secret/g1/testdata.yaml": "accept_score: 1\naccept_score: 20\ngrader_flags:\n"
        "  min\n  speedily\ndescription: |\n  Small: at most 9\nauthor: Ann\n",
        "data/secret/g1/lone.in": "1 1\n",
    }
    import_package(space, files).expect(
        0, "accept_score more than once", "difficulty", "speedily", "author in", "half of a pair"
    )
    assert stored_settings(space)["group"][0]["points"] == 20


def test_constants_have_variants(space):
    files = SMALL | {
        "problem.yaml": "problem_format_version: 2025-09\nconstants:\n  one: 1\n"
        "  two: {value: 2, negated: -2}\n",
        "submissions/accepted/plain.py": python_adder(
            "a + b + {{two}} + {{two.negated}} + {{two.value}} - {{one}} - {{one.value}}"
        ),
    }
    import_package(space, files).expect(0)
    space.judge("audit").expect(0, "1 submission as labelled")
