"""Small phrases that messages are made of."""

import difflib
import os
import shlex
import shutil
import sys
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


def hint(command: str, *arguments: str) -> str:
    """Give a `command_line` for the middle of a message."""
    return f"`{command_line(command, *arguments)}`"


def command_line(command: str, *arguments: str) -> str:
    """Spell one of the judge's commands as the user has called this one."""
    if "JUDGE_CALLED_BY_MAKE" not in os.environ:
        return shlex.join([*own_program(), command, *arguments])
    if "--help" in (command, *arguments):
        return "make help"
    words = ["make", "judge" if command == "run" else command]
    rest: list[str] = []
    for index, argument in enumerate(arguments):
        if argument.startswith("--solution="):
            words.append(f"SOLUTION={shlex.quote(argument.partition('=')[2])}")
        elif index == 0 and argument.split() == [argument] and not argument.startswith("-"):
            words.append(f"{'NAME' if command == 'new' else 'P'}={shlex.quote(argument)}")
        elif index == 1 and command == "add" and not rest and not argument.startswith("-"):
            words.append(f"NAME={shlex.quote(argument)}")
        else:
            rest.append(argument.replace("$", "$$"))  # make reads ARGS, and then a shell does
    return " ".join([*words, f"ARGS={shlex.quote(shlex.join(rest))}"] if rest else words)


def own_program() -> list[str]:
    """Give the words that start this judge: as a module, or as it is installed."""
    is_module = os.path.basename(sys.argv[0]) == "__main__.py"
    program, *module = (sys.executable, "-m", "judge") if is_module else sys.argv[:1]
    name = os.path.basename(program)
    return [name if shutil.which(name) == program else program, *module]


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
