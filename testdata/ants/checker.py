"""`checker.py INPUT OUTPUT ANSWER` reads the displays of Ants as a teacher would, and marks them.

Prompts, labels, banners and spacing are free. A grid is a block of rows of squares, and its ants
are the first two after it: each is x, y and a heading, in that order, or the word "removed".
`reply_pattern` in problem.toml must match every display that is accepted here.
"""

import re
import sys

SIDE = 11
LEAST = 6  # fewer squares are punctuation, and fewer rows are a banner
REACH = 1000  # the most characters from a grid to its ants
ACCEPTED, REJECTED, PARTIAL = 0, 1, 7

# The Olympiad's four tests. A display's grid earns the marks given, and so do its two ants.
SCHEME = {
    "3 3 R,8 8 L,1,6,30,72,-1": [2, 1, 1, 1],
    "5 5 T,1 1 B,96,88,210,-1": [1, 1, 1],
    "4 3 L,6 3 T,16,23,16345,-1": [2, 1, 1],
    "9 9 R,10 9 L,10,-1": [2],
}
# The same with a count after the -1. They carry the marks for ending, whatever is displayed.
ENDINGS = [test + ",1" for test in SCHEME]

ROW = re.compile(rf"[.*](?:[^A-Za-z0-9.*\n]*+[.*]){{{LEAST - 1},200}}")
TEXT_LINE = re.compile(r"\n[^A-Za-z0-9.*\n]*+[A-Za-z0-9.*].*\n")
TOKEN = re.compile(
    rf"""(?P<row>{ROW.pattern})
    | (?P<number>(?:(?<![A-Za-z0-9-])-)?[0-9]+)
    | (?P<removed>(?i:removed))
    | (?<![A-Za-z])(?<![A-Za-z]')(?P<heading>(?i:top|bottom|left|right|[tblr]))
      (?:(?![A-Za-z])|(?=[A-Z][a-z]))  # a prompt may follow at once
    """,
    re.VERBOSE,
)

Grid = list[str]  # top row first
Display = tuple[Grid, list[str]]  # with up to two ants, each as "4 6 T" or "Removed"
Ant = tuple[re.Match[str], str, str]  # its last word, its label if it has one, and the ant


def find_ants(text: str) -> list[Ant]:
    ants = []
    numbers: list[re.Match[str]] = []
    for token in TOKEN.finditer(text):
        if token["number"]:
            numbers.append(token)
            continue
        if token["removed"]:
            ants.append((token, numbers[-1][0] if numbers else "", "Removed"))
        elif token["heading"]:
            if len(numbers) < 2:
                continue
            y, x = numbers.pop(), numbers.pop()
            if re.search("[xX] ?[=:]", text[x.end() : y.start()]):  # as in y=6 x=4
                x, y = y, x
            place = [number[0].lstrip("0") or "0" for number in (x, y)]
            ant = " ".join([*place, token[0][0].upper()])
            ants.append((token, numbers[-1][0] if numbers else "", ant))
        numbers.clear()
    return ants


def squares(row: re.Match[str], may_follow_prompt: bool) -> str:
    """The row alone, without any dots and stars that end the label or prompt before it."""
    last_word = row[0].split()[-1]
    if len(last_word) == SIDE and not last_word.strip(".*"):
        return last_word
    found = re.sub("[^.*]", "", row[0])
    if not (may_follow_prompt and follows_words(row)):
        return found
    # The prompt's full stop must not make up for a square that is missing or is another symbol.
    is_evenly_spaced = len(set(re.split("[.*]", row[0])[1:-1][1 - SIDE :])) == 1
    return found[-SIDE:] if is_evenly_spaced else row[0]


def follows_words(row: re.Match[str]) -> bool:
    before = row.string[max(row.start() - 100, 0) : row.start()].rpartition("\n")[2]
    return bool(re.search("[A-Za-z]", before))


