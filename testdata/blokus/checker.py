"""`checker.py INPUT OUTPUT ANSWER` compares by lines, and marks each of the contest's five.

As in the judge's own comparison, only spaces that end a line and blank lines at the end are free.
"""

import sys

CONTEST_LINES = [b"J1 0 1 1", b"J1 90 2 1", b"F9 180 2 4", b"B3 270 1 3", b"B9 270 2 1"]
MOST_SHOWN = 8
ACCEPTED, REJECTED, PARTIAL = 0, 1, 7


def lines_of(text: bytes, most: int = -1) -> list[bytes]:
    """The first `most` lines, and then all the rest as one."""
    text = text.rstrip()
    return [line.rstrip() for line in text.split(b"\n", most)] if text else []


def shown(line: bytes) -> str:
    """Quoted, so that stray spaces can be seen."""
    quoted = repr(line[:30])[1:]
    return quoted if len(quoted) <= 30 else quoted[:27] + "..."


def check(given: bytes, output: bytes, answer: bytes) -> tuple[float, list[str]]:
    """The share of the marks that an output earns, and the lines that say why."""
    queries = [line.strip() for line in given.split(b"\n") if line.replace(b",", b"").strip()]
    wanted = lines_of(answer)
    got = lines_of(output, len(wanted))
    wrong = [index for index, line in enumerate(wanted) if got[index : index + 1] != [line]]

    message = []
    if wrong:
        verb = "differs" if len(wrong) == 1 else "differ"
        message.append(f"{len(wrong):,} of {len(wanted):,} lines {verb}")
    for index in wrong[:MOST_SHOWN]:
        ours = shown(got[index]) if index < len(got) else "nothing"
        query, theirs = shown(queries[index]), shown(wanted[index])
        message.append(f"line {index + 1}: for {query} expected {theirs}, got {ours}")
    if queries == CONTEST_LINES:  # a right line keeps its marks, whatever follows
        return (len(wanted) - len(wrong)) / len(wanted), message
    if len(got) > len(wanted):
        message.append(f"the output should end after line {len(wanted)}, but has {shown(got[-1])}")
    return (0 if message else 1), message


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def main() -> int:
    share, message = check(*map(read, sys.argv[1:]))
    if 0 < share < 1:
        message.insert(0, f"points {share}")
    sys.stderr.writelines(line + "\n" for line in message)
    return ACCEPTED if share == 1 else PARTIAL if share else REJECTED


if __name__ == "__main__":
    sys.exit(main())
