"""Reading recipe.toml."""

import json
import shlex

import pytest

from judge.core.errors import JudgeError
from judge.tests.fuzzing import random_text
from judge.tools.cases.recipes.recipe import read_recipe


def read(folder, text):
    (folder / "recipe.toml").write_text(text, "utf-8")
    return read_recipe(folder)


def test_range_keeps_its_zeros_in_the_name_alone(tmp_path):
    recipe = read(tmp_path, """[cases]\n"a/{09..10}x" = "gen -n={} 'b c' $HOME >f #" """)
    assert recipe.commands == {
        "generated/a/09x": ("gen", "-n=9", "b c", "$HOME", ">f", "#"),
        "generated/a/10x": ("gen", "-n=10", "b c", "$HOME", ">f", "#"),
    }


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('"{1..999999999}" = "g {}"', "over 10,000 cases"),
        ('"{3..1}" = "g {}"', "counts up"),
        ('"{1..2}-{1..2}" = "g {}"', "one range"),
        ('a = "g {}"', "has no range"),
        ('"../hidden/a" = "g"', "would leave its folder"),
        ('"/a" = "g"', "would leave its folder"),
        ('".gitignore" = "g"', "cannot name a case"),
        ('"a.in" = "g"', "leave the suffix out"),
        ('"a{1..2}" = "g"\nA2 = "g"', "two cases are named A2"),
        ('a.1 = "g"', "each go in quotes"),
        ('a = "g \'x"', "no closing quotation"),
        ('answers_from = "model.cpp"', "above \\[cases\\]"),
        ("[case]", "did you mean cases?"),
    ],
)
def test_bad_recipe_is_refused(tmp_path, lines, complaint):
    with pytest.raises(JudgeError, match=f"recipe.toml: .*{complaint}"):
        read(tmp_path, f"[cases]\n{lines}")


def test_any_name_is_refused_or_stays_inside_and_any_words_come_through(chance, tmp_path):
    accepted = 0
    for _ in range(300):
        pieces = "a", "7", "/", "..", ".", "{", "}", "{8..11}", "\\", " "
        name = "".join(chance.choices(pieces, [9, 9, 3, *[1] * 7], k=chance.randint(1, 6)))
        words = [
            "gen",
            *(random_text(chance).replace("\0", "").replace("{}", "") for _ in range(2)),
        ]
        line = "".join(f"\\U{ord(character):08X}" for character in shlex.join(words))
        try:
            recipe = read(tmp_path, f'[cases]\n{json.dumps(name)} = "{line}"')
        except JudgeError:
            continue
        accepted += 1
        for case, command in recipe.commands.items():
            assert (tmp_path / case).resolve().is_relative_to(tmp_path.resolve() / "generated")
            assert list(command) == words
    assert accepted > 50
