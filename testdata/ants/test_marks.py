"""Ants is marked as the Olympiad marked it: the layout is free, and everything else counts."""

import json
import random
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from testdata.ants import checker
from testdata.drawing import ROOT

HERE = Path(__file__).parent
SETTINGS = tomllib.loads((ROOT / "problems/ants/problem.toml").read_text())
REPLY = re.compile(SETTINGS["reply_pattern"].encode())

# Whole attempts. They share a plain simulation, and differ in how they talk.

PYTHON = """\
import os, sys
grid = [["."] * 11 for _ in range(11)]
ants = []
for i in 1, 2:
    x, y, d = input({ask_ant}).split()
    ants.append((int(x), int(y), d))
    {on_ant}
while True:
    try:
        n = int(input({ask_count}))
    except EOFError:
        break
    if n == -1:
        {on_end}
    {on_count}
    for _ in range(n):
        for i, ant in enumerate(ants):
            if ant:
                x, y, d = ant
                x, y = x + (d == "R") - (d == "L"), y + (d == "T") - (d == "B")
                ants[i] = None
                if 1 <= x <= 11 and 1 <= y <= 11:
                    white = grid[11 - y][x - 1] == "."
                    grid[11 - y][x - 1] = "*" if white else "."
                    ants[i] = x, y, "TRBL"[("TRBL".index(d) + (1 if white else 3)) % 4]
    for y, row in zip(range(11, 0, -1), {rows}):
        print({row})
    {after_grid}
    for i, ant in enumerate(ants, 1):
        x, y, d = ant or (0, 0, "")
        print({ant} if ant else {removed})
    {after_ants}
"""
PLAIN_PYTHON = {
    **dict.fromkeys(["ask_ant", "ask_count", "on_ant", "on_count", "after_grid", "after_ants"], ""),
    "on_end": "break",
    "rows": "grid",
    "row": "''.join(row)",
    "ant": "f'{x} {y} {d}'",
    "removed": "'Removed'",
}

CPP = """\
#include <stdio.h>
#include <string.h>
const char* D = "TRBL";
int X[2], Y[2], H[2], black[13][13], n;
bool gone(int i) { return X[i] < 1 || X[i] > 11 || Y[i] < 1 || Y[i] > 11; }
int main() {
    %(banner)s;
    for (int i = 0; i < 2; i++) {
        char d;
        %(ask_ant)s;
        if (scanf("%%d %%d %%c", &X[i], &Y[i], &d) != 3) return 1;
        H[i] = strchr(D, d) - D;
    }
    while (true) {
        %(ask_count)s;
        fflush(stdout);
        if (scanf("%%d", &n) != 1 || n == -1) break;
        for (int k = 0; k < 2 * n; k++) {
            int i = k %% 2;
            if (gone(i)) continue;
            X[i] += (H[i] == 1) - (H[i] == 3);
            Y[i] += (H[i] == 0) - (H[i] == 2);
            H[i] = (H[i] + ((black[X[i]][Y[i]] ^= 1) ? 1 : 3)) %% 4;
        }
        %(before_grid)s;
        for (int y = 11; y >= 1; y--) {
            %(before_row)s;
            for (int x = 1; x <= 11; x++) printf(%(square)s, black[x][y] ? '*' : '.');
            puts("");
        }
        for (int i = 0; i < 2; i++) gone(i) ? printf(%(removed)s) : printf(%(ant)s);
    }
}
"""
PLAIN_CPP = {
    **dict.fromkeys(["banner", "ask_ant", "ask_count", "before_grid", "before_row"], ""),
    "square": '"%c"',
    "ant": r'"%d %d %c\n", X[i], Y[i], D[H[i]]',
    "removed": r'"Removed\n"',
}


def python(**changes):
    return PYTHON.format(**PLAIN_PYTHON | changes)


def cpp(**changes):
    return CPP % (PLAIN_CPP | changes)


