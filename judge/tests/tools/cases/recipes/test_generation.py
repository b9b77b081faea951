"""`judge generate` makes and checks the cases, redoes no more than it must, and loses nothing."""

import hashlib
import shutil
import signal
import tomllib

import pytest

from judge.tests.workspace import adder, patch, program, wait_for

NO_WAIT = patch("judge.tools.cases.recipes.generation", "_await_next_second", "lambda _: None")
CLOCK_IN_DISGUISE = '#define NOW(a, b) a##b\nextern "C" long NOW(ti, me)(long*) noexcept;'
ALL_RUNS = {"generate": 4, "pair": 2, "validator": 3, "model": 6, "reference": 3}


def test_cases_are_made_checked_and_locked(space, setter):
    said = setter.generate().expect(0, "3 cases: 3 written", "3 of 3 answers checked")
    assert "Note" not in said.text and setter.runs() == ALL_RUNS
    assert space.read("testdata/sum/generated/small-02.in") == b"2 5\n"
    lock = tomllib.loads(space.read("testdata/sum/recipe.lock").decode())
    assert lock["cases"]["generated/big/pair"] == {
        "command": "pair 100 200",
        "input": hashlib.sha256(b"100 200\n").hexdigest(),
        "answer": hashlib.sha256(b"300\n").hexdigest(),
    }
    names = ["sample/1", "generated/big/pair", "generated/small-01", "generated/small-02"]
    judged = space.report().expect(0)
    assert list(judged.cases) == names and not judged.err and not setter.runs()


def test_only_what_depends_on_a_change_is_done_again(space, made):
    after_new_input = {"validator": 1, "model": 2, "reference": 1}
    for name, old, new, runs in [
        ("recipe.toml", "[cases]", "[cases]  # the same", {}),
        ("recipe.toml", "01..2", "01..3", {"generate": 2} | after_new_input),
        ("generators/sizes.py", "0", "1", {"pair": 2} | after_new_input),
        ("generate.py", "import", "# the same\nimport", {"generate": 3}),
        ("model.py", "import", "# the same\nimport", {"model": 4}),
        ("reference.py", "import", "# the same\nimport", {"reference": 4}),
        ("validator.py", "999", "998", {"validator": 4}),
    ]:
        made.edit(name, old, new)
        made.generate().expect(0, "checked against the reference")
        assert made.runs() == runs, name
    made.edit("recipe.toml", "01..3", "02..3")
    made.generate().expect(0, "1 removed")
    assert not made.runs() and not list(made.testdata.glob("generated/small-01*"))


@pytest.mark.parametrize(
    ("name", "old", "new", "complaints"),
    [
        ("model.py", "sum(", "max(", ["contradicts", "reference 6\n    answer    5"]),
        ("model.py", "print(sum", "print(1 / 0, sum", ["model.py", "ZeroDivisionError"]),
        ("model.py", "print(sum", "while True: pass\n(sum", ["CPU time", "answers_from"]),
        ("generate.py", "[1:])", "[1:2], __import__('os').getpid() % 999)", ["a second run"]),
        ("model.py", "print(", "print(__import__('os').getpid(), ", ["model.py printed another"]),
        ("generate.py", "[1:])", "[1:][9])", ["generate 1 5", "IndexError"]),
        ("recipe.toml", "200", "2000", ["generated/big/pair", "not valid"]),
        ("recipe.toml", '"pair ', '"pairs ', ["recipe.toml", "did you mean pair?"]),
        ("recipe.toml", "model.py", "absent.py", ["absent.py, which does not exist"]),
        ("generated/small-01.out", "6", "7", ["small-01.out has been changed"]),
        (
            "../../problems/sum/problem.toml",
            "",
            '[[flags]]\ncases = ["big/*"]\nvalidator = ["150"]',
            ["validator.py 150"],
        ),
    ],
)
def test_any_failure_leaves_all_as_it_was(space, made, name, old, new, complaints):
    made.edit("recipe.toml", "01..2", "01..3")
    made.edit(name, old, new)
    before = space.files()
    made.generate().expect(2, *complaints)
    assert space.files() == before


def test_files_stored_before_an_interruption_are_known_without_their_lock(space, made):
    earlier = {name: space.read(f"testdata/sum/{name}") for name in ("recipe.toml", "recipe.lock")}
    made.edit("recipe.toml", "200", "300")
    then_stop = "lambda draft, path: (old(draft, path), path.suffix == '.in' and raise_signal(15))"
    prelude = "from signal import raise_signal\n" + patch("pathlib", "Path.replace", then_stop)
    space.judge("generate", "sum", prelude=prelude).expect(-signal.SIGTERM)
    assert space.read("testdata/sum/generated/big/pair.in") == b"100 300\n"
    for name, content in earlier.items():
        space.write(f"testdata/sum/{name}", content)
    space.judge().expect(0, "4 of 4")


def test_generator_that_is_seeded_with_the_time_is_refused(space, setter):
    setter.recipe('[cases]\none = "clock -n=5"')
    clock = program('printf("1 %ld\\n", NOW(ti, me)(0) % 999);', above=CLOCK_IN_DISGUISE)
    space.write("testdata/sum/generators/clock/main.cpp", clock)
    space.judge("generate", "sum").expect(2, "a second run printed another input")
    assert not (setter.testdata / "generated").exists()


