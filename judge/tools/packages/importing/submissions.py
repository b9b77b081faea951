"""The jury's programs in an ICPC package, and what submissions.yaml says of them."""

import re

from judge.core.build.languages import is_companion
from judge.core.errors import JudgeError
from judge.core.files.writing import Content
from judge.core.problem.programs import SUBMISSIONS
from judge.tools.cases.labels import LABELS
from judge.tools.packages.importing.contents import NO_SUCH_SETTING, Contents
from judge.tools.packages.importing.programs import take_program, why_not_runnable
from judge.tools.packages.importing.table import Table

_RULES = "submissions/submissions.yaml"
_MISSPELT_LABELS = {"runtime_error": "run_time_error"}
_SEVERAL_RESULTS = rb"@EXPECTED_RESULTS@:.*,"  # in a source, DOMjudge takes this over its folder

_NEVER_TOO_SLOW = ("accepted", "wrong_answer", "run_time_error")  # in the current format
_USED_KEYS = ("permitted", "required", "use_for_time_limit", "entrypoint")


def take_submissions(contents: Contents, is_legacy: bool) -> tuple[dict[str, Content], list[str]]:
    """Return their files, and those that a time limit is derived from, as paths in test data."""
    files: dict[str, Content] = {}
    timed = []
    try:
        rules = _read_rules(contents)
    except JudgeError as error:
        contents.leave_out("submissions", f"their rules cannot be read ({error})")
        return {}, []
    for folder in contents.children("submissions"):
        label = folder.removeprefix("submissions/")
        label = _MISSPELT_LABELS.get(label, label)
        for source in contents.children(folder) if label in LABELS else ():
            path = source.removeprefix("submissions/")
            own_rules = [rule for pattern, rule in rules if re.match(pattern, path)]
            reason = why_not_runnable(contents, source) or _why_unlike_label(
                contents, source, label, own_rules
            )
            if reason and not is_companion(source):
                contents.leave_out(source, reason)
                continue
            target = f"{SUBMISSIONS}/{label}/{path.partition('/')[2]}"
            files |= take_program(contents, source, target)
            counts = label == "accepted" if is_legacy else label in _NEVER_TOO_SLOW
            if counts and not reason and not any(map(_spares_time_limit, own_rules)):
                timed.append(target)
    return files, timed


def _read_rules(contents: Contents) -> list[tuple[str, Table]]:
    """Pair each rule with a pattern for the paths that it applies to."""
    table = contents.read_table(_RULES)
    if table is None:
        return []
    rules = []
    for glob in table.values:
        rule = table.table(glob)
        unused = [f"{key} in {_RULES}" for key in rule.values if key not in _USED_KEYS]
        contents.left_out |= dict.fromkeys(unused, NO_SUCH_SETTING)
        rules.append((_as_pattern(glob), rule))
    return rules


def _as_pattern(glob: str) -> str:
    """A glob has `*` and `{a,b}`, and applies to all that is in a folder that it matches."""
    pattern = re.escape(glob.rstrip("/")).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda found: f"({found[1].replace(',', '|')})", pattern)
    return f"{pattern}(/|$)"


def _why_unlike_label(contents: Contents, source: str, label: str, rules: list[Table]) -> str:
    for rule in rules:
        permits_more = not LABELS[label].permitted >= _verdicts(rule, "permitted")
        requires_less = not LABELS[label].required >= _verdicts(rule, "required")
        if permits_more or requires_less or rule.values.get("entrypoint"):
            return "submissions.yaml asks of it something other than its label"
    for file in contents.files_under(source):
        if re.search(_SEVERAL_RESULTS, (contents.top / file).read_bytes()):
            return "it expects any of several results"
    return ""


def _verdicts(rule: Table, key: str) -> set[str]:
    return {word.replace("RTE", "RE") for word in rule.words(key)}


def _spares_time_limit(rule: Table) -> bool:
    """A rule may also say so for some groups only."""
    on_groups = [value for value in rule.values.values() if isinstance(value, dict)]
    choices = [
        str(values.get("use_for_time_limit")).lower() for values in (rule.values, *on_groups)
    ]
    return any(choice in ("false", "no", "upper") for choice in choices)
