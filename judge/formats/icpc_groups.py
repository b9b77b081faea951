"""An ICPC package's tree of test groups, and the flat groups that give the same scores."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.formats.icpc import Table, number, unsupported
from judge.model import Group

KEYS = """on_reject grading grader_flags input_validator_flags output_validator_flags accept_score
    reject_score range max_score score_aggregation require_pass args input_validator_args
    output_validator_args input_visualizer_args output_visualizer_args full_feedback hint
    description"""


class Node(NamedTuple):
    """A folder under data/, or a case, which has no children."""

    name: str  # its path from data/
    own: Table | None  # its own settings file
    settings: Table  # with those that it inherits
    children: tuple["Node", ...] = ()

    @property
    def cases(self) -> list["Node"]:
        return [case for child in self.children for case in child.cases] or [self]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(case.name for case in self.cases)


class Scored(NamedTuple):
    group: Group
    worth: float  # the most that a validator may give one of its cases


def legacy_groups(
    node: Node, validator_scores: bool, requires: tuple[str, ...] = ()
) -> list[Scored]:
    """What the default grader makes of this node. Groups that are worth nothing are left out."""
    table, children = node.settings, node.children or (node,)
    if table.number("reject_score"):
        raise unsupported(table.where, "a rejected case earns a score")
    flags = table.words("grader_flags")
    way = next((flag for flag in flags[::-1] if flag in ("sum", "avg", "min", "max")), "sum")
    breaks = table.choice("on_reject", "break", "continue") == "break"
    if not any(child.children for child in children):
        return _of_cases(node, way, breaks, validator_scores, requires)

    parts: list[list[Scored]] = []
    obstacle = ""
    for child in children:
        counts = not (child.name == "sample" and "ignore_sample" in flags and children[1:])
        found = legacy_groups(child, validator_scores, requires) if counts else []
        if found and obstacle:
            raise unsupported(table.where, f"on_reject is break after {obstacle}")
        parts += [found] * counts
        if breaks and child is not children[-1]:
            needed = _needed_to_pass(child)
            # Stopping early changes a mean, and also a least score unless that is then 0.
            if (
                counts
                and way != "sum"
                and needed != ()
                and not (way == "min" and _voids(needed, found))
            ):
                raise unsupported(table.where, f"the score is the {way} up to the first rejection")
            requires += needed or ()
            if needed is None or (found and validator_scores):
                obstacle = f"{child.name}, which may pass without its full score"
    if way in ("sum", "avg") or len(parts) == 1:
        scale = len(parts) if way == "avg" else 1
        return [
            Scored(group._replace(points=group.points / scale), worth)
            for part in parts
            for group, worth in part
        ]
    if way == "max" or validator_scores:
        raise unsupported(table.where, f"the score is the {way} of several groups")
    return _least(node, parts) if all(parts) else []


def _of_cases(
    node: Node, way: str, breaks: bool, validator_scores: bool, requires: tuple[str, ...]
) -> list[Scored]:
    table, names = node.settings, node.names
    points = table.number("accept_score", 1) * (len(names) if way == "sum" else 1)
    if validator_scores:
        if (most := number("".join(table.words("range")[1:]))) is None:
            raise unsupported(table.where, f"the scores of {node.name} have no upper bound")
        points = most
    if not points:
        return []
    if way == "min" or len(names) == 1:
        return [Scored(Group(node.name, names, points, "all", requires=requires), points)]
    if way == "max" or (breaks and (way == "avg" or validator_scores)):
        how = f"the {way} of its cases" + " up to the first that is rejected" * breaks
        raise unsupported(table.where, f"the score of {node.name} is {how}")
    group = Group(
        node.name, names, points, "until_failure" if breaks else "each", requires=requires
    )
    return [Scored(group, points / len(names) if way == "sum" else points)]


def _needed_to_pass(node: Node) -> tuple[str, ...] | None:
    """The cases that must all pass for the node to be accepted; None if no list can say it."""
    if not node.children:
        return node.names
    flags = node.settings.words("grader_flags")
    modes = [flag for flag in flags if flag in ("worst_error", "first_error", "always_accept")]
    if modes[-1:] == ["always_accept"]:
        return ()
    needs = [_needed_to_pass(child) for child in node.children]
    if None in needs or ("accept_if_any_accepted" in flags and needs[1:]):
        return None
    return tuple(name for names in needs for name in names or ())


def _voids(needed: tuple[str, ...] | None, found: list[Scored]) -> bool:
    """Whether these groups earn nothing once any needed case fails."""
    return all(
        needed and group.rule == "all" and set(needed) <= {*group.cases, *group.requires}
        for group, _ in found
    )


def _least(node: Node, parts: Sequence[list[Scored]]) -> list[Scored]:
    """The least of some scores that are each all or nothing is itself all or nothing."""
    groups = [group for part in parts for group, _ in part]
    if len(groups) > len(parts) or any(group.rule != "all" for group in groups):
        raise unsupported(node.settings.where, "the score is the min of several sums")
    cases = tuple(name for group in groups for name in group.cases + group.requires)
    points = min(group.points for group in groups)
    return [Scored(Group(node.name, cases, points), points)]


def current_groups(top: Node) -> list[Scored]:
    """In the current format only secret/ and the folders directly in it have scores."""
    passing = {"sample": tuple(name for name in top.names if name.startswith("sample/"))}
    secret = next(child for child in top.children if child.name == "secret")

    def group_of(node: Node, points: str, way: str, requires: tuple[str, ...]) -> Group:
        own = node.own or Table(node.settings.where, {})
        for name in own.words("require_pass"):
            if (needed := passing.get(name)) is None:
                raise own.wrong("require_pass", "sample, or the names of earlier groups")
            requires += needed
        passing[node.name] = requires + node.names
        if (most := number(own.text("max_score", points))) is None:
            raise unsupported(own.where, f"the scores of {node.name} have no upper bound")
        way = own.choice("score_aggregation", way, *sorted({"pass-fail", "sum", "min"} - {way}))
        return Group(
            node.name, node.names, most, "each" if way == "sum" else "all", requires=requires
        )

    whole = group_of(secret, "100", "sum", ())
    nodes = [child for child in secret.children if child.children and child.own]
    if nodes and (len(nodes) < len(secret.children) or whole.rule != "each"):
        raise unsupported(secret.settings.where, "the score is not the sum of its groups' scores")
    groups = [group_of(node, "unbounded", "pass-fail", whole.requires) for node in nodes]
    return [
        Scored(group, group.points / (len(group.cases) if group.rule == "each" else 1))
        for group in groups or [whole]
        if group.points
    ]
