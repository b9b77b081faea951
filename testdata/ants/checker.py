"""`checker.py INPUT OUTPUT ANSWER` reads the displays of Ants as a teacher would, and marks them.

Prompts, labels and spacing are free. A wrong display loses its marks only if the reading is sure.
"""

import re
import sys
from itertools import pairwise, product, zip_longest
from pathlib import Path
from typing import NamedTuple

SIDE = 11
REACH = 1000  # the most characters from a grid to its ants
ACCEPTED, REJECTED, UNREADABLE, PARTIAL = 0, 1, 2, 7

# The Olympiad's four tests. A display's grid earns the marks given, and so do its two ants.
SCHEME = {
    "3 3 R,8 8 L,1,6,30,72,-1": [2, 1, 1, 1],
    "5 5 T,1 1 B,96,88,210,-1": [1, 1, 1],
    "4 3 L,6 3 T,16,23,16345,-1": [2, 1, 1],
    "9 9 R,10 9 L,10,-1": [2],
}
ENDINGS = [test + ",1" for test in SCHEME]  # for the marks for ending, whatever is displayed

PLAIN_ROW = r"(?:(?=.*\.)[.*#]{6,12}\n)"
PLAIN_GRID = rf"{PLAIN_ROW}{{11}}(?={PLAIN_ROW}{{11}})|{PLAIN_ROW}{{6,13}}"
PLAIN = re.compile(rf"({PLAIN_GRID})((?:-?\d+ -?\d+ [TBLR\d]\n|Removed\n){{0,2}})")
DECORATION = re.compile(r"(?m)\r|\x1b\[[0-9;]*[A-Za-z]|^([.*])\1{14,}\r?$")  # colours and rules
ROW = re.compile(r"(?am)[.*]([^\w.*\n]{0,8})[.*](?:\1[.*]){9}(?=[^.*\n]*$)")  # evenly spaced
BETWEEN_ROWS = re.compile(r"(?a)[^\n]*\n(?:[^\w.*]*\n)?[^.*\n]*")
X_AXIS = re.compile(r"\W*(0\W+)?1\W+2\W+3\W+4\W+5\W+6\W+7\W+8\W+9\W+10(\W+11)? *\n")
X_AND_Y = re.compile(r"(?i)x\W{0,3}\d+\W+y\W{0,3}\d+")
Y_AND_X = re.compile(r"(?i)(y\W{0,3}\d+)(\W+)(x\W{0,3}\d+)")
HEADINGS = {"T": "top|up|north", "B": "bottom|down|south", "L": "left|west", "R": "right|east"}
TOKEN = re.compile(
    rf"""(?P<N>(?:(?<![A-Za-z0-9-])-)?[0-9]+)
    | (?P<X>(?i:removed|gone|dead|(?:fell|fallen|is)\ off|left\ the))
    | (?<![A-Za-z])(?<![A-Za-z]')(?i:{"|".join(f"(?P<{h}>{w}|{h})" for h, w in HEADINGS.items())})
      (?:(?![A-Za-z])|(?=[A-Z][a-z]))  # a prompt may follow at once
    """,
    re.VERBOSE,
)
# Two ants, as the kinds of their tokens: a heading, X for removed, and N for a number over 2.
PAIRS = {
    re.compile("".join(f"{label}({order}|X)" for label in labels)): labels
    for labels in (("1?", "2?"), ("0?", "1?"), "21")
    for order in ("[012N]{2}[TBLR]", "[TBLR][012N]{2}")
}
# A row that is in no grid, a pause that takes some of the input, or a key to the numbers.
UNSETTLING = re.compile(r"(?im)^(?:[^.\n]*+\.){8}|press(?!.*(exit|quit))|column")
# Any other word among the ants, such as "row", may change what their numbers mean.
HARMLESS = """and ant ants at been board coordinates dir direction faces facing from grid has
heading is location now on pos position the was"""


class UnreadableError(Exception):
    """It is not clear what an output says."""


class Display(NamedTuple):
    grid: list[str]  # top row first
    ants: list[str]  # each as "4 6 T" or "Removed"
    printed: list[str]  # the line that tells of each ant
    is_sure: bool = True  # that those lines mean these ants
    is_labelled: bool = False  # its rows have numbers, and so may be in another order


def read_plain(text: str, wanted: list[Display]) -> list[Display] | None:
    """Read only rows and ants, however wrong. Other text gives None, as may a rule of dots."""
    text = "".join(" ".join(line.split()) + "\n" for line in text.split("\n") if line.strip())
    found = [(rows.split(), ants.splitlines()) for rows, ants in PLAIN.findall(text)]
    unruled = [rows[top : top + SIDE] for rows, _ in found if len(rows) > SIDE for top in (0, 1)]
    is_plain = not PLAIN.sub("", text) and not any(right.grid in unruled for right in wanted)
    return [Display(rows, ants, ants) for rows, ants in found] if is_plain else None


