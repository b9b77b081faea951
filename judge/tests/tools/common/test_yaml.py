"""The reader of contests' YAML files."""

import json
import random
import re

import pytest

from judge.core.errors import JudgeError
from judge.tools.common.yaml import parse

PLAIN = ["a", "01", "no", "1e-6", "-inf +inf", "Åsa Öberg", "it's", "C#", "http://x/y", "--n=5"]
AWKWARD = [*"ab \t\n:#,-[]{}'\"\\&*|>~é", "null", ": ", " #"]


def any_text(chance):
    if chance.random() < 0.6:
        return chance.choice(PLAIN)
    return "".join(chance.choices(AWKWARD, k=chance.randrange(6)))


def any_value(chance, depth, kind=None):
    kind, count = kind or chance.choice("ttnlm" if depth else "tttn"), chance.randrange(4)
    if kind == "l":
        return [any_value(chance, depth - 1) for _ in range(count)]
    if kind == "m":
        return {any_text(chance): any_value(chance, depth - 1) for _ in range(count)}
    return any_text(chance) if kind == "t" else None


def inline(chance, value):
    if isinstance(value, list):
        return "[" + chance.choice([",", " , "]).join(inline(chance, x) for x in value) + "]"
    if isinstance(value, dict):
        pairs = (f"{inline(chance, key)}: {inline(chance, x)}" for key, x in value.items())
        return "{" + ", ".join(pairs) + "}"
    if value is None:
        return chance.choice(["~", "null"])
    ways = [json.dumps(value)]
    if value in PLAIN:
        ways += [value] * 3
    if "\n" not in value:
        ways.append("'" + value.replace("'", "''") + "'")
    return chance.choice(ways)


def block(chance, value):
    """The lines of a list or a map, in any of the ways that people lay them out."""
    is_map = isinstance(value, dict)
    for key, item in value.items() if is_map else enumerate(value):
        head, comment = (
            inline(chance, key) + ":" if is_map else "-",
            chance.choice(["", " # a: 'b"]),
        )
        if isinstance(item, list | dict) and item and chance.random() < 0.7:
            first, *rest = block(chance, item)
            if not is_map and chance.random() < 0.5:
                yield from [f"- {first}", *(f"  {line}" for line in rest)]
            else:
                least_indent = 0 if is_map and isinstance(item, list) else 1
                indent = " " * chance.randint(least_indent, 4)
                yield from [head + comment, *(indent + line for line in (first, *rest))]
        elif item is None and chance.random() < 0.5:
            yield head + comment
        else:
            yield f"{head} {inline(chance, item)}{comment}"
        yield from chance.choice([[], [], [""], ["# note"]])


def documents(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        value = any_value(chance, 4, "m")
        yield chance, value, chance.choice(["", "---\n"]) + "\n".join(block(chance, value))


def test_any_value_reads_back_however_it_is_written():
    for _, value, text in documents(1, 2000):
        assert parse(text, "x.yaml") == (value, []), text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: one\n  two # why\n", "one two"),
        ("a:\n  one\n  two\n", "one two"),
        ("a: 'one\n  # two\n\n  three'\n", "one # two\nthree"),
        ('a: "one\\\n  two \\\\"\n', "onetwo \\"),
        ("a: |\n  one: 1\n   # two\n\n", "one: 1\n # two\n"),
        ("a: >- # why\n  one\n  two\n", "one two"),
        ("a: [1, # why\n  {b: 2}\n]\n", ["1", {"b": "2"}]),
    ],
)
def test_value_may_span_lines(text, value):
    assert parse(f"{text}z: 9\n", "x.yaml")[0] == {"a": value, "z": "9"}


def test_last_of_two_keys_wins_and_markers_are_skipped():
    document = parse("%YAML 1.2\n--- {a: 1, b: 2, a: 3}\n...\n", "x.yaml")
    assert document == ({"a": "3", "b": "2"}, ["a"])


def test_damaged_text_is_read_or_refused_with_one_of_its_lines():
    refused = 0
    for chance, _, text in documents(2, 2000):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(AWKWARD) + text[at + chance.randrange(3) :]
        try:
            assert isinstance(parse(text, "x.yaml")[0], dict)
        except JudgeError as error:
            refused += 1
            assert (
                1 <= int(re.match(r"x.yaml: line (\d+): ", str(error))[1]) <= text.count("\n") + 1
            )
    assert 200 < refused < 1800


@pytest.mark.parametrize(
    "rest",
    [
        *("b: &x 1", "b: *x", "b: !!str 1", "b: [1, 2", "  c: 2"),
        *("b: 'open", "b: c: d", "\tb: 1", "- 1", "---", "? b"),
        *('b: "\\q"', 'b: "\\ud800"', "b: {c}", "b: " + "[" * 5000),
    ],
    ids=lambda rest: rest[:16],
)
def test_the_rest_of_yaml_is_refused_with_its_line(rest):
    with pytest.raises(JudgeError, match=r"^x.yaml: line 3: "):
        parse(f"# note\na: 1\n{rest}\n", "x.yaml")
