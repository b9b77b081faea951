"""Reading and writing problem.toml, and naming what is wrong in it."""

import math
import re

import pytest

from judge.core.model import Flags, Group, Settings
from judge.core.problem import settings
from judge.tests.fuzzing import check_damaged_copies, random_text, write_scratch
from judge.tests.subtasks import marked_problem, one_group
from judge.tests.workspace import adder
from judge.tools.common.toml_writer import write_settings


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("tolerance = 1e6", "tolerance must be"),
        ("tolerance = nan", "tolerance must be"),
        ('time_limit = "2s"', "time_limit must be"),
        ("time_limit = 0", "time_limit must be"),
        ("time_limit = true", "time_limit must be"),
        ("memory_limit = 1" + "0" * 400, "memory_limit must be"),
        ("timelimit = 2", "unknown key timelimit; did you mean time_limit?"),
        ('compare = "fuzzy"', "compare must be"),
        ('standard = "c++17 -o x"', "standard must be"),
        ('compare = "exact"\ntolerance = 0.1', "forgives nothing"),
        ("time_limit =", "is not valid TOML"),
        (b'title = "caf\xe9"', "line 1 is not UTF-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_setting_names_the_file_and_the_key(space, toml, complaint):
    space.problem().write("problems/sum/problem.toml", toml)
    space.judge().expect(2, "problems/sum/problem.toml", complaint)


def test_settings_are_optional_and_may_come_from_windows(space):
    toml = space.problem().write(
        "problems/sum/problem.toml", 'title = "Añadir"\r\n'.encode("utf-16")
    )
    space.judge().expect(0, "Añadir")
    toml.unlink()
    space.judge().expect(0, "of 2 s", "of 256 MiB")


def test_tolerance_of_one_is_refused(space):
    space.problem(tolerance=1).judge("run").expect(2, "problem.toml", "tolerance")


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('[[group]]\nname = "g"\npoints = 1', "group 1: cases is missing"),
        ('[group]\nname = "g"', "each headed [[group]]"),
        (one_group(rule='"any"'), 'rule must be "all" or "each"'),
        (one_group(time_limit=1), "move it above the first table"),
        (one_group() * 2, "two groups are named g"),
        (one_group().replace("8", "-8"), "points must be"),
        (one_group().replace('["*"]', '"*"'), "cases must be a list"),
        ('input_file = "../x"', "input_file must be"),
        ('reply_pattern = "("', "reply_pattern must be"),
        ("tolerance = 0.1\nabsolute_tolerance = 0.1", "remove it, or absolute_tolerance"),
        ('interactive = true\noutput_file = "a"', "uses no files"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_table_or_key_is_named(space, toml, complaint):
    marked_problem(space, adder(), toml).judge().expect(2, "problems/sum/problem.toml", complaint)


def test_damaged_file_is_read_or_refused_by_name(chance, tmp_path):
    sample = b'title = "A"\ntime_limit = 1.5\ntolerance = 1e-6\n'
    check_damaged_copies(chance, tmp_path, settings.read_settings, sample)


def random_settings(chance):
    """Any settings that problem.toml can hold, with each key at its default half of the time."""

    def text():
        return random_text(chance).replace("\0", "0")

    def number(least, most):
        spread = least + (most - least) * chance.random() ** 9
        return chance.choice([least, most, spread, math.ceil(spread)])

    def words(least):
        return tuple(text() for _ in range(chance.choice([least, 1, 2, 30])))

    def some(**values):
        return {key: value for key, value in values.items() if chance.random() < 0.5}

    def group(name):
        rule = chance.choice(["all", "each", "until_failure"])
        optional = some(
            rule=rule,
            credit_on_fault=chance.choice([True, "terminal"]),
            requires=words(1),
            score_scale=0.25,
        )
        return Group(name, words(1), number(0, 1e9), **optional)

    def flags():
        full_score = number(1e-9, 1e18)
        return Flags(
            **some(cases=words(1), validator=words(0), checker=words(0), full_score=full_score)
        )

    # Each of these lists holds keys that exclude one another.
    comparisons = [
        some(compare="exact"),
        some(compare="tokens", tolerance=chance.choice([0, 1e-9, chance.random()])),
        some(absolute_tolerance=number(0, 1e18), relative_tolerance=number(0, 1e18)),
    ]
    channels = [some(interactive=True), some(input_file=text() + ".in", output_file=text())]
    return Settings(
        **chance.choice(comparisons),
        **chance.choice(channels),
        **some(
            title=random_text(chance),
            url=random_text(chance),
            tags=words(1),
            draft=True,
            cxxflags=("-DLOCAL", "-Imy lib"),
            time_limit=number(0.001, 3600),
            memory_limit=number(1, 65536),
            output_limit=number(0.001, 65536),
            standard=chance.choice(["c++11", "gnu++23", ("c++11", "c++20")]),
            helper_standard=chance.choice(["c++20", "gnu++14"]),
            ignore_case=True,
            convention="icpc",
            reference_validates=True,
            attempt_flags=("--contest",),
            scored_answers=True,
            first_failure_decides=True,
            check_only_differences=True,
            reply_pattern=re.escape(text()),
            unmarked_note=random_text(chance),
            groups=tuple(group(f"{index}{text()}") for index in range(chance.randrange(4))),
            flags=tuple(flags() for _ in range(chance.randrange(4))),
        ),
    )


def test_any_settings_read_back_equal_once_written(chance, tmp_path):
    keys_seen = set()
    for _ in range(500):
        wanted = random_settings(chance)
        comments = dict.fromkeys(
            chance.sample(["title", "time_limit", "compare"], 2), "a # comment"
        )
        text = write_settings(wanted, comments, chance.choice(["", "# a hint\n"]))
        path = write_scratch(tmp_path / "problem.toml", [text.encode()])
        assert settings.read_settings(path) == wanted, text
        for table in wanted, *wanted.groups, *wanted.flags:
            keys_seen |= {
                (type(table), key)
                for key, value in table._asdict().items()
                if value != table._field_defaults.get(key)
            }
    # A new key fails here until `random_settings` knows of it.
    assert keys_seen == {(kind, key) for kind in (Settings, Group, Flags) for key in kind._fields}
