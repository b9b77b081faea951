"""What release 1.2 added to the stored format keeps its meaning.

Only the command line is used, and no message's wording is checked, so no restructuring of the
judge is a reason to edit this file.
"""

import csv
import shutil

import pytest

RELEASE = "release-1.2"
THRICE, DRAFT = "archive/round-1/a", "archive/round-1/b"
FRESH, KEPT = "recipes/fresh", "recipes/kept"

# The problem's verdict, and its cases in the order of the report, with the private ones.
STORED = {
    THRICE: (
        "WA",
        {
            "sample/1": "AC",
            "hidden/line-end": "WA",  # the comparison is exact
            "hidden/standard": "AC",
            "private/hidden/secret": "AC",
            "private/hidden/secret-line-end": "WA",
        },
    ),
    "count": ("RE", {"sample/1": "AC", "hidden/crash": "RE", "hidden/short": "AC"}),
    "package": (
        "AC",
        {
            "sample/1": "AC",
            "hidden/mean/1": "AC",
            "hidden/mean/2": "AC",
            "hidden/total/1": "AC",
            "hidden/total/2": "AC",
        },
    ),
    FRESH: (
        "AC",
        {
            "sample/1": "AC",
            "generated/large/repeat-1": "AC",
            "generated/large/repeat-2": "AC",
            "generated/small/up-to-08": "AC",
            "generated/small/up-to-09": "AC",
            "generated/small/up-to-10": "AC",
        },
    ),
    KEPT: (
        "AC",
        {
            "sample/1": "AC",
            "generated/deep/large": "AC",
            "generated/n-9": "AC",
            "generated/n-10": "AC",
        },
    ),
}

# The points and the most points: in total, and for each group in order.
MARKS = {
    # A terminal shows two of the four lines, and none was flushed.
    "count": ((7, 20), {"short": (2, 2), "on a terminal": (5, 10), "as flushed": (0, 8)}),
    "package": ((34, 34), {"mean": (20, 20), "total": (14, 14)}),  # (10 + 30) / 2, and 6 + 8
    FRESH: ((100, 100), {"small": (30, 30), "large": (70, 70)}),
}

ONE_BYTE = f"testdata/{FRESH}/submissions/partially_accepted/one_byte.py"
HALF = "testdata/package/submissions/partially_accepted/half.py"
THEN_CRASHES = "testdata/package/submissions/wrong_answer/then_crashes.py"

# The name, the title, the tags, and whether it is a draft.
LISTED = [
    [THRICE, "A. Thrice", "arithmetic,warm up", ""],
    [DRAFT, "B. Unfinished", "arithmetic", "draft"],
    ["count", "Count", "loops,warm up", ""],
    ["package", "At most", "", ""],
    [FRESH, "Sum", "arithmetic,loops", ""],
    [KEPT, "recipes/kept", "", ""],
]

KEPT_DATA = f"testdata/{KEPT}"
KEPT_CASES = {
    "deep/large.in": b"500\n",
    "deep/large.out": b"500 1000\n",
    "n-9.in": b"9\n",
    "n-9.out": b"9 18\n",
    "n-10.in": b"10\n",
    "n-10.out": b"10 20\n",
}
# It keeps n-9, changes deep/large, and drops n-10.
EDITED_RECIPE = '[cases]\n"n-9" = "generate 9"\n"deep/large" = "generate 600"\n'


@pytest.fixture(scope="module")
def workspace(new_workspace):
    return new_workspace()


@pytest.fixture
def space(workspace, fill):
    """Even a run writes cases, so each test gets the set anew. No program is built twice."""
    return fill(workspace, RELEASE)


@pytest.fixture(scope="module")
def judged(workspace, fill):
    return fill(workspace, RELEASE).report("--testdata", "private").expect(1)


def cases_of(problem):
    return [(case["name"], case["verdict"]) for case in problem["cases"]]


def marks_of(problem):
    groups = [(g["name"], (g["points"], g["max_points"])) for g in problem["groups"]]
    return (problem["points"], problem["max_points"]), groups


def listed(space, *arguments):
    lines = space.judge("list", *arguments).expect(0).out.splitlines()
    return [line.split("\t") for line in lines]


def unchanged(report):
    return [name for name, problem in report.problems.items() if problem.get("unchanged") is True]


