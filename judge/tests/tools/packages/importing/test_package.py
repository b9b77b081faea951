"""The checker and the interactor of an ICPC package."""

from judge.tests.icpc_packages import CHECKED, INTERACTIVE, import_package


def test_a_checker_gets_its_flags_and_a_secret_case_stands_in_for_a_sample(space):
    files = {name: text for name, text in CHECKED.items() if "sample" not in name}
    import_package(space, files | {".timelimit": "1.5\n"}).expect(
        0, "1.5 s, as the package", "data/secret/a stands in", "run sum testdata/sum/submissions"
    )
    space.judge("audit").expect(0, "3 submissions as labelled")


def test_an_interactor_plays_and_its_illustration_is_no_case(space):
    import_package(space, INTERACTIVE).expect(0, "2 cases", "uuid")
    assert space.read("problems/sum/statement/sample/one.interaction")
    space.judge("audit").expect(0, "2 submissions as labelled")
