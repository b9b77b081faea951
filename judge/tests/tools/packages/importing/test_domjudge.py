"""Packages that were made for DOMjudge."""

import pytest

from judge.tests.icpc_packages import CHECKED, case_files, import_package, python_adder
from judge.tests.steps import stored_settings

BARE = case_files("sample", a=(1, 2)) | case_files("secret", b=(5, 5))


def test_data_alone_is_a_package(space):
    import_package(space, BARE).expect(0, "2 cases", "default comparison is assumed")
    assert stored_settings(space)["compare"] == "tokens"


def test_ini_and_loose_statement_are_used(space):
    files = BARE | {
        "domjudge-problem.ini": "; why\r\nname = \"A; B\"\r\ntimelimit='3'\r\ncolor = red\r\n"
        "special_compare =\r\nspecial_compare_args = float_tolerance 0.5\r\n",
        "problem.pdf": "%PDF",
        "submissions/accepted/a.py3": python_adder("a + b + 0.25"),
    }
    import_package(space, files).expect(0, "color in domjudge-problem.ini")
    assert (stored_settings(space)["title"], stored_settings(space)["time_limit"]) == ("A; B", 3)
    assert space.read("problems/sum/statement/problem.pdf") == b"%PDF"
    space.judge("audit").expect(0, "1 submission as labelled")


@pytest.mark.parametrize("key", ["special_compare", "special_run"])
def test_program_that_only_the_server_has_is_refused(space, key):
    import_package(space, BARE | {"domjudge-problem.ini": f"{key}=mine\n"}).expect(2, key, "mine")


def test_validator_that_the_jury_supplied_is_used_unasked(space):
    files = CHECKED | {
        "problem.yaml": "validator_flags: '2'\n",
        "domjudge-problem.ini": "special_compare = near\n",
        "output_validators/near.cc.template": "",
    }
    import_package(space, files).expect(0, "as in DOMjudge", "near.cc.template")
    space.judge("audit").expect(0, "3 submissions as labelled")
