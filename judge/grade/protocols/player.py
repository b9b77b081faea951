"""Plays a stored dialogue to a solution, as its partner: `player.py DIALOGUE PATTERN FRESH`.

It only sets the pace; what is said is judged afterwards. A reply has arrived when the solution has
printed as many matches of the pattern as the reply holds. With FRESH, a reply is all of its lines,
and only what follows the last line sent counts. As a process of its own, it is never delayed by
the judge, and its time is never the solution's. Its last words name the line that it awaited.
"""

import os
import re
import select
import sys
from collections.abc import Iterator
from itertools import groupby

CHUNK = 1 << 16


class Ear:
    def __init__(self, pattern: bytes, fresh: bool) -> None:
        self.pattern, self.fresh = re.compile(pattern), fresh
        self.unmatched = b""
        self.heard = 0  # bytes
        self.matches = 0  # that belong to no reply yet

    def listen(self) -> None:
        if not (data := os.read(0, CHUNK)):
            sys.exit()
        self.unmatched += data
        self.heard += len(data)
        ends = [match.end() for match in self.pattern.finditer(self.unmatched)]
        self.matches += len(ends)
        self.unmatched = self.unmatched[max(ends, default=0) :][-CHUNK if self.fresh else -1 :]

    def await_reply(self, reply: bytes) -> None:
        needed = sum(1 for _ in self.pattern.finditer(reply))
        # A pattern may be slow, so it is not matched against a flood, which the judge will stop.
        most = self.heard + 16 * (CHUNK + len(reply)) if self.fresh else sys.maxsize
        while self.matches < needed and self.heard < most:
            self.listen()
        if self.heard >= most:
            sys.exit()
        self.matches = 0 if self.fresh else self.matches - needed

    def send(self, text: memoryview) -> None:
        """Listening meanwhile, since the solution may not read on until it has been heard."""
        while text:
            readable, writable, _ = select.select([0], [1], [])
            if writable:
                text = text[os.write(1, text[:CHUNK]) :]
            elif readable:
                self.listen()


def turns(path: str, fresh: bool) -> Iterator[tuple[int, bytes, bytes]]:
    """A line's number, its mark and its text."""
    with open(path, "rb") as file:
        rows = ((number, row[:1], row[1:]) for number, row in enumerate(file, 1) if row.strip())
        for mark, run in groupby(rows, lambda row: row[1]):
            if mark == b">" and fresh:
                numbers, _, texts = zip(*run, strict=True)
                yield numbers[0], mark, b"".join(texts)
            else:
                yield from run


def main(path: str, pattern: str, fresh: str) -> None:
    os.set_blocking(1, False)
    ear = Ear(os.fsencode(pattern), bool(fresh))
    for number, mark, text in turns(path, bool(fresh)):
        if mark == b"<":
            ear.send(memoryview(text))
        else:
            os.write(2, b"%d\n" % number)
            ear.await_reply(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
