"""Pairing inputs with answers under the names that other judges use."""

from judge.core.problem.pairing import pair_up

# A case's name, its input and its answer.
USUAL_NAMES = {
    "input1": ("input1.txt", "output1.txt"),
    "hidden/input2": ("hidden/input2.txt", "hidden/output2.txt"),
    "in3": ("in3.txt", "out3.txt"),
    "in/a": ("in/a.txt", "out/a.txt"),
    "in/b": ("in/b", "out/b"),
    "01": ("01", "01.a"),
    "tests/02": ("tests/02", "tests/02.a"),
    "input.7": ("input.7", "output.7"),
    "input/input00": ("input/input00.txt", "output/output00.txt"),
}


def store_pair(space, given, answer, total):
    space.write(f"testdata/sum/{given}", "20 22\n")
    space.write(f"testdata/sum/{answer}", f"{total}\n")


def test_cases_under_the_usual_names_are_run(space):
    space.problem()
    for total, status, verdict in (41, 1, "WA"), (42, 0, "AC"):
        for given, answer in USUAL_NAMES.values():
            store_pair(space, given, answer, total)
        report = space.report()
        assert report.verdicts == {"sample/1": "AC"} | dict.fromkeys(USUAL_NAMES, verdict)
        assert "not used" not in report.expect(status).text


def test_cases_under_the_usual_names_are_audited(space):
    store_pair(space.problem().helpers(), "input1.txt", "output1.txt", 41)
    space.judge("audit").expect(1, "output1.txt")


def test_private_cases_may_have_the_usual_names(space):
    space.problem().write("more/sum/input1.txt", "2 2\n")
    space.write("more/sum/output1.txt", "5\n")
    assert space.report("--testdata", "more").expect(1).verdicts["private/input1"] == "WA"


def test_in_and_out_win_a_clash_of_names_and_the_loser_is_not_hidden(space):
    store_pair(space.problem(cases={"01": ("1 2", "3")}), "01", "01.a", 41)
    report = space.report()
    assert report.verdicts == {"01": "AC"}
    assert "not used: testdata/sum/01, testdata/sum/01.a" in report.err


def test_any_mix_of_layouts_pairs_each_input_with_its_own_answer(chance):
    layouts = [
        ("{}", "{}.a"),
        ("in/{}.txt", "out/{}.txt"),
        ("input{}.txt", "output{}.txt"),
        ("main.in.{}", "main.out.{}"),
        ("input/input{}", "output/output{}"),
    ]
    for _ in range(200):
        chosen = [
            (chance.choice(layouts), chance.choice(["", "bin/", "in-order/"]), n) for n in range(9)
        ]
        wanted = {
            folder + given.format(n): folder + answer.format(n)
            for (given, answer), folder, n in chosen
        }
        names = [*wanted, *wanted.values(), "input99.txt", "point.txt"]
        chance.shuffle(names)
        assert pair_up(names) == wanted
