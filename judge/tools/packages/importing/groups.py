"""An ICPC package's tree of test groups, and the flat groups that give the same scores.

Say that secret/ sums its folders, and breaks at the first that is rejected. In it, small/ is worth
30 and large/ 70, each as the min of its cases. That makes two groups with the rule "all", and the
second requires the cases of the first.

"The checker" is the format's output validator.
"""

from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import Group
from judge.tools.packages.importing.table import Table, parse_number, unsupported

_SCORE_MODES = ("sum", "avg", "min", "max")
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
GRADER_FLAGS = (*_SCORE_MODES, *_VERDICT_MODES, "accept_if_any_accepted", "ignore_sample")
UNBOUNDED = 10**9  # the points of a group whose scores have no stated bound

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

    # What the settings tell the legacy format's default grader.

    @property
    def score_mode(self) -> str:
        return _last_flag(self, _SCORE_MODES) or "sum"

    @property
    def stops_at_rejection(self) -> bool:
        return self.settings.choice("on_reject", ("break", "continue"), "break") == "break"


class ScoredGroup(NamedTuple):
    group: Group
    full_score: float  # what an accepted case earns, unless the checker gives it a score
    has_own_bound: bool = True  # if not, its points are only those of a range that it inherits


def legacy_groups(node: Node, checker_scores: bool, requires: CaseNames = ()) -> list[ScoredGroup]:
    """Flatten what the default grader makes of a node. Groups that are worth nothing are left out.

    `requires` are the cases that must pass for the grader to reach the node at all.
    """
    if node.settings.number("reject_score"):
        raise unsupported(node.settings.where, "a rejected case earns a score")
    if any(child.children for child in node.children):
        parts = _groups_of_children(node, checker_scores, requires)
        groups = _combine(node, checker_scores, parts)
    else:
        groups = _group_of_cases(node, checker_scores, requires)
    if checker_scores and node.own_settings and "range" in node.own_settings.values:
        return _fit_under(_upper_bound(node), groups)
    return groups


def _upper_bound(node: Node) -> float:
    bound = parse_number("".join(node.settings.words("range")[1:]))
    return UNBOUNDED if bound is None else min(bound, UNBOUNDED)


def _fit_under(bound: float, groups: list[ScoredGroup]) -> list[ScoredGroup]:
    """Make the groups' points add up to no more than the bound on their sum.

    Points only say what can be had, so this changes no score. Groups that have no bound of their
    own share what the others leave, and the sample is taken to earn nothing.
    """
    if bound == UNBOUNDED:
        return groups
    points = {scored.group.name: scored.group.points for scored in groups}
    if sum(points.values()) > bound:
        loose = [scored.group.name for scored in groups if not scored.has_own_bound]
        points |= dict.fromkeys(loose, 0)
        sharing = [name for name in loose if name != "sample"]
        left = max(bound - sum(points.values()), 0)
        points |= {name: left / len(sharing) for name in sharing}
    shrinkage = min(bound / sum(points.values()), 1) if any(points.values()) else 1
    return [
        ScoredGroup(group._replace(points=points[group.name] * shrinkage), full_score)
        for group, full_score, _ in groups
    ]


def _last_flag(node: Node, choices: tuple[str, ...]) -> str | None:
    given = [flag for flag in node.settings.words("grader_flags") if flag in choices]
    return given[-1] if given else None


def _group_of_cases(node: Node, checker_scores: bool, requires: CaseNames) -> list[ScoredGroup]:
    """Make the one group of a node that holds only cases, or is one."""
    table, names, mode = node.settings, node.case_names, node.score_mode
    stops, accept_score = node.stops_at_rejection, table.number("accept_score", 1)
    if checker_scores:
        points = _upper_bound(node)
    else:
        points = accept_score * len(names) if mode == "sum" else accept_score
    if not points:
        return []

    group = Group(node.name, names, points, "all", requires=requires)
    if mode != "min" and len(names) > 1:
        if mode == "max" or (stops and mode == "avg"):
            how = f"the {mode} of its cases"
            if stops:
                how += " up to the first that is rejected"
            raise unsupported(table.where, f"the score of {node.name} is {how}")
        group = group._replace(rule="until_failure" if stops else "each")
        if mode == "avg" and checker_scores:
            group = group._replace(score_scale=1 / len(names))
    return [ScoredGroup(group, accept_score, has_own_bound=False)]


