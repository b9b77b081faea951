"""A stranger's `build` and `run` scripts."""

from judge.tests.workspace import needs_landlock

pytestmark = needs_landlock


def with_checker(space, **scripts):
    space.problem(convention="icpc")
    for name, body in scripts.items():
        space.script(f"testdata/sum/checker/{name}", body)
    return space


def test_build_may_compile_and_unpack_in_its_own_folder(space):
    build = """set -e; echo 'int main() { return 42; }' >a.cpp; mkdir deep
        tar cf a.tar a.cpp; tar xf a.tar -C deep; g++ deep/a.cpp -o run; chmod +x run"""
    with_checker(space, build=build).judge().expect(0)
    space.judge().expect(0)


def test_build_may_not_touch_the_users_files(space):
    precious = space.write("../precious", "mine")
    with_checker(space, build=f"rm {precious}").judge().expect(2, "build failed, and is confined")
    assert precious.read_text() == "mine"


def test_judge_follows_no_link_that_a_script_made(space):
    secret = space.write("../secret", "exit 42 # hunter2")
    secret.chmod(0o600)
    with_checker(space, build=f"ln -s {secret} run").judge().expect(2, "left no file named run")
    assert secret.stat().st_mode & 0o777 == 0o600

    with_checker(space, build="", run=f'ln -s {secret} "$3/judgemessage.txt"; exit 43')
    assert "hunter2" not in space.judge().expect(1, "rejected").text
