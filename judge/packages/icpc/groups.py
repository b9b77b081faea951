"""An ICPC package's tree of test groups, and the flat groups that give the same scores.

Say that secret/ sums its folders, and breaks at the first that is rejected. In it, small/ is worth
30 and large/ 70, each as the min of its cases. That makes two groups with the rule "all", and the
second requires the cases of the first.

"The checker" is the format's output validator.
"""

from typing import NamedTuple

from judge.model import Group
from judge.packages.icpc.metadata import Table, parse_number, unsupported

_SCORE_MODES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "first_error", "always_accept")
_AGGREGATIONS = ("min", "pass-fail", "sum")

# The names of some cases, as paths from data/.
CaseNames = tuple[str, ...]


class Node(NamedTuple):
    """A folder under data/, or a case, which has no children."""

    name: str  # its path from data/
    own_settings: Table | None  # None if it has no settings file
    settings: Table  # with those that it inherits
    children: tuple["Node", ...] = ()

    @property
    def cases(self) -> list["Node"]:
        if not self.children:
            return [self]
        return [case for child in self.children for case in child.cases]

    @property
    def case_names(self) -> CaseNames:
        return tuple(case.name for case in self.cases)


class ScoredGroup(NamedTuple):
    group: Group
    full_score: float  # the most that the checker may give one of its cases


class _Grader(NamedTuple):
    """What a node's settings tell the legacy format's default grader."""

    score_mode: str
    stops_at_rejection: bool
    ignores_sample: bool
    checker_gives_scores: bool


def legacy_groups(
    node: Node, checker_gives_scores: bool, requires: CaseNames = ()
) -> list[ScoredGroup]:
    """Flatten what the default grader makes of a node. Groups that are worth nothing are left out.

    `requires` are the cases that must pass for the grader to reach the node at all.
    """
    table = node.settings
    if table.number("reject_score"):
        raise unsupported(table.where, "a rejected case earns a score")
    score_mode = _last_flag(node, _SCORE_MODES) or "sum"
    on_reject = table.choice("on_reject", ("break", "continue"), default="break")
    grader = _Grader(
        score_mode=score_mode,
        stops_at_rejection=on_reject == "break",
        ignores_sample="ignore_sample" in table.words("grader_flags"),
        checker_gives_scores=checker_gives_scores,
    )
    if not any(child.children for child in node.children):
        return _group_of_cases(node, grader, requires)
    return _combine(node, grader, _groups_of_children(node, grader, requires))


def _last_flag(node: Node, choices: tuple[str, ...]) -> str | None:
    given = [flag for flag in node.settings.words("grader_flags") if flag in choices]
    return given[-1] if given else None


def _group_of_cases(node: Node, grader: _Grader, requires: CaseNames) -> list[ScoredGroup]:
    """Make the one group of a node that holds only cases, or is one."""
    table, names, mode = node.settings, node.case_names, grader.score_mode
    points = _max_points(node, grader)
    if not points:
        return []
    if mode == "min" or len(names) == 1:
        return [ScoredGroup(Group(node.name, names, points, "all", requires=requires), points)]

    stops = grader.stops_at_rejection
    if mode == "max" or (stops and (mode == "avg" or grader.checker_gives_scores)):
        how = f"the {mode} of its cases"
        if stops:
            how += " up to the first that is rejected"
        raise unsupported(table.where, f"the score of {node.name} is {how}")
    rule = "until_failure" if stops else "each"
    full_score = points / len(names) if mode == "sum" else points
    return [ScoredGroup(Group(node.name, names, points, rule, requires=requires), full_score)]


def _max_points(node: Node, grader: _Grader) -> float:
    """Return what a node of cases earns if all are accepted with the best score."""
    table = node.settings
    points = table.number("accept_score", 1)
    if grader.checker_gives_scores:
        # Nothing but the top of the range, its own or an inherited one, says what the best is.
        upper_bound = parse_number("".join(table.words("range")[1:]))
        if upper_bound is None:
            raise unsupported(table.where, f"the scores of {node.name} have no upper bound")
        return upper_bound
    if grader.score_mode == "sum":
        return points * len(node.cases)
    return points


def _groups_of_children(
    node: Node, grader: _Grader, requires: CaseNames
) -> list[list[ScoredGroup]]:
    """Flatten each child that counts towards the node's score."""
    parts = []
    # A child whose passing `requires` cannot express, because no list of cases decides it, or
    # because the checker may accept its cases with less than their full score.
    unclear_child = ""
    for child in node.children:
        counts = not (child.name == "sample" and grader.ignores_sample and len(node.children) > 1)
        groups = []
        if counts:
            groups = legacy_groups(child, grader.checker_gives_scores, requires)
            parts.append(groups)
        if groups and unclear_child:
            what = f"{unclear_child}, which may pass without its full score"
            raise unsupported(node.settings.where, f"on_reject is break after {what}")
        if not grader.stops_at_rejection or child is node.children[-1]:
            continue

        # The later children are reached only if this one passes.
        needed = _needed_to_pass(child)
        if counts:
            _refuse_if_stopping_matters(node, grader, groups, needed)
        if needed is not None:
            requires += needed
        if needed is None or (groups and grader.checker_gives_scores):
            unclear_child = child.name
    return parts