def is_banner(row: re.Match[str], neighbour: re.Match[str]) -> bool:
    """Whether a line at the edge of a block is decoration. If it could be a row, it is one."""
    found = squares(row, may_follow_prompt="." in row[0])
    if "." in found:
        return abs(len(found) - SIDE) > 2
    upper, lower = sorted([row, neighbour], key=re.Match.start)
    touches = row.string.count("\n", upper.end(), lower.start()) == 1 and not follows_words(lower)
    return len(found) != SIDE or not touches


def in_elevens(count: int) -> list[slice]:
    """Grids with nothing between them look like one tall grid."""
    height = count if count % SIDE else SIDE
    return [slice(top, top + height) for top in range(0, count, height)]


def find_grids(text: str, start: int, end: int) -> list[tuple[Grid, int]]:
    """The grids in a stretch that holds no ant, and where each one ends."""
    blocks: list[list[re.Match[str]]] = []
    for row in ROW.finditer(text, start, end):
        gap = text[blocks[-1][-1].end() : row.start()] if blocks else ""
        if "\n" not in gap or TEXT_LINE.search(gap):
            blocks.append([])
        blocks[-1].append(row)
    grids = []
    for block in blocks:
        if len(block) == SIDE + 2 and block[0][0] == block[-1][0] == "*" * SIDE:  # a frame
            del block[0], block[-1]
        for edge, inner in (-1, -2), (0, 1):
            while len(block) > SIDE and is_banner(block[edge], block[inner]):
                del block[edge]
        for part in in_elevens(len(block)) if len(block) >= LEAST else []:
            rows = block[part]
            grids.append(([squares(row, row is rows[0]) for row in rows], rows[-1].end()))
    if any(list(map(len, grid)) == [SIDE] * SIDE for grid, _ in grids):
        return grids
    # A grid of other symbols is wrong, but it is still a display, and its ants may be right.
    lines = ["".join(line.split()) for line in text[start:end].split("\n")]
    lines = [line for line in lines if len(line) == SIDE]
    if len(lines) >= SIDE - 1 and "".join(lines).strip(".*") and len(grids) <= 1:
        return [(lines, end)]
    rows = [row for block in blocks for row in block]
    if len(grids) != 1 and 0 < abs(len(rows) - SIDE) <= 2:  # a letter in a row cut it in two
        return [([squares(row, may_follow_prompt=False) for row in rows], end)]
    return grids


def read_displays(text: str) -> list[Display]:
    text = re.sub("\x1b\\[[0-9;]*m", "", text)  # colours
    ants = find_ants(text)
    cuts = [0, *(word.start() for word, _, _ in ants), len(text)]
    grids = [
        (grid, end, first_ant)
        for first_ant in range(len(ants) + 1)
        if cuts[first_ant + 1] - cuts[first_ant] >= LEAST * LEAST
        for grid, end in find_grids(text, cuts[first_ant], cuts[first_ant + 1])
    ]
    displays = []
    for index, (grid, end, first_ant) in enumerate(grids, 1):
        limit = min(end + REACH, grids[index][1] if index < len(grids) else len(text))
        own = [ant for ant in ants[first_ant : first_ant + 2] if ant[0].start() < limit]
        if [label for _, label, _ in own] == ["2", "1"]:
            own.reverse()
        displays.append((grid, [ant for _, _, ant in own]))
    return displays


def shown(text: str, width: int) -> str:
    text = re.sub("[^ -~]", "?", text[: width + 1])
    return text if len(text) <= width else text[: width - 1] + "~"


