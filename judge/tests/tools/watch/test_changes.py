"""Which changes make `--watch` judge again."""

import json
import re

from judge.tests.subtasks import marked_problem, one_group
from judge.tests.workspace import WRONG, adder


def test_each_kind_of_change_is_judged_and_no_fault_ends_it(space, watch):
    space.problem()
    watcher = watch("--json", "testdata/sum/report.json")
    watcher.says("AC  sum")
    space.write("problems/sum/.new", WRONG).rename(space.root / "problems/sum/solution.cpp")
    watcher.says("WA  sum")
    space.write(
        "problems/sum/solution.cpp", adder("a + b + EXTRA", above='#include "../../lib/x.h"')
    )
    watcher.says("CE  sum")
    space.write("lib/x.h", "#define EXTRA 0")
    watcher.says("AC  sum")
    space.write("problems/sum/problem.toml", "time_limit =")
    watcher.says("not valid TOML")
    space.write("problems/sum/problem.toml", "")
    watcher.says("AC  sum")
    space.case("hidden/2", "2 2", "5")
    watcher.says("1 of 2 cases")
    for litter in ".1.in.swp", "1.in~", ".DS_Store":
        space.write(f"testdata/sum/sample/{litter}", "")
    space.judge().expect(1)  # time enough for a run that nothing called for
    space.write("testdata/sum/hidden/2.out", "4")
    assert watcher.says("2 of 2 cases").count("accepted") == 1


def test_only_the_changed_problem_is_judged_and_the_summary_covers_all(space, watch):
    space.problem(WRONG, "cf/a").problem(name="cf/b").problem(name="other")
    watcher = watch("--json", "report.json")
    watcher.says("2 of 3 cases")
    space.write("problems/cf/b/solution.cpp", WRONG)
    said = watcher.says("2 of 3 problems failed")
    assert re.findall(r"(?m)^(?:AC|WA)  (\S+)", said) == ["cf/b"] and "    WA  cf/a" in said
    verdicts = [each["verdict"] for each in json.loads(space.read("report.json"))["problems"]]
    assert verdicts == ["WA", "WA", "AC"]

    space.problem(name="cf/new/c")
    watcher.says("AC  cf/new/c")
    space.write("problems/cf/new/defaults.toml", 'cxxflags = ["-Dmain=other"]')
    assert "\nWA  cf/a" not in watcher.says("JE  cf/new/c")


def test_what_only_a_build_or_a_run_can_find_is_watched_too(space, watch):
    space.problem(adder("a + b + EXTRA", above='#define H "../../lib/x.h"\n#include H'))
    space.write("lib/x.h", "#define EXTRA 0")
    space.write("lib/rules.py", "")
    checker = f"import sys\nsys.path.append('{space.root}/lib')\nimport rules"
    space.write("testdata/sum/checker.py", checker)
    watcher = watch()
    watcher.says("AC  sum")
    space.write("lib/x.h", "")
    watcher.says("CE  sum")
    space.write("lib/x.h", "#define EXTRA 0")
    watcher.says("AC  sum")
    space.write("lib/rules.py", "raise SystemExit(1)")
    watcher.says("WA  sum")


def test_file_that_a_generator_reads_is_watched(space, watch):
    most = space.write("lib/most.txt", "5")
    space.problem().helpers(generator=f"print(1, open('{most}').read())")
    space.write("testdata/sum/recipe.toml", '[cases]\none = "generate"')
    space.judge("generate", "sum").expect(0)
    watcher = watch()
    watcher.says("AC  sum")
    most.write_text("6")
    watcher.says("now prints another input")


def test_problem_that_was_not_judged_again_keeps_its_whole_entry_in_the_reports(space, watch):
    marked_problem(space, WRONG, one_group("hidden/*")).problem(name="other")
    watcher = watch("--json", "report.json")
    watcher.says("AC  other")
    _, first = json.loads(space.read("report.json"))["problems"]
    space.write("problems/other/solution.cpp", WRONG)
    watcher.says("WA  other")
    _, again = json.loads(space.read("report.json"))["problems"]
    assert again == first and first["groups"] and "expected" in json.dumps(first["cases"])