def _refuse_if_stopping_matters(
    node: Node, grader: _Grader, child_groups: list[ScoredGroup], needed: CaseNames | None
) -> None:
    """Stopping after a child changes a mean, and also a least score unless that is then 0."""
    mode = grader.score_mode
    always_passes = needed == ()
    if always_passes or mode == "sum" or (mode == "min" and _earn_nothing(child_groups, needed)):
        return
    raise unsupported(node.settings.where, f"the score is the {mode} up to the first rejection")


def _needed_to_pass(node: Node) -> CaseNames | None:
    """List the cases that must all pass for the node to be accepted; None if no list can say it."""
    if not node.children:
        return node.case_names
    if _last_flag(node, _VERDICT_MODES) == "always_accept":
        return ()
    needed: CaseNames = ()
    for child in node.children:
        needed_by_child = _needed_to_pass(child)
        if needed_by_child is None:
            return None
        needed += needed_by_child
    if "accept_if_any_accepted" in node.settings.words("grader_flags") and len(node.children) > 1:
        return None
    return needed


def _earn_nothing(groups: list[ScoredGroup], needed: CaseNames | None) -> bool:
    """Tell whether the groups are all worth nothing once any one of the needed cases fails."""
    for scored in groups:
        group = scored.group
        if not needed or group.rule != "all" or not set(needed) <= {*group.cases, *group.requires}:
            return False
    return True


def _combine(node: Node, grader: _Grader, parts: list[list[ScoredGroup]]) -> list[ScoredGroup]:
    """Join the groups of a node's children, so that their sum is the node's score."""
    mode = grader.score_mode
    all_groups = [scored for part in parts for scored in part]
    if mode == "sum" or len(parts) == 1:
        return all_groups
    if mode == "avg":
        return [
            scored._replace(group=scored.group._replace(points=scored.group.points / len(parts)))
            for scored in all_groups
        ]
    if mode == "max" or grader.checker_gives_scores:
        raise unsupported(node.settings.where, f"the score is the {mode} of several groups")
    if not all(parts):  # one child is worth nothing, and so the least is
        return []

    # The least of some scores that are each all or nothing is itself all or nothing.
    groups = [scored.group for scored in all_groups]
    if len(groups) > len(parts) or any(group.rule != "all" for group in groups):
        raise unsupported(node.settings.where, "the score is the min of several sums")
    cases = tuple(name for group in groups for name in group.cases + group.requires)
    points = min(group.points for group in groups)
    return [ScoredGroup(Group(node.name, cases, points), points)]


def current_groups(data: Node) -> list[ScoredGroup]:
    """Flatten the current format, where only secret/ and the folders directly in it have scores."""
    samples = tuple(name for name in data.case_names if name.startswith("sample/"))
    needed_to_pass = {"sample": samples}  # by the names that `require_pass` may give

    def read_group(node: Node, max_score: str, aggregation: str, requires: CaseNames) -> Group:
        """`max_score` and `aggregation` are the defaults for this node."""
        own = node.own_settings or Table(node.settings.where, {})
        for name in own.words("require_pass"):
            if name not in needed_to_pass:
                raise own.bad_value("require_pass", "sample, or the names of earlier groups")
            requires += needed_to_pass[name]
        needed_to_pass[node.name] = requires + node.case_names
        points = parse_number(own.text("max_score", max_score))
        if points is None:
            raise unsupported(own.where, f"the scores of {node.name} have no upper bound")
        aggregation = own.choice("score_aggregation", _AGGREGATIONS, default=aggregation)
        rule = "each" if aggregation == "sum" else "all"
        return Group(node.name, node.case_names, points, rule, requires=requires)

    secret = next(child for child in data.children if child.name == "secret")
    whole = read_group(secret, "100", "sum", requires=())
    folders = [child for child in secret.children if child.children and child.own_settings]
    if folders and (len(folders) < len(secret.children) or whole.rule != "each"):
        raise unsupported(secret.settings.where, "the score is not the sum of its groups' scores")
    groups = [read_group(folder, "unbounded", "pass-fail", whole.requires) for folder in folders]

    scored = []
    for group in groups or [whole]:
        if group.points:
            full_score = group.points / len(group.cases) if group.rule == "each" else group.points
            scored.append(ScoredGroup(group, full_score))
    return scored
