"""Reading the compiler's list of the headers that it used."""

import re

from judge.languages.cpp.headers import rule_prerequisites


def test_make_rules_give_back_their_paths(chance):
    for _ in range(300):
        paths = ["/" + "".join(chance.choices("ab $#:.", k=6)) for _ in range(3)]
        spelt = [re.sub("[ #]", r"\\\g<0>", path).replace("$", "$$") for path in paths]
        assert rule_prerequisites("binary: " + chance.choice([" ", " \\\n "]).join(spelt)) == paths
