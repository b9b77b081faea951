"""The settings that a failure says would have accepted its output."""

import re

from judge.tests.workspace import CAT

PAIRS = {
    ("YES", "Yes"): "ignore_case = true",
    ("1\n2", "1 2"): 'compare = "tokens"',
    ("2.0000001", "2"): "tolerance = 1e-6",
    ("0.333333", "0.33"): "tolerance = 1e-2",
    ("no\n0.50001", "NO 0.5"): 'ignore_case = true and compare = "tokens" and tolerance = 1e-4',
    ("1000001", "1000000"): None,
    ("0.7", "0.5"): None,
}


def test_hint_names_the_fewest_settings_and_they_work(space):
    cases = space.problem(CAT, cases={str(n): pair for n, pair in enumerate(PAIRS)}).report().cases
    for name, wanted in zip(cases, PAIRS.values(), strict=True):
        hint = re.search("hint +it would pass with (.*); add", cases[name]["message"])
        assert (hint and hint[1]) == wanted
        if wanted:
            space.write("problems/sum/problem.toml", wanted.replace(" and ", "\n"))
            space.judge("--case", name).expect(0)
