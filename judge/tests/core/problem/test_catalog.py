"""Loading a problem with its private cases and its groups."""

from judge.tests.subtasks import marked_problem, one_group, points
from judge.tests.workspace import adder, patch


def test_nothing_to_run_is_never_success(space):
    space.judge().expect(2, "no problems/ folder")
    (space.root / "problems").mkdir()
    space.judge().expect(2, "problems is empty")
    space.problem(cases={}).judge().expect(2, "testdata/sum has no cases")
    space.problem().judge("--case", "absent").expect(2, "no case matches 'absent'")
    space.case("1", "1 2", "3", problem="orphan")
    space.judge().expect(2, "testdata/orphan has no problems/orphan", "AC  sum")


def test_private_cases_run_in_addition(space):
    space.problem().case("sample/2", "2 2", "5", folder="secret")
    report = space.report("--testdata", "secret").expect(1)
    assert report.verdicts == {"sample/1": "AC", "private/sample/2": "WA"}


def test_private_folder_that_would_be_ignored_is_refused(space):
    space.problem().judge("--testdata", "absent").expect(2, "absent: no such folder")
    space.write("flat/1.in", "1 2")
    space.judge("--testdata", "flat").expect(2, "flat has no cases")
    space.case("1", "1 2", "3", problem="summ", folder="misspelt")
    space.judge("--testdata", "misspelt").expect(2, "did you mean sum?")


def test_cases_that_do_not_run_are_pointed_out(space):
    space.problem().problem(name="other").case("1", "1 2", "3", folder="secret")
    space.judge("--testdata", "secret").expect(0, "no private case was run for other\n")
    for folder in "secret", "testdata":
        space.write(f"{folder}/loose.in", "1 2")
        space.judge("--testdata", "secret").expect(2, f"{folder}/loose.in belongs to no problem")


def test_private_case_does_not_share_a_stored_ones_name(space):
    space.problem(cases={"private/x": ("1 2", "3")}).case("x", "1 2", "4", folder="more")
    both = space.report("--testdata", "more").expect(1)
    assert both.verdicts == {"private/x": "AC", "private/x~2": "WA"}
    one = space.report("--testdata", "more", "--case", "private/x~2").expect(1)
    assert one.verdicts == {"private/x~2": "WA"}


def test_glob_must_match_unless_it_names_private_cases(space):
    marked_problem(space, adder(), one_group("hiden/*")).judge().expect(2, "group g", "'hiden/*'")
    space.judge("audit").expect(2, "'hiden/*'")
    marked_problem(space, adder(), one_group("private/x*")).case("x1", "1 2", "3", folder="secret")
    assert points(space.report().expect(0)) == (None, [None])
    assert points(space.report("--testdata", "secret").expect(0)) == (8, [8])
    marked_problem(space, adder(), one_group("private/y*")).judge("--testdata", "secret").expect(
        2, "y*"
    )


def test_first_case_of_a_group_can_be_added(space):
    marked_problem(space, adder(), one_group("hidden/new-*")).helpers()
    space.judge("add", "sum", "new-1", stdin="7 7").expect(0)


def test_groups_are_matched_without_trying_each_glob_on_each_case(space):
    groups = "".join(
        f'[[group]]\nname = "{n}"\ncases = ["hidden/g{n}/*"]\npoints = 1\n'
        f"requires = {[f'hidden/g{earlier}/*' for earlier in range(n + 1)]}\n"
        for n in range(200)
    )
    space.problem(cases={f"hidden/g{n // 5}/{n}": ("1 2", "3") for n in range(1000)})
    space.write("problems/sum/problem.toml", groups)
    counting = "lambda *given: (print(end='.', file=__import__('sys').stderr), old(*given))[1]"
    prelude = patch("judge.core.model", "fnmatchcase", counting)
    tries = space.judge("--case", "hidden/g0/0", prelude=prelude).expect(0).err.count(".")
    assert 1000 <= tries < 10_000