def test_generator_that_reads_a_generated_case_is_refused(made):
    first = made.testdata / "generated/small-01.in"
    made.program("generators/again.py", f"print(open('{first}').read())")
    made.edit("recipe.toml", "[cases]", '[cases]\nsecond = "again"')
    made.generate().expect(2, "small-01.in, which a fresh clone lacks")
    made.program("generators/again.py", f"import os\nos.stat('{first}')\nprint(3, 3)")
    made.generate().expect(0)


def test_edit_to_a_file_that_the_generator_reads_gives_new_cases(space, setter):
    most = space.write("testdata/sum/most.txt", "5")
    setter.program("generate.py", "print(sys.argv[1], open(sys.argv[2]).read())")
    setter.edit("recipe.toml", "{} 5", f"{{}} {most}")
    setter.generate().expect(0)
    most.write_text("7")
    space.judge("audit").expect(2, "now prints another input")
    setter.generate().expect(0, "2 written")
    assert space.read("testdata/sum/generated/small-01.out") == b"8\n"


def test_new_recipe_during_a_run_makes_no_right_solution_wrong(space, made):
    started, go_on = space.root / "started", space.root / "go-on"
    wait = f'fopen("{started}", "w"); while (access("{go_on}", F_OK)) usleep(9999);'
    space.problem(adder(before=wait), time_limit=60)
    with space.start("--case", "small-01") as slow:
        wait_for(started.exists)
        made.edit("recipe.toml", "{} 5", "{} 6")
        made.generate().expect(0, "2 written")
        go_on.touch()
        assert b"changed during the run" in slow.communicate()[0]
    assert slow.returncode == 2


def test_slow_reference_costs_one_wait_ever(setter):
    setter.program("generate.py", "print(*sys.argv[1:3], ' ' * int(sys.argv[1]))")
    setter.program("reference.py", "a, b = input().split()\nwhile int(a) > 9: pass\nprint(6)")
    setter.recipe(
        'answers_from = "model.py"\n[cases]\n"{100..111}" = "generate {} 5"\nz = "generate 1 5"'
    )
    for reference_runs in 2, None:
        setter.generate().expect(0, "1 of 13 answers checked", "on generated/100,")
        assert setter.runs().get("reference") == reference_runs
    setter.edit("recipe.toml", 'answers_from = "model.py"', "")
    setter.generate().expect(2, "generated/100", "answers_from")


def test_equal_inputs_are_pointed_out(setter):
    setter.recipe('[cases]\n"{1..2}" = "generate 4 4"\nold = "generate 1 2"')
    twins = "generated/1 has the same input as generated/2", "sample/1 has the same input"
    setter.generate().expect(0, "reference's own", *twins)


def test_interactive_problem_gets_inputs_alone(space, made):
    space.problem(interactive=True).write("testdata/sum/interactor.py", "print(1, 2); input()")
    made.generate().expect(2, "remove answers_from")
    made.edit("recipe.toml", 'answers_from = "model.py"', "")
    made.generate().expect(0)
    assert not list(made.testdata.glob("generated/**/*.out"))
    shutil.rmtree(made.testdata / "generated")
    space.judge().expect(0, "4 of 4")


def test_files_of_the_users_are_neither_replaced_nor_removed(space, made):
    space.case("generated/mine", "7 7", "14").case("generated/small-02", "8 8", "16")
    made.edit("recipe.toml", "01..2", "01..1")
    made.generate().expect(0, "though in no recipe: generated/mine, generated/small-02")
    space.judge().expect(0, "5 of 5")
    made.edit("recipe.toml", "big/pair", "mine")
    made.generate().expect(2, "mine.in is not the judge's own")

    (made.testdata / "generated/out").symlink_to("../sample")
    made.edit("recipe.toml", "mine", "out/new")
    made.generate().expect(2, "would lie outside")


def test_name_that_the_locale_cannot_spell_gets_a_message(space, setter):
    setter.recipe('[cases]\n"é" = "generate 1 1"')
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    space.judge("generate", "sum", **ascii_only).expect(2, "cannot spell 'é'")


def test_likely_slips_are_pointed_out(space, setter):
    setter.recipe('[cases]\none = "generate 1 1"')
    setter.program("reference.py", "")
    space.write("problems/sum/problem.toml", '[[flags]]\ncases = ["smal"]\nvalidator = ["1"]')
    setter.generate().expect(0, "answer is empty in generated/one", "no case matches 'smal'")


@pytest.mark.parametrize("renamings", [1, 2, 4])
def test_generate_that_is_killed_half_way_still_knows_its_own_files(space, made, renamings):
    dying = f"""import os
renamed, rename = [], os.replace
def replace(draft, path):
    rename(draft, path)
    renamed.append(path.suffix in (".lock", ".in", ".out"))
    if sum(renamed) == {renamings}: os._exit(9)
os.replace = replace
"""
    made.edit("recipe.toml", "{} 5", "{} 6")
    space.judge("generate", "sum", prelude=dying + NO_WAIT).expect(9)
    space.judge().expect(0, "4 of 4")
    assert space.read("testdata/sum/generated/small-02.out") == b"8\n"