def find_grids(text: str) -> list[list[re.Match[str]]]:
    """Only the first row of a grid may follow other dots and stars, which end a prompt."""
    blocks: list[list[re.Match[str]]] = []
    for row in ROW.finditer(text):
        if not (blocks and BETWEEN_ROWS.fullmatch(text, blocks[-1][-1].end(), row.start())):
            blocks.append([])
        blocks[-1].append(row)
    for block, edge in product(blocks, (0, -1)):
        if len(block) > SIDE and "." not in block[edge][0]:  # a frame or a banner
            del block[edge]
    return [block for block in blocks if len(block) == SIDE]


def read_ants(printed: str) -> tuple[list[str], list[str], bool]:
    """Read what follows a grid. Give the first two ants, their lines, and whether that is sure."""
    printed = printed[axis.end() :] if (axis := X_AXIS.match(printed)) else printed
    text = Y_AND_X.sub(r"\3\2\1", printed)
    tokens = list(TOKEN.finditer(text))
    kinds = "".join(t[0] if t[0] in ("0", "1", "2") else str(t.lastgroup) for t in tokens)
    if not (pairs := [found for pattern in PAIRS if (found := pattern.search(kinds))]):
        return [], [printed.strip()], False
    pair = min(pairs, key=re.Match.start)
    ants, lines = [], []
    for start, end in pair.span(1), pair.span(2):
        own = tokens[start:end]
        words = [token[0].lstrip("0") or "0" for token in own if token["N"]]
        words += [heading for token in own for heading in HEADINGS if token[heading]]
        ants.append(" ".join(words) or "Removed")
        first, last = text.rfind("\n", 0, own[0].start()) + 1, f"{text}\n".find("\n", own[-1].end())
        lines.append(printed[first:last])
    if PAIRS[pair.re] == "21":
        ants, lines = ants[::-1], lines[::-1]
    words = re.findall("[a-z]+", TOKEN.sub(" ", X_AND_Y.sub(" ", text[:last])).lower())
    if next((word for word in words if word in ("x", "y", "row")), "x") != "x":  # y comes first
        return [], lines, False
    is_alone = pair.start() == 0 and not kinds[pair.end() :].strip("012N")
    return ants, lines, is_alone and set(words) <= set(HARMLESS.split())


def read_displays(text: str) -> tuple[list[Display], bool]:
    """Read an output in any layout. Also tell whether anything else in it casts doubt on that."""
    grids = find_grids(text)
    edges = [0, *(edge for rows in grids for edge in (rows[0].start(), rows[-1].end())), len(text)]
    rest = [text[start:end] for start, end in pairwise(edges)][::2]
    displays = []
    for rows, after in zip(grids, rest[1:], strict=True):
        is_labelled = any(map(str.isdigit, text[rows[0].start() : rows[-1].end()]))
        ants = read_ants(after.partition("\n")[2][:REACH])
        displays.append(Display([re.sub("[^.*]", "", row[0]) for row in rows], *ants, is_labelled))
    return displays, UNSETTLING.search("\n".join(rest)) is not None


def wrong_ones(got: list[Display], wanted: list[Display]) -> list[int]:
    """List the displays that are wrong or missing."""
    return [at for at, right in enumerate(wanted) if at >= len(got) or got[at][:2] != right[:2]]


def doubt_of(got: list[Display], wanted: list[Display], is_unsettled: bool) -> str:
    """Say why an output that is read as wrong might be right; "" if it cannot be."""
    wrong = [at for at in wrong_ones(got, wanted) if at < len(got)]
    # A question such as "Again?" takes a count for its reply, and so ends the run or skips one.
    if is_unsettled or (len(got) != len(wanted) and (wrong or len(got) < 2)):
        return f"it is not clear that each count has one display, with {SIDE} rows of . and *"
    for at in wrong:
        ours, right = got[at], wanted[at]
        unsigned = [ant.replace("-", "") for ant in ours.ants]  # a minus may be only a dash
        if ours.ants != right.ants and (unsigned == right.ants or not ours.is_sure):
            return f"the ants are not clear in: {shown(' / '.join(ours.printed), 70)}"
        is_rearranged = "".join(ours.grid).count("*") == "".join(right.grid).count("*")
        if ours.is_labelled and ours.grid != right.grid and is_rearranged:
            return f"the rows of display {at + 1} may be in another order"
    return ""


