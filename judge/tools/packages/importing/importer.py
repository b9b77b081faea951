"""Making a draft of an ICPC package: read it, try its submissions, and write notes."""

import re
from collections import defaultdict
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.walk import walk
from judge.core.model import Group, Settings
from judge.core.problem.settings import DEFAULT_KEYS
from judge.core.wording import int_if_whole, listed
from judge.tools.common.draft import Destination, Draft
from judge.tools.common.markdown import as_markdown
from judge.tools.packages.importing.groups import UNBOUNDED
from judge.tools.packages.importing.package import Package
from judge.tools.packages.importing.trial import TIMING_S, Trial, try_draft

_MARKED_PATH = r"(?s)(?P<top>|.*?/)(problem\.yaml|domjudge-problem\.ini|data/secret/)"
_LEFT_OUT_NAMED = 8  # on the terminal; the notes name all


def find_packages(folder: Path) -> list[str]:
    """Find the packages at any depth, so that a contest's many are not taken for plain cases."""
    tree = walk(folder, stays_inside=True)
    marked = (re.fullmatch(_MARKED_PATH, name) for name in tree.files + tree.folders)
    tops: list[str] = []
    for top in sorted({found["top"] for found in marked if found}):
        if not top.startswith(tuple(tops)):
            tops.append(top)
    return tops


def make_draft(source: Path, folder: Path, tops: list[str], destination: Destination) -> Draft:
    """`folder` is the source once it is unpacked, and `tops` are the packages in it."""
    top = folder / tops[0]
    try:
        if len(tops) > 1:
            raise JudgeError(f"it holds several ICPC packages, {listed(tops)}; name one's folder")
        package = Package(top)
        left_out = package.contents.left_out
        for name in walk(folder, stays_inside=True).files:
            if not name.startswith(tops[0]):
                left_out[name] = f"it lies outside {tops[0]}"
        untried = Draft(
            settings=package.settings._replace(time_limit=package.time_limit or TIMING_S),
            comments={},
            origin="",
            files=package.files,
            testdata=package.testdata,
            is_import=True,
        )
        timed = [] if package.time_limit else package.timed_submissions
        trials, unbuilt_validators = try_draft(untried, destination, timed)
        for name in list(package.testdata):
            if any(map(Path(name).is_relative_to, unbuilt_validators)):
                del package.testdata[name]
                left_out[name] = "its script cannot build it here"
        return _finish(untried._replace(testdata=package.testdata), package, trials, destination)
    except JudgeError as error:
        reason = str(error).replace(f"{top}/", "")
        raise JudgeError(f"nothing was written: {source}: {reason}") from None


def _finish(draft: Draft, package: Package, trials: list[Trial], destination: Destination) -> Draft:
    """Add what the trials decide: the time limit, the solution, and what the user is told."""
    passed = [trial for trial in trials if trial.has_passed]
    time_limit, limit_origin = _choose_time_limit(package, trials, draft.case_count)
    notes = [f"The time limit is {time_limit:g} s, {limit_origin}."]

    run_command = ["run", destination.name]
    best_first = sorted(passed, key=lambda trial: (-_points(trial), trial.slowest_s))
    if cpp_files := [trial.lone_cpp_file for trial in best_first if trial.lone_cpp_file]:
        draft = draft._replace(solution=draft.testdata[str(cpp_files[0])])
        notes.append(f"solution.cpp is the jury's {cpp_files[0]}.")
    else:
        reason = "no accepted submission that was tried is one C++ file that passes"
        notes.append(f"solution.cpp is yours to write: {reason}.")
        if passed:
            testdata = destination.layout.testdata(destination.name)
            run_command.append(str(testdata / passed[0].source))

    groups = draft.settings.groups
    if unbounded := [group.name for group in groups if group.points == UNBOUNDED]:
        notes.append(f"No bound is stated for {listed(unbounded)}; the best score seen stands in.")
        groups = tuple(_with_bound(group, index, passed) for index, group in enumerate(groups))

    notes += package.contents.notes
    notes += [
        f"The accepted {trial.source.name} gets {trial.fault} here."
        for trial in trials
        if trial.fault and trial.is_accepted_by_jury
    ]
    return draft._replace(
        settings=draft.settings._replace(time_limit=int_if_whole(time_limit), groups=groups),
        # The verdicts must stay the jury's, whatever defaults the set has.
        comments=dict.fromkeys(DEFAULT_KEYS, "") | {"time_limit": limit_origin},
        origin=_describe_origin(package, notes + _left_out_lines(package)),
        remarks=tuple(notes + _left_out_lines(package, _LEFT_OUT_NAMED)),
        next_commands=(tuple(run_command), ("audit", destination.name)),
    )


def _points(trial: Trial) -> float:
    return (trial.marks.points or 0) if trial.marks else 0


def _with_bound(group: Group, index: int, passed: list[Trial]) -> Group:
    if group.points != UNBOUNDED:
        return group
    scores = [trial.marks.groups[index].points or 0 for trial in passed if trial.marks]
    return group._replace(points=min(max([0, *scores]), UNBOUNDED))


def _choose_time_limit(package: Package, trials: list[Trial], cases: int) -> tuple[float, str]:
    """Return the limit, and where it comes from."""
    if package.time_limit:
        return package.time_limit, "as the package states"
    wanted = [each for each in trials if str(each.source) in package.timed_submissions]
    timed = [trial for trial in wanted if trial.results and not trial.fault]
    if not timed:
        return Settings().time_limit, "a guess: none is stated, and no accepted submission passes"
    slowest = max(timed, key=lambda trial: trial.slowest_s)
    origin = (
        f"derived: {package.metadata.time_multiplier:g} times the {slowest.slowest_s:.3f} s of"
        f" {slowest.source.name!a}, rounded up; {len(timed)} of {len(wanted)} programs were timed,"
        f" on the largest {min(len(trial.results) for trial in timed)} of {cases} cases"
    )
    return package.metadata.derive_time_limit(slowest.slowest_s), origin


def _left_out_lines(package: Package, most_names: int | None = None) -> list[str]:
    names_by_reason = defaultdict(list)
    for name, reason in package.contents.left_out.items():
        names_by_reason[reason or "this judge has no use for it"].append(name)
    return [
        f"Left out, as {reason}: {listed(names, most_names or len(names))}"
        for reason, names in names_by_reason.items()
    ]


def _describe_origin(package: Package, notes: list[str]) -> str:
    credits = {"license": "unknown"} | package.metadata.credits
    facts = [f"{key.replace('_', ' ').capitalize()}: {text}" for key, text in credits.items()]
    lines = ["This problem is from an ICPC package, whose statement is in `statement/`.", ""]
    lines += [f"- {as_markdown(line)}" for line in facts + notes]
    return "\n".join(lines)
