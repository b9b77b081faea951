"""Small phrases that messages are made of."""

import difflib
from collections.abc import Container, Iterable, Sequence


def counted(number: int, noun: str) -> str:
    """Give "1 case" or "1,000 cases"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def listed(names: Sequence[object], most: int = 5) -> str:
    """Give "a, b and 3 more"."""
    shown = ", ".join(str(name) for name in names[:most])
    if len(names) > most:
        return f"{shown} and {len(names) - most:,} more"
    return shown


def shortened(line: str, width: int) -> str:
    if len(line) > width:
        return line[:width] + "..."
    return line


def near_miss(misspelt: str, names: Iterable[str]) -> str:
    """Offer the nearest of the names; "" if none is near."""
    by_folded = {name.casefold(): name for name in names}
    if nearest := difflib.get_close_matches(misspelt.casefold(), by_folded, n=1):
        return f"did you mean {by_folded[nearest[0]]}?"
    return ""


def suggestion(misspelt: str, names: Iterable[str], plural: str) -> str:
    """Offer the nearest of the names, or else list them all."""
    distinct = {name.casefold(): name for name in names}.values()
    return near_miss(misspelt, distinct) or f"the {plural} are {', '.join(distinct)}"


def unused_name(name: str, taken: Container[str], joiner: str = "-") -> str:
    """Return the name, with the lowest number from 2 that makes it free if it is taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}{joiner}{number}"
    return candidate


def int_if_whole(number: float) -> float:
    """Make a whole number an int, which is written without a decimal point."""
    return int(number) if number == int(number) and abs(number) < 1e16 else number
