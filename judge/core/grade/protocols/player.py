"""Plays a stored dialogue to a solution, as its partner: `player.py DIALOGUE PATTERN MODE`.

It only sets the pace; what is said is judged afterwards. A reply has arrived when the solution has
printed as many matches of the pattern as the reply holds. In the mode `line-by-line` each expected
line is a reply. In `whole-replies` a run of such lines is one, and matches that are left over do
not count towards the next.

As a process of its own, it is never delayed by the judge, and its time is never the solution's. On
standard error it gives the number of each line as it starts to await it.
"""

import os
import re
import select
import sys
from collections.abc import Iterator
from itertools import groupby

STDIN, STDOUT, STDERR = 0, 1, 2
CHUNK = 1 << 16


class Conversation:
    def __init__(self, pattern: bytes, whole_replies: bool) -> None:
        self.pattern = re.compile(pattern)
        self.whole_replies = whole_replies
        self.unmatched = b""
        self.bytes_heard = 0
        self.matches = 0  # that belong to no reply yet

    def listen(self) -> None:
        data = os.read(STDIN, CHUNK)
        if not data:
            sys.exit()
        self.unmatched += data
        self.bytes_heard += len(data)
        ends = [match.end() for match in self.pattern.finditer(self.unmatched)]
        self.matches += len(ends)
        after_last_match = self.unmatched[max(ends, default=0) :]
        # The judge's own patterns are at most two bytes long, but the user's may be any length.
        kept_bytes = CHUNK if self.whole_replies else 1
        self.unmatched = after_last_match[-kept_bytes:]

    def await_reply(self, reply: bytes) -> None:
        needed = sum(1 for _ in self.pattern.finditer(reply))
        flood = self.bytes_heard + 16 * (CHUNK + len(reply))
        while self.matches < needed:
            self.listen()
            # The user's pattern may be slow, so a flood is left for the judge to stop.
            if self.whole_replies and self.bytes_heard >= flood:
                sys.exit()
        if self.whole_replies:
            self.matches = 0
        else:
            self.matches -= needed

    def send(self, text: bytes) -> None:
        """Send, and listen meanwhile: the solution may not read on until it has been heard."""
        unsent = memoryview(text)
        while unsent:
            readable, writable, _ = select.select([STDIN], [STDOUT], [])
            if writable:
                sent = os.write(STDOUT, unsent[:CHUNK])
                unsent = unsent[sent:]
            elif readable:
                self.listen()


def turns(path: str, whole_replies: bool) -> Iterator[tuple[int, bool, bytes]]:
    """Yield each turn's line number, whether it is a reply, and its text."""
    with open(path, "rb") as file:
        lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
        for is_reply, same_side in groupby(lines, lambda numbered: numbered[1].startswith(b">")):
            if is_reply and whole_replies:
                numbers, texts = zip(*same_side, strict=True)
                yield numbers[0], True, b"".join(line[1:] for line in texts)
            else:
                for number, line in same_side:
                    yield number, is_reply, line[1:]


def main(path: str, pattern: str, mode: str) -> None:
    os.set_blocking(STDOUT, False)
    whole_replies = mode == "whole-replies"
    conversation = Conversation(os.fsencode(pattern), whole_replies)
    for number, is_reply, text in turns(path, whole_replies):
        if is_reply:
            os.write(STDERR, b"%d\n" % number)
            conversation.await_reply(text)
        else:
            conversation.send(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