def without_start(got: list[Display], wanted: list[Display]) -> list[Display]:
    """A teacher would pass over a picture of the starting position."""
    return got[1:] if len(got) > len(wanted) > 0 and "*" not in "".join(got[0].grid) else got


def read_output(output: str, wanted: list[Display]) -> list[Display]:
    """Give the displays in their places, or raise if one might be taken for wrong unjustly."""
    text = DECORATION.sub("", output)
    displays, is_unsettled = read_displays(text)
    if not wrong_ones(got := without_start(displays, wanted), wanted):
        return got
    if doubt := doubt_of(got, wanted, is_unsettled):
        if (plain := read_plain(text, wanted)) is None:
            raise UnreadableError(doubt)
        got = without_start(plain, wanted)
    if len(got) > len(wanted) + 1 or (got[1:] and got[1].grid == wanted[0].grid != got[0].grid):
        raise UnreadableError("it is not clear which display is for which count")
    return got


def shown(text: str, width: int) -> str:
    text = re.sub("[^ -~]", "?", " ".join(text[:REACH].split()))
    return text if len(text) <= width else text[: width - 1] + "~"


def side_by_side(got: Display, wanted: Display) -> list[str]:
    def line(label: object, theirs: str, ours: str, is_wrong: bool) -> str:
        return f"{label:>5}  {theirs:<35}{ours:<37}{'<- wrong' * is_wrong}".rstrip()

    columns = "".join(f"{x:<3}" for x in range(1, SIDE + 1))
    lines = [f"{'':7}{'expected':<35}got", line("y \\ x", columns, columns, False)]
    for at, (theirs, ours) in enumerate(zip_longest(wanted.grid, got.grid, fillvalue="")):
        lines.append(line(SIDE - at, "  ".join(theirs), "  ".join(ours), theirs != ours))
    ants = zip_longest(wanted.ants, got.ants, got.printed, fillvalue="")
    for number, (theirs, ours, printed) in enumerate(ants, 1):
        lines.append(line(f"ant {number}", theirs, shown(printed, 35), theirs != ours))
    return lines


def differences(got: list[Display], wanted: list[Display], counts: list[str]) -> list[str]:
    """How many displays are wrong or missing, and the first of them."""
    if not (wrong := wrong_ones(got, wanted)):
        return []
    first = wrong[0]
    picture = side_by_side(got[first], wanted[first]) if first < len(got) else ["(it is missing)"]
    tally = f"{len(wrong)} of {len(wanted)} displays {'is' if len(wrong) == 1 else 'are'} wrong"
    return [tally, f"display {first + 1}, after the count {shown(counts[first], 24)}:", *picture]


def check(given: str, output: str, answer: str, is_whole: bool = True) -> tuple[float, list[str]]:
    """The share of the marks that an output earns, and the lines that say why."""
    lines = [" ".join(line.split()) for line in given.split("\n") if line.strip()]
    test, counts = ",".join(lines), [line for line in lines[2:] if line.isdigit()]
    wanted, _ = read_displays(answer)
    got = read_output(output, wanted)
    message = [] if test in ENDINGS else differences(got, wanted, counts)
    if test in SCHEME:  # whatever follows the displays costs only the marks for ending
        earned = sum(
            marks * ((ours.grid == theirs.grid) + (ours.ants == theirs.ants))
            for marks, ours, theirs in zip(SCHEME[test], got, wanted, strict=False)
        )
        return earned / (2 * sum(SCHEME[test])), message
    is_repeated = len(got) == len(wanted) + 1 > 1 and got[-1][:2] == got[-2][:2]
    if test in ENDINGS and is_repeated and got[-1].ants != ["Removed"] * 2:
        raise UnreadableError("it shows the last display again, but may have ended on -1")
    if len(got) > len(wanted) or (len(got) < len(wanted) and not message):
        rule = "one for each count, none for other input or after -1"
        message.insert(0, f"displays: expected {len(wanted)}, got {len(got)}; print {rule}")
    if not is_whole:
        message.insert(0, f"the output is far too long; only {len(output):,} bytes were read")
    return (0 if message else 1), message


def main() -> int:
    given, answer = (Path(path).read_text("ascii", "replace") for path in sys.argv[1::2])
    with open(sys.argv[2], "rb") as file:
        output = file.read(2**19 + 16 * len(answer)).decode("latin-1")
        is_whole = not file.read(1)
    try:
        share, message = check(given, output, answer, is_whole)
    except UnreadableError as doubt:
        print(doubt, file=sys.stderr)
        return UNREADABLE
    if 0 < share < 1:
        message.insert(0, f"points {share}")
    sys.stderr.writelines(line + "\n" for line in message)
    return ACCEPTED if share == 1 else PARTIAL if share else REJECTED


if __name__ == "__main__":
    sys.exit(main())
