"""The settings of an ICPC package that the judge refuses."""

import pytest

from judge.tests.icpc_packages import SCORED, import_package


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"problem.yaml": "problem_format_version: 2025-09\ntype: multi-pass\n"}, "multi-pass"),
        ({"problem.yaml": "name: Sum\nvalidaton: custom\n"}, "unknown key validaton"),
        ({"problem.yaml": "name: Sum\nsource: &a b\n"}, "problem.yaml: line 2"),
        ({"problem.yaml": "limits: {memory: 0}\n"}, "memory_limit must be"),
        ({"problem.yaml": "limits: {time_multiplier: 1e308}\n"}, "time_multiplier is too large"),
        ({"problem.yaml": "validation: custom\n"}, "there is none"),
        ({"problem.yaml": "validation: custom\n", "output_validators/A.java": ""}, "neither C++"),
        ({"problem.yaml": "validation: custom\n", "output_validators/a.py": ""}, "status 0"),
        ({"data/secret/testdata.yaml": "grading: custom\n"}, "custom grader"),
        ({"data/secret/testdata.yaml": "grader_flags: max\n"}, "is the max"),
        ({"data/secret/g1/testdata.yaml": "reject_score: 1\n"}, "rejected case earns"),
        ({"data/sample/testdata.yaml": "output_validator_flags: case_sensitive\n"}, "differ"),
        ({"data/secret/g1/testdata.yaml": "acept_scor: 1\n"}, "unknown key acept_scor"),
        ({"include/cpp/grader.h": ""}, "include/cpp/grader.h"),
    ],
)
def test_what_would_change_a_verdict_or_a_score_is_refused(space, files, complaint):
    import_package(space, SCORED | files).expect(2, "nothing was written", complaint)
    assert not space.files()


def test_limit_that_the_legacy_format_lacks_is_left_out_and_named(space):
    files = SCORED | {"problem.yaml": "limits: {time_multipliers: 1}\n"}
    import_package(space, files).expect(0, "no such setting: time_multipliers in problem.yaml")


def test_data_that_must_be_generated_is_refused_with_advice(space):
    files = {"problem.yaml": "", "generators/generators.yaml": ""}
    import_package(space, files).expect(2, "must be generated", "bt generate")
