"""Which cases of an ICPC package are stored."""

from judge.tests.icpc_packages import CHECKED, case_files, import_package


def test_a_case_is_stored_again_where_the_checker_gets_other_flags(space):
    files = (
        CHECKED | case_files("secret/loose", a=(5, 5)) | {"problem.yaml": "validation: custom\n"}
    )
    files["data/testdata.yaml"] = "output_validator_flags: '2'\n"
    files["data/secret/loose/testdata.yaml"] = "output_validator_flags: '3'\n"
    import_package(space, files).expect(0, "4 cases")
    verdicts = space.report("sum", "testdata/sum/submissions/wrong_answer/far.py").verdicts
    assert (verdicts["hidden/a"], verdicts["hidden/loose/a"]) == ("WA", "AC")
    space.judge("audit").expect(0)