def side_by_side(got: Display, wanted: Display) -> list[str]:
    def line(label: object, ours: str, theirs: str) -> str:
        mark = "<- wrong" if ours != theirs else ""
        return f"{label:>5}  {theirs:<35}{ours:<35}{mark}".rstrip()

    def spaced(grid: Grid, index: int) -> str:
        return "  ".join(shown(grid[index], SIDE + 1)) if index < len(grid) else "(no row)"

    columns = "".join(f"{x:<3}" for x in range(1, SIDE + 1))
    lines = [f"{'':7}{'expected':<35}got", line("y \\ x", columns, columns)]
    for index in range(min(max(len(got[0]), SIDE), SIDE + 2)):
        y = SIDE - index if index < SIDE else ""
        lines.append(line(y, spaced(got[0], index), spaced(wanted[0], index)))
    for index, ant in enumerate(wanted[1]):
        ours = (
            shown(got[1][index], 30) if index < len(got[1]) else "(no x, y, heading below the grid)"
        )
        lines.append(line(f"ant {index + 1}", ours, ant))
    return lines


def differences(got: list[Display], wanted: list[Display], counts: list[str]) -> list[str]:
    """How many displays are wrong or missing, and the first of them."""
    wrong = [index for index, display in enumerate(wanted) if got[index : index + 1] != [display]]
    if not wrong:
        return []
    first = wrong[0]
    lines = [f"{len(wrong)} of {len(wanted)} displays {'is' if len(wrong) == 1 else 'are'} wrong"]
    which = f"display {first + 1}, after the count {shown(counts[first], 24)},"
    if first >= len(got):
        return [*lines, f"{which} is missing: a display is {SIDE} rows of . and *, then the ants"]
    (grid, ants), (right_grid, right_ants) = got[first], wanted[first]
    faults = []
    if len(grid) != SIDE:
        faults.append(f"{len(grid)} rows instead of {SIDE}")
    elif grid != right_grid:
        faults.append("a wrong grid")
    if ants != right_ants:
        faults.append("wrong ants")
    return [*lines, f"{which} has {' and '.join(faults)}", *side_by_side(got[first], wanted[first])]


def check(given: str, output: str, answer: str, is_whole: bool = True) -> tuple[float, list[str]]:
    """The share of the marks that an output earns, and the lines that say why."""
    lines = [" ".join(line.split()) for line in given.split("\n") if line.strip()]
    counts = [line for line in lines[2:] if line.isdigit()]
    test = ",".join(lines)
    got, wanted = read_displays(output), read_displays(answer)

    # A teacher would pass over a picture of the starting position.
    opening = [(["." * SIDE] * SIDE, ants) for ants in ([], lines[:2])]
    if (test in SCHEME or test in ENDINGS) and len(got) > len(wanted) and got[0] in opening:
        del got[0]

    message = [] if test in ENDINGS else differences(got, wanted, counts)
    if test in SCHEME:  # whatever follows the displays costs only the marks for ending
        earned = sum(
            marks * ((ours[0] == theirs[0]) + (ours[1] == theirs[1]))
            for marks, ours, theirs in zip(SCHEME[test], got, wanted, strict=False)
        )
        return earned / (2 * sum(SCHEME[test])), message
    if len(got) > len(wanted) or (len(got) < len(wanted) and not message):
        rule = "one for each count, none for other input or after -1"
        message.insert(0, f"displays: expected {len(wanted)}, got {len(got)}; print {rule}")
    if not is_whole:
        message.insert(0, f"the output is far too long; only {len(output):,} bytes were read")
    return (0 if message else 1), message


def main() -> int:
    input_path, output_path, answer_path = sys.argv[1:]
    with open(input_path, "rb") as file:
        given = file.read().decode("ascii", "replace")
    with open(answer_path, "rb") as file:
        answer = file.read().decode("latin-1")
    with open(output_path, "rb") as file:
        output = file.read(2**19 + 16 * len(answer)).decode("latin-1")
        is_whole = not file.read(1)
    share, message = check(given, output, answer, is_whole)
    if 0 < share < 1:
        message.insert(0, f"points {share}")
    sys.stderr.writelines(line + "\n" for line in message)
    return ACCEPTED if share == 1 else PARTIAL if share else REJECTED


if __name__ == "__main__":
    sys.exit(main())