def generated(space, problem):
    """The files of a problem's generated cases, with their content."""
    folder = space.root / "testdata" / problem / "generated"
    paths = [*folder.rglob("*.in"), *folder.rglob("*.out")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def edit(space, name, old, new):
    text = space.read(name).decode()
    assert old in text
    space.write(name, text.replace(old, new))


# Stored problems


def test_stored_problems_keep_their_names_and_the_draft_is_passed_over(judged):
    assert list(judged.problems) == list(STORED)


@pytest.mark.parametrize("name", STORED)
def test_stored_problem_keeps_its_case_names_and_verdicts(judged, name):
    verdict, cases = STORED[name]
    assert cases_of(judged.problems[name]) == list(cases.items())
    assert judged.problems[name]["verdict"] == verdict


@pytest.mark.parametrize("name", MARKS)
def test_stored_problem_keeps_its_marks(judged, name):
    total, groups = MARKS[name]
    assert marks_of(judged.problems[name]) == (total, list(groups.items()))


def test_stored_set_passes_its_audit(space):
    space.judge("audit").expect(0)


def test_reference_with_an_unusual_name_still_finds_a_wrong_answer(space):
    shutil.rmtree(space.root / "testdata/count/submissions")
    space.case("hidden/wrong-answer", "1\n", "number 2\n", "count")
    space.judge("audit", "count").expect(1, "hidden/wrong-answer")


def test_audit_still_checks_the_private_cases_of_a_nested_problem(space):
    space.judge("audit", THRICE, "--testdata", "private").expect(0)
    space.write(f"private/{THRICE}/hidden/secret.out", "22\n")
    space.judge("audit", THRICE, "--testdata", "private").expect(1, "hidden/secret")


# Collections, tags and drafts


def test_list_keeps_its_columns(space):
    assert listed(space) == LISTED


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["archive"], [THRICE, DRAFT]),
        (["recipes"], [FRESH, KEPT]),
        (["--tag", "warm up"], [THRICE, "count"]),
        (["--tag", "arithmetic", "--tag", "loops"], [THRICE, DRAFT, "count", FRESH]),
    ],
)
def test_list_still_takes_collections_and_tags(space, arguments, names):
    assert [row[0] for row in listed(space, *arguments)] == names


@pytest.mark.parametrize(
    ("arguments", "names"),
    [(["archive/round-1"], [THRICE]), (["--tag", "arithmetic"], [THRICE, FRESH])],
)
def test_run_of_a_collection_or_a_tag_still_passes_over_the_draft(space, arguments, names):
    assert list(space.report(*arguments).expect(1).problems) == names


def test_draft_still_runs_when_it_is_named(space):
    assert cases_of(space.report(DRAFT).expect(1).problems[DRAFT]) == [
        ("sample/sample-1", "AC"),  # it would be WA under its collection's comparison
        ("hidden/layout", "WA"),  # and this AC under the set's
        ("hidden/standard", "AC"),
    ]


def test_audit_still_passes_over_the_draft_unless_it_is_named(space):
    space.write(f"testdata/{DRAFT}/reference.py", "print(0)\n")
    space.judge("audit", "archive").expect(0)
    space.judge("audit", DRAFT).expect(1)


def test_changed_still_leaves_out_only_what_has_passed_as_it_is(space):
    space.report("--changed").expect(1)
    report = space.report("--changed").expect(1)
    assert list(report.problems) == list(STORED)
    assert unchanged(report) == ["package", FRESH, KEPT]
    assert cases_of(report.problems[KEPT]) == list(STORED[KEPT][1].items())
    assert marks_of(report.problems["package"])[0] == MARKS["package"][0]

    edit(space, "lib/factor.h", "2", "4")
    report = space.report("recipes", "--changed").expect(1)
    assert unchanged(report) == [FRESH]
    assert report.problems[KEPT]["verdict"] == "WA"


# Recipes


def test_missing_cases_are_still_made_as_the_lock_has_them(space):
    lock = space.read(f"testdata/{FRESH}/recipe.lock")
    assert not (space.root / "testdata" / FRESH / "generated").exists()
    report = space.report(FRESH, ONE_BYTE).expect(1)
    groups = [("small", (30, 30)), ("large", (35, 70))]  # 199 fits in a byte, and 398 does not
    assert marks_of(report.problems[FRESH]) == ((65, 100), groups)
    files = generated(space, FRESH)
    assert files["small/up-to-08.in"] == b"1 2 3 4 5 6 7 8\n"
    assert files["large/repeat-2.in"] == b"100 99\n100 99\n"
    assert files["large/repeat-2.out"] == b"398\n"
    assert space.read(f"testdata/{FRESH}/recipe.lock") == lock


@pytest.mark.parametrize(
    ("program", "old", "new"),
    [("generate.py", "range(1,", "range(2,"), ("submissions/accepted/model.py", "sum(", "max(")],
)
def test_case_that_differs_from_the_lock_is_still_a_judge_error(space, program, old, new):
    edit(space, f"testdata/{FRESH}/{program}", old, new)
    assert space.report(FRESH).expect(2).verdicts["generated/small/up-to-08"] == "JE"


def test_flags_still_reach_the_validator_of_a_generated_case(space):
    edit(space, f"testdata/{FRESH}/recipe.toml", "{08..10}", "{08..11}")
    space.judge("generate", FRESH).expect(2, "generated/small/up-to-11")


@pytest.mark.parametrize("name", [FRESH, KEPT])
def test_generate_leaves_the_lock_of_an_unchanged_recipe_as_it_is(space, name):
    lock = space.read(f"testdata/{name}/recipe.lock")
    space.judge("generate", name).expect(0)
    assert space.read(f"testdata/{name}/recipe.lock") == lock


