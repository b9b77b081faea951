"""Validators that bring scripts, or files of their own."""

from judge.tests.icpc_packages import CHECKED, import_package

BUILD = '#!/bin/sh\necho >>"$BUILDS"\ng++ near.cc -o near\n'


def test_scripts_build_once_and_validators_run_among_their_files(space):
    space.unconfined()
    builds = space.write("../builds", "")
    space.environment["BUILDS"] = str(builds)
    files = CHECKED | {
        "output_validators/near/build": BUILD,
        "output_validators/near/run": 'exec "$(dirname "$0")/near" "$@"\n',
        "input_validators/listed/main.py": "exit(42 if input() in open('ok.txt').read() else 43)",
        "input_validators/listed/ok.txt": "1 2, 5 5, 70 1\n",
        "input_validators/exotic/build": "#!/bin/sh\nno-such-compiler\n",
    }
    import_package(space, files).expect(0, "cannot build it here: validators/exotic/build")
    space.judge("audit").expect(0, "3 submissions as labelled")
    so_far = builds.read_text()
    space.judge("audit").expect(0)
    assert builds.read_text() == so_far != ""
    space.write("testdata/sum/checker/build", "#!/bin/sh\necho no luck >&2; exit 1\n")
    space.judge().expect(2, "checker/build failed", "no luck")


def test_checker_whose_data_would_pass_for_a_case_is_refused(space):
    files = {
        "output_validators/near/table.out": "",
        "output_validators/near/open.cc": '"table.out"',
    }
    import_package(space, CHECKED | files).expect(2, "it needs output_validators/near/table.out")
