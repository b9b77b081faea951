"""Reading the tree of groups and cases under an ICPC package's data/."""

import re

from judge.core.errors import JudgeError
from judge.tools.packages.importing.contents import NO_SUCH_SETTING, Contents
from judge.tools.packages.importing.groups import GRADER_FLAGS, Node
from judge.tools.packages.importing.table import Table, unsupported

# The keys of the settings files, in either format.
SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")  # of the current one
_USED_KEYS = (
    *("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"),
    *("input_validator_flags", "output_validator_flags"),
    *("args", "input_validator_args", "output_validator_args", *SCORING_KEYS),
)
_HARMLESS_KEYS = ("input_visualizer_args", "output_visualizer_args", "full_feedback")
# What 2023-07-draft had under `scoring`.
_DRAFT_KEYS = {
    "score": "max_score",
    "aggregation": "score_aggregation",
    "require_pass": "require_pass",
    "require-pass": "require_pass",
}
_JUDGED = r"data/(sample|secret)(/.*)?"


def read_data(contents: Contents, is_legacy: bool) -> Node:
    for link in contents.broken_links:
        may_be_case = re.search(r"\.(in|ans|files)$|/[^./]*$", link)
        if link == "data" or (re.fullmatch(_JUDGED, link) and may_be_case):
            raise JudgeError(f"{link} is {contents.kind_of_link(link)}")
    data = _read_folder(contents, "data", Table("data", {}), is_legacy)
    if any(child.name == "secret" for child in data.children):
        return data
    if contents.is_folder("generators"):
        advice = "make it with the jury's own tool, such as BAPCtools' `bt generate`, and try again"
        raise JudgeError(f"its data must be generated; {advice}")
    raise JudgeError("data/secret holds no case; one is a pair such as 1.in and 1.ans")


def _read_folder(contents: Contents, path: str, inherited: Table, is_legacy: bool) -> Node:
    """Read a folder, with its cases and those of its subfolders that hold any."""
    files = [f"{path}/test_group.yaml", f"{path}/testdata.yaml"]
    folder = _read_node(contents, path, files, inherited)
    children = dict.fromkeys(contents.children(path))
    nodes = []
    for child in children:
        stem, _, suffix = child.rpartition(".")
        if not re.fullmatch(_JUDGED, child):
            continue
        if contents.is_folder(child):
            if suffix == "files":
                raise unsupported(child, "a case gives the solution files")
            subfolder = _read_folder(contents, child, folder.settings, is_legacy)
            if subfolder.children:
                nodes.append(subfolder)
        elif suffix in ("in", "ans") and not {f"{stem}.in", f"{stem}.ans"} <= children.keys():
            contents.leave_out(child, "it is half of a pair, which no jury's system runs")
        elif suffix == "ans":
            case_files = [] if is_legacy else [f"{stem}.yaml"]
            nodes.append(_read_node(contents, stem, case_files, folder.settings))
    return folder._replace(children=tuple(nodes))


def _read_node(contents: Contents, path: str, settings_files: list[str], inherited: Table) -> Node:
    """Read the settings of a folder or a case. Where two files have a key, the last counts."""
    own = None
    for name in settings_files:
        if table := contents.read_table(name):
            values = _check_settings(contents, table).values
            own = Table(name, own.values | values if own else values)
    settings = Table(own.where, inherited.values | own.values) if own else inherited
    return Node(path.removeprefix("data/"), own, settings)


def _check_settings(contents: Contents, table: Table) -> Table:
    scoring = table.table("scoring")
    unused = scoring.unused_keys(_DRAFT_KEYS, ())
    unused += table.unused_keys((*_USED_KEYS, "scoring"), _HARMLESS_KEYS)
    unknown_flags = set(table.words("grader_flags")).difference(GRADER_FLAGS)
    unused += [f"the grader flag {flag} in {table.where}" for flag in sorted(unknown_flags)]
    contents.left_out |= dict.fromkeys(unused, NO_SUCH_SETTING)
    if table.words("args"):
        raise unsupported(table.where, "the solution gets arguments")
    if table.text("grading") == "custom":
        raise unsupported(table.where, "a custom grader sets the score")
    renamed = {
        new: scoring.values[old] for old, new in _DRAFT_KEYS.items() if old in scoring.values
    }
    return table._replace(values=table.values | renamed)