def test_kept_cases_are_whole_and_stay_as_they_are(space):
    for name in ".gitignore", ".judge/.gitignore", ".judge/ledger.json":
        assert space.read(f"{KEPT_DATA}/generated/{name}")
    assert generated(space, KEPT) == KEPT_CASES
    space.judge("generate", KEPT).expect(0)
    assert generated(space, KEPT) == KEPT_CASES


@pytest.mark.parametrize("known_by", ["lock and ledger", "ledger"])
def test_kept_cases_are_still_the_judges_to_replace_and_remove(space, known_by):
    if known_by == "ledger":  # a file that matches the lock counts as the judge's in any case
        (space.root / KEPT_DATA / "recipe.lock").unlink()
    space.write(f"{KEPT_DATA}/recipe.toml", EDITED_RECIPE)
    space.judge("generate", KEPT).expect(0)
    assert generated(space, KEPT) == {
        "deep/large.in": b"600\n",
        "deep/large.out": b"600 1200\n",
        "n-9.in": b"9\n",
        "n-9.out": b"9 18\n",
    }


def test_kept_case_that_the_user_changed_is_still_not_replaced(space):
    lock = space.read(f"{KEPT_DATA}/recipe.lock")
    space.write(f"{KEPT_DATA}/generated/deep/large.in", "501\n")
    space.write(f"{KEPT_DATA}/recipe.toml", EDITED_RECIPE)
    space.judge("generate", KEPT).expect(2, "deep/large")
    assert generated(space, KEPT) == KEPT_CASES | {"deep/large.in": b"501\n"}
    assert space.read(f"{KEPT_DATA}/recipe.lock") == lock


def test_kept_case_that_the_user_changed_is_still_not_removed(space):
    space.write(f"{KEPT_DATA}/generated/n-10.in", "11\n")
    space.write(f"{KEPT_DATA}/recipe.toml", EDITED_RECIPE)
    space.judge("generate", KEPT).expect(0)
    files = generated(space, KEPT)
    assert (files["n-10.in"], files["n-10.out"]) == (b"11\n", b"10 20\n")


# Packages


def test_low_scores_are_still_accepted_and_scaled(space):
    problem = space.report("package", HALF).expect(0).problems["package"]
    groups = [("mean", (10, 20)), ("total", (7, 14))]  # (5 + 15) / 2, and 3 + 4
    assert (problem["verdict"], marks_of(problem)) == ("AC", ((17, 34), groups))


def test_first_failure_still_decides_a_label(space):
    verdicts = space.report("package", THEN_CRASHES).expect(1).verdicts
    assert list(verdicts.values()) == ["AC", "WA", "AC", "AC", "RE"]
    space.judge("audit", "package").expect(0)
    edit(space, "problems/package/problem.toml", "first_failure_decides = true\n", "")
    space.judge("audit", "package").expect(1, "then_crashes.py")


def test_source_package_still_imports_with_the_same_results(space):
    space.judge("new", "again", "--from", "sources/package").expect(0)
    problem = space.report("again", HALF).expect(0).problems["again"]
    assert cases_of(problem) == list(STORED["package"][1].items())
    assert marks_of(problem) == ((17, 34), [("mean", (10, 20)), ("total", (7, 14))])


def test_stored_export_still_imports_with_the_same_marks(space):
    space.judge("new", "again", "--from", "exported/fresh").expect(0)
    problem = space.report("again", ONE_BYTE).expect(1).problems["again"]
    total, groups = marks_of(problem)
    assert (total, [marks for _, marks in groups]) == ((65, 100), [(30, 30), (35, 70)])


# Marking


@pytest.mark.parametrize(
    ("name", "right", "other", "marks"),
    [
        ("count", "accepted/right.py", "problems/count/solution.cpp", [7, 20, 2, 5, 0]),
        ("package", "accepted/all.cpp", HALF, [17, 34, 10, 7]),
        (FRESH, "accepted/model.py", ONE_BYTE, [65, 100, 30, 35]),
    ],
    ids=MARKS,
)
def test_mark_keeps_its_columns_and_its_marks(space, name, right, other, marks):
    for student, source in ("ann", f"testdata/{name}/submissions/{right}"), ("bob", other):
        space.write(f"class/{student}.{source.rpartition('.')[2]}", space.read(source))
    space.judge("mark", name, "class", "results").expect(0)
    columns, ann, bob = csv.reader(space.read("results/marks.csv").decode("utf-8-sig").splitlines())
    (_, most), groups = MARKS[name]
    full_marks = [most, most, *(points for _, points in groups.values())]
    assert columns == ["student", "marks", "out_of", *groups, "remark"]
    assert ann[:-1] == ["ann", *map(str, full_marks)]
    assert bob[:-1] == ["bob", *map(str, marks)]