RIGHT = {
    "blank_line.py": python(after_ants="print()"),
    "prompts.py": python(
        ask_ant="f'Ant {i} (e.g. 5 5 T): '", ask_count="'Moves (1, 2, 3... or -1 to quit): '"
    ),
    "ellipsis.py": python(ask_count="'Waiting for a number...'", ant="f'{x},{y},{d}'"),
    "sentences.py": python(
        row="*row", ant="f'Ant {i}: ({x}, {y}) facing {d}'", removed="f'Ant {i} removed'"
    ),
    "lists.py": python(row="row", ant="ant"),
    "numbered.py": python(row="f'{y:2}', *row", after_grid="print('  ', *range(1, 12))"),
    "echoes.py": python(on_ant="print('Ant', i, 'is at', x, y, d)", on_count="print(n)"),
    "shows_the_start.py": python(
        on_ant=r"i == 2 and print(*map(''.join, grid), *ants, sep='\n')",
    ),
    "banner.cpp": cpp(
        banner=r'puts("***********\n*  ANTS   *\n***********")',
        ask_ant='printf("Enter ant %d, like 5 5 T. ", i + 1)',
        ask_count='printf("How many moves? ")',
    ),
    "one_line.cpp": cpp(
        banner='puts("*****")',
        ask_count='printf("... ")',
        ant='"%d %d %c%c", X[i], Y[i], D[H[i]], i ? 10 : 32',
        removed='"Removed%c", i ? 10 : 32',
    ),
    "keywords.cpp": cpp(
        ask_count='printf("> ")',
        square='"%c "',
        ant=r'"ant[%d] x=%d y=%d dir=%c\n", i, X[i], Y[i], D[H[i]]',
        removed=r'"ant[%d] REMOVED\n", i',
    ),
    "table.cpp": cpp(
        before_grid=r'printf("After %d moves:\n    1 2 3 4 5 6 7 8 9 10 11\n", n)',
        before_row='printf("%2d |", y)',
        square='"%c|"',
    ),
}
FLAWED = {
    "ignores_minus_one.py": (python(on_end="continue"), 28),
    "displays_at_minus_one.py": (python(on_end="pass"), 28),
    "aborts.py": (python(on_count="n > 10000 and os.abort()"), 26),
    "never_flushes.cpp": (
        cpp(before_grid="if (n > 10000) __builtin_trap()").replace("fflush(stdout);", ""),
        26,
    ),
    "generic_lambda.cpp": (cpp(banner="[](auto) {}(0)"), 30),
    "upside_down.py": (python(rows="grid[::-1]"), 17),
    "wrong_ants.py": (python(ant="f'{x - 1} {y - 1} {d}'", removed="'0 0 T'"), 16),
    "fell_off.py": (
        python(ant="f'Ant {i}: facing {d} at x={x} y={y}'", removed="'It fell off'"),
        30,
    ),
    "no_ants.py": (python(ant="''", removed="''"), 16),
    "hashes.py": (python(row="''.join(row).replace('*', '#')"), 17),  # one grid is all white
}


