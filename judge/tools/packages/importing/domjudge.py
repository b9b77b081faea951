"""What DOMjudge adds to the format: a file with the time limit, and domjudge-problem.ini."""

import re

from judge.core.errors import JudgeError
from judge.tools.packages.importing.contents import NO_SUCH_SETTING, Contents
from judge.tools.packages.importing.table import Table, parse_number, unsupported

INI = "domjudge-problem.ini"
TIME_LIMIT_FILE = ".timelimit"

_ENTRY = r"""(?m)^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"(.*?)"|'(.*?)'|([^;\n]*))"""
_USED_KEYS = ("name", "timelimit", "special_run", "special_compare", "special_compare_args")
_HARMLESS_KEYS = ("points", "color", "externalid", "short-name", "allow_submit", "allow_judge")
# Each names a program that is stored on the server. These are the ones that every problem has.
_USUAL_PROGRAMS = {"special_run": "run", "special_compare": "compare"}


def read_additions(
    contents: Contents, has_checker: bool, is_interactive: bool
) -> tuple[Table, dict[str, float]]:
    """Return what the .ini file says, and the time limits by the file that states each."""
    entries = re.findall(_ENTRY, contents.read(INI) or "")
    ini = Table(INI, {key: "".join(forms).strip() for key, *forms in entries})
    contents.left_out |= dict.fromkeys(ini.unused_keys(_USED_KEYS, _HARMLESS_KEYS), NO_SUCH_SETTING)

    is_in_package = {"special_compare": has_checker, "special_run": has_checker and is_interactive}
    for key, usual in _USUAL_PROGRAMS.items():
        if (program := ini.text(key, usual)) == usual:
            continue
        if not is_in_package[key]:
            raise unsupported(INI, f"{key} names {program}, a program on the contest's server")
        contents.notes.append(f"The package's output validator stands for {key} = {program}.")

    time_limits = {}
    stated = {TIME_LIMIT_FILE: contents.read(TIME_LIMIT_FILE) or "", INI: ini.text("timelimit")}
    for name, text in stated.items():
        if words := text.split():
            limit = parse_number(words[0])
            if not limit:
                raise JudgeError(f"{name}: the time limit must be a number of seconds")
            time_limits[name] = limit
    return ini, time_limits
