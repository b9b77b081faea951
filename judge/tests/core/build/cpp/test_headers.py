"""Reading the compiler's list of the headers that it used."""

import re

import pytest

from judge.core.build.cpp.headers import rule_prerequisites
from judge.tests.machine import COMPILERS
from judge.tests.workspace import adder


def test_make_rules_give_back_their_paths(chance):
    for _ in range(300):
        paths = ["/" + "".join(chance.choices("ab $#:.\u3000\xa0", k=6)) for _ in range(3)]
        spelt = [re.sub("[ #]", r"\\\g<0>", path).replace("$", "$$") for path in paths]
        assert rule_prerequisites("binary: " + chance.choice([" ", " \\\n "]).join(spelt)) == paths


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("folder", ["a\u3000b", "a\\b", "a\\ b", "a\nb"])
def test_edit_to_a_header_counts_whatever_its_folder_is_called(space, compiler, folder):
    source = adder("a + b + off", above='#define HEADER "off.h"\n#include HEADER')
    attempt = space.problem().write(f"{folder}/mine.cpp", source)
    for off in 0, 1:
        space.write(f"{folder}/off.h", f"int off = {off};")
        space.judge("sum", attempt, CXX=compiler).expect(off)