def judge(folder, attempts, *flags):
    for name, source in attempts.items():
        (folder / name).write_text(source)
    command = [sys.executable, "-m", "judge", "run", "ants", "--solution", folder, "--json", "-"]
    done = subprocess.run([*command, *flags], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode in (0, 1), done
    return {Path(entry["solution"]).name: entry for entry in json.loads(done.stdout)["problems"]}


def test_each_attempt_gets_the_schemes_marks(tmp_path):
    attempts = {name: (source, 30) for name, source in RIGHT.items()} | FLAWED
    entries = judge(tmp_path, {name: source for name, (source, _) in attempts.items()}, "--marked")
    marks = {name: (entry["points"], entry["max_points"]) for name, entry in entries.items()}
    assert marks == {name: (points, 30) for name, (_, points) in attempts.items()}
    assert [group["points"] for group in entries["aborts.py"]["groups"]] == [10, 6, 6, 4, 0]


def test_free_layouts_pass_the_dialogue(tmp_path):
    attempts = {name: RIGHT[name] for name in ("prompts.py", "sentences.py", "one_line.cpp")}
    entries = judge(tmp_path, attempts, "--case", "sample/statement.interaction")
    verdicts = {name: entry["verdict"] for name, entry in entries.items()}
    assert verdicts == dict.fromkeys(attempts, "AC")


# The checker alone, on random layouts.

# In each list the common ways come first, and the rest follow the None.
PROMPTS = [
    *[
        "",
        "> ",
        "6\n",
        "Moves...",
        "Moves. ",
        "Moves (-1 ends)? ",
        "\n\n",
        "*****\n",
        "-" * 11 + "\n",
    ],
    *["*** Moves ***", "*" * 30 + "\n", "After 6 moves:\n", "\x1b[H\x1b[2J", None, "." * 30 + "\n"],
    *["e.g. 5 5 T: ", "Ant 2 was removed\n", "***********\n\n", "Working......\n", "Step up: "],
    *[" 1 2 3 4 5 6 7 8 9 10 11\n", "Key: . is white, * is black\n", "...........\n"],
]
ROWS = [
    *["{row}\n", "{row}\r\n", "{row} \n\n", "{y:2} {row}\n", "Row {y}: {row}\n", "|{row}| {y}\n"],
    *[None, "{y}. {row}\n", "*{row}*\n", "{row}\n+---+\n", "{row}|"],
]
SEPARATORS = ["", "", " ", "\t", " | ", "', '", None, " \xe2\x94\x82 "]
UNDER_GRID = ["", "\n", "1 2 3 4 5 6 7 8 9 10 11\n", "*" * 20 + "\n", None, "After 2 moves:\n"]
ANTS = [
    *["{x} {y} {d}", "{x},{y},{d}", "{x}-{y}-{d}", "({x}, {y}, '{d}')", "{x:0>2} {y:0>2}{d}"],
    *["Ant {i}: ({x}, {y}) facing {d}", "Ant {i} is at {x}, {y} and faces {word}."],
    *["x={x} y={y} dir={d}", "y={y} x={x} dir={d}", "Ant {i}\nX: {x}\nY: {y}\nFacing: {word}"],
    *[
        "Ant {i}: facing {d} at x={x} y={y}",
        None,
        "row {y}, column {x}, {d}",
        "(y, x) = {y} {x} {d}",
    ],
    *["{x} {d} {y}", "{x} {y} {arrow}", "{letter}: {x} {y} {d}", "{x} {y} {d} after 1 move"],
]
REMOVED = [
    *["Removed", "Ant {i} removed", "{i}: REMOVED", "Ant {i} has been removed."],
    *["Ant {i} fell off the grid", None, "Ant {i} is no more", "Removed at 12 3 R", "-"],
]
BETWEEN = ["\n", " ", "; ", None, "\nand\n"]
ORDERS = ["usual", None, "usual", "usual", "ants first", "second ant first", "bottom row first"]
WORDS = {"T": "top", "B": "Bottom", "L": "LEFT", "R": "right"}
ARROWS = dict(zip("TBLR", "^v<>", strict=True))


class Layout:
    def __init__(self, chance, is_common):
        def choose(ways):
            common = ways[: ways.index(None)]
            return chance.choice(common if is_common else [way for way in ways if way is not None])

        lists = PROMPTS, ROWS, SEPARATORS, UNDER_GRID, ANTS, REMOVED, BETWEEN, ORDERS
        *parts, self.order = map(choose, lists)
        self.prompt, self.row, self.separator, self.under, self.on, self.off, self.between = parts

    def grid(self, rows):
        lines = [
            self.row.format(y=11 - i, row=self.separator.join(row)) for i, row in enumerate(rows)
        ]
        if self.order == "bottom row first" and "{y" in self.row:
            lines.reverse()
        return "".join(lines) + self.under

    def ant(self, number, ant):
        if ant == "Removed":
            return self.off.format(i=number)
        x, y, d = ant.split()
        words = {"word": WORDS[d], "arrow": ARROWS[d], "letter": " AB"[number]}
        return self.on.format(i=number, x=x, y=y, d=d, **words)

    def display(self, rows, ants):
        told = list(map(self.ant, (1, 2), ants))
        if self.order == "second ant first" and "{i}" in self.on and "{i}" in self.off:
            told.reverse()
        parts = [self.grid(rows), self.between.join(told) + "\n"]
        return self.prompt + "".join(parts[::-1] if self.order == "ants first" else parts)

    def output(self, displays):
        return "".join(self.display(*display) for display in displays) + self.prompt


def plainly(displays):
    return "".join(f"{line}\n" for rows, ants in displays for line in [*rows, *ants])


def share_of(given, output, answer):
    """Give None for an output that is left to the teacher."""
    try:
        return checker.check(given, output, answer)[0]
    except checker.UnreadableError:
        return None


def case(name):
    return tuple((HERE / f"hidden/{name}{suffix}").read_text() for suffix in (".in", ".out"))


def displays_of(answer):
    lines = answer.splitlines()
    return [(lines[i : i + 11], lines[i + 11 : i + 13]) for i in range(0, len(lines), 13)]


def spoil_grid(chance, rows):
    y, x = chance.randrange(11), chance.randrange(11)
    flipped = "*" if rows[y][x] == "." else "."
    instead = [[rows[y][:x] + square + rows[y][x + 1 :]] for square in (flipped, "#")]
    instead += [[], [rows[y]] * 2, [rows[y], "." * 11]]
    spoilt = [rows[:y] + middle + rows[y + 1 :] for middle in instead]
    spoilt = [grid for grid in spoilt if rows not in (grid[1:], grid[:-1])]  # no mere rule
    return chance.choice([*spoilt, [row + "." for row in rows], [row[1:] for row in rows]])


def spoil_ants(chance, ants):
    which = chance.randrange(2)
    others = ["Removed", "1 1 T"]
    if ants[which] != "Removed":
        x, y, d = ants[which].split()
        others += [f"{int(x) + 1} {y} {d}", f"{x} 1{y} {d}", f"{y} {x} {d}", f"-{x} {y} {d}"]
        others += [f"{x} {y} {heading}" for heading in WORDS]
    spoilt = [[*ants[:which], other, *ants[which + 1 :]] for other in others]
    return chance.choice([other for other in [*spoilt, ants[::-1]] if other != ants])


SCHEME = {1: [2, 1, 1, 1], 2: [1, 1, 1], 3: [2, 1, 1], 4: [2]}


@pytest.mark.parametrize("is_common", [True, False])
def test_right_answers_in_any_layout_get_full_marks_or_none(is_common):
    chance, marked = random.Random(1), 0
    names = [f"mark-scheme-{number}{end}" for number in SCHEME for end in ("", "-ends")]
    tests = [case(name) for name in names]
    for _ in range(300):
        layout = Layout(chance, is_common)
        shares = {share_of(given, layout.output(displays_of(out)), out) for given, out in tests}
        assert shares <= ({1} if is_common else {1, None}), vars(layout)
        marked += shares == {1}
    print(f"{marked} of 300 layouts get marks")


def test_common_layout_is_a_reply_once_both_ants_have_come():
    chance = random.Random(1)
    for _ in range(300):
        layout = Layout(chance, is_common=True)
        rows, ants = chance.choice(displays_of(case("mark-scheme-1")[1]))
        grid = layout.prompt + layout.grid(rows)
        texts = layout.display(rows, ants), grid, grid + layout.ant(1, ants[0])
        assert [len(REPLY.findall(text.encode("latin-1"))) for text in texts] == [1, 0, 0]


@pytest.mark.parametrize("kind", ["plain", "common", "any"])
def test_mistake_costs_its_own_marks_or_leaves_the_mark_to_the_teacher(kind):
    chance, marked = random.Random(2), 0
    tests = [(*case(f"mark-scheme-{n}"), case(f"mark-scheme-{n}-ends")[0]) for n in SCHEME]
    for _ in range(1000):
        number = chance.choice(list(SCHEME))
        (given, answer, ending), marks = tests[number - 1], SCHEME[number]
        displays, index = displays_of(answer), chance.randrange(len(marks))
        rows, ants = displays[index]
        displays[index] = chance.choice(
            [(spoil_grid(chance, rows), ants), (rows, spoil_ants(chance, ants))]
        )
        output = (plainly if kind == "plain" else Layout(chance, kind == "common").output)(displays)
        share = share_of(given, output, answer)
        if share is None and kind != "plain":
            continue
        marked += 1
        assert share == pytest.approx(1 - marks[index] / (2 * sum(marks))), output
        assert share_of(ending, output, answer) == 1, output
        _, (_, which, *picture) = checker.check(given, output, answer)
        assert which.startswith(f"display {index + 1}, ") and max(map(len, picture)) <= 100
        for line in picture[-2:]:  # what is shown of the ants is what was printed
            assert line[42:79].strip().rstrip("~") in " ".join(output.split()), output
    print(f"{marked} of 1,000 get marks")


def test_labels_say_which_ant_is_which():
    given, answer = case("mark-scheme-4")
    grid = answer[: 12 * 11]
    assert checker.check(given, grid + "Ant 2: 9 8 L\nAnt 1: 10 10 R\n", answer)[0] == 1
    assert checker.check(given, grid + "Ant 2: 10 10 R\nAnt 1: 9 8 L\n", answer)[0] == 0.5


@pytest.mark.parametrize("name", ["mark-scheme-1", "mark-scheme-1-ends"])
def test_display_that_may_be_for_another_count_is_left_to_the_teacher(name):
    given, answer = case(name)
    displays, start = displays_of(answer), (["." * 11] * 11, ["3 3 R", "8 8 L"])
    assert share_of(given, plainly([start, *displays]), answer) == 1
    assert share_of(given, plainly([start, *displays[:-1]]), answer) is None
    assert share_of(given, plainly(displays + displays[-1:]), answer) == (
        None if "ends" in name else 1
    )


@pytest.mark.parametrize("above, below", [(11, 0), (0, 11), (11, 11), (12, 0), (0, 12), (10, 10)])
def test_rule_of_dots_beside_a_plain_grid_costs_no_marks(above, below):
    given, answer = case("mark-scheme-1")
    ruled = [(["." * above, *rows, "." * below], ants) for rows, ants in displays_of(answer)]
    assert share_of(given, plainly(ruled), answer) in (1, None)


@pytest.mark.parametrize("question", ["Hit return\n", "Again? ", "Продолжить? "])
def test_question_that_may_take_a_count_for_its_reply_is_left_to_the_teacher(question):
    given, answer = case("mark-scheme-1")
    first = plainly(displays_of(answer)[:1])
    shares = [share_of(given, question + (first + question) * n, answer) for n in range(1, 6)]
    assert shares == [None, None, None, 0.4, None]  # four displays show that it took none
    assert share_of(given, first, answer) == 0.4


def test_extra_display_passes_only_where_the_scheme_ignores_it():
    extra = case("mark-scheme-4")[1]
    names = sorted(path.stem for path in HERE.glob("hidden/*.in"))
    cases = {name: case(name) for name in names}
    passed = [name for name, (i, out) in cases.items() if share_of(i, out + extra, out)]
    assert passed == [f"mark-scheme-{number}" for number in (1, 2, 3, 4)]


# The checker as the judge calls it.


def run_checker(folder, name, output):
    (folder / "output").write_bytes(output)
    paths = HERE / f"hidden/{name}.in", folder / "output", HERE / f"hidden/{name}.out"
    command = [sys.executable, HERE / "checker.py", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stderr.splitlines()


def test_message_shows_both_boards(tmp_path):
    lines = case("mark-scheme-1")[1].splitlines()
    lines[13], lines[25] = "*" + lines[13][1:], "Removed"
    status, message = run_checker(tmp_path, "mark-scheme-1", "\n".join(lines).encode())
    assert (status, message[0]) == (7, "points 0.8")
    assert message[1] == "1 of 4 displays is wrong"
    assert message[2] == "display 2, after the count 6:"
    assert [line.split() for line in message if line.endswith("wrong")][1:] == [
        ["11", *"." * 11, "*", *"." * 10, "<-", "wrong"],
        ["ant", "2", *case("mark-scheme-1")[1].splitlines()[25].split(), "Removed", "<-", "wrong"],
    ]


@pytest.mark.parametrize("filler", [b"9", b"...........\n", None])
def test_flood_keeps_the_displays_before_it(tmp_path, filler):
    filler = filler or random.Random(3).randbytes(1000)
    output = case("mark-scheme-2")[1].encode() + filler * (2**20 // len(filler))
    assert run_checker(tmp_path, "mark-scheme-2", output) == (0, [])
    status, message = run_checker(tmp_path, "mark-scheme-2-ends", output)
    assert status == 1 and message[0].startswith("the output is far too long")