def _groups_of_children(
    node: Node, checker_scores: bool, requires: CaseNames
) -> list[list[ScoredGroup]]:
    """Flatten each child that counts towards the node's score."""
    parts, ignores_sample = [], "ignore_sample" in node.settings.words("grader_flags")
    # A child whose passing `requires` cannot express, because no list of cases decides it.
    unclear_child = ""
    for child in node.children:
        counts = not (child.name == "sample" and ignores_sample and len(node.children) > 1)
        groups = []
        if counts:
            groups = legacy_groups(child, checker_scores, requires)
            parts.append(groups)
        if groups and unclear_child:
            what = f"{unclear_child}, which may pass without its full score"
            raise unsupported(node.settings.where, f"on_reject is break after {what}")
        if not node.stops_at_rejection or child is node.children[-1]:
            continue

        # The later children are reached only if this one passes.
        needed = _needed_to_pass(child)
        # Stopping changes a mean, and also a least score unless that is then 0.
        mode = node.score_mode
        is_unchanged = mode == "sum" or (mode == "min" and _earn_nothing(groups, needed))
        if counts and needed != () and not is_unchanged:
            what = f"the score is the {mode} up to the first rejection"
            raise unsupported(node.settings.where, what)
        if needed is None:
            unclear_child = child.name
        else:
            requires += needed
    return parts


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
    return all(
        needed and group.rule == "all" and set(needed) <= {*group.cases, *group.requires}
        for group, _, _ in groups
    )


def _combine(node: Node, checker_scores: bool, parts: list[list[ScoredGroup]]) -> list[ScoredGroup]:
    """Join the groups of a node's children, so that their sum is the node's score."""
    mode = node.score_mode
    all_groups = [scored for part in parts for scored in part]
    if mode == "sum" or len(parts) == 1:
        return all_groups
    if mode == "avg":
        return [
            scored._replace(group=_divided(scored.group, len(parts), checker_scores))
            for scored in all_groups
        ]
    if mode == "max":
        raise unsupported(node.settings.where, f"the score is the {mode} of several groups")
    if not all(parts):  # one child is worth nothing, and so the least is
        return []

    # The least of some least scores is the least of all.
    groups = [scored.group for scored in all_groups]
    are_all_least = all((each.rule, each.score_scale) == ("all", 1) for each in groups)
    if len(groups) > len(parts) or not are_all_least:
        raise unsupported(node.settings.where, "the score is the min of several sums")
    cases = tuple(name for group in groups for name in group.cases)
    requires = {name for group in groups for name in group.requires}.difference(cases)
    least = min(all_groups, key=lambda scored: scored.group.points)
    group = Group(node.name, cases, least.group.points, requires=tuple(sorted(requires)))
    return [least._replace(group=group)]


def _divided(group: Group, divisor: int, checker_scores: bool) -> Group:
    if checker_scores:
        group = group._replace(score_scale=group.score_scale / divisor)
    return group if group.points == UNBOUNDED else group._replace(points=group.points / divisor)


def current_groups(data: Node, checker_scores: bool) -> list[ScoredGroup]:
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
            if not checker_scores:
                raise JudgeError(f"{own.where}: {node.name} has no max_score, and no scorer")
            points = UNBOUNDED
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
            is_bounded = group.points != UNBOUNDED
            scored.append(ScoredGroup(group, full_score if is_bounded else 1, is_bounded))
    return _fit_under(whole.points, scored) if checker_scores else scored
