"""Whether two words are the same number, within a tolerance."""

import decimal
import math
import re
from itertools import compress, repeat
from operator import lt, mul, ne, sub
from typing import NamedTuple

LONGEST_NUMBER = 2000

_ROUNDING = 1e-15  # more than reading and subtracting floats can lose, as a share of their size
_TINY = 1e-300  # near zero they lose this much at most, whatever their size
_NUMBER = rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
# Maps each byte that a number may hold to 0, a space to itself, and every other to ?.
_SHAPES = re.sub(rb"[^0 ]", b"?", re.sub(rb"[0-9+\-.eE]", b"0", bytes(range(256))))
_TOO_LONG_SHAPE = b"0" * (LONGEST_NUMBER + 1)


class Tolerance(NamedTuple):
    """An error within either bound is allowed."""

    absolute: float
    relative: float
    exact_integers: bool = True  # where both words are plain integers

    def allows(self, got: bytes, wanted: bytes) -> bool:
        """Tell whether two words that differ are numbers that are close enough."""
        if max(len(got), len(wanted)) > LONGEST_NUMBER:
            return False
        if not (re.fullmatch(_NUMBER, got) and re.fullmatch(_NUMBER, wanted)):
            return False
        if self.exact_integers and got.lstrip(b"+-").isdigit() and wanted.lstrip(b"+-").isdigit():
            return {got, wanted} == {b"0", b"-0"}  # as a stream prints a negative zero
        error, size = abs(float(got) - float(wanted)), abs(float(wanted))
        if not math.isfinite(error):
            return False
        bound = max(self.absolute, self.relative * size)
        if abs(error - bound) > _ROUNDING * (size + error + bound) + _TINY:
            return error < bound
        return self._allows_exactly(got, wanted)

    def _allows_exactly(self, got: bytes, wanted: bytes) -> bool:
        """Decide in decimal what is too close to the bound for binary floating point."""
        exact = decimal.Context(prec=3 * LONGEST_NUMBER, traps=[])
        ours, theirs = exact.create_decimal(got.decode()), exact.create_decimal(wanted.decode())
        absolute = exact.create_decimal(repr(self.absolute))
        relative = exact.multiply(exact.create_decimal(repr(self.relative)), exact.abs(theirs))
        return exact.abs(exact.subtract(ours, theirs)) <= max(absolute, relative)

    def allows_all(self, ours: list[bytes], theirs: list[bytes]) -> bool:
        """Tell whether each pair of words is equal or close enough.

        This and the next use `map`, since a loop in Python is too slow for a million numbers.
        """
        if self._surely_allows_all(ours, theirs):
            return True
        differs = list(map(ne, ours, theirs))
        ours, theirs = list(compress(ours, differs)), list(compress(theirs, differs))
        return self._surely_allows_all(ours, theirs) or all(map(self.allows, ours, theirs))

    def _surely_allows_all(self, ours: list[bytes], theirs: list[bytes]) -> bool:
        """Make a quick test that can only err by saying no."""
        # With only these bytes, `float` reads just what _NUMBER does, which has one dot at most.
        may_be_integers = self.exact_integers
        for words in ours, theirs:
            text = b" ".join(words)
            shape = text.translate(_SHAPES)
            if b"?" in shape or _TOO_LONG_SHAPE in shape:
                return False
            if may_be_integers and text.count(b".") >= len(words):  # each of these has its dot
                may_be_integers = False
        if may_be_integers:
            return False

        try:
            wanted = list(map(float, theirs))
            errors = list(map(sub, map(float, ours), wanted))
        except ValueError:
            return False
        if not math.isfinite(sum(errors)):
            return False
        # Both bounds are drawn in by the most that rounding could hide.
        size_bound = math.hypot(*wanted)  # no less than the largest, and much quicker to find
        absolute = self.absolute - _ROUNDING * (size_bound + 2 * self.absolute)
        relative = self.relative - _ROUNDING * (1 + 2 * self.relative)
        if -absolute <= min(errors, default=0) and max(errors, default=0) <= absolute:
            return True
        relative_bounds = map(mul, map(abs, wanted), repeat(relative))
        bounds = map(max, relative_bounds, repeat(absolute))
        return all(map(lt, map(abs, errors), bounds))
