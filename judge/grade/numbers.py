"""Whether two words are the same number, within a tolerance."""

import math
import re
from itertools import compress, repeat
from operator import le, mul, ne, sub
from typing import NamedTuple

LONGEST_NUMBER = 2000

_NUMBER = rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_SHAPES = bytes(b"?0 "[(byte in b"0123456789+-.eE") + 2 * (byte == 32)] for byte in range(256))
_TOO_LONG = b"0" * (LONGEST_NUMBER + 1)


class Tolerance(NamedTuple):
    """An error within either bound is allowed."""

    absolute: float
    relative: float
    exact_integers: bool = True  # where both words are plain integers

    def allows(self, got: bytes, wanted: bytes) -> bool:
        if max(len(got), len(wanted)) > LONGEST_NUMBER:
            return False
        if not (re.fullmatch(_NUMBER, got) and re.fullmatch(_NUMBER, wanted)):
            return False
        if self.exact_integers and got.lstrip(b"+-").isdigit() and wanted.lstrip(b"+-").isdigit():
            return {got, wanted} == {b"0", b"-0"}  # as a stream prints a negative zero
        error, size = abs(float(got) - float(wanted)), abs(float(wanted))
        # The slack keeps an error of just the tolerance from failing on binary rounding.
        slack = 1e-15 * max(size, self.absolute)
        return math.isfinite(error) and error <= max(self.absolute, self.relative * size) + slack

    def allows_all(self, ours: list[bytes], theirs: list[bytes]) -> bool:
        """The same for many words, any of which may be equal. It avoids loops in Python."""
        if self._surely_allows(ours, theirs):
            return True
        differing = list(map(ne, ours, theirs))
        ours, theirs = list(compress(ours, differing)), list(compress(theirs, differing))
        return self._surely_allows(ours, theirs) or all(map(self.allows, ours, theirs))

    def _surely_allows(self, ours: list[bytes], theirs: list[bytes]) -> bool:
        # With only these bytes, `float` reads just what _NUMBER does, which has one dot at most.
        may_be_integers = self.exact_integers
        for words in ours, theirs:
            shape = (text := b" ".join(words)).translate(_SHAPES)
            if b"?" in shape or _TOO_LONG in shape:
                return False
            may_be_integers = may_be_integers and text.count(b".") < len(words)
        if may_be_integers:
            return False
        try:
            wanted = list(map(float, theirs))
            errors = list(map(sub, map(float, ours), wanted))
        except ValueError:
            return False
        if not math.isfinite(sum(errors)):
            return False
        if -self.absolute <= min(errors, default=0) and max(errors, default=0) <= self.absolute:
            return True
        relative = map(mul, map(abs, wanted), repeat(self.relative))
        return all(map(le, map(abs, errors), map(max, relative, repeat(self.absolute))))
